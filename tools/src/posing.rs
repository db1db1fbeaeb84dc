//! A mesh's clips, read without the engine, and the mesh as one of them poses it.

use std::path::Path;

use chrysalis_core::mesh::Mesh;
use chrysalis_core::pose::{
    BlendMode, Clip, Layer, Pose, Rig, SkinBounds, SkinMatrix, morph_span, morph_vertex,
    skin_vertex, unknown_animation,
};
use chrysalis_core::skeleton::SkeletonFile;
use chrysalis_core::text::normalized;
use chrysalis_core::{Diagnostic, path};

use crate::input;
use crate::report::{Failed, Reporter};
use crate::root::{Listings, RootOption};

pub fn seconds(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|time: &f32| time.is_finite() && *time >= 0.0)
        .ok_or("expected seconds, 0 or more")
}

pub struct Clips {
    skeleton: SkeletonFile,
    morph: bool,
}

impl Clips {
    pub fn read(
        mesh: &Mesh,
        file: &Path,
        root: &RootOption,
        reporter: &mut Reporter,
    ) -> Result<Self, Failed> {
        let mut skeleton = SkeletonFile::default();
        if let Some(link) = &mesh.skeleton {
            let link = path::clean(link).map_err(|why| reporter.refuse(file, &why))?;
            let (root, _) = root.place(file, reporter)?;
            let file =
                root.locate(&link, &mut Listings::default()).unwrap_or_else(|| root.0.join(link));
            let bytes = input::read(&file, reporter)?;
            skeleton = reporter.accept(&file, SkeletonFile::read(&bytes))?;
        }
        Ok(Self { skeleton, morph: mesh.morph_length.is_some() })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.skeleton
            .animations
            .iter()
            .map(|clip| clip.name.as_str())
            .chain(self.morph.then_some(Mesh::MORPH_NAME))
    }

    /// The clip of this name, or without one the first.
    pub fn choose(
        &self,
        name: Option<&str>,
        file: &Path,
        reporter: &mut Reporter,
    ) -> Result<&str, Failed> {
        let found = self.names().find(|own| name.is_none_or(|name| normalized(name) == *own));
        found.ok_or_else(|| match name {
            Some(name) => reporter.refuse(file, &unknown_animation(name, self.names())),
            None => reporter.fail(
                file,
                "missing-animation",
                "the mesh has no animation for --time to apply to",
            ),
        })
    }

    /// A time beyond the clip's keys takes the nearest.
    pub fn pose(&self, mesh: &mut Mesh, clip: &str, time: f32) -> Result<(), Diagnostic> {
        let Some(index) = self.skeleton.animations.iter().position(|own| own.name == clip) else {
            for submesh in
                mesh.submeshes.iter_mut().filter(|submesh| !submesh.morph_keys.is_empty())
            {
                let (from, to, share) = morph_span(&submesh.morph_keys, time);
                let pairs =
                    submesh.morph_keys[from].vertices.iter().zip(&submesh.morph_keys[to].vertices);
                submesh.vertices = pairs.map(|(from, to)| morph_vertex(from, to, share)).collect();
            }
            return Ok(());
        };
        let rig = Rig::new(&self.skeleton)?;
        // It refuses a mesh that follows bones which the rig lacks.
        SkinBounds::new(mesh, &rig)?;
        let (clip, mut pose) = (Clip::new(&rig, &self.skeleton, index), Pose::default());
        let mut skin = vec![SkinMatrix::IDENTITY; rig.bone_count()];
        pose.blend(&rig, BlendMode::Normalized, [Layer::new(&clip, time.min(clip.length()), 1.0)]);
        pose.skin(&rig, &mut skin);
        for submesh in &mut mesh.submeshes {
            for (vertex, influences) in submesh.vertices.iter_mut().zip(&submesh.skin) {
                *vertex = skin_vertex(vertex, influences, &skin);
            }
        }
        Ok(())
    }
}
