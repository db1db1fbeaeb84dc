//! Rigs and clips, built once for each skeleton, and bounds, once for each mesh.

use alloc::string::String;
use alloc::vec::Vec;

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::platform::sync::Arc;
use bevy::prelude::{DetectChanges, Query, Ref, RemovedComponents, Res, ResMut, Resource};
use chrysalis_asset::{Key, Library, Problems};
use chrysalis_core::Diagnostic;
use chrysalis_core::mesh::Mesh;
use chrysalis_core::pose::{Clip, Rig, SkinBounds, unknown_animation, unknown_bone};
use chrysalis_core::skeleton::SkeletonFile;
use chrysalis_mesh::{Appearance, Appearances, Binding};
use chrysalis_render::Deformation;

use crate::clock::{Ticks, ticks};
use crate::mask::Bone;
use crate::playback::Playback;

/// Sorted by time.
pub(crate) type Markers = Vec<(Ticks, Arc<str>)>;

/// A clip's place in time.
pub(crate) struct Timeline {
    pub(crate) name: String,
    pub(crate) length: Ticks,
    pub(crate) markers: Markers,
}

/// What all the meshes of one skeleton file share.
struct Skeleton {
    revision: u64,
    rig: Rig,
    clips: Vec<Clip>,
    timelines: Vec<Timeline>,
}

impl Skeleton {
    fn new(file: &SkeletonFile, revision: u64) -> Result<Self, Diagnostic> {
        let rig = Rig::new(file)?;
        let clips: Vec<_> =
            (0..file.animations.len()).map(|index| Clip::new(&rig, file, index)).collect();
        let timelines = file.animations.iter().zip(&clips).map(|(animation, clip)| {
            let length = ticks(clip.length());
            let markers = animation
                .markers
                .iter()
                .map(|marker| (ticks(marker.time).clamp(0, length), marker.name.as_str().into()));
            Timeline { name: animation.name.clone(), length, markers: markers.collect() }
        });
        Ok(Self { revision, timelines: timelines.collect(), rig, clips })
    }
}

/// A mesh's animations: those of its skeleton, numbered in file order, and then its morph.
pub(crate) struct Character {
    /// Differs from that of every other character there has been.
    pub(crate) serial: u64,
    /// For reports.
    file: String,
    pub(crate) mesh_slot: usize,
    /// Whether a file that it needs is missing or broken, so that unknown names are no news.
    incomplete: bool,
    skin: Option<(Arc<Skeleton>, SkinBounds)>,
    morph: Option<Timeline>,
    /// The number of submeshes, if it has a morph.
    morphs: usize,
}

impl Character {
    pub(crate) fn report(&self, why: Diagnostic, problems: &mut Problems) {
        if !self.incomplete {
            problems.report(&self.file, why);
        }
    }

    pub(crate) fn rig(&self) -> Option<&Rig> {
        self.skin.as_ref().map(|(skeleton, _)| &skeleton.rig)
    }

    pub(crate) fn bounds(&self) -> Option<&SkinBounds> {
        self.skin.as_ref().map(|(_, bounds)| bounds)
    }

    /// `None` for the morph.
    pub(crate) fn clip(&self, index: usize) -> Option<&Clip> {
        self.skin.as_ref()?.0.clips.get(index)
    }

    pub(crate) fn timelines(&self) -> impl Iterator<Item = &Timeline> + Clone {
        self.skin.iter().flat_map(|(skeleton, _)| &skeleton.timelines).chain(&self.morph)
    }

    pub(crate) fn timeline(&self, name: &str) -> Result<(usize, &Timeline), Diagnostic> {
        let found = self.timelines().enumerate().find(|(_, timeline)| timeline.name == name);
        found.ok_or_else(|| {
            unknown_animation(name, self.timelines().map(|timeline| timeline.name.as_str()))
        })
    }

    pub(crate) fn bone_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.rig().into_iter().flat_map(|rig| (0..rig.bone_count()).map(|bone| rig.bone_name(bone)))
    }

    pub(crate) fn bone(&self, bone: &Bone) -> Result<usize, Diagnostic> {
        match bone {
            Bone::Name(name) => self.bone_named(name),
            Bone::Index(index) if self.rig().is_some_and(|rig| *index < rig.bone_count()) => {
                Ok(*index)
            }
            Bone::Index(index) => {
                Err(unknown_bone(&alloc::format!("number {index}"), self.bone_names()))
            }
        }
    }

    pub(crate) fn bone_named(&self, name: &str) -> Result<usize, Diagnostic> {
        self.rig()
            .and_then(|rig| rig.bone(name))
            .ok_or_else(|| unknown_bone(name, self.bone_names()))
    }
}

#[derive(SystemParam)]
pub(crate) struct Libraries<'w> {
    meshes: Res<'w, Library<Mesh>>,
    skeletons: Res<'w, Library<SkeletonFile>>,
}

