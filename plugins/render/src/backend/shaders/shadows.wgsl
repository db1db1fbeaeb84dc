// How much of a light reaches a point, from 0 to 1.

// A point that shadows may fall on.
struct Receiver {
    position: vec3<f32>,
    // The true normal of its triangle, on either side.
    face: vec3<f32>,
    receives: bool,
}

#ifdef RECEIVES
// Four filtered comparisons that together weigh the texels around a point by a smooth bell.
struct Taps {
    low: vec2<f32>,
    high: vec2<f32>,
    weights: vec4<f32>,
}

fn taps(clip: vec2<f32>, side: f32) -> Taps {
    let texel = (clip * vec2(0.5, -0.5) + 0.5) * side + 0.5;
    let base = floor(texel) - 0.5;
    let part = fract(texel);
    let low = 3.0 - 2.0 * part;
    let high = 1.0 + 2.0 * part;
    return Taps(
        (base + (2.0 - part) / low - 1.0) / side,
        (base + part / high + 1.0) / side,
        vec4(low.x * low.y, high.x * low.y, low.x * high.y, high.x * high.y) / 16.0,
    );
}

// Lifts a point off its surface until the texels that the filter reads, each `texel` wide and up to 2
// away, cannot hold that surface above it. `tilt` is the sum of the normal's parts across the map.
// A lift along the normal shortens a shadow at its tip, and unlike one toward the light, does not
// part it from its caster.
fn lifted(receiver: Receiver, toward: vec3<f32>, texel: f32, tilt: f32) -> vec3<f32> {
    let lift = select(-texel, texel, dot(receiver.face, toward) >= 0.0) * (2.0 * tilt + 0.2);
    return receiver.position + receiver.face * lift;
}

// `maps` is the last number of its record's specular colour, and of its direction.
fn lamp_visibility(receiver: Receiver, reach: vec4<f32>, direction: vec3<f32>, maps: vec2<f32>) -> f32 {
    let zoom = abs(maps.x);
    let away = receiver.position - reach.xyz;
    let texel = 2.0 / (zoom * frame.shelves.x);
    var seen: vec3<f32>;
    var layer = i32(maps.y) - 1;
    if maps.x < 0.0 {
        let depth = max(abs(away.x), max(abs(away.y), abs(away.z)));
        // Near a seam, the lift can take it to either face.
        let parts = abs(receiver.face);
        let ahead = select(vec3(1.0), parts, abs(away) >= vec3(depth * (1.0 - 6.0 * texel)));
        let tilt = parts.x + parts.y + parts.z - min(ahead.x, min(ahead.y, ahead.z));
        let offset = lifted(receiver, -away, texel * depth, tilt) - reach.xyz;
        let size = abs(offset);
        if size.x >= size.y && size.x >= size.z {
            seen = offset.yzx;
        } else if size.y >= size.z {
            seen = offset.zxy;
            layer += 2;
        } else {
            seen = offset;
            layer += 4;
        }
        layer += i32(seen.z < 0.0);
        seen.z = abs(seen.z);
    } else {
        // The axes of glam's `any_orthonormal_pair`.
        let side = select(1.0, -1.0, (bitcast<u32>(direction.z) >> 31u) != 0u);
        let a = -1.0 / (side + direction.z);
        let b = direction.x * direction.y * a;
        let right = vec3(1.0 + side * direction.x * direction.x * a, side * b, -side * direction.x);
        let up = vec3(b, side + direction.y * direction.y * a, -direction.y);
        let tilt = abs(dot(receiver.face, right)) + abs(dot(receiver.face, up));
        let offset = lifted(receiver, -away, texel * dot(away, direction), tilt) - reach.xyz;
        seen = vec3(dot(offset, right), dot(offset, up), dot(offset, direction));
    }
    seen.z = max(seen.z, 1e-20);
    let at = taps(seen.xy * (zoom / seen.z), frame.shelves.x);
    // The near plane is that of the shadow plugin's `near`.
    let own = min(reach.w, 250.0) * 2e-4 / seen.z;
    return dot(at.weights, vec4(
        textureSampleCompareLevel(lamp_maps, map_sampler, at.low, layer, own),
        textureSampleCompareLevel(lamp_maps, map_sampler, vec2(at.high.x, at.low.y), layer, own),
        textureSampleCompareLevel(lamp_maps, map_sampler, vec2(at.low.x, at.high.y), layer, own),
        textureSampleCompareLevel(lamp_maps, map_sampler, at.high, layer, own),
    ));
}

