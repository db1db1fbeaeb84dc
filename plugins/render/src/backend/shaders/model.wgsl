// One pass over a model.

@vertex
fn vertex(stored: Vertex) -> Varyings {
    let in = deform(stored);
    let x = bitcast<vec4<f32>>(object_texel(in.slot, 0u));
    let y = bitcast<vec4<f32>>(object_texel(in.slot, 1u));
    let z = bitcast<vec4<f32>>(object_texel(in.slot, 2u));
    let position = vec4(in.position, 1.0) * mat3x4(x, y, z);
#ifdef PSP
    // The GE turns normals by the matrix of the positions.
    let normal = unit_vector(vec4(in.normal, 0.0) * mat3x4(x, y, z));
#else
    // The cofactors are the inverse transpose times the determinant, of which only the sign matters.
    let cofactors = mat3x3(cross(y.xyz, z.xyz), cross(z.xyz, x.xyz), cross(x.xyz, y.xyz));
    let normal = unit_vector(in.normal * cofactors) * select(1.0, -1.0, dot(x.xyz, cofactors[0]) < 0.0);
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
    let linear = mat3x3(x.xyz, y.xyz, z.xyz);
    out.normal = frame.right.xyz * dot(unit_vector(linear * frame.right.xyz), own)
        + frame.up.xyz * dot(unit_vector(linear * frame.up.xyz), own);
#else
    out.normal = normal;
#endif
#endif
#ifdef VARY_POSITION
    out.position = position;
#endif
#ifdef FOG
    out.clearness = (surface.fog_end + dot(frame.back, vec4(position, 1.0))) * surface.fog_scale;
#endif

#ifdef LIT_PER_PIXEL
    out.chosen_lights = object_texel(in.slot, 3u);
#ifdef VARY_COLOR
    out.color = in.color;
#endif
#else ifdef LIT
    out.color = lit_color(position, normal, in.color, object_texel(in.slot, 3u));
#else
    out.color = unlit_color(in.color);
#endif

#ifdef PSP
    let cut = any(abs(out.clip.xy) > frame.guard.xy * out.clip.w) || out.clip.z * frame.guard.z > out.clip.w;
    out.screen_color = out.color * out.clip.w;
    out.screen = vec3(0.0, out.clip.w, f32(cut));
#ifdef FOG
    out.screen.x = out.clearness * out.clip.w;
#endif
#endif
    return out;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4<f32> {
#ifdef VARY_COLOR
    var color = in.color;
#else
    var color = vec4(1.0);
#endif
#ifdef FOG
    var clearness = in.clearness;
#endif
#ifdef PSP
    // A triangle that the PSP cuts is also sliced by depth, which comes close to true perspective.
    if in.screen.z <= 0.0 {
        color = in.screen_color / in.screen.y;
#ifdef FOG
        clearness = in.screen.x / in.screen.y;
#endif
    }
#endif
#ifdef LIT_PER_PIXEL
    color = lit_color(in.position, unit_vector(in.normal), color, in.chosen_lights);
#endif
    color = apply_textures(in, color);
#ifdef PSP
    // The GE rounds down.
    color = floor(color * 255.0 + 0.02) / 255.0;
#endif

#ifdef ALPHA_TEST
    if !passes_alpha_test(round(color.a * 255.0), surface.alpha_reference) {
        discard;
    }
#endif

    var rgb = color.rgb;
#ifdef FOG
    rgb = mix(surface.fog_color.rgb, rgb, saturate(clearness));
#endif
#ifdef DIFFERENCE
    var below = textureLoad(picture, vec2<u32>(in.clip.xy), 0).rgb;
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
    color.a = 1.0;
#endif
    return vec4(rgb, color.a);
}
