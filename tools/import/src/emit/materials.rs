//! A scene's materials as passes, and their images as textures.

use std::collections::HashMap;

use chrysalis_core::Diagnostic;
use chrysalis_core::material::{
    self, AlphaTest, BlendFactor, ColorMode, ColorOp, Compare, Cull, MaterialFile, Pass,
    TextureUnit,
};
use glam::{Vec3, Vec4};

use super::geometry::Piece;
use super::names::Names;
use super::{Files, readable};
use crate::picture::{self, Opacity, TextureSettings};
use crate::scene::{Alpha, Gloss, ImageData, Material, Scene, TextureUse};
use crate::source::Source;

/// Finds out which materials are used, and then writes those.
pub struct Materials<'a> {
    scene: &'a Scene,
    name: &'a str,
    settings: &'a TextureSettings,
    /// Of each material's name.
    prefix: String,
    names: Names,
    /// By the scene's material, and whether vertices carry its colour: its place in `used`.
    places: HashMap<(Option<usize>, bool), usize>,
    used: Vec<Used>,
    /// By image. `None` for one that could not be read.
    textures: HashMap<usize, Option<(String, Opacity)>>,
    texture_names: Names,
}

struct Used {
    name: String,
    material: Material,
    painted: bool,
}

impl<'a> Materials<'a> {
    /// A level's materials come before those of any model in it, so theirs start with its name.
    pub fn new(
        scene: &'a Scene,
        name: &'a str,
        settings: &'a TextureSettings,
        is_level: bool,
    ) -> Self {
        let stem = Names::default().of(name.rsplit('/').next().unwrap_or(name), "level");
        let prefix = if is_level { stem + "/" } else { String::new() };
        let (names, places, used, textures, texture_names) = Default::default();
        Self { scene, name, settings, prefix, names, places, used, textures, texture_names }
    }

    /// The name of a piece's material. A lit pass takes its colour from the material or from the
    /// vertices, so vertices that have colours are multiplied by the material's.
    pub fn dress(&mut self, piece: &mut Piece) -> String {
        let plain = Material { color: Vec3::splat(0.8).extend(1.0), ..Material::default() };
        let mut material = piece.material.map_or(&plain, |index| &self.scene.materials[index]);
        let painted =
            !material.unlit && piece.vertices.iter().any(|vertex| vertex.color != [255; 4]);
        let white = Material::default();
        if painted && piece.material.is_none() {
            material = &white;
        }
        for vertex in piece.vertices.iter_mut().filter(|_| painted) {
            vertex.color = (Vec4::from(vertex.color.map(f32::from)) * material.color)
                .to_array()
                .map(|part| part.round() as u8);
        }
        let place = *self.places.entry((piece.material, painted)).or_insert_with(|| {
            self.used.push(Used {
                name: format!("{}{}", self.prefix, self.names.of(&material.name, "material")),
                material: material.clone(),
                painted,
            });
            self.used.len() - 1
        });
        self.used[place].name.clone()
    }

    /// Adds the textures to `files`, and gives the bytes of the material file.
    pub fn finish(mut self, source: &mut Source, files: &mut Files) -> Result<Vec<u8>, Diagnostic> {
        let mut written = Vec::new();
        for used in std::mem::take(&mut self.used) {
            let mut unit = |texture: Option<TextureUse>| self.unit(texture?, source, files);
            let (color, glow) =
                (unit(used.material.color_texture), unit(used.material.emissive_texture));
            written.push(material::Material::new(
                &used.name,
                passes(&used, color, glow.map(|(unit, _)| unit), source),
            ));
        }
        readable(MaterialFile::new(written).write(), MaterialFile::read)
    }

    fn unit(
        &mut self,
        texture: TextureUse,
        source: &mut Source,
        files: &mut Files,
    ) -> Option<(TextureUnit, Opacity)> {
        let image = &self.scene.images[texture.image];
        let converted = self.textures.entry(texture.image).or_insert_with(|| {
            let converted = match &image.data {
                ImageData::Embedded(bytes) => {
                    picture::convert(source, &image.name, bytes, self.settings)
                }
                ImageData::File(file) => source
                    .read(file)
                    .and_then(|bytes| picture::convert(source, &image.name, &bytes, self.settings)),
            };
            let complain = |why: Diagnostic| {
                source.warn(
                    "bad-texture",
                    format!("the image \"{}\" is left out: {}", image.name, why.message),
                )
            };
            let (bytes, opacity) = converted.map_err(complain).ok()?;
            let path = format!(
                "{}_files/{}.tex",
                self.name,
                self.texture_names.of_file(&image.name, "texture")
            );
            files.push((path.clone(), bytes));
            Some((path, opacity))
        });
        let (path, opacity) = converted.as_ref()?;
        let mut unit = TextureUnit::new(path);
        unit.color_op = Some(ColorOp { mode: ColorMode::Modulate, alpha: true });
        [unit.min_filter, unit.mag_filter, unit.mip_filter] = texture.filters;
        (unit.address, unit.scale, unit.scroll) = (texture.address, texture.scale, texture.scroll);
        Some((unit, *opacity))
    }
}

