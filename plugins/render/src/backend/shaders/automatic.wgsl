// What a program can ask about the frame and its object. `slot` is that of its `Vertex` or `Varyings`.

fn completed(rows: mat3x4<f32>) -> mat4x4<f32> {
    return transpose(mat4x4(rows[0], rows[1], rows[2], vec4(0.0, 0.0, 0.0, 1.0)));
}

fn world_matrix(slot: u32) -> mat4x4<f32> {
    return completed(object_rows(slot));
}

fn view_matrix() -> mat4x4<f32> {
    return frame.view_from_world;
}

fn projection_matrix() -> mat4x4<f32> {
    return frame.clip_from_view;
}

fn world_view_proj_matrix(slot: u32) -> mat4x4<f32> {
    return frame.clip_from_world * world_matrix(slot);
}

fn texture_matrix(slot: u32) -> mat4x4<f32> {
    return frame.projected_from_world * world_matrix(slot);
}

fn bone_matrix(slot: u32, bone: u32) -> mat4x4<f32> {
#ifdef SKINNED
    return completed(weighted_bone(object_texel(slot, 4u).y + bone, 1.0));
#else
    return completed(mat3x4(vec4(1.0, 0.0, 0.0, 0.0), vec4(0.0, 1.0, 0.0, 0.0), vec4(0.0, 0.0, 1.0, 0.0)));
#endif
}

fn morph_weight(slot: u32) -> f32 {
#ifdef MORPHED
    return palette_row(object_texel(slot, 4u).x + textureLoad(morph_keys, vec2(0u), 0).x, 0u).z;
#else
    return 0.0;
#endif
}

fn diffuse_color() -> vec4<f32> {
    return surface.diffuse;
}

fn camera_position() -> vec3<f32> {
    return -frame.view_from_world[3].xyz * mat3x3(frame.view_from_world[0].xyz, frame.view_from_world[1].xyz, frame.view_from_world[2].xyz);
}

fn time() -> f32 {
    return frame.seconds;
}
