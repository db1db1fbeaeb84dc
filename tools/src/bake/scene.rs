//! Decides what of a level is baked.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use bevy::math::{Affine3A, Vec3};
use chrysalis_core::level::{Entity, LevelFile, Light, LightKind, Node, ShadowTechnique};
use chrysalis_core::material::{MaterialFile, Pass, fallback_files};
use chrysalis_core::mesh::{Mesh, Submesh};
use chrysalis_core::{Diagnostic, Parsed, Place};

use super::cutout::Casting;
use super::finish::{self, Copied, Finish};
use super::sources::Sources;

/// Each takes about 1 KB while it is baked.
pub const MAX_TRIANGLES: usize = 2_000_000;

#[derive(Default)]
pub struct Scene {
    /// Those that are baked, or whose shadows are.
    pub models: Vec<Model>,
    /// No two are equal.
    pub finishes: Vec<Finish>,
    /// Those that are baked. `cast_shadows` says whether each does, by all the rules.
    pub lights: Vec<Light>,
    /// Of the whole level.
    pub entities: usize,
    /// The names of materials that are in several of the files that the level does not list.
    pub ambiguous: HashSet<String>,
}

/// A static entity.
pub struct Model {
    /// Its place in the level, counting a node's own entities before those of its children.
    pub entity: usize,
    pub mesh: Arc<Mesh>,
    pub transform: Affine3A,
    /// For each submesh, an index of the scene's finishes.
    pub finishes: Vec<usize>,
    /// Whether it gets a new mesh.
    pub is_baked: bool,
    /// Whether its shadow is baked.
    pub casts: bool,
    /// The path and the contents of the material file beside its mesh, if it still needs that.
    pub beside: Option<(String, Arc<MaterialFile>)>,
}

/// The material that a submesh of an entity is drawn with.
pub fn material_name<'a>(entity: &'a Entity, index: usize, submesh: &'a Submesh) -> &'a str {
    let change = entity.submeshes.iter().find(|change| change.index == index);
    let chosen = change.and_then(|change| change.material.as_ref()).or(entity.material.as_ref());
    chosen.unwrap_or(&submesh.material)
}

impl Scene {
    /// Gives `None`, and says why, if there is nothing to bake.
    pub fn read(level: &LevelFile, sources: &mut Sources) -> Parsed<Option<Self>> {
        let scene = Self { lights: lights(level), ..Self::default() };
        let mut reader =
            Reader { level, sources, scene, found: Vec::new(), fallbacks: BTreeSet::new() };
        if !reader.scene.lights.is_empty() {
            level.nodes.iter().for_each(|node| reader.node(node, Affine3A::IDENTITY, false));
        }
        let Reader { mut scene, mut found, fallbacks, .. } = reader;
        if scene.models.iter().any(|model| model.beside.is_some()) {
            let files: Vec<_> =
                fallbacks.iter().filter_map(|path| sources.materials(path)).collect();
            let names = files.iter().flat_map(|file| &file.materials).map(|it| &it.name);
            let mut seen = HashSet::new();
            scene.ambiguous = names.filter(|&name| !seen.insert(name)).cloned().collect();
        }
        if !scene.finishes.iter().any(|finish| finish.receives) {
            // No shadow could show twice, so they may as well fall on what moves.
            scene.models.iter_mut().for_each(|model| model.casts = false);
        }
        scene.models.retain(|model| model.is_baked || model.casts);

        if scene.models.is_empty() {
            let lack = if scene.lights.is_empty() { "light" } else { "entity that light changes" };
            let message = format!("the level is left as it is, since it has no static {lack}");
            found.push(Diagnostic::note("nothing-to-bake", Place::File, message));
            return Parsed::new(None, found);
        }
        if scene.lights.len() < level.lights.len() {
            let message = "lights with `static false` do not light what is baked";
            let hint = "give `static false` also to the entities that they should light";
            found.push(Diagnostic::note("unbaked-light", Place::File, message).with_hint(hint));
        }
        let submeshes = scene.models.iter().flat_map(|model| &model.mesh.submeshes);
        let triangles: usize = submeshes.map(|submesh| submesh.list_indices().len() / 3).sum();
        if triangles > MAX_TRIANGLES {
            let message =
                format!("baking takes {MAX_TRIANGLES} triangles at most, not {triangles}");
            let hint = "give `static false` to meshes that are placed many times";
            found.push(Diagnostic::error("over-limit", Place::File, message).with_hint(hint));
        }
        Parsed::new(Some(scene), found)
    }
}

fn lights(level: &LevelFile) -> Vec<Light> {
    let mut lights = level.lights.clone();
    if level.world.shadow_technique == ShadowTechnique::None {
        lights.iter_mut().for_each(|light| light.cast_shadows = false);
    } else if !lights.iter().any(|light| light.cast_shadows)
        && let Some(spot) = lights.iter_mut().find(|light| light.kind == LightKind::Spot)
    {
        spot.cast_shadows = true;
    }
    lights.retain(|light| light.is_static != Some(false));
    lights
}

