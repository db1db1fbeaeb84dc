//! Materials that are not as their files say: edited ones, and those without textures or light.

use std::collections::BTreeMap;

use bevy::prelude::{World, vec4};
use chrysalis_asset::Library;
use chrysalis_core::material::{BlendFactor, Material, MaterialFile, Pass};
use chrysalis_document::Tree;
use chrysalis_material::Materials;

use crate::assets::Catalog;
use crate::preferences::Display;

pub const WIRE: &str = "editor/wire";
pub const COLLISION: &str = "editor/collision";
pub const GRID: &str = "editor/grid";

pub fn add_line_materials(world: &mut World) {
    let lines = |color, depth_check| {
        let mut pass = Pass::unlit()
            .with_diffuse(color)
            .with_blend(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
        (pass.depth_write, pass.depth_check) = (false, depth_check);
        [pass]
    };
    let mut materials = world.resource_mut::<Materials>();
    materials.insert(Material::new(WIRE, lines(vec4(0.75, 0.8, 0.88, 0.4), true)));
    materials.insert(Material::new(COLLISION, lines(vec4(0.3, 1.0, 0.55, 0.35), false)));
    materials.insert(Material::new(GRID, lines(vec4(1.0, 1.0, 1.0, 1.0), true)));
}

#[derive(Default)]
pub struct Overrides {
    /// What the library has in place of each file.
    pinned: BTreeMap<String, MaterialFile>,
    made_for: Option<(bool, bool, u64)>,
}

impl Overrides {
    /// Says whether anything may look different.
    pub fn follow(
        &mut self,
        world: &mut World,
        tree: &Tree,
        display: Display,
        catalog: &mut Catalog,
        is_edited: bool,
    ) -> bool {
        let now = Some((display.textures, display.lighting, catalog.revision));
        if std::mem::replace(&mut self.made_for, now) == now && !is_edited {
            return false;
        }
        let mut wanted = BTreeMap::new();
        if !(display.textures && display.lighting) {
            wanted.extend(
                catalog.material_files().map(|(path, file)| (path.to_string(), file.clone())),
            );
        }
        for (path, text) in tree.materials() {
            // While a text has an error, the last one without is shown.
            let file = MaterialFile::read(text.as_bytes())
                .value
                .or_else(|| self.pinned.get(path).cloned());
            wanted.extend(file.map(|file| (path.clone(), file)));
        }
        for pass in
            wanted.values_mut().flat_map(|file| &mut file.materials).flat_map(|it| &mut it.passes)
        {
            pass.lighting &= display.lighting;
            // A program expects the units that it was written for.
            if !display.textures && pass.gpu_program.is_none() {
                pass.texture_units.clear();
            }
        }
        let mut library = world.resource_mut::<Library<MaterialFile>>();
        self.pinned
            .keys()
            .filter(|path| !wanted.contains_key(*path))
            .for_each(|path| library.remove(path));
        for (path, file) in
            wanted.iter().filter(|(path, file)| self.pinned.get(*path) != Some(file))
        {
            library.insert(path, file.clone());
        }
        self.pinned = wanted;
        true
    }
}
