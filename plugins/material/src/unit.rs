//! Loads the files that a texture unit names.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use chrysalis_asset::{Key, Library, Problems, Status};
use chrysalis_core::material::TextureUnit;
use chrysalis_core::texture::{Texture, check_cube, cube_face_paths};
use chrysalis_core::{Diagnostic, Place};

/// The textures behind one texture unit: one, or the six faces of a cube.
pub(crate) struct UnitTextures {
    path: String,
    rendered: bool,
    pub(crate) faces: Vec<Key<Texture>>,
}

impl UnitTextures {
    pub(crate) fn load(
        unit: &TextureUnit,
        material: &str,
        textures: &mut Library<Texture>,
    ) -> Self {
        let faces = match unit.cubic {
            // It shows wherever a backend has nothing better.
            _ if unit.rendered => {
                let black =
                    Texture::from_rgba8(1, 1, [0, 0, 0, 255].into()).expect("the size is legal");
                [textures.add(black)].into()
            }
            // A cube map that is missing altogether is one problem, not six.
            true => cube_face_paths(&unit.texture)
                .iter()
                .map(|face| textures.load_if_present(face))
                .collect(),
            false => {
                [textures.load_for(&unit.texture, format_args!("the material \"{material}\""))]
                    .into()
            }
        };
        Self { path: unit.texture.clone(), rendered: unit.rendered, faces }
    }

    pub(crate) fn serve(&self, unit: &TextureUnit) -> bool {
        self.path == unit.texture
            && self.rendered == unit.rendered
            && (unit.rendered || (self.faces.len() > 1) == unit.cubic)
    }

    /// Whether it can be drawn, once nothing of it is loading. Reports what the library has not.
    pub(crate) fn is_usable(&self, textures: &Library<Texture>, problems: &mut Problems) -> bool {
        let Ok(faces) = <&[_; 6]>::try_from(self.faces.as_slice()) else {
            return self.faces.iter().all(|face| textures.get(face).is_some());
        };
        let why = if let [Some(a), Some(b), Some(c), Some(d), Some(e), Some(f)] =
            faces.each_ref().map(|face| textures.get(face))
        {
            let Err(why) = check_cube([a, b, c, d, e, f]) else { return true };
            why
        } else {
            let missing = faces.iter().filter(|face| textures.status(face) == Status::Missing);
            let names: Vec<_> = missing.filter_map(|face| textures.path(face)).collect();
            if names.is_empty() {
                return false;
            }
            Diagnostic::error(
                "missing-file",
                Place::File,
                format!("the cube map lacks {}", names.join(", ")),
            )
        };
        problems.report(&self.path, why);
        false
    }
}
