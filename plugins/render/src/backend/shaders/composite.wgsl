// Stretches one picture over the viewport, with no filtering, and changes its encoding.

// The part of `source` to show, in pixels: its corner, then its size. A negative size flips it.
@group(0) @binding(0) var<uniform> area: vec4<f32>;
@group(0) @binding(1) var source: texture_2d<f32>;

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    var rgb = textureLoad(source, vec2<u32>(area.xy + in.uv * area.zw), 0).rgb;
#ifdef TO_LINEAR
    rgb = to_linear(rgb);
#endif
#ifdef TO_ENCODED
    rgb = to_encoded(rgb);
#endif
    return vec4(rgb, 1.0);
}
