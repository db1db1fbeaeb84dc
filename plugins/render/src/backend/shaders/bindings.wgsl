// What the model shader is given. All colours are display-encoded.

struct Sun {
    toward: vec4<f32>,
    halfway: vec4<f32>,
    diffuse: vec4<f32>,
    specular: vec4<f32>,
    // The axes of its shadow maps. Their `w` are the middle of the maps' depths, and 1 over their range.
    across: vec4<f32>,
    along: vec4<f32>,
    // The depth in the view up to which each cascade is used. All are 0 if it casts no shadow.
    ends: vec4<f32>,
    // The middle along the two axes, the side, and the layer.
    cascades: array<vec4<f32>, 4>,
}

struct Frame {
    clip_from_world: mat4x4<f32>,
    view_from_world: mat4x4<f32>,
    clip_from_view: mat4x4<f32>,
    // To the texture of the projected shadow.
    projected_from_world: mat4x4<f32>,
    // The view's axes in world space. `back.w` completes the plane through the eye.
    right: vec4<f32>,
    up: vec4<f32>,
    back: vec4<f32>,
    // `w` is 1 for perspective. For an orthographic view it is 0, and `xyz` is `back`.
    eye: vec4<f32>,
    // For the PSP look: the x and y in clip space, and the margin at the near plane, that no uncut
    // triangle goes past.
    guard: vec4<f32>,
    ambient: vec3<f32>,
    sun_count: u32,
    shadow_color: vec3<f32>,
    seconds: f32,
    // The sides of the maps of lamps and of suns, and the layer of the projected shadow.
    shelves: vec4<f32>,
    suns: array<Sun, 8>,
}

struct Surface {
    ambient: vec4<f32>,
    diffuse: vec4<f32>,
    emissive: vec4<f32>,
    specular: vec4<f32>,
    fog_color: vec4<f32>,
    fog_end: f32,
    fog_scale: f32,
    // From 0 to 255.
    alpha_reference: f32,
    shininess: f32,
    source_fix: vec4<f32>,
    // For each unit, the rows that give u and v.
    uv_transforms: array<vec4<f32>, 16>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
// Rows of 256 records: `ObjectRecord` and `LightRecord` of 5 texels, and `SkinMatrix` of 3.
@group(0) @binding(1) var objects: texture_2d<u32>;
@group(0) @binding(2) var lights: texture_2d<u32>;
@group(0) @binding(3) var palette: texture_2d<u32>;
// In the PSP look, `lamp_maps` has the projected shadows.
@group(0) @binding(4) var lamp_maps: texture_depth_2d_array;
@group(0) @binding(5) var sun_maps: texture_depth_2d_array;
@group(0) @binding(6) var map_sampler: sampler_comparison;
@group(1) @binding(0) var<uniform> surface: Surface;
#ifdef MORPHED
// Records of 2 texels: the submesh's number and vertex count, then each vertex of each key.
@group(2) @binding(0) var morph_keys: texture_2d<u32>;
#endif
#ifdef DIFFERENCE
@group(3) @binding(0) var backdrop: texture_2d<f32>;
#endif

fn object_texel(slot: u32, texel: u32) -> vec4<u32> {
    return textureLoad(objects, vec2((slot & 255u) * 5u + texel, slot >> 8u), 0);
}

fn light_texel(index: u32, texel: u32) -> vec4<f32> {
    return bitcast<vec4<f32>>(textureLoad(lights, vec2((index & 255u) * 5u + texel, index >> 8u), 0));
}

struct Varyings {
    // Invariant, so that a material's later passes land at exactly the depth of its first.
    @builtin(position) @invariant clip: vec4<f32>,
#ifdef VARY_COLOR
    @location(0) color: vec4<f32>,
#endif
#ifdef VARY_UV
    @location(1) uv: vec2<f32>,
#endif
#ifdef VARY_NORMAL
    @location(2) normal: vec3<f32>,
#endif
#ifdef VARY_POSITION
    @location(3) position: vec3<f32>,
#endif
#ifdef VARY_LIGHTS
    @location(4) @interpolate(flat, either) chosen_lights: vec4<u32>,
#endif
#ifdef FOG
    @location(5) clearness: f32,
#endif
#ifdef SCREEN_SPACE
    // Colour and fog times w, which each pixel divides by `w` again. That undoes perspective
    // correction, for which GLSL ES has no keyword.
    @location(6) screen_color: vec4<f32>,
    // Fog, w, and whether the vertex makes the PSP cut its triangles.
    @location(7) screen: vec3<f32>,
#endif
#ifdef RECEIVES
    // 0 for the objects of a draw that do not.
    @location(8) @interpolate(flat, either) receives: u32,
#endif
#ifdef PROGRAM
    @location(9) @interpolate(flat, either) slot: u32,
    // For the program's own use.
    @location(10) extra: vec4<f32>,
    @location(11) more: vec4<f32>,
#endif
}
