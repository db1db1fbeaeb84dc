//! Textures that stand in for what the GE lacks.

use alloc::vec;
use alloc::vec::Vec;

use glam::{UVec2, Vec2, Vec3};

use super::CookedTexture;
use crate::material::{Address, Mapping, TextureUnit};
use crate::texture::Texture;

/// For each face of a cube map: the directions in which u and v grow, and that of its middle.
pub const CUBE_FACES: [[Vec3; 3]; 6] = [
    [Vec3::NEG_Z, Vec3::NEG_Y, Vec3::X],
    [Vec3::Z, Vec3::NEG_Y, Vec3::NEG_X],
    [Vec3::X, Vec3::Z, Vec3::Y],
    [Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y],
    [Vec3::X, Vec3::NEG_Y, Vec3::Z],
    [Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z],
];

/// The side of a sphere map. Few things that shine are larger on the screen.
const SPHERE_SIDE: u32 = 128;

/// What is done to a unit's textures, so that its [reduced](super::reduce) form can show them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Treatment {
    /// Nothing.
    Plain,
    /// It gets its mirror image along these axes.
    Mirrored([bool; 2]),
    /// The six faces become a picture of a mirror ball, seen along -Z.
    Sphere,
}

impl Treatment {
    /// For a unit as it is written.
    pub fn of(unit: &TextureUnit) -> Self {
        match (unit.resolved_mapping(), unit.address.map(|own| own == Address::Mirror)) {
            (Mapping::Reflection, _) => Self::Sphere,
            (Mapping::Sky, _) | (_, [false, false]) => Self::Plain,
            (_, axes) => Self::Mirrored(axes),
        }
    }

    /// The textures to draw with, given those that the unit names and how to cook one.
    pub fn apply(
        self,
        faces: &[&Texture],
        cook: fn(&Texture) -> CookedTexture,
    ) -> Vec<CookedTexture> {
        let cooked = faces.iter().map(|face| cook(face));
        match self {
            Self::Plain => cooked.collect(),
            Self::Mirrored(axes) => cooked.map(|own| own.mirrored(axes)).collect(),
            Self::Sphere => vec![CookedTexture::quickly(&sphere_map(cooked))],
        }
    }
}

fn sphere_map(faces: impl Iterator<Item = CookedTexture>) -> Texture {
    // A face takes up at most about half the ball's width.
    let small = |face: CookedTexture| {
        let levels = (0..).zip(face.levels());
        let (number, level) = levels
            .take_while(|(number, level)| *number == 0 || level.width >= SPHERE_SIDE / 2)
            .last()?;
        Some((UVec2::new(level.width, level.height), face.decode(number)))
    };
    let faces: Vec<_> = faces.filter_map(small).collect();
    let texel = |index: u32| {
        let at = (UVec2::new(index % SPHERE_SIDE, index / SPHERE_SIDE).as_vec2() + 0.5)
            / SPHERE_SIDE as f32;
        let across = at * 2.0 - 1.0;
        let normal = across.extend(crate::float::sqrt((1.0 - across.length_squared()).max(0.0)));
        let mirrored = normal * (2.0 * normal.z) - Vec3::Z;
        let facing = |axes: &[Vec3; 3]| axes[2].dot(mirrored);
        let (axes, (size, rgba)) =
            CUBE_FACES.iter().zip(&faces).max_by(|a, b| facing(a.0).total_cmp(&facing(b.0)))?;
        let uv = Vec2::new(axes[0].dot(mirrored), axes[1].dot(mirrored)) / facing(axes) / 2.0 + 0.5;
        let place = (uv * size.as_vec2()).as_uvec2().min(size - 1);
        rgba.as_chunks::<4>().0.get((place.y * size.x + place.x) as usize).copied()
    };
    let rgba = (0..SPHERE_SIDE * SPHERE_SIDE).flat_map(|index| texel(index).unwrap_or([255; 4]));
    Texture::from_rgba8(SPHERE_SIDE, SPHERE_SIDE, rgba.collect()).expect("the size is legal")
}
