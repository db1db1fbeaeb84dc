// One triangle that covers the viewport.

struct Corner {
    @builtin(position) clip: vec4<f32>,
    // From (0, 0) at the top left to (1, 1).
    @location(0) uv: vec2<f32>,
    // Which run of three vertices is drawn.
    @location(1) @interpolate(flat, either) number: u32,
}

fn screen_corner(index: u32) -> Corner {
    let uv = vec2(f32((index % 3u) >> 1u), f32((index % 3u) & 1u)) * 2.0;
    return Corner(vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv, index / 3u);
}
