//! New things, with settings that show at once.

use std::collections::BTreeSet;

use bevy::math::{Affine3A, Vec3, vec3, vec4};
use chrysalis_core::Severity;
use chrysalis_core::collision::Volume;
use chrysalis_core::level::{Camera, Entity, Light, LightKind, Node, Particles, Sound};
use chrysalis_core::material::fallback_files;
use chrysalis_core::mesh::Mesh;
use chrysalis_core::particles::{Curve, Effect};
use chrysalis_document::{Id, Thing};

use crate::assets::{Kind, Shape, stock};
use crate::editor::Editor;
use crate::ui::{Choice, Dialog};

/// One that names no file asks for it.
#[derive(Clone, Debug, PartialEq)]
pub enum Creation {
    Entity(Option<String>),
    Collision(Option<String>),
    Sound(Option<String>),
    MaterialFile(String),
    Light(LightKind),
    Shape(Shape),
    Node,
    Camera,
    Particles,
    Trigger,
}

impl Creation {
    /// What dropping a file into the level makes.
    pub fn of_asset(path: &str) -> Option<Self> {
        match Kind::of(path)? {
            Kind::Mesh => Some(Self::Entity(Some(path.into()))),
            Kind::Sound => Some(Self::Sound(Some(path.into()))),
            Kind::Material => Some(Self::MaterialFile(path.into())),
            _ => None,
        }
    }
}

/// Where a new thing goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    /// On what is in the middle of the viewport.
    InView,
    At(Vec3),
    /// At a node's origin, and inside it if it can be.
    Under(Id),
}

impl Editor {
    pub fn create(&mut self, creation: Creation, site: Site) {
        let (parent, mut at) = match site {
            Site::InView => (None, self.ground(self.viewport.sight.rect.center())),
            Site::At(point) => (None, point),
            Site::Under(id) => (Some(id), self.session.document.world(id).translation.into()),
        };
        self.session.document.name_step("Add");
        let mut node = Node::default();
        let named = |mut node: Node, name: &str| {
            node.name = Some(name.into());
            Thing::Node(node)
        };
        let thing = match creation {
            Creation::Entity(None) | Creation::Collision(None) | Creation::Sound(None) => {
                return self.dialog = Some(Dialog::choose(Choice::Asset(creation, site)));
            }
            Creation::MaterialFile(path) => return self.list_material_file(&path),
            Creation::Collision(Some(path)) => Thing::Collision(path),
            Creation::Entity(Some(path)) => {
                self.find_materials_of(&path);
                node.entities.push(entity(&path));
                named(node, stem(&path))
            }
            Creation::Shape(shape) => {
                let Some(path) = self.stocked(stock::shape(&self.places.root, shape)) else {
                    return;
                };
                node.entities.push(entity(&path));
                node.collider.push(path.clone());
                named(node, stem(&path))
            }
            Creation::Node => named(node, "node"),
            Creation::Trigger => {
                node.trigger = Some(Volume::Box { half_size: Vec3::ONE });
                at.y += f32::from(parent.is_none());
                named(node, "trigger")
            }
            Creation::Particles => {
                let Some(particles) = self.new_particles() else { return };
                node.particles.push(particles);
                named(node, "particles")
            }
            Creation::Light(kind) => {
                let mut light = Light::new(kind);
                light.name = Some("light".into());
                if kind != LightKind::Directional {
                    (light.range, light.attenuation) = (10.0, vec3(1.0, 0.0, 0.05));
                }
                if kind != LightKind::Point {
                    light.direction = Vec3::NEG_Y;
                }
                at.y += 2.0;
                Thing::Light(light)
            }
            Creation::Camera => {
                let (mut camera, eye) = (Camera::default(), self.viewport.camera.transform());
                (camera.name, camera.orientation, at) =
                    (Some("camera".into()), eye.rotation, eye.translation);
                camera.fov = crate::viewport::FOV;
                Thing::Camera(camera)
            }
            Creation::Sound(Some(path)) => {
                let mut sound = Sound::new(path.as_str());
                (sound.name, sound.looping) = (Some(stem(&path).into()), true);
                (sound.spatial, sound.range) = (true, [2.0, 20.0]);
                Thing::Sound(sound)
            }
        };
        let document = &mut self.session.document;
        let added = document.add(parent.unwrap_or(document.root()), thing).and_then(|id| {
            document
                .place(id, Affine3A { translation: at.into(), ..document.world(id) })
                .map(|()| id)
        });
        self.accept(added).into_iter().for_each(|id| self.selection.set([id]));
    }

