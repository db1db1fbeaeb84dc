//! Follows what a level names.

use std::collections::{HashMap, HashSet};

use chrysalis_core::Place;
use chrysalis_core::level::{Entity, Node, ShadowTechnique};
use chrysalis_core::mesh::Mesh;
use chrysalis_core::pose::unknown_animation;
use chrysalis_core::text::{Reference, ReferenceKind};

use super::references::{Checker, Site};

impl Checker<'_> {
    pub(super) fn level(&mut self, site: Site) {
        let Some(level) = self.files.level(site.file) else { return };
        let of_kind =
            |kind| level.references.iter().filter(move |reference| reference.kind == kind);
        let listed: Vec<_> =
            of_kind(ReferenceKind::MaterialFile).map(|file| file.name.clone()).collect();
        let mut meshes = HashMap::new();
        let mut followed = HashSet::new();
        for reference @ Reference { kind, name, place, owner, .. } in &level.references {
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
                (ReferenceKind::Material, mesh) => {
                    _ = self.material(site, name, &listed, mesh.as_deref())
                }
                (ReferenceKind::Sound | ReferenceKind::StreamedSound, _) => {
                    self.sound(site, reference)
                }
                (ReferenceKind::Marker, Some(mesh)) => self.marker(site, name, mesh),
                (ReferenceKind::Animation | ReferenceKind::Submesh, Some(mesh)) => {
                    self.part_of_mesh(site, *kind, name, mesh)
                }
                _ => {}
            }
        }
        self.streams(site, of_kind(ReferenceKind::StreamedSound).count());

        // What each entity draws, which takes in the materials that meshes name for themselves.
        let mut nodes: Vec<&Node> =
            level.parsed.value.iter().flat_map(|level| &level.nodes).collect();
        let mut materials = HashMap::new();
        let mut solid: Vec<_> =
            level.parsed.value.iter().flat_map(|level| &level.collision).collect();
        let shadows =
            level.parsed.value.iter().any(|it| it.world.shadow_technique != ShadowTechnique::None);
        while let Some(node) = nodes.pop() {
            nodes.extend(&node.children);
            solid.extend(&node.collider);
            self.usage.entities += node.entities.len().max(1) as u64;
            node.particles.iter().for_each(|particles| self.usage.emit(&particles.effect));
            self.usage.casts |= shadows && node.entities.iter().any(|entity| entity.cast_shadows);
            for Entity { mesh: path, submeshes: changes, material: for_all, animations, .. } in
                &node.entities
            {
                if let Some(mesh) = meshes.get(path).filter(|_| !animations.is_empty()) {
                    self.usage.animate(mesh, animations.len());
                }
                let submeshes = meshes.get(path).into_iter().flat_map(|mesh| &mesh.submeshes);
                for (index, submesh) in submeshes.enumerate() {
                    let change = changes.iter().find(|it| it.index == index);
                    if submesh.vertices.is_empty() || change.is_some_and(|it| !it.visible) {
                        continue;
                    }
                    let chosen = change.and_then(|it| it.material.as_ref()).or(for_all.as_ref());
                    let material = materials
                        .entry((path, chosen.unwrap_or(&submesh.material)))
                        .or_insert_with(|| {
                            // Where it is named, so that an error is the one that has been printed.
                            let (kind, name) = chosen.map_or((ReferenceKind::Mesh, path), |name| {
                                (ReferenceKind::Material, name)
                            });
                            let own = |it: &&Reference| {
                                chosen.is_none() || it.owner.as_ref() == Some(path)
                            };
                            let place = of_kind(kind)
                                .filter(own)
                                .find(|it| it.name == *name)
                                .map_or(site.place, |it| &it.place);
                            self.material(
                                Site { place, ..site },
                                chosen.unwrap_or(&submesh.material),
                                &listed,
                                Some(path),
                            )
                        });
                    self.usage.draw(submesh, material.as_ref());
                }
            }
        }
        self.usage.solid_triangles =
            solid.iter().filter_map(|path| meshes.get(path)).map(|mesh| triangles(mesh)).sum();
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
}

fn triangles(mesh: &Mesh) -> u64 {
    mesh.submeshes.iter().map(|submesh| submesh.list_indices().len() as u64 / 3).sum()
}
