// One step down or up a chain of ever smaller pictures, with a tent filter that keeps the sum of light.

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let reach = 0.75 / picture_size();
    let other = vec2(reach.x, -reach.y);
    let sum = picture(in.uv - reach) + picture(in.uv + reach) + picture(in.uv - other) + picture(in.uv + other);
    return vec4(sum.rgb * (stage.weights.x / 4.0), stage.weights.y);
}
