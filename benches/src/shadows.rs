//! A room of 2,000 props, 9 lamps that cast and 4 walking characters, beside Bevy's own shadows.

use bevy::light::{PointLightShadowMap, ShadowFilteringMethod};
use bevy::prelude::*;
use bevy_chrysalis::prelude::*;
use bevy_chrysalis::render::offscreen::OffscreenApp;

use crate::frames::{Contender, assert_same_coverage, race};
use crate::props::{KINDS, bevy_props, bevy_view, our_props, our_view, pbr, random};
use crate::{character, compare};

/// Props in a row, and rows.
const GRID: [usize; 2] = [50, 40];
const SPACING: f32 = 1.5;
const SIZE: Vec2 = vec2(GRID[0] as f32 * SPACING, GRID[1] as f32 * SPACING);
/// The floor is cut into this many each way, so that no piece has more lamps than it can take.
const TILES: usize = 6;
const WALKERS: usize = 4;
const LAMP_RANGE: f32 = 22.0;
/// Bevy's default.
const MAP_SIZE: u32 = 1024;

/// It walks up and down an aisle, near this point.
#[derive(Component)]
struct Walker(Vec3);

fn on_floor(share: Vec2, height: f32) -> Vec3 {
    ((share - 0.5) * SIZE).extend(height).xzy()
}

fn cell(index: usize, [across, along]: [usize; 2]) -> Vec2 {
    (vec2((index % across) as f32, (index / across) as f32) + 0.5)
        / vec2(across as f32, along as f32)
}

/// Above one end, with all the lamps in view.
fn camera() -> Transform {
    Transform::from_xyz(0.0, 26.0, 40.0).looking_at(vec3(0.0, 0.0, 8.0), Vec3::Y)
}

fn lamps() -> impl Iterator<Item = (Color, Transform)> {
    (0..9).map(|lamp| {
        let color = Color::hsl(lamp as f32 * 40.0, 0.6, 0.8);
        (color, Transform::from_translation(on_floor(cell(lamp, [3, 3]), 4.0)))
    })
}

/// The mesh, the material and the place of each prop, each piece of the floor, and three walls.
fn furniture() -> impl Iterator<Item = (usize, usize, Transform)> {
    let props = (0..GRID[0] * GRID[1]).map(|index| {
        let [mesh, material] = [4, 5].map(|salt| (random(index, salt) * KINDS as f32) as usize);
        let place = Transform::from_translation(on_floor(cell(index, GRID), 0.3))
            .with_rotation(Quat::from_rotation_y(index as f32));
        (mesh, material, place.with_scale(Vec3::splat(0.5)))
    });
    // Mesh 0 is a box that is 0.6 high.
    let slab = |at: Vec3, size: Vec3| {
        (0, 3, Transform::from_translation(at).with_scale(size / vec3(1.0, 0.6, 1.0)))
    };
    let floor = (0..TILES * TILES).map(move |tile| {
        slab(on_floor(cell(tile, [TILES; 2]), -0.1), (SIZE / TILES as f32).extend(0.2).xzy())
    });
    let walls = [0.0, 1.0].map(|x| slab(on_floor(vec2(x, 0.5), 3.0), vec3(0.2, 6.0, SIZE.y)));
    let back = slab(on_floor(vec2(0.5, 0.0), 3.0), vec3(SIZE.x, 6.0, 0.2));
    props.chain(floor).chain(walls).chain([back])
}

fn walker(_: usize) -> Transform {
    Transform::from_scale(Vec3::splat(2.0))
}

fn set_walking(app: &mut App, walkers: impl IntoIterator<Item = Entity>) {
    for (index, entity) in walkers.into_iter().enumerate() {
        let home = on_floor(cell(index, [2, 2]) * 0.8 + vec2(0.1, 0.15), 0.0);
        app.world_mut().entity_mut(entity).insert(Walker(home));
    }
    app.add_systems(Update, |mut walkers: Query<(&Walker, &mut Transform)>, time: Res<Time>| {
        for (Walker(home), mut transform) in &mut walkers {
            let translation = home + Vec3::X * 6.0 * (0.4 * time.elapsed_secs() + home.z).sin();
            transform.set_if_neq(transform.with_translation(translation));
        }
    });
}