    /// Sparks, whose material the level then lists.
    pub fn new_particles(&mut self) -> Option<Particles> {
        let file = self.stocked(stock::sparks(&self.places.root))?;
        self.list_material_file(&file);
        let mut effect = Effect::new(stock::SPARKS);
        (effect.rate, effect.spread, effect.prewarm) = (30.0, 20.0, 2.0);
        (effect.size, effect.life) = ([0.04, 0.1], [1.0, 2.0]);
        effect.color_over_life =
            Curve::new([(0.0, vec4(1.0, 0.8, 0.4, 1.0)), (1.0, vec4(1.0, 0.3, 0.1, 0.0))]);
        let mut particles = Particles::default();
        particles.effect = effect;
        Some(particles)
    }

    fn stocked(&mut self, outcome: Result<String, String>) -> Option<String> {
        outcome.map_err(|why| self.fail("It cannot be added", why)).ok()
    }

    /// Sees to it that the level finds a material for a mesh, if any file in the root has it.
    pub fn find_material(&mut self, name: &str, mesh: Option<&str>) {
        let holders = self.catalog.files_with_material(name);
        let mut searched =
            self.session.document.material_files().iter().cloned().chain(fallback_files(mesh));
        if let Some(first) =
            holders.first().filter(|_| !searched.any(|path| holders.contains(&path)))
        {
            self.list_material_file(first);
        }
    }

    pub fn find_materials_of(&mut self, path: &str) {
        let mesh = std::fs::read(self.places.root.join(path))
            .ok()
            .and_then(|bytes| Mesh::read(&bytes).value);
        for submesh in mesh.iter().flat_map(|mesh| &mesh.submeshes) {
            self.find_material(&submesh.material, Some(path));
        }
    }

    /// For what has come from another level, which listed other files.
    pub fn find_materials_below(&mut self, ids: &[Id]) {
        let (document, mut meshes, mut names) =
            (&self.session.document, BTreeSet::new(), BTreeSet::new());
        for id in ids.iter().flat_map(|&id| document.descendants(id)) {
            let Thing::Node(node) = document.thing(id) else { continue };
            names.extend(node.particles.iter().map(|own| (own.effect.material.clone(), None)));
            for Entity { mesh, material, submeshes, .. } in &node.entities {
                let named = submeshes.iter().flat_map(|own| &own.material).chain(material);
                names.extend(named.map(|name| (name.clone(), Some(mesh.clone()))));
                meshes.extend(material.is_none().then(|| mesh.clone()));
            }
        }
        meshes.iter().for_each(|mesh| self.find_materials_of(mesh));
        names.iter().for_each(|(name, mesh)| self.find_material(name, mesh.as_deref()));
    }

    fn list_material_file(&mut self, path: &str) {
        let document = &mut self.session.document;
        if let Thing::Level(mut settings) = document.thing(document.root()).clone()
            && !settings.materials.iter().any(|listed| listed == path)
        {
            settings.materials.push(path.into());
            let listed = document.set(document.root(), Thing::Level(settings));
            if self.accept(listed).is_some() {
                self.console.say(Severity::Note, format!("Added {path} to the level's materials"));
            }
        }
    }
}

pub fn entity(mesh: &str) -> Entity {
    let mut entity = Entity::new(mesh);
    (entity.cast_shadows, entity.receives_shadows) = (true, true);
    entity
}

/// A file's name, without its folder and extension.
pub fn stem(path: &str) -> &str {
    let name = path.rsplit_once('/').map_or(path, |(_, name)| name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
