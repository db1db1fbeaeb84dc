// What a pass over a whole picture is given.

struct Stage {
    // The part of the picture that is read: its corner and its size, from 0 to 1.
    area: vec4<f32>,
    // For the bloom: what the colour is multiplied by, and the alpha.
    weights: vec2<f32>,
    seconds: f32,
}

@group(0) @binding(0) var<uniform> stage: Stage;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var source_sampler: sampler;

// In pixels.
fn picture_size() -> vec2<f32> {
    return vec2<f32>(textureDimensions(source)) * stage.area.zw;
}

// Filtered, from (0, 0) at the top left to (1, 1). Outside that, its edge.
fn picture(uv: vec2<f32>) -> vec4<f32> {
    let margin = 0.5 / picture_size();
    return textureSampleLevel(source, source_sampler, stage.area.xy + clamp(uv, margin, 1.0 - margin) * stage.area.zw, 0.0);
}

fn time() -> f32 {
    return stage.seconds;
}