fn cascade_visibility(receiver: Receiver, sun: u32, index: u32) -> f32 {
    let cascade = frame.suns[sun].cascades[index];
    let across = frame.suns[sun].across;
    let along = frame.suns[sun].along;
    let toward = frame.suns[sun].toward.xyz;
    let tilt = abs(dot(receiver.face, across.xyz)) + abs(dot(receiver.face, along.xyz));
    let point = lifted(receiver, toward, cascade.z / frame.shelves.y, tilt);
    let clip = (vec2(dot(point, across.xyz), dot(point, along.xyz)) - cascade.xy) * 2.0;
    if any(abs(clip) >= vec2(cascade.z)) {
        return 1.0;
    }
    let at = taps(clip / cascade.z, frame.shelves.y);
    // Beyond the last caster is still behind it. The least step of a depth of 24 bits is added.
    let own = saturate(0.5 + (dot(point, toward) + across.w) * along.w) + 2e-7;
    let layer = i32(cascade.w);
    return dot(at.weights, vec4(
        textureSampleCompareLevel(sun_maps, map_sampler, at.low, layer, own),
        textureSampleCompareLevel(sun_maps, map_sampler, vec2(at.high.x, at.low.y), layer, own),
        textureSampleCompareLevel(sun_maps, map_sampler, vec2(at.low.x, at.high.y), layer, own),
        textureSampleCompareLevel(sun_maps, map_sampler, at.high, layer, own),
    ));
}

fn sun_visibility(receiver: Receiver, sun: u32) -> f32 {
    let ends = frame.suns[sun].ends;
    let depth = -dot(frame.back, vec4(receiver.position, 1.0));
    let index = u32(dot(step(ends.xyz, vec3(depth)), vec3(1.0)));
    // Over the last fifth of a cascade, the next takes over.
    let next = saturate(5.0 * depth / ends[index] - 4.0);
    var sum = 0.0;
    for (var taken = 0u; taken <= u32(next > 0.0); taken++) {
        sum += cascade_visibility(receiver, sun, min(index + taken, 3u)) * select(1.0 - next, next, taken == 1u);
    }
    return sum;
}
#endif

// What a directional light is multiplied by.
fn sun_shadow(receiver: Receiver, sun: u32) -> vec3<f32> {
#ifdef SUN_SHADOWS
    if receiver.receives && frame.suns[sun].ends.w > 0.0 {
        return mix(frame.shadow_color, vec3(1.0), sun_visibility(receiver, sun));
    }
#endif
    return vec3(1.0);
}

// What a point or spot light is multiplied by, at a point that it shines on.
fn lamp_shadow(receiver: Receiver, index: u32, reach: vec4<f32>) -> vec3<f32> {
#ifdef LAMP_SHADOWS
    let direction = light_texel(index, 4u);
    if receiver.receives && direction.w > 0.0 {
        let maps = vec2(light_texel(index, 3u).w, direction.w);
        return mix(frame.shadow_color, vec3(1.0), lamp_visibility(receiver, reach, direction.xyz, maps));
    }
#endif
    return vec3(1.0);
}

// What the shadows of all the lights multiply a fragment by.
fn shadow(in: Varyings) -> vec3<f32> {
    var product = vec3(1.0);
#ifdef RECEIVES
    let receiver = receiver_at(in);
    for (var sun = 0u; sun < frame.sun_count; sun++) {
        product *= sun_shadow(receiver, sun);
    }
    for (var queue = in.chosen_lights; queue.x != 0u; queue = later_lights(queue)) {
        let index = (queue.x & 0xffffu) - 1u;
        let reach = light_texel(index, 0u);
        let away = in.position - reach.xyz;
        let gap = length(away);
        if gap <= reach.w && dot(light_texel(index, 4u).xyz, away) >= light_texel(index, 1u).w * gap {
            product *= lamp_shadow(receiver, index, reach);
        }
    }
#endif
    return product;
}

var<private> face_normal: vec3<f32>;

// Starts the fragment stage, since a program may ask for light where derivatives are undefined.
fn find_face(in: Varyings) {
#ifdef RECEIVES
    face_normal = unit_vector(cross(unit_vector(dpdx(in.position)), unit_vector(dpdy(in.position))));
#endif
}

#ifdef VARY_POSITION
fn receiver_at(in: Varyings) -> Receiver {
#ifdef RECEIVES
    return Receiver(in.position, face_normal, in.receives != 0u);
#else
    return Receiver(in.position, vec3(0.0), false);
#endif
}
#endif
