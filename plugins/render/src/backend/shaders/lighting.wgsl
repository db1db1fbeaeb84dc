// The colour of a surface before its textures.

// A zero vector stays zero.
fn unit_vector(vector: vec3<f32>) -> vec3<f32> {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-30));
}

fn power(base: f32, exponent: f32) -> f32 {
    return pow(max(base, 1e-20), exponent);
}

// The GE has one byte for each channel.
fn light_color(color: vec3<f32>) -> vec3<f32> {
#ifdef PSP
    return saturate(color);
#else
    return color;
#endif
}

fn unlit_color(vertex_color: vec4<f32>) -> vec4<f32> {
#ifdef TRACK_DIFFUSE
    return vertex_color;
#else
    return saturate(vertex_color * surface.diffuse);
#endif
}

// A queue holds 8 lights of 16 bits, each its index plus 1, and ends at the first 0.
fn later_lights(queue: vec4<u32>) -> vec4<u32> {
    return (queue >> vec4(16u)) | (vec4(queue.yzw, 0u) << vec4(16u));
}

fn lighting(receiver: Receiver, normal: vec3<f32>, vertex_color: vec4<f32>, chosen: vec4<u32>) -> vec4<f32> {
    let position = receiver.position;
    var diffuse = vec3(0.0);
    var specular = vec3(0.0);
    for (var index = 0u; index < frame.sun_count; index++) {
        let facing = dot(normal, frame.suns[index].toward.xyz);
        var shade = vec3(1.0);
#ifdef RECEIVES
        if facing > 0.0 {
            shade = sun_shadow(receiver, index);
        }
#endif
        diffuse += light_color(frame.suns[index].diffuse.rgb) * shade * max(facing, 0.0);
#ifdef SPECULAR
        let highlight = power(dot(normal, frame.suns[index].halfway.xyz), surface.shininess);
        specular += light_color(frame.suns[index].specular.rgb) * shade * select(0.0, highlight, facing > 0.0);
#endif
    }

    var queue = chosen;
#ifdef PSP
    for (var count = frame.sun_count; count < 4u && queue.x != 0u; count++) {
#else
    while queue.x != 0u {
#endif
        let index = (queue.x & 0xffffu) - 1u;
        queue = later_lights(queue);

        let reach = light_texel(index, 0u);
        let offset = reach.xyz - position;
        let gap = length(offset);
        let toward = offset / max(gap, 1e-15);
        let facing = dot(normal, toward);
#ifdef PSP
        if facing > 0.0 {
#else
        if facing > 0.0 && gap <= reach.w {
#endif
            let color = light_texel(index, 1u);
            let attenuation = light_texel(index, 2u);
            var strength = 1.0 / max(dot(attenuation.xyz, vec3(1.0, gap, gap * gap)), 1.0);
            if color.w >= -1.0 {
                let cosine = -dot(light_texel(index, 4u).xyz, toward);
                strength *= select(0.0, power(cosine, attenuation.w), cosine >= color.w);
            }
            var shade = vec3(1.0);
#ifdef RECEIVES
            if strength > 0.0 {
                shade = lamp_shadow(receiver, index, reach);
            }
#endif
            diffuse += light_color(color.rgb) * shade * (strength * facing);
#ifdef SPECULAR
            let halfway = unit_vector(toward + frame.back.xyz);
            specular += light_color(light_texel(index, 3u).rgb) * shade * (strength * power(dot(normal, halfway), surface.shininess));
#endif
        }
    }

    var own_ambient = surface.ambient;
    var own_diffuse = surface.diffuse;
    var own_specular = surface.specular;
#ifdef TRACK_AMBIENT
    own_ambient = vertex_color;
#ifdef PSP
    // The GE takes alpha from the ambient term.
    own_diffuse.a *= vertex_color.a;
#endif
#endif
#ifdef TRACK_DIFFUSE
    own_diffuse = vertex_color;
#endif
#ifdef TRACK_SPECULAR
    own_specular = vertex_color;
#endif
    let sum = surface.emissive.rgb + light_color(frame.ambient) * own_ambient.rgb + diffuse * own_diffuse.rgb
        + specular * own_specular.rgb;
    return saturate(vec4(sum, own_diffuse.a));
}
