//! The renderer allocates nothing in a steady frame.

#![expect(unsafe_code, reason = "a global allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use chrysalis_hud::{HudImage, HudText};
use chrysalis_material::Materials;
use chrysalis_mesh::shapes;
use chrysalis_psp_runtime::ge::{Address, Device};
use chrysalis_psp_runtime::render::{GeSystems, LIST_BYTES};
use chrysalis_render::RendererSystems;

use crate::scene::Scene;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counter;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counter = Counter;

struct Idle;

impl Device for Idle {
    fn locate(&mut self, _: &[u8]) -> u32 {
        0x0880_0000
    }

    fn write_back(&mut self, _: &[u8]) {}
    fn start(&mut self, _: Address) {}
    fn wait(&mut self) {}
    fn show(&mut self, _: Address) {}
}

#[derive(Resource, Default)]
struct Counted {
    before: usize,
    in_renderer: usize,
}

#[test]
fn a_frame_in_which_the_camera_turns_and_a_texture_scrolls_allocates_nothing() {
    let mut scene = Scene::with(Idle, LIST_BYTES);
    crate::lists::fill(&mut scene);
    let room = scene.model(shapes::cuboid("m0", Vec3::splat(50.0)));
    scene.spawn(room);
    let caster = crate::effects::shadowed(&mut scene);
    scene.spawn((crate::effects::emitter("m0", 50, 0.5), Transform::from_xyz(0.0, 0.0, -2.0)));
    scene.spawn((HudText::new("Score"), HudImage::solid(Color::BLACK)));
    let start = |mut counted: ResMut<Counted>| counted.before = ALLOCATIONS.get();
    let stop =
        |mut counted: ResMut<Counted>| counted.in_renderer += ALLOCATIONS.get() - counted.before;
    let view = scene.view;
    scene
        .app
        .init_resource::<Counted>()
        .edit_schedule(PostUpdate, |schedule| {
            _ = schedule.set_executor(SingleThreadedExecutor::new())
        })
        .add_systems(
            PostUpdate,
            (start.after(RendererSystems::List).before(GeSystems), stop.after(GeSystems)),
        )
        .add_systems(
            Update,
            move |mut materials: ResMut<Materials>, mut transforms: Query<&mut Transform>| {
                materials.get_mut("m1").unwrap().passes[0].texture_units[0].scroll.x += 0.01;
                transforms.get_mut(view).unwrap().rotate_y(0.05);
                transforms.get_mut(caster).unwrap().rotate_y(0.05);
            },
        );
    let mut run = |frames| {
        (0..frames).for_each(|_| scene.app.update());
        std::mem::take(&mut scene.app.world_mut().resource_mut::<Counted>().in_renderer)
    };
    assert_ne!(run(3), 0, "the counter sees nothing at all");
    assert_eq!(run(130), 0);
}
