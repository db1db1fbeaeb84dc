// The built-in stages of a pass over a model. A program can call them, or stand in for them.

// The top three rows of an object's transform. Billboards are in the world as it is.
fn object_rows(slot: u32) -> mat3x4<f32> {
#ifdef BILLBOARDS
    return mat3x4(vec4(1.0, 0.0, 0.0, 0.0), vec4(0.0, 1.0, 0.0, 0.0), vec4(0.0, 0.0, 1.0, 0.0));
#else
    return mat3x4(
        bitcast<vec4<f32>>(object_texel(slot, 0u)),
        bitcast<vec4<f32>>(object_texel(slot, 1u)),
        bitcast<vec4<f32>>(object_texel(slot, 2u)),
    );
#endif
}

// Takes a deformed vertex to the screen.
fn project(in: Vertex) -> Varyings {
    let rows = object_rows(in.slot);
    let x = rows[0].xyz;
    let y = rows[1].xyz;
    let z = rows[2].xyz;
    let position = vec4(in.position, 1.0) * rows;
#ifdef PSP
    // The GE turns normals by the matrix of the positions.
    let normal = unit_vector(vec4(in.normal, 0.0) * rows);
#else
    // The cofactors are the inverse transpose times the determinant, of which only the sign matters.
    let cofactors = mat3x3(cross(y, z), cross(z, x), cross(x, y));
    let normal = unit_vector(in.normal * cofactors) * select(1.0, -1.0, dot(x, cofactors[0]) < 0.0);
#endif

    var out: Varyings;
    out.clip = frame.clip_from_world * vec4(position, 1.0);
#ifdef VARY_UV
    out.uv = in.uv;
#endif
#ifdef VARY_NORMAL
#ifdef PSP
    // As the GE's texture matrix has it, which differs under uneven scale.
    let own = unit_vector(in.normal);
    let linear = mat3x3(x, y, z);
    out.normal = frame.right.xyz * dot(unit_vector(linear * frame.right.xyz), own)
        + frame.up.xyz * dot(unit_vector(linear * frame.up.xyz), own);
#else
    out.normal = normal;
#endif
#endif
#ifdef VARY_POSITION
    out.position = position;
#endif
#ifdef VARY_LIGHTS
    out.chosen_lights = object_texel(in.slot, 3u);
#endif
#ifdef RECEIVES
    out.receives = object_texel(in.slot, 4u).z & 1u;
#endif
#ifdef PROGRAM
    out.slot = in.slot;
#endif
#ifdef FOG
    out.clearness = (surface.fog_end + dot(frame.back, vec4(position, 1.0))) * surface.fog_scale;
#endif

#ifdef VARY_COLOR
#ifdef SHADE_PER_PIXEL
    out.color = in.color;
#else ifdef LIT
    out.color = lighting(Receiver(position, vec3(0.0), false), normal, in.color, object_texel(in.slot, 3u));
#else
    out.color = unlit_color(in.color);
#endif
#endif

#ifdef SCREEN_SPACE
    let cut = any(abs(out.clip.xy) > frame.guard.xy * out.clip.w) || out.clip.z * frame.guard.z > out.clip.w;
    out.screen_color = out.color * out.clip.w;
    out.screen = vec3(0.0, out.clip.w, f32(cut));
#ifdef FOG
    out.screen.x = out.clearness * out.clip.w;
#endif
#endif
    return out;
}

fn place(stored: Vertex) -> Varyings {
    return project(deform(stored));
}

fn varied_color(in: Varyings) -> vec4<f32> {
#ifdef SCREEN_SPACE
    // A triangle that the PSP cuts is also sliced by depth, which comes close to true perspective.
    return select(in.color, in.screen_color / in.screen.y, in.screen.z <= 0.0);
#else ifdef VARY_COLOR
    return in.color;
#else
    return vec4(1.0);
#endif
}

