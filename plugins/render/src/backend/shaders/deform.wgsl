// Morphing and skinning, in model space; and the corners of billboards, in the world.

struct Vertex {
    @location(0) uv: vec2<f32>,
    @location(1) color: vec4<f32>,
    @location(2) normal: vec3<f32>,
    @location(3) position: vec3<f32>,
    @location(4) slot: u32,
#ifdef SKINNED
    @location(5) bones: vec4<u32>,
    @location(6) weights: vec4<f32>,
#endif
#ifdef BILLBOARDS
    // Its middle and its side.
    @location(5) square: vec4<f32>,
    @location(6) rotation: f32,
    @location(7) tint: vec4<f32>,
#endif
#ifdef MORPHED
    @builtin(vertex_index) index: u32,
#endif
}

fn palette_row(entry: u32, row: u32) -> vec4<f32> {
    return bitcast<vec4<f32>>(textureLoad(palette, vec2((entry & 255u) * 3u + row, entry >> 8u), 0));
}

fn weighted_bone(entry: u32, weight: f32) -> mat3x4<f32> {
    return mat3x4(palette_row(entry, 0u), palette_row(entry, 1u), palette_row(entry, 2u)) * weight;
}

#ifdef MORPHED
fn morph_texel(record: u32, texel: u32) -> vec4<f32> {
    return bitcast<vec4<f32>>(textureLoad(morph_keys, vec2((record & 255u) * 2u + texel, record >> 8u), 0));
}
#endif

fn deform(stored: Vertex) -> Vertex {
    var out = stored;
#ifdef MORPHED
    let header = textureLoad(morph_keys, vec2(0u), 0);
    let span = palette_row(object_texel(stored.slot, 4u).x + header.x, 0u);
    let records = vec2<u32>(span.xy) * header.y + stored.index + 1u;
    let place = mix(morph_texel(records.x, 0u), morph_texel(records.y, 0u), span.z);
    let facing = mix(morph_texel(records.x, 1u), morph_texel(records.y, 1u), span.z);
    out.position = place.xyz;
    out.normal = facing.xyz;
    out.uv = vec2(place.w, facing.w);
#endif
#ifdef SKINNED
    // A vertex without weights stays as it is. Most have one or two, so the others are not read.
    if any(stored.weights != vec4(0.0)) {
        let entries = stored.bones + object_texel(stored.slot, 4u).y;
        var skin = weighted_bone(entries.x, stored.weights.x) + weighted_bone(entries.y, stored.weights.y);
        if any(stored.weights.zw != vec2(0.0)) {
            skin += weighted_bone(entries.z, stored.weights.z) + weighted_bone(entries.w, stored.weights.w);
        }
        out.position = vec4(out.position, 1.0) * skin;
        out.normal = vec4(out.normal, 0.0) * skin;
    }
#endif
#ifdef BILLBOARDS
    let turn = vec2(cos(stored.rotation), sin(stored.rotation));
    let corner = (turn * stored.position.x + vec2(-turn.y, turn.x) * stored.position.y) * stored.square.w;
    out.position = stored.square.xyz + frame.right.xyz * corner.x + frame.up.xyz * corner.y;
    out.normal = frame.back.xyz;
    out.color = stored.tint;
#endif
    return out;
}