struct Reader<'a, 'b> {
    level: &'a LevelFile,
    sources: &'a mut Sources<'b>,
    scene: Scene,
    found: Vec<Diagnostic>,
    /// The material files that any entity falls back on.
    fallbacks: BTreeSet<String>,
}

impl Reader<'_, '_> {
    /// `scripted` says that the node or one above has a component of the game's, which may move it.
    fn node(&mut self, node: &Node, parent: Affine3A, scripted: bool) {
        let scripted = scripted || !node.components.is_empty();
        let own =
            Affine3A::from_scale_rotation_translation(node.scale, node.orientation, node.position);
        for entity in &node.entities {
            self.fallbacks.extend(fallback_files(Some(&entity.mesh)));
            let stays = !scripted || entity.is_static == Some(true);
            let model = stays.then(|| self.model(entity, parent * own)).flatten();
            self.scene.models.extend(model);
            self.scene.entities += 1;
        }
        node.children.iter().for_each(|child| self.node(child, parent * own, scripted));
    }

    fn model(&mut self, entity: &Entity, transform: Affine3A) -> Option<Model> {
        if entity.is_static == Some(false) || !entity.animations.is_empty() {
            return None;
        }
        let Some(mesh) = self.sources.mesh(&entity.mesh) else {
            self.warn(format!("{} is not baked: it is missing or broken", entity.mesh));
            return None;
        };
        if mesh.skeleton.is_some() || mesh.morph_length.is_some() {
            return None;
        }
        let warnings = self.found.len();
        let finishes: Vec<_> =
            mesh.submeshes.iter().enumerate().map(|part| self.finish(entity, part)).collect();
        let is_baked = finishes.iter().any(|finish| finish.response.is_some());
        if !is_baked && self.found.len() > warnings {
            // A program or the game may give it a shadow that is not known here.
            return None;
        }
        let beside = fallback_files(Some(&entity.mesh))
            .next()
            .filter(|_| is_baked && finishes.iter().any(|finish| finish.beside_mesh))
            .and_then(|path| self.sources.materials(&path).map(|file| (path, file)));
        let known = &mut self.scene.finishes;
        let index = |finish| {
            known.iter().position(|other| *other == finish).unwrap_or_else(|| {
                known.push(finish);
                known.len() - 1
            })
        };
        let finishes = finishes.into_iter().map(index).collect();
        let (entity, casts) = (self.scene.entities, entity.cast_shadows);
        Some(Model { entity, mesh, transform, finishes, is_baked, casts, beside })
    }

    fn finish(&mut self, entity: &Entity, (index, submesh): (usize, &Submesh)) -> Finish {
        let change = entity.submeshes.iter().find(|change| change.index == index);
        let shown = !submesh.vertices.is_empty() && change.is_none_or(|change| change.visible);
        let name = material_name(entity, index, submesh);
        let found = self.sources.material(name, &self.level.materials, &entity.mesh);

        let shadows = self.scene.lights.iter().any(|light| light.cast_shadows);
        let receives = shadows && entity.receives_shadows;
        let white = submesh.vertices.iter().all(|vertex| vertex.color == [255; 4]);
        let converted = match &found {
            _ if !shown => Ok(None),
            Some(found) => finish::convert(&found.drawn.passes, receives, white),
            None => Err("it, or one that it names, is in none of the level's files".into()),
        };
        let converted = converted.unwrap_or_else(|why| {
            self.warn(format!("the material \"{name}\" is not baked: {why}"));
            None
        });
        let casting = match &found {
            _ if !(shown && shadows && entity.cast_shadows) => Casting::Nothing,
            Some(found) => {
                let caster = found.caster.as_ref().unwrap_or(&found.drawn);
                Casting::new(caster.passes.first().cloned(), self.sources)
            }
            None => Casting::Solid,
        };
        let beside_mesh = found.as_ref().is_some_and(|found| found.beside_mesh);
        let Some(((response, passes), found)) = converted.zip(found) else {
            return Finish { response: None, receives: false, copy: None, beside_mesh, casting };
        };
        self.note_highlights(&found.drawn.passes);
        let copy = Some(Copied { original: found.drawn, passes, caster: found.caster });
        Finish { response: Some(response), receives, copy, beside_mesh: false, casting }
    }

    fn note_highlights(&mut self, passes: &[Pass]) {
        let shines = |pass: &Pass| pass.tracking.specular || pass.specular.truncate() != Vec3::ZERO;
        if passes.iter().find(|pass| pass.lighting).is_some_and(shines)
            && self.scene.lights.iter().any(|light| light.specular != Vec3::ZERO)
        {
            let message = "what is baked has no highlights, since they depend on the view";
            let hint = "an entity with `static false` keeps them";
            self.found
                .push(Diagnostic::note("baked-specular", Place::File, message).with_hint(hint));
        }
    }

    fn warn(&mut self, message: String) {
        let hint = "it is lit as the game runs, and baked shadows do not fall on it";
        self.found.push(Diagnostic::warning("not-baked", Place::File, message).with_hint(hint));
    }
}