#ifdef VARY_LIGHTS
#ifdef VARY_NORMAL
// The pass's colours under the lights and their shadows, for a normal in the world.
fn lit_color(in: Varyings, normal: vec3<f32>) -> vec4<f32> {
    return lighting(receiver_at(in), unit_vector(normal), varied_color(in), in.chosen_lights);
}
#endif
#endif

// The colour before textures. Where only its alpha is needed, no light is worked out.
fn surface_color(in: Varyings) -> vec4<f32> {
#ifndef SHADE_PER_PIXEL
    return varied_color(in);
#else ifndef LIT
    return unlit_color(varied_color(in));
#else ifdef VARY_LIGHTS
    return lit_color(in, in.normal);
#else ifdef TRACK_DIFFUSE
    return varied_color(in);
#else
    return saturate(surface.diffuse);
#endif
}

fn apply_textures(in: Varyings, color: vec4<f32>) -> vec4<f32> {
    return combine_textures(in, color, 1.0);
}

// The colour before the alpha test and fog.
fn shade(in: Varyings) -> vec4<f32> {
    let color = apply_textures(in, surface_color(in));
#ifdef PSP
    // The GE rounds down.
    return floor(color * 255.0 + 0.02) / 255.0;
#else ifdef SHADOWED_WHOLE
    return vec4(color.rgb * shadow(in), color.a);
#else
    return color;
#endif
}

// What the pass would lose without its emissive colour and its emissive textures.
fn own_light(in: Varyings) -> vec3<f32> {
    let base = surface_color(in);
#ifdef LIT
    let bright = surface.emissive.rgb;
    let dark = vec3(0.0);
#else
    let bright = base.rgb;
    let dark = base.rgb * (1.0 - surface.emissive.rgb);
#endif
    return max(combine_textures(in, vec4(bright, base.a), 1.0) - combine_textures(in, vec4(dark, base.a), 0.0), vec4(0.0)).rgb;
}

// How much of a fragment's own colour the fog leaves.
fn clearness(in: Varyings) -> f32 {
#ifndef FOG
    return 1.0;
#else ifdef SCREEN_SPACE
    return saturate(select(in.clearness, in.screen.x / in.screen.y, in.screen.z <= 0.0));
#else
    return saturate(in.clearness);
#endif
}

#ifdef SILHOUETTE
// What the PSP's projected shadow multiplies the picture by.
fn silhouette(in: Varyings) -> vec4<f32> {
    let projected = frame.projected_from_world * vec4(in.position, 1.0);
    // Only where no caster was drawn is the depth as low as 0.
    let open = textureSampleCompareLevel(lamp_maps, map_sampler, projected.xy / projected.w, i32(frame.shelves.z), 0.0);
    return vec4(mix(vec3(1.0), mix(saturate(frame.shadow_color), vec3(1.0), open), clearness(in)), 1.0);
}
#endif

// Tests alpha, adds fog, and readies a colour for its target.
fn finish(in: Varyings, color: vec4<f32>) -> vec4<f32> {
#ifdef ALPHA_TEST
    if !passes_alpha_test(round(saturate(color.a) * 255.0)) {
        discard;
    }
#endif
    var rgb = color.rgb;
#ifdef FOG
#ifdef GLOW
    rgb *= clearness(in);
#else
    rgb = mix(surface.fog_color.rgb, rgb, clearness(in));
#endif
#endif
#ifdef DIFFERENCE
    var below = textureLoad(backdrop, vec2<u32>(in.clip.xy), 0).rgb;
#ifdef LINEAR_TARGET
    below = to_encoded(below);
#endif
    rgb = abs(rgb - below);
#endif
#ifdef SOURCE_FIX
    rgb *= surface.source_fix.rgb;
#endif
#ifdef LINEAR_TARGET
    rgb = to_linear(saturate(rgb));
#endif
#ifdef FULL_ALPHA
    return vec4(rgb, 1.0);
#else
    return vec4(rgb, saturate(color.a));
#endif
}