impl Libraries<'_> {
    /// The revisions of a mesh's slot and of its skeleton's.
    fn revisions(&self, mesh: usize, skeleton: Option<usize>) -> [Option<u64>; 2] {
        let of_skeleton =
            skeleton.and_then(|slot| self.skeletons.at(slot)).map(|(_, revision)| revision);
        [self.meshes.at(mesh).map(|(_, revision)| revision), of_skeleton]
    }
}

struct Built {
    character: Arc<Character>,
    skeleton_slot: Option<usize>,
    revisions: [Option<u64>; 2],
}

#[derive(Resource, Default)]
pub(crate) struct Characters {
    /// By their slots in the libraries.
    by_mesh: Vec<Option<Built>>,
    skeletons: Vec<Option<Arc<Skeleton>>>,
    seen: [u64; 2],
    serial: u64,
}

impl Characters {
    /// Drops whatever was built from a file that has since changed or gone. Says if any file has.
    fn follow(&mut self, libraries: &Libraries) -> bool {
        let now = [libraries.meshes.revision(), libraries.skeletons.revision()];
        if core::mem::replace(&mut self.seen, now) == now {
            return false;
        }
        self.by_mesh.resize_with(libraries.meshes.capacity(), || None);
        self.skeletons.resize_with(libraries.skeletons.capacity(), || None);
        for (slot, built) in self.by_mesh.iter_mut().enumerate() {
            built
                .take_if(|built| built.revisions != libraries.revisions(slot, built.skeleton_slot));
        }
        for (slot, built) in self.skeletons.iter_mut().enumerate() {
            built.take_if(|built| {
                libraries.skeletons.at(slot).is_none_or(|(_, revision)| revision != built.revision)
            });
        }
        true
    }

    fn of(
        &mut self,
        appearance: &Appearance,
        libraries: &Libraries,
        problems: &mut Problems,
    ) -> Option<&Arc<Character>> {
        let mesh_slot = appearance.mesh().index();
        if self.by_mesh.get(mesh_slot)?.is_none() {
            let mesh = libraries.meshes.get(appearance.mesh())?;
            let file = appearance.name(&libraries.meshes);
            let skin = appearance
                .skeleton()
                .and_then(|key| self.skeleton(key, libraries, problems))
                .and_then(|skeleton| {
                    let bounds = SkinBounds::new(mesh, &skeleton.rig)
                        .map_err(|why| problems.report(file, why));
                    Some((skeleton, bounds.ok()?))
                });
            let morph = mesh.morph_length.map(|length| Timeline {
                name: Mesh::MORPH_NAME.into(),
                length: ticks(length).max(0),
                markers: Vec::new(),
            });
            let morphs = if morph.is_some() { mesh.submeshes.len() } else { 0 };
            self.serial += 1;
            let incomplete =
                appearance.is_placeholder() || (mesh.skeleton.is_some() && skin.is_none());
            let character = Character {
                serial: self.serial,
                file: file.into(),
                mesh_slot,
                incomplete,
                skin,
                morph,
                morphs,
            };
            let skeleton_slot = appearance.skeleton().map(Key::index);
            let revisions = libraries.revisions(mesh_slot, skeleton_slot);
            self.by_mesh[mesh_slot] =
                Some(Built { character: Arc::new(character), skeleton_slot, revisions });
        }
        self.by_mesh[mesh_slot].as_ref().map(|built| &built.character)
    }

    fn skeleton(
        &mut self,
        key: &Key<SkeletonFile>,
        libraries: &Libraries,
        problems: &mut Problems,
    ) -> Option<Arc<Skeleton>> {
        let ((file, revision), built) =
            (libraries.skeletons.at(key.index())?, self.skeletons.get_mut(key.index())?);
        if built.is_none() {
            let report =
                |why| problems.report(libraries.skeletons.path(key).unwrap_or_default(), why);
            *built = Skeleton::new(file, revision).map_err(report).ok().map(Arc::new);
        }
        built.clone()
    }
}

/// Gives each animator the character of the mesh that its entity shows.
pub(crate) fn attach(
    mut animators: Query<(Ref<Binding>, &mut Playback, &mut Deformation)>,
    (mut characters, libraries, appearances): (ResMut<Characters>, Libraries, Res<Appearances>),
    mut problems: ResMut<Problems>,
    mut enabled: RemovedComponents<Disabled>,
) {
    // A disabled entity misses whatever changes meanwhile, and loses its place in the palette.
    let (files_changed, any_enabled) = (characters.follow(&libraries), enabled.read().count() > 0);
    for (binding, mut playback, mut deformation) in &mut animators {
        if any_enabled {
            playback.applied = false;
        } else if !(files_changed || binding.is_changed() || playback.is_added()) {
            continue;
        }
        let appearance = binding.appearance().and_then(|index| appearances.at(index));
        let current =
            appearance.and_then(|appearance| characters.of(appearance, &libraries, &mut problems));
        if playback.character.as_ref().map(Arc::as_ptr) != current.map(Arc::as_ptr) {
            playback.change_character(current.cloned());
            let bones = current.and_then(|character| character.rig()).map_or(0, Rig::bone_count);
            *deformation = Deformation {
                bones,
                morphs: current.map_or(0, |it| it.morphs),
                ..Deformation::default()
            };
        }
    }
}
