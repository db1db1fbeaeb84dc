// The sRGB transfer function, in both directions.

fn to_linear(encoded: vec3<f32>) -> vec3<f32> {
    return select(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, encoded <= vec3(0.04045));
}

fn to_encoded(light: vec3<f32>) -> vec3<f32> {
    let held = saturate(light);
    return select(1.055 * pow(held, vec3(1.0 / 2.4)) - 0.055, held * 12.92, held <= vec3(0.0031308));
}
