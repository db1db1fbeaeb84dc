//! The state that holds for a whole frame or a whole view.

use bevy::math::{Mat4, URect, UVec2, Vec2, Vec3};
use bytemuck::{Pod, Zeroable};
use chrysalis_core::psp::{MAX_LIGHTS, SHADOW_SIDE};
use chrysalis_render::Look;

use crate::ge::command::{self, vertex};
use crate::ge::{Address, Device, List, Primitives, vram};

pub const WHOLE: URect = URect { min: UVec2::ZERO, max: Look::PSP_SIZE };

/// The GE draws in a square of 4096 pixels. The screen is put in its middle.
const CORNER: UVec2 = UVec2::new(2048 - WHOLE.max.x / 2, 2048 - WHOLE.max.y / 2);
const DEPTHS: f32 = 65535.0;
/// The stencil is the picture's alpha, so this also makes that opaque.
const CLEAR_MARK: u32 = 0xff;
/// The GE clears fastest in columns of one page of video memory.
const CLEAR_COLUMN: u32 = 32;

const RGBA8888: u32 = 3;
/// As the format of a picture, and of a texture.
pub const RGB565: u32 = 0;

/// Sets every register that the renderer does not otherwise set, since the last program's remain.
pub fn begin_frame(list: &mut List<impl Device>, picture: Address) {
    use command::*;
    const REPLACE_WHERE_DRAWN: u32 = 2 << 16;
    for (command, argument) in [
        (DEPTH_ADDRESS, vram::DEPTH.low()),
        (DEPTH_STRIDE, vram::STRIDE),
        (SCREEN_OFFSET, CORNER.x << 4),
        (SCREEN_OFFSET + 1, CORNER.y << 4),
        (REGION + 1, corner(WHOLE.max - 1)),
        (DEPTH_MAX, 0xffff),
        // Without the depth test the GE writes no depth either, so it is told to pass all instead.
        (DEPTH_TEST_ON, 1),
        (NEAR_CLIP_ON, 1),
        (STENCIL_OPERATIONS, REPLACE_WHERE_DRAWN),
        (SMOOTH_SHADING, 1),
        (PALETTE_FORMAT, RGBA8888 | 0xff << 8),
    ] {
        list.set(command, argument);
    }
    draw_into(list, picture);
    let light_ambients = (0..MAX_LIGHTS as u8).map(|light| LIGHT_COLORS + 3 * light);
    for command in light_ambients.chain([
        ADDRESS_OFFSET,
        REGION,
        DEPTH_MIN,
        DITHER_ON,
        SMOOTH_LINES_ON,
        COLOR_TEST_ON,
        LOGIC_OP_ON,
        COLOR_MASK,
        ALPHA_MASK,
        REVERSE_NORMALS,
        SEPARATE_SPECULAR,
        TEXTURE_LEVEL,
    ]) {
        list.set(command, 0);
    }
    // The GE puts highlights where they would be if the eye looked down the world's -Z. So its
    // world is our view space.
    list.load_matrix(VIEW_MATRIX, 0, &bevy::math::Affine3A::IDENTITY.to_cols_array());
}

pub fn draw_into(list: &mut List<impl Device>, picture: Address) {
    list.set(command::FRAME_FORMAT, RGBA8888);
    list.set_run(command::FRAME_ADDRESS, [picture.low(), vram::STRIDE]);
}

