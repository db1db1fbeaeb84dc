// Draws the overlay's quads into its layer, or with MERGE that layer over a camera's picture.

struct Screen {
    // Of the layer, in pixels.
    size: vec2<f32>,
#ifdef MERGE
    // 1 for the first camera of the window.
    first: f32,
    // Where the layer starts in the window, and then the size of one of its pixels there.
    area: vec4<f32>,
    // The two corners of the camera's part of the window.
    viewport: vec4<f32>,
#else
    padding: vec2<f32>,
#endif
}

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) color: vec4<f32>,
}

@group(0) @binding(0) var<uniform> screen: Screen;
@group(0) @binding(1) var paint: texture_2d<f32>;

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) corners: vec4<f32>,
    @location(1) uv: vec4<f32>,
    @location(2) color: vec4<f32>,
) -> Corner {
    let far = vec2((index & 1u) == 1u, index >= 2u);
    let at = select(corners.xy, corners.zw, far) / screen.size;
    return Corner(vec4(at * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), select(uv.xy, uv.zw, far), color);
}

#ifdef MERGE
@group(0) @binding(2) var scene: texture_2d<f32>;

// The first camera also covers what no camera draws. A later one covers what it is opaque on.
@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let at = in.clip.xy;
    let over = textureLoad(paint, vec2<u32>(min((at - screen.area.xy) / screen.area.zw, screen.size - 1.0)), 0);
    var under = vec4(0.0);
    if all(at > screen.viewport.xy) && all(at < screen.viewport.zw) {
        under = textureLoad(scene, vec2<u32>(at), 0);
    }
#ifdef LINEAR
    under = vec4(to_encoded(under.rgb), under.a);
#endif
    return vec4(to_linear(over.rgb + under.rgb * (1.0 - over.a)), max(saturate(under.a), screen.first));
}
#else
@group(0) @binding(2) var paint_sampler: sampler;

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let texel = textureSample(paint, paint_sampler, in.uv);
#ifdef SHEET
    return vec4(in.color.rgb, in.color.a * texel.r);
#else
    return in.color * texel;
#endif
}
#endif
