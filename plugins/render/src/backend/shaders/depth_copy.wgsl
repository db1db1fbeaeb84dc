// Clears or copies depth by drawing it: OpenGL ES cannot copy a depth texture, and no device
// clears part of one.

#ifdef FROM_SHELF
@group(0) @binding(0) var source: texture_2d_array<f32>;
#else ifdef FROM_COPY
@group(0) @binding(0) var source: texture_2d<f32>;
#endif

@fragment
fn fragment(in: Corner) -> @builtin(frag_depth) f32 {
#ifdef FROM_SHELF
    return textureLoad(source, vec2<u32>(in.clip.xy), in.number, 0).x;
#else ifdef FROM_COPY
    return textureLoad(source, vec2<u32>(in.clip.xy), 0).x;
#else
    return 0.0;
#endif
}
