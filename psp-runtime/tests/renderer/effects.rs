//! The shadow texture, and particles.

use bevy::prelude::*;
use chrysalis_core::psp::SHADOW_VRAM;
use chrysalis_effects::{Effect, ParticleEmitter, Shape};
use chrysalis_mesh::shapes;
use chrysalis_render::{CastShadows, Light, ReceiveShadows, RenderStats};

use crate::model::{self, Drawn, VRAM};
use crate::scene::Scene;

/// From the start of video memory.
const SHADOW: u32 = (2 << 20) - SHADOW_VRAM as u32;

/// A box that casts on a wall. It gives the box.
pub fn shadowed(scene: &mut Scene) -> Entity {
    scene.material("plain", "");
    let wall = scene.model(shapes::rectangle("plain", Vec2::splat(6.0)));
    scene.spawn((wall, Transform::from_xyz(0.0, 0.0, -10.0), ReceiveShadows));
    scene.spawn((Light::directional(Color::WHITE), CastShadows));
    let caster = scene.model(shapes::cuboid("plain", Vec3::ONE));
    scene.spawn((caster, Transform::from_xyz(0.0, 0.0, -8.0), CastShadows))
}

pub fn emitter(material: &str, count: u32, side: f32) -> ParticleEmitter {
    let mut effect = Effect::new(material);
    (effect.burst, effect.limit, effect.size) = (count, count, [side; 2]);
    effect.shape = Shape::Sphere(0.1);
    ParticleEmitter::new(effect)
}

fn casts(draw: &Drawn) -> bool {
    draw.registers[0x9c] == SHADOW
}

#[test]
fn casters_are_drawn_before_the_texture_is_read_and_only_when_they_change() {
    let mut scene = Scene::new();
    let caster = shadowed(&mut scene);
    scene.frame();
    assert!(!scene.frame().draws.iter().any(casts));
    scene.set(caster, Transform::from_xyz(1.0, 0.0, -8.0));
    let frame = scene.frame();
    let [cast, .., receiver] = &frame.draws[..] else { panic!("{} draws", frame.draws.len()) };
    assert!(casts(cast) && cast.triangles.len() == 12 && frame.draws.len() == 4);
    let corners = cast.triangles.as_flattened();
    assert!(corners.iter().all(|at| at.min_element() > 1.0 && at.max_element() < 255.0));
    assert_eq!(receiver.texture(), VRAM + SHADOW);
    // The GE has to finish drawing into a texture, and to forget what it had cached of it.
    let last = frame.words.iter().rposition(|&word| word == 0x9c << 24 | SHADOW).unwrap();
    let commands: Vec<_> = frame.words[last..].iter().map(|word| word >> 24).collect();
    assert!(commands.contains(&0xcb) && commands.contains(&0xcc));
}

#[test]
fn textures_make_room_for_the_shadow_in_video_memory() {
    let mut scene = Scene::new();
    for index in 0..16 {
        scene.texture(&format!("{index}.tex"), 128);
        scene.material(&format!("m{index}"), &format!("texture_unit {{ texture {index}.tex }}"));
        let card = scene.model(shapes::rectangle(&format!("m{index}"), Vec2::ONE));
        scene.spawn((card, Transform::from_xyz(0.0, 0.0, -3.0)));
    }
    let in_its_place = |scene: &mut Scene| {
        let size = 128 * 128 * 2;
        let overlaps = |at: u32| (VRAM + SHADOW - size + 1..VRAM + (2 << 20)).contains(&at);
        let sampled = |draw: &&Drawn| draw.registers[0x1e] == 1 && draw.registers[0xb8] == 0x707;
        scene.frame().draws.iter().filter(sampled).any(|draw| overlaps(draw.texture()))
    };
    (0..20).for_each(|_| _ = scene.frame());
    assert!(in_its_place(&mut scene));
    shadowed(&mut scene);
    assert!((0..20).all(|_| !in_its_place(&mut scene)));
}

#[test]
fn more_particles_than_a_display_list_holds_are_all_drawn() {
    let mut scene = Scene::new();
    scene.material("spark", "");
    scene.spawn((emitter("spark", 20_000, 0.5), Transform::from_xyz(0.0, 0.0, -5.0)));
    scene.frame();
    let frame = scene.frame();
    assert!(frame.lists > 1);
    assert_eq!(frame.draws.iter().map(|draw| draw.triangles.len()).sum::<usize>(), 40_000);
    assert_eq!(scene.app.world().resource::<RenderStats>().particles, 20_000);
}

#[test]
fn a_particle_that_fills_the_view_is_not_dropped_at_the_guard_band() {
    let mut scene = Scene::new();
    scene.material("spark", "");
    scene.spawn((emitter("spark", 1, 40.0), Transform::from_xyz(0.0, 0.0, -0.4)));
    scene.frame();
    assert_eq!(model::holes(&scene.frame()), 0);
}
