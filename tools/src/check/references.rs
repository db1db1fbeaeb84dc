//! Follows what a file names, by the rules that the engine loads by.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use chrysalis_core::level::{Entity, Node};
use chrysalis_core::material::fallback_files;
use chrysalis_core::mesh::Mesh;
use chrysalis_core::pose::unknown_animation;
use chrysalis_core::text::{MAX_DIAGNOSTICS, Reference, ReferenceKind, closest, normalized};
use chrysalis_core::texture::{Texture, check_cube, cube_face_paths};
use chrysalis_core::{Diagnostic, Place, path};

use super::files::Files;
use super::target;
use crate::export::Platform;
use crate::input::Kind;
use crate::report::Reporter;
use crate::root::{Listings, Root};

/// Where a reference stands.
#[derive(Clone, Copy)]
struct Site<'a> {
    root: &'a Root,
    file: &'a Path,
    place: &'a Place,
}

pub struct Checker<'a> {
    pub files: Files<'a>,
    /// Meshes whose materials a level has settled.
    placed: HashSet<PathBuf>,
    /// The memory of each mesh and texture that the current file shows.
    shown: HashMap<PathBuf, u64>,
    listings: Listings,
    /// A suggestion reads every name, so only the first errors get one.
    suggestions_left: usize,
}

impl<'a> Checker<'a> {
    pub fn new(reporter: &'a mut Reporter, target: Option<Platform>) -> Self {
        Self {
            files: Files::new(reporter, target),
            placed: HashSet::new(),
            shown: HashMap::new(),
            listings: Listings::default(),
            suggestions_left: MAX_DIAGNOSTICS,
        }
    }

    pub fn check(&mut self, kind: Kind, root: &Root, path: &str) {
        let file = &root.locate(path, &mut self.listings).unwrap_or_else(|| root.0.join(path));
        let site = Site { root, file, place: &Place::File };
        self.shown.clear();
        match kind {
            Kind::Level => self.level(site),
            Kind::Mesh if self.placed.contains(file) => {}
            Kind::Mesh => {
                let mesh = self.mesh(site, path);
                let drawn = mesh
                    .iter()
                    .flat_map(|mesh| &mesh.submeshes)
                    .filter(|part| !part.vertices.is_empty());
                drawn.for_each(|submesh| self.material(site, &submesh.material, &[], path));
            }
            // Its materials are not all shown at once, so it has no budget.
            Kind::Material => return self.textures(site, None),
            Kind::Skeleton => _ = self.files.skeleton(file),
            Kind::Texture => _ = self.files.texture(file),
        }
        if let Some(warning) = self
            .files
            .target
            .and_then(|platform| target::budget(self.shown.values().sum(), platform))
        {
            self.files.reporter.print(file, &warning);
        }
    }

    fn level(&mut self, site: Site) {
        let Some(level) = self.files.level(site.file) else { return };
        let of_kind =
            |kind| level.references.iter().filter(move |reference| reference.kind == kind);
        let listed: Vec<_> =
            of_kind(ReferenceKind::MaterialFile).map(|file| file.name.clone()).collect();
        let mut meshes = HashMap::new();
        let mut followed = HashSet::new();
        for Reference { kind, name, place, owner, .. } in &level.references {
            let site = Site { place, ..site };
            match (kind, owner) {
                _ if !followed.insert((kind, name, owner)) => {}
                (ReferenceKind::MaterialFile, _) => {
                    _ = self.find(site, name).map(|file| self.files.materials(&file))
                }
                (ReferenceKind::Mesh | ReferenceKind::CollisionMesh, _) => {
                    meshes.extend(self.mesh(site, name).map(|mesh| (name, mesh)));
                    self.placed.extend(site.root.locate(name, &mut self.listings));
                }
                (ReferenceKind::Material, Some(mesh)) => self.material(site, name, &listed, mesh),
                (ReferenceKind::Animation | ReferenceKind::Submesh, Some(mesh)) => {
                    self.part_of_mesh(site, *kind, name, mesh)
                }
                _ => {}
            }
        }

        // The materials that meshes name for themselves, where an entity leaves them in force.
        let mut nodes: Vec<&Node> =
            level.parsed.value.iter().flat_map(|level| &level.nodes).collect();
        let mut needed = HashSet::new();
        while let Some(node) = nodes.pop() {
            nodes.extend(&node.children);
            for Entity { mesh: path, submeshes: changes, .. } in
                node.entities.iter().filter(|it| it.material.is_none())
            {
                for (index, submesh) in
                    meshes.get(path).into_iter().flat_map(|mesh| mesh.submeshes.iter().enumerate())
                {
                    let replaced = changes
                        .iter()
                        .any(|it| it.index == index && (it.material.is_some() || !it.visible));
                    if !replaced
                        && !submesh.vertices.is_empty()
                        && needed.insert((path, &submesh.material))
                    {
                        let place = of_kind(ReferenceKind::Mesh)
                            .find(|it| it.name == *path)
                            .map_or(site.place, |it| &it.place);
                        self.material(Site { place, ..site }, &submesh.material, &listed, path);
                    }
                }
            }
        }
    }

