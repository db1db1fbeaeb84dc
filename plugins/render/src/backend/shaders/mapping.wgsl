// Where a texture unit samples. `combine_textures`, which calls these, is generated for each pass.

fn transform_uv(uv: vec2<f32>, unit: u32) -> vec2<f32> {
    let point = vec3(uv, 1.0);
    return vec2(dot(point, surface.uv_transforms[2u * unit].xyz), dot(point, surface.uv_transforms[2u * unit + 1u].xyz));
}

#ifdef VARY_NORMAL
fn sphere_uv(in: Varyings) -> vec2<f32> {
#ifdef PSP
    let normal = in.normal;
#else
    let normal = unit_vector(in.normal);
#endif
    return vec2(dot(normal, frame.right.xyz), dot(normal, frame.up.xyz)) * 0.5 + 0.5;
}
#endif

#ifdef VARY_POSITION
fn line_of_sight(in: Varyings) -> vec3<f32> {
    return in.position * frame.eye.w - frame.eye.xyz;
}
#endif

// Fades a clamped sample to white outside the texture, as filtering against a border would.
fn with_border(texel: vec4<f32>, uv: vec2<f32>, size: vec2<u32>, axes: vec2<bool>, filtered: bool) -> vec4<f32> {
    let margin = min(uv, 1.0 - uv) * vec2<f32>(size);
    let weight = select(step(vec2(0.0), margin), saturate(margin + 0.5), filtered);
    let inside = select(vec2(1.0), weight, axes);
    return mix(vec4(1.0), texel, inside.x * inside.y);
}

#ifdef PSP
// The GE's mip level: it takes the steepest change along an axis, and reads the bits of that float
// as its logarithm, in sixteenths.
fn ge_level(uv: vec2<f32>, size: vec2<u32>) -> f32 {
    let change = max(abs(dpdx(uv)), abs(dpdy(uv))) * vec2<f32>(size);
    return f32(bitcast<u32>(max(change.x, change.y)) >> 19u) / 16.0 - 127.0;
}
#endif
