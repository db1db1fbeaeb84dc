// Keeps the engine's skinning, lights and shadows, and rounds their result to a few bands.

#import chrysalis::{Varyings, apply_textures, surface_color}

struct Parameters {
    tint: vec3<f32>,
}

fn fragment(in: Varyings) -> vec4<f32> {
    let lit = surface_color(in);
    let brightness = max(lit.r, max(lit.g, lit.b));
    let banded = ceil(brightness * f32(#BANDS)) / f32(#BANDS);
    return apply_textures(in, vec4(parameters.tint * banded, lit.a));
}