    fn mesh(&mut self, site: Site, path: &str) -> Option<Rc<Mesh>> {
        let file = self.find(site, path)?;
        let mesh = self.files.mesh(&file)?;
        self.shown.insert(file.clone(), target::mesh_bytes(&mesh));
        let site = Site { file: &file, place: &Place::File, ..site };
        if let Some(skeleton) =
            self.skeleton_file(site, &mesh).and_then(|file| self.files.skeleton(&file))
        {
            let bones =
                mesh.submeshes.iter().flat_map(|submesh| &submesh.skin).flat_map(|skin| skin.bones);
            if let Some(bone) =
                bones.max().filter(|&bone| usize::from(bone) >= skeleton.bones.len())
            {
                let cause = format!(
                    "a vertex follows bone {bone}, but the skeleton has {} bones",
                    skeleton.bones.len()
                );
                self.error(
                    site,
                    "missing-bone",
                    cause,
                    "export the mesh and its skeleton together".into(),
                );
            }
        }
        Some(mesh)
    }

    fn skeleton_file(&mut self, site: Site, mesh: &Mesh) -> Option<PathBuf> {
        let path = path::clean(mesh.skeleton.as_ref()?)
            .map_err(|why| self.files.reporter.print(site.file, &why));
        self.find(site, &path.ok()?)
    }

    fn part_of_mesh(&mut self, site: Site, kind: ReferenceKind, name: &str, path: &str) {
        let Some(file) = site.root.locate(path, &mut self.listings) else { return };
        let Some(mesh) = self.files.mesh(&file) else { return };
        if kind == ReferenceKind::Submesh {
            let count = mesh.submeshes.len();
            if name.parse().is_ok_and(|index: usize| index >= count) {
                let hint = format!("it has {count}, counted from 0");
                self.error(site, "missing-submesh", format!("{path} has no submesh {name}"), hint);
            }
            return;
        }
        let skeleton = self.skeleton_file(Site { file: &file, place: &Place::File, ..site }, &mesh);
        let skeleton = skeleton.and_then(|file| self.files.skeleton(&file));
        let clips = skeleton
            .iter()
            .flat_map(|skeleton| &skeleton.animations)
            .map(|clip| clip.name.as_str());
        let names: Vec<_> = clips.chain(mesh.morph_length.map(|_| Mesh::MORPH_NAME)).collect();
        if !names.contains(&name) && mesh.skeleton.is_some() == skeleton.is_some() {
            let mut why = unknown_animation(name, names);
            why.place = site.place.clone();
            self.files.reporter.print(site.file, &why);
        }
    }

