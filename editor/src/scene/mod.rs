//! The document as entities, which the engine draws. An edit touches only those of its thing.

mod body;
pub mod grid;
mod materials;
mod query;
mod shapes;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use bevy::math::Affine3A;
use bevy::prelude::*;
use chrysalis_core::Diagnostic;
use chrysalis_core::level::ShadowTechnique;
use chrysalis_document::{Event, Id, Thing, Tree};
use chrysalis_level::LevelComponents;
use chrysalis_render::{Environment, Hidden};
use chrysalis_shadows::Shadows;

use self::body::Body;
use self::materials::Overrides;
pub use self::query::corners;
use self::shapes::Shapes;
use crate::assets::Catalog;
use crate::preferences::Display;

/// On the entity that has a thing's transform, and holds its body and its children.
#[derive(Component)]
struct Anchor(Id);

pub struct Row {
    pub id: Id,
    pub world: Affine3A,
    /// Around its own meshes, in the level's space. The radius is negative if it has none.
    pub sphere: Vec4,
    /// Whether it, or something above it, is hidden.
    pub is_hidden: bool,
    pub body: Body,
    anchor: Entity,
}

pub struct Scene {
    pub shapes: Shapes,
    /// The things that nothing else would show.
    pub marked: BTreeSet<Id>,
    /// What is wrong with the game's components.
    pub faults: BTreeMap<Id, Diagnostic>,
    /// By [`Id::index`].
    rows: Vec<Option<Row>>,
    overrides: Overrides,
    /// What the bodies were made for.
    made_for: (bool, bool, Vec<String>),
}

impl Scene {
    pub fn new(world: &mut World) -> Self {
        materials::add_line_materials(world);
        Self {
            shapes: default(),
            marked: default(),
            faults: default(),
            rows: Vec::new(),
            overrides: default(),
            made_for: default(),
        }
    }

    pub fn row(&self, id: Id) -> Option<&Row> {
        self.rows.get(id.index())?.as_ref()
    }

