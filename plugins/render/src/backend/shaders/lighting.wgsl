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

struct Lamp {
    index: u32,
    reach: vec4<f32>,
    shines: bool,
}

// Takes lights off a queue, up to the first that can shine on a point. Neighbouring pixels run in
// step, and so share the shading of fewer lights. Both loops test at their end, since a software
// rasteriser runs the whole of a turn that it breaks out of.
fn next_lamp(queue: ptr<function, vec4<u32>>, position: vec3<f32>, normal: vec3<f32>) -> Lamp {
    var lamp: Lamp;
    loop {
        let number = (*queue).x & 0xffffu;
        *queue = later_lights(*queue);
        lamp.index = max(number, 1u) - 1u;
        lamp.reach = light_texel(lamp.index, 0u);
        let offset = lamp.reach.xyz - position;
        lamp.shines = number != 0u && dot(normal, offset) > 0.0;
#ifndef PSP
        lamp.shines &= length(offset) <= lamp.reach.w;
#endif
        continuing {
            break if lamp.shines || (*queue).x == 0u;
        }
    }
    return lamp;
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

#ifdef PSP
    // Suns take the first of the GE's four lights.
    let room = vec4(4u - frame.sun_count);
    let masks = select(vec4(0u), vec4(0xffffu, 0xffff0000u, 0xffffu, 0xffff0000u), room > vec4(0u, 1u, 2u, 3u));
    var queue = vec4(chosen.xy & (masks.xz | masks.yw), 0u, 0u);
#else
    var queue = chosen;
#endif
    var lamp = next_lamp(&queue, position, normal);
    if lamp.shines {
        loop {
            let offset = lamp.reach.xyz - position;
            let gap = length(offset);
            let toward = offset / max(gap, 1e-15);
            let color = light_texel(lamp.index, 1u);
            let attenuation = light_texel(lamp.index, 2u);
            var strength = 1.0 / max(dot(attenuation.xyz, vec3(1.0, gap, gap * gap)), 1.0);
            if color.w >= -1.0 {
                let cosine = -dot(light_texel(lamp.index, 4u).xyz, toward);
                strength *= select(0.0, power(cosine, attenuation.w), cosine >= color.w);
            }
            var shade = vec3(strength);
#ifdef LAMP_SHADOWS
            if strength > 0.0 {
                shade *= lamp_shadow(receiver, lamp.index, lamp.reach);
            }
#endif
            diffuse += light_color(color.rgb) * shade * dot(normal, toward);
#ifdef SPECULAR
            let halfway = unit_vector(toward + frame.back.xyz);
            specular += light_color(light_texel(lamp.index, 3u).rgb) * shade * power(dot(normal, halfway), surface.shininess);
#endif
            continuing {
                lamp = next_lamp(&queue, position, normal);
                break if !lamp.shines;
            }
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
