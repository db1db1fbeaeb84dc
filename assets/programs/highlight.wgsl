// Adds a highlight of its own, from a light over the viewer's shoulder.

#import chrysalis::{Varyings, camera_position, shade}

struct Parameters {
    sharpness: f32,
}

fn fragment(in: Varyings) -> vec4<f32> {
    let halfway = normalize(normalize(camera_position() - in.position) + normalize(vec3(0.4, 0.7, 0.6)));
    let highlight = pow(max(dot(normalize(in.normal), halfway), 0.0), parameters.sharpness);
    return shade(in) + vec4(vec3(0.7 * highlight), 0.0);
}
