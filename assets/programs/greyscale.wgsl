#import chrysalis::picture

fn post(uv: vec2<f32>) -> vec4<f32> {
    return vec4(vec3(dot(picture(uv).rgb, vec3(0.299, 0.587, 0.114))), 1.0);
}