/// Makes the shadow texture white, and has later draws go into all of it but its edge.
pub fn begin_shadow(list: &mut List<impl Device>, projection: &Mat4) {
    let area = URect { min: UVec2::ZERO, max: UVec2::splat(SHADOW_SIDE) };
    list.set(command::FRAME_FORMAT, RGB565);
    list.set_run(command::FRAME_ADDRESS, [vram::SHADOW.low(), SHADOW_SIDE]);
    list.set_run(command::SCISSOR, [area.min, area.max - 1].map(corner));
    fill(list, CLEAR_COLOR, command::color(Vec3::ONE));
    list.set_run(command::SCISSOR, [area.min + 1, area.max - 2].map(corner));
    begin_view(list, area, projection);
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ClearCorner {
    color: u32,
    position: [u16; 4],
}

/// Bits of [`command::CLEAR_MODE`].
const CLEAR_COLOR: u32 = 1 << 8;
const CLEAR_STENCIL: u32 = 1 << 9;
const CLEAR_DEPTH: u32 = 1 << 10;

/// Clears the depth and stencil of an area, and its colour if one is given. Later draws stay inside it.
pub fn clear(list: &mut List<impl Device>, area: URect, color: Option<Vec3>) {
    list.set(command::SCISSOR, corner(area.min));
    list.set(command::SCISSOR + 1, corner(area.max - 1));
    let buffers = CLEAR_DEPTH | CLEAR_STENCIL | color.map_or(0, |_| CLEAR_COLOR);
    fill(list, buffers, color.map_or(0, command::color));
}

/// Has the next draws leave out the pixels that any of them has already drawn.
///
/// Far away, several surfaces round to one depth, and each would apply a further texture again.
/// `marks` counts the uses of the stencil in this view.
pub fn once_a_pixel(list: &mut List<impl Device>, marks: &mut u32) {
    const NOT_EQUAL: u32 = 3;
    if *marks == CLEAR_MARK {
        fill(list, CLEAR_STENCIL, 0);
        *marks = 0;
    }
    list.set(command::STENCIL_TEST, 0xff << 16 | *marks << 8 | NOT_EQUAL);
    *marks += 1;
}

fn fill(list: &mut List<impl Device>, buffers: u32, rgb: u32) {
    const COLUMNS: usize = WHOLE.max.x.div_ceil(CLEAR_COLUMN) as usize;
    let rgba = rgb | CLEAR_MARK << 24;
    let corners: [_; 2 * COLUMNS] = core::array::from_fn(|index| {
        let (column, far) = (index as u32 / 2, index as u32 % 2);
        let at = UVec2::new((column + far) * CLEAR_COLUMN, far * WHOLE.max.y);
        ClearCorner { color: rgba, position: [at.x as u16, at.y as u16, 0, 0] }
    });
    list.set(command::CLEAR_MODE, 1 | buffers);
    let format = vertex::COLOR | vertex::SHORT_POSITION | vertex::IN_PIXELS;
    list.draw_copy(Primitives::Rectangles, format, &corners, &[]);
    list.set(command::CLEAR_MODE, 0);
}

/// `projection` has depth from -1 at the near plane to 1. The buffer holds it reversed.
pub fn begin_view(list: &mut List<impl Device>, area: URect, projection: &Mat4) {
    let half = area.size().as_vec2() / 2.0;
    let middle = (CORNER + area.min).as_vec2() + half;
    list.set_floats(command::VIEWPORT_SCALE, (half * Vec2::new(1.0, -1.0)).extend(-DEPTHS / 2.0));
    list.set_floats(command::VIEWPORT_CENTER, middle.extend(DEPTHS / 2.0));
    list.load_matrix(command::PROJECTION_MATRIX, 0, &projection.to_cols_array());
}

/// Has later draws blended over all of the picture, with their colours times their texture's.
pub fn begin_overlay(list: &mut List<impl Device>) {
    use command::*;
    const ALWAYS: u32 = 1;
    const BY_ALPHA: u32 = 3 << 4 | 2;
    const MODULATE_WITH_ALPHA: u32 = 1 << 8;
    const CLAMP: u32 = 1 << 8 | 1;
    for (command, argument) in [
        (SCISSOR + 1, corner(WHOLE.max - 1)),
        (DEPTH_TEST, ALWAYS),
        (DEPTH_WRITE_OFF, 1),
        (BLEND_ON, 1),
        (BLEND, BY_ALPHA),
        (TEXTURE_FUNCTION, MODULATE_WITH_ALPHA),
        (TEXTURE_WRAP, CLAMP),
    ] {
        list.set(command, argument);
    }
    for command in
        [SCISSOR, CULL_ON, ALPHA_TEST_ON, STENCIL_TEST_ON, FOG_ON, LIGHTING_ON, TEXTURE_MAPPING]
    {
        list.set(command, 0);
    }
}

fn corner(pixel: UVec2) -> u32 {
    pixel.y << 10 | pixel.x
}