fn ours(app: &mut App) {
    let world = app.add_plugins(ChrysalisPlugins).world_mut();
    let mut settings = world.resource_mut::<Shadows>();
    (settings.map_size, settings.color) = (MAP_SIZE, Color::BLACK);
    world.insert_resource(Environment::new(Color::srgb(0.2, 0.2, 0.2), Color::BLACK));
    world.spawn((our_view(1, 200.0), camera()));
    let prop = our_props(world);
    for (mesh, material, place) in furniture() {
        world.spawn((prop(mesh, material), place, CastShadows, ReceiveShadows));
    }
    for (color, place) in lamps() {
        let lamp = Light::point(color).with_specular(color).with_range(LAMP_RANGE);
        world.spawn((lamp.with_attenuation(0.6, 0.0, 0.01), place, CastShadows));
    }
    let walkers = character::ours(world, WALKERS, walker);
    world.insert_batch(walkers.iter().map(|&entity| (entity, (CastShadows, ReceiveShadows))));
    set_walking(app, walkers);
}

fn bevy(app: &mut App) {
    let world = app.add_plugins((pbr(), AnimationPlugin)).world_mut();
    world.insert_resource(PointLightShadowMap { size: MAP_SIZE as usize });
    world.insert_resource(ClearColor(Color::BLACK));
    world.spawn((bevy_view(1, 200.0), camera()));
    let prop = bevy_props(world);
    for (mesh, material, place) in furniture() {
        world.spawn((prop(mesh, material), place));
    }
    for (color, place) in lamps() {
        let lamp = PointLight { color, range: LAMP_RANGE, intensity: 3e6, ..default() };
        world.spawn((PointLight { shadow_maps_enabled: true, ..lamp }, place));
    }
    let characters = character::bevy(world, WALKERS, walker);
    let walkers: Vec<_> = characters.iter().map(|&(root, _)| root).collect();
    character::dress_bevy(world, characters);
    set_walking(app, walkers);
}

/// Fails unless a good part of a frozen picture gets brighter by `switch_off`.
fn assert_shadowed(contender: &mut Contender, switch_off: impl FnOnce(&mut World)) {
    let with = contender.app.capture().unwrap().pixels;
    switch_off(contender.app.world_mut());
    contender.freeze();
    let without = contender.app.capture().unwrap().pixels;
    let darkened =
        with.iter().zip(without).filter(|&(&with, without)| without.saturating_sub(with) > 10);
    assert!(darkened.count() > with.len() / 20, "there are hardly any shadows");
}

pub fn run() {
    let [mut ours, mut bevy, mut uncached] = [ours, bevy, ours].map(Contender::new);
    uncached.app.world_mut().resource_mut::<Shadows>().cached = false;
    let picture = ours.moving_picture("shadows-ours");
    assert_same_coverage(&picture, &bevy.moving_picture("shadows-bevy"));
    eprintln!("on {}: {:?}", ours.device_name(), picture.stats);
    let [walking, theirs, afresh] = race([&mut ours, &mut bevy, &mut uncached], 4);
    drop(uncached);
    compare("shadows/frame", walking.frame, "Bevy", theirs.frame);
    compare("shadows/cpu", walking.cpu, "Bevy", theirs.cpu);
    compare("shadows/cache", walking.frame, "ours uncached", afresh.frame);

    let world = bevy.app.world_mut();
    let view = world.query_filtered::<Entity, With<Camera3d>>().single(world).unwrap();
    world.entity_mut(view).insert(ShadowFilteringMethod::Hardware2x2);
    let [own, theirs] = race([&mut ours, &mut bevy], 3);
    compare("shadows/frame-cheapest-filter", own.frame, "Bevy", theirs.frame);
    bevy.app.world_mut().entity_mut(view).insert(ShadowFilteringMethod::default());

    ours.freeze();
    bevy.freeze();
    let [still, theirs] = race([&mut ours, &mut bevy], 2);
    compare("shadows/frame-still", still.frame, "Bevy", theirs.frame);
    assert_eq!(ours.app.capture().unwrap().stats.shadow_draws, 0, "while nothing moves");

    assert_shadowed(&mut ours, |world| world.resource_mut::<Shadows>().enabled = false);
    assert_shadowed(&mut bevy, |world| {
        let mut lamps = world.query::<&mut PointLight>();
        lamps.iter_mut(world).for_each(|mut lamp| lamp.shadow_maps_enabled = false);
    });
    let [own, theirs] = race([&mut ours, &mut bevy], 2);
    compare("shadows/frame-without-shadows", own.frame, "Bevy", theirs.frame);
}
