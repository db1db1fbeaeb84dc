//! What a level takes of a PSP.

use std::collections::HashMap;
use std::path::PathBuf;

use chrysalis_core::material::Material;
use chrysalis_core::mesh::{Mesh, Submesh};
use chrysalis_core::particles::Effect;
use chrysalis_core::pose::SkinMatrix;
use chrysalis_core::psp::{CookedTexture, SHADOW_VRAM, TEXTURE_VRAM, Treatment, split};
use chrysalis_core::skeleton::{Key, SkeletonFile};
use chrysalis_core::texture::Texture;
use chrysalis_core::{Diagnostic, Place};

/// What the stock player leaves of a PSP-1000's memory before it loads anything.
const RAM: u64 = 16_000_000;
/// About the heap that an entity with a model takes, in the ECS and the renderer's tables.
const ENTITY_BYTES: u64 = 700;
/// About what an animator takes, and each of its states.
const STATE_BYTES: u64 = 400;
/// About what a living particle takes: its state, and its square.
const PARTICLE_BYTES: u64 = 72;
/// About what a triangle of a collider takes, with its share of the tree.
const SOLID_TRIANGLE_BYTES: u64 = 100;
/// A rule of thumb for a frame. No emulator models the GE's speed, so it has not been measured.
const TRIANGLES: u64 = 30_000;

#[derive(Default)]
pub struct Usage {
    /// The bytes of each file, once cooked.
    pub meshes: HashMap<PathBuf, u64>,
    pub skeletons: HashMap<PathBuf, u64>,
    pub textures: HashMap<PathBuf, u64>,
    /// Those that are held whole; and under a level's path, the buffers of its streams.
    pub sounds: HashMap<PathBuf, u64>,
    pub entities: u64,
    /// Those of each collider, for each time that it is placed.
    pub solid_triangles: u64,
    /// Whether any model casts a shadow.
    pub casts: bool,
    particles: u64,
    triangles: u64,
    animator_bytes: u64,
    /// The bytes that the GE samples for these files.
    sampled: HashMap<(Vec<PathBuf>, Treatment), u64>,
}

/// Its keys as they are loaded, and at most as much again for the clips that are made of them.
pub fn skeleton_bytes(skeleton: &SkeletonFile) -> u64 {
    let tracks = skeleton.animations.iter().flat_map(|animation| &animation.tracks);
    let keys: usize = tracks.map(|track| track.keys.len()).sum();
    (keys * (size_of::<Key>() + 44) + skeleton.bones.len() * 600) as u64
}

impl Usage {
    /// Counts a submesh once for each time that the GE draws it.
    pub fn draw(&mut self, submesh: &Submesh, material: Option<&Material>) {
        let steps = material
            .map_or(1, |material| material.passes.iter().map(|pass| split(pass).count()).sum());
        if submesh.topology.corners() == 3 {
            self.triangles += (submesh.list_indices().len() / 3 * steps) as u64;
        }
    }

    /// Counts the most particles that an emitter has alive.
    pub fn emit(&mut self, effect: &Effect) {
        let steady = (effect.rate * effect.life[1]).ceil() as u64;
        let most = steady.saturating_add(effect.burst.into()).min(effect.limit.into());
        self.entities += 1;
        self.particles += most;
        self.triangles += 2 * most;
    }

    /// Counts an entity's skin matrices and states.
    pub fn animate(&mut self, mesh: &Mesh, states: usize) {
        let bones = mesh
            .submeshes
            .iter()
            .flat_map(|submesh| &submesh.skin)
            .flat_map(|skin| skin.bones)
            .max();
        let entries = bones.map_or(0, |last| usize::from(last) + 1) + mesh.submeshes.len();
        self.animator_bytes +=
            (entries * size_of::<SkinMatrix>()) as u64 + (1 + states as u64) * STATE_BYTES;
    }

    /// Counts a texture unit's faces, which are cooked.
    pub fn sample(&mut self, files: Vec<PathBuf>, faces: &[Texture], treatment: Treatment) {
        self.sampled.entry((files, treatment)).or_insert_with(|| {
            let drawn = treatment.apply(&faces.iter().collect::<Vec<_>>(), CookedTexture::new);
            drawn.iter().map(|face| face.block().len() as u64).sum()
        });
    }

    fn vram(&self) -> u64 {
        self.sampled.values().sum::<u64>() + u64::from(self.casts) * SHADOW_VRAM as u64
    }

    fn ram(&self) -> u64 {
        let files =
            [&self.meshes, &self.skeletons, &self.textures].into_iter().flat_map(HashMap::values);
        let copies =
            self.sampled.iter().filter(|((_, treatment), _)| *treatment != Treatment::Plain);
        files.chain(copies.map(|(_, bytes)| bytes)).sum::<u64>()
            + self.entities * ENTITY_BYTES
            + self.solid_triangles * SOLID_TRIANGLE_BYTES
            + self.animator_bytes
            + self.particles * PARTICLE_BYTES
            + self.sounds.values().sum::<u64>()
    }

    /// Each one's name, what is used of it, how much there is, and how to say an amount.
    pub fn budgets(&self) -> [(&'static str, u64, u64, fn(u64) -> String); 3] {
        [
            ("RAM", self.ram(), RAM, megabytes),
            ("VRAM", self.vram(), TEXTURE_VRAM as u64, megabytes),
            ("triangles", self.triangles, TRIANGLES, |count| count.to_string()),
        ]
    }

    /// A line for each budget.
    pub fn table(&self) -> String {
        let rows = self.budgets().map(|(name, used, budget, show)| {
            let share = used * 100 / budget;
            format!("  {name:<9} {:>9} of {:<9} {share:>4}%", show(used), show(budget))
        });
        rows.join("\n")
    }

    pub fn findings(&self) -> impl Iterator<Item = Diagnostic> {
        let ram = (self.ram() > RAM).then(|| {
            let cause = format!(
                "it takes {}, and a PSP-1000 has {} for it",
                megabytes(self.ram()),
                megabytes(RAM)
            );
            Diagnostic::warning("over-budget", Place::File, cause)
                .with_hint("use fewer or smaller textures, stream long sounds, or split it")
        });
        let vram = (self.vram() > TEXTURE_VRAM as u64).then(|| {
            let cause = format!(
                "its {} of textures do not all fit in video memory",
                megabytes(self.vram())
            );
            Diagnostic::note("psp-vram", Place::File, cause)
                .with_hint("the least used are read from RAM, which is slower")
        });
        let triangles = (self.triangles > TRIANGLES).then(|| {
            let cause =
                format!("with all of it in view, the PSP draws {} triangles", self.triangles);
            Diagnostic::warning("psp-triangles", Place::File, cause)
                .with_hint(format!("keep what is seen at once under about {TRIANGLES}"))
        });
        [ram, vram, triangles].into_iter().flatten()
    }
}

fn megabytes(bytes: u64) -> String {
    format!("{:.2} MB", bytes as f64 / 1e6)
}
