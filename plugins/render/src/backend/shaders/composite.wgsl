// Stretches one picture over the viewport, with no filtering, and changes its encoding.

// The part of `source` to show, in pixels: its corner, then its size.
@group(0) @binding(0) var<uniform> area: vec4<f32>;
@group(0) @binding(1) var source: texture_2d<f32>;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) pixel: vec2<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2(f32(index >> 1u), f32(index & 1u)) * 2.0;
    return Corner(vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), area.xy + uv * area.zw);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    var rgb = textureLoad(source, vec2<u32>(in.pixel), 0).rgb;
#ifdef TO_LINEAR
    rgb = to_linear(rgb);
#endif
#ifdef TO_ENCODED
    rgb = to_encoded(rgb);
#endif
    return vec4(rgb, 1.0);
}
