// One pass over a model.

@vertex
fn vertex(stored: Vertex) -> Varyings {
    let in = deform(stored);
    let x = bitcast<vec4<f32>>(object_texel(in.slot, 0u));
    let y = bitcast<vec4<f32>>(object_texel(in.slot, 1u));
    let z = bitcast<vec4<f32>>(object_texel(in.slot, 2u));
    let position = vec4(in.position, 1.0) * mat3x4(x, y, z);
    // The cofactors are the inverse transpose times the determinant, of which only the sign matters.
    let cofactors = mat3x3(cross(y.xyz, z.xyz), cross(z.xyz, x.xyz), cross(x.xyz, y.xyz));
    let normal = unit_vector(in.normal * cofactors) * select(1.0, -1.0, dot(x.xyz, cofactors[0]) < 0.0);

    var out: Varyings;
    out.clip = frame.clip_from_world * vec4(position, 1.0);
#ifdef VARY_UV
    out.uv = in.uv;
#endif
#ifdef VARY_NORMAL
    out.normal = normal;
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
    out.clip_w = out.clip.w;
    out.color *= out.clip.w;
#ifdef FOG
    out.clearness *= out.clip.w;
#endif
#endif
    return out;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4<f32> {
#ifdef PSP
    let undo = 1.0 / in.clip_w;
#else
    let undo = 1.0;
#endif

#ifdef VARY_COLOR
    var color = in.color * undo;
#else
    var color = vec4(1.0);
#endif
#ifdef LIT_PER_PIXEL
    color = lit_color(in.position, unit_vector(in.normal), color, in.chosen_lights);
#endif
    color = apply_textures(in, color);

#ifdef ALPHA_TEST
    if !passes_alpha_test(round(color.a * 255.0), surface.alpha_reference) {
        discard;
    }
#endif

    var rgb = color.rgb;
#ifdef FOG
    rgb = mix(surface.fog_color.rgb, rgb, saturate(in.clearness * undo));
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