fn passes(
    used: &Used,
    color: Option<(TextureUnit, Opacity)>,
    glow: Option<TextureUnit>,
    source: &mut Source,
) -> Vec<Pass> {
    let Used { name, material, painted } = used;
    let mut pass =
        if material.unlit { Pass::unlit() } else { Pass::lit() }.with_diffuse(material.color);
    if !material.unlit {
        pass.ambient = material.color;
        (pass.tracking.ambient, pass.tracking.diffuse) = (*painted, *painted);
        (pass.specular, pass.shininess) = highlight(material);
    }
    if material.two_sided {
        pass.cull = Cull::None;
    }
    let alpha = match (material.alpha, color.as_ref().map(|(_, opacity)| *opacity)) {
        (Alpha::AsNeeded, opacity)
            if material.color.w < 1.0 || opacity == Some(Opacity::Translucent) =>
        {
            Alpha::Blend
        }
        (Alpha::AsNeeded, Some(Opacity::Cutout)) => Alpha::Mask(0.5),
        (Alpha::AsNeeded, _) => Alpha::Opaque,
        (stated, _) => stated,
    };
    match alpha {
        Alpha::Mask(least) => {
            pass.alpha_test =
                AlphaTest { compare: Compare::GreaterEqual, reference: least.clamp(0.0, 1.0) }
        }
        Alpha::Blend => {
            pass = pass.with_blend(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
            pass.depth_write = false;
        }
        Alpha::Opaque | Alpha::AsNeeded => {}
    }
    pass.texture_units.extend(color.map(|(unit, _)| unit));

    let emissive = material.emissive.clamp(Vec3::ZERO, Vec3::ONE).extend(1.0);
    if material.unlit
        || material.emissive == Vec3::ZERO
        || (material.emissive_texture.is_some() && glow.is_none())
    {
        return vec![pass];
    }
    // A texture multiplies all of a pass, so light that it should not tint needs a pass of its own.
    let has_holes = alpha != Alpha::Opaque && !pass.texture_units.is_empty();
    if has_holes {
        let how = if glow.is_some() {
            "shows where it is transparent too"
        } else {
            "is tinted by its texture"
        };
        source.warn("approximated", format!("the emission of the material \"{name}\" {how}"));
    }
    if glow.is_none() && (pass.texture_units.is_empty() || has_holes) {
        pass.emissive = emissive;
        return vec![pass];
    }
    let mut added =
        Pass::lit().with_diffuse(Vec4::W).with_blend(BlendFactor::One, BlendFactor::One);
    (added.ambient, added.emissive, added.cull, added.depth_write) =
        (Vec4::W, emissive, pass.cull, false);
    added.texture_units.extend(glow);
    vec![pass, added]
}

/// The specular colour and the shininess.
fn highlight(material: &Material) -> (Vec4, f32) {
    let (specular, shininess) = match material.gloss {
        Gloss::Phong { specular, shininess } => (specular, shininess),
        Gloss::Physical { metallic, roughness } => {
            // Blinn's exponent for a microfacet slope of `roughness` squared. The height of the peak
            // is by eye, since a pass cannot be brighter than white.
            let tint = Vec3::splat(0.5).lerp(material.color.truncate(), metallic);
            (tint * (1.0 - roughness).powi(2), 2.0 / roughness.max(0.01).powi(4) - 2.0)
        }
    };
    match specular.max_element() < 1.0 / 255.0 {
        true => (Vec4::ZERO, 0.0),
        // At 1 or below, the material file takes the exponent for a mistyped alpha.
        false => (specular.clamp(Vec3::ZERO, Vec3::ONE).extend(1.0), shininess.clamp(2.0, 128.0)),
    }
}