    /// Those that are not hidden.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().flatten().filter(|row| !row.is_hidden)
    }

    /// Says whether anything has changed.
    pub fn follow(
        &mut self,
        world: &mut World,
        tree: &Tree,
        events: &[Event],
        display: Display,
        hidden: &HashSet<Id>,
        catalog: &mut Catalog,
    ) -> bool {
        let is_new = events.contains(&Event::Replaced);
        let is_edited = is_new || events.iter().any(|event| matches!(event, Event::Material(_)));
        let has_new_materials = self.overrides.follow(world, tree, display, catalog, is_edited);
        let has_new_shapes = self.shapes.follow(world);
        let (wireframe, collision, files) = &self.made_for;
        let is_stale = (*wireframe, *collision, &files[..])
            != (display.wireframe, display.collision, tree.material_files());
        let mut placed = BTreeSet::new();
        if is_new || is_stale || has_new_shapes && (display.wireframe || display.collision) {
            self.made_for = (display.wireframe, display.collision, tree.material_files().into());
            for row in std::mem::take(&mut self.rows).into_iter().flatten() {
                _ = world.try_despawn(row.anchor);
            }
            (self.marked, self.faults) = default();
            if is_new {
                self.shapes = default();
            }
            placed.extend(tree.children(tree.root()));
        } else if events.is_empty() && !has_new_shapes && !has_new_materials {
            return false;
        }
        self.rows.resize_with(tree.capacity(), || None);
        let mut changed = BTreeSet::new();
        for event in events.iter().filter(|_| !is_new) {
            match *event {
                Event::Moved(id) => {
                    self.remove(world, id);
                    placed.insert(id);
                }
                Event::Changed(id) => _ = changed.insert(id),
                Event::Replaced | Event::Material(_) => {}
            }
        }
        for id in placed.into_iter().filter(|&id| tree.contains(id)) {
            let top = tree
                .ancestry(id)
                .filter(|&above| above != tree.root() && self.row(above).is_none())
                .last();
            top.into_iter()
                .flat_map(|top| tree.descendants(top))
                .for_each(|id| self.spawn(world, tree, id, hidden));
        }
        for id in changed {
            self.update(world, tree, id);
        }
        world.flush();
        if has_new_shapes {
            self.rows
                .iter_mut()
                .flatten()
                .for_each(|row| row.sphere = self.shapes.sphere(&row.body.shapes, row.world));
        }
        set_environment(world, tree, display.lighting);
        true
    }

    pub fn set_hidden(&mut self, world: &mut World, tree: &Tree, id: Id, hidden: &HashSet<Id>) {
        let Some(row) = self.row(id) else { return };
        let mut anchor = world.entity_mut(row.anchor);
        _ = if hidden.contains(&id) { anchor.insert(Hidden) } else { anchor.remove::<Hidden>() };
        for id in tree.descendants(id) {
            let is_hidden = tree.ancestry(id).any(|above| hidden.contains(&above));
            self.rows[id.index()].iter_mut().for_each(|row| row.is_hidden = is_hidden);
        }
    }

    fn spawn(&mut self, world: &mut World, tree: &Tree, id: Id, hidden: &HashSet<Id>) {
        let (thing, parent) = (tree.thing(id), tree.parent(id).and_then(|parent| self.row(parent)));
        let mut anchor = world.spawn((Anchor(id), transform(thing)));
        parent.into_iter().for_each(|parent| _ = anchor.insert(ChildOf(parent.anchor)));
        if hidden.contains(&id) {
            anchor.insert(Hidden);
        }
        let anchor = anchor.id();
        let placed = parent.map_or(Affine3A::IDENTITY, |parent| parent.world) * thing.local();
        let is_hidden = hidden.contains(&id) || parent.is_some_and(|parent| parent.is_hidden);
        let body = self.embody(world, tree, id, anchor);
        let sphere = self.shapes.sphere(&body.shapes, placed);
        self.rows[id.index()] = Some(Row { id, world: placed, sphere, is_hidden, body, anchor });
    }

    fn update(&mut self, world: &mut World, tree: &Tree, id: Id) {
        let Some(mut row) = self.rows[id.index()].take() else { return };
        let thing = tree.thing(id);
        world
            .get_mut::<Transform>(row.anchor)
            .into_iter()
            .for_each(|mut own| _ = own.set_if_neq(transform(thing)));
        if !row.body.shows(thing) {
            row.body.despawn(world);
            row.body = self.embody(world, tree, id, row.anchor);
        }
        self.rows[id.index()] = Some(row);
        for id in tree.descendants(id) {
            let above = tree
                .parent(id)
                .and_then(|parent| self.row(parent))
                .map_or(Affine3A::IDENTITY, |row| row.world);
            let Some(row) = &mut self.rows[id.index()] else { continue };
            row.world = above * tree.thing(id).local();
            row.sphere = self.shapes.sphere(&row.body.shapes, row.world);
        }
    }

    fn embody(&mut self, world: &mut World, tree: &Tree, id: Id, anchor: Entity) -> Body {
        let thing = tree.thing(id);
        let is_marked = match thing {
            Thing::Node(node) => node.entities.is_empty() || node.trigger.is_some(),
            thing => thing.placement().is_some(),
        };
        _ = if is_marked { self.marked.insert(id) } else { self.marked.remove(&id) };
        self.faults.remove(&id);
        let known = world.resource::<LevelComponents>();
        // With no game there is nothing to tell a right name from a wrong one.
        if let (Thing::Node(node), Some(_)) = (thing, known.names().next()) {
            self.faults.extend(
                node.components.iter().find_map(|it| known.read(it).err()).map(|why| (id, why)),
            );
        }
        Body::spawn(world, anchor, thing, &self.made_for, &mut self.shapes)
    }

    fn remove(&mut self, world: &mut World, id: Id) {
        let Some(top) = self.row(id).map(|row| row.anchor) else { return };
        let mut waiting = vec![top];
        while let Some(entity) = waiting.pop() {
            if let Some(&Anchor(id)) = world.get(entity) {
                self.rows[id.index()] = None;
                self.marked.remove(&id);
                self.faults.remove(&id);
                waiting.extend(world.get::<Children>(entity).into_iter().flatten());
            }
        }
        world.despawn(top);
    }
}

fn transform(thing: &Thing) -> Transform {
    thing.placement().map_or(Transform::IDENTITY, |(scale, rotation, translation)| Transform {
        translation,
        rotation,
        scale,
    })
}

fn set_environment(world: &mut World, tree: &Tree, is_lit: bool) {
    let Thing::Level(settings) = tree.thing(tree.root()) else { return };
    let (own, color) = (&settings.world, |rgb: Vec3| Color::srgb_from_array(rgb.into()));
    world.insert_resource(Environment::new(color(own.ambient), color(own.background)));
    let wanted = (
        is_lit && own.shadow_technique != ShadowTechnique::None,
        color(own.shadow_color.truncate()),
    );
    // Touching it would have all the shadow maps drawn again.
    if let Some(mut shadows) =
        world.get_resource_mut::<Shadows>().filter(|it| (it.enabled, it.color) != wanted)
    {
        (shadows.enabled, shadows.color) = wanted;
    }
}