    fn material(&mut self, site: Site, name: &str, listed: &[String], mesh: &str) {
        if name.is_empty() {
            return;
        }
        let name = normalized(name);
        let paths: Vec<_> = listed.iter().cloned().chain(fallback_files(Some(mesh))).collect();
        let (mut known, mut all_read) = (Vec::new(), true);
        for path in &paths {
            let Some(file) = site.root.locate(path, &mut self.listings) else { continue };
            let inspection = self.files.materials(&file);
            let Some(held) =
                inspection.as_ref().and_then(|inspection| inspection.parsed.value.as_ref())
            else {
                all_read = false;
                continue;
            };
            if held.materials.iter().any(|material| material.name == name) {
                return self.textures(Site { file: &file, ..site }, Some(&name));
            }
            known.extend(
                held.materials
                    .iter()
                    .take_while(|_| self.suggestions_left > 0)
                    .map(|material| material.name.clone()),
            );
        }
        if all_read {
            let hint = match closest(&name, known.iter().map(String::as_str)) {
                Some(near) => format!("did you mean \"{near}\"?"),
                None => format!("it was looked for in {}", paths.join(", ")),
            };
            self.error(
                site,
                "missing-material",
                format!("there is no material \"{name}\" for {mesh}"),
                hint,
            );
        }
    }

    /// Follows what one material of a file names, or what all of them do.
    fn textures(&mut self, site: Site, material: Option<&str>) {
        let Some(inspection) = self.files.materials(site.file) else { return };
        for Reference { kind, name, place, owner, .. } in &inspection.references {
            let site = Site { place, ..site };
            match kind {
                _ if material.is_some_and(|wanted| owner.as_deref() != Some(wanted)) => {}
                ReferenceKind::Texture => _ = self.texture(site, name),
                ReferenceKind::CubeTexture => self.cube(site, name),
                ReferenceKind::GpuProgram => {
                    let cause = format!(
                        "the program \"{name}\" is not run: the pass is drawn by its other settings"
                    );
                    self.files.reporter.print(
                        site.file,
                        &Diagnostic::warning("unused-program", place.clone(), cause),
                    );
                }
                _ => {}
            }
        }
    }

    fn texture(&mut self, site: Site, path: &str) -> Option<Rc<Texture>> {
        let file = self.find(site, path)?;
        let texture = self.files.texture(&file)?;
        if let Some(platform) = self.files.target {
            self.shown.entry(file).or_insert_with(|| target::texture_bytes(&texture, platform));
        }
        Some(texture)
    }

    fn cube(&mut self, site: Site, base: &str) {
        let paths = cube_face_paths(base);
        if paths.iter().all(|path| site.root.locate(path, &mut self.listings).is_none()) {
            let cause = format!("there is no cube map \"{base}\" in the asset root");
            return self.error(
                site,
                "missing-file",
                cause,
                format!("it is six files: {}", paths.join(", ")),
            );
        }
        if let [Some(a), Some(b), Some(c), Some(d), Some(e), Some(f)] =
            paths.map(|path| self.texture(site, &path))
            && let Err(mut why) = check_cube([&a, &b, &c, &d, &e, &f])
        {
            why.place = site.place.clone();
            self.files.reporter.print(site.file, &why);
        }
    }

    fn find(&mut self, site: Site, path: &str) -> Option<PathBuf> {
        let found = site.root.locate(path, &mut self.listings);
        if found.is_none() {
            let (name, suggest) =
                (path.rsplit('/').next().unwrap_or(path), self.suggestions_left > 0);
            let hint = match closest(
                name,
                site.root.neighbours(path, &mut self.listings).take_while(|_| suggest),
            ) {
                Some(near) => {
                    format!("did you mean \"{}{near}\"?", &path[..path.len() - name.len()])
                }
                None => format!("paths start at the asset root, {}", site.root.0.display()),
            };
            self.error(site, "missing-file", format!("there is no file \"{path}\""), hint);
        }
        found
    }

    fn error(&mut self, site: Site, code: &'static str, cause: String, hint: String) {
        self.suggestions_left = self.suggestions_left.saturating_sub(1);
        self.files
            .reporter
            .print(site.file, &Diagnostic::error(code, site.place.clone(), cause).with_hint(hint));
    }
}
