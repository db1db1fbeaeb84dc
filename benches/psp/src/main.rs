//! Plays the scene of `./dev bench psp` three ways, and logs what a frame takes.

#![no_std]

extern crate alloc;

use alloc::vec::Vec;
use core::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy_chrysalis::animation::AnimatorSystems;
use bevy_chrysalis::platform::render::{GeStats, GeSystems, Renderer};
use bevy_chrysalis::platform::{Screen, heap};
use bevy_chrysalis::prelude::*;
use bevy_chrysalis::render::{Draw, DrawList, Palette, RendererSystems};

/// Each case's name and level.
const CASES: [(&str, &str); 3] =
    [("sorted", "compact.level"), ("unsorted", "compact.level"), ("float", "float.level")];
/// Frames in which buffers may still grow, and frames that count.
const WARM_UP: u32 = 30;
const FRAMES: u32 = 120;

bevy_chrysalis::main!(game);

fn game(app: &mut App) {
    app.insert_resource(Run::default())
        .add_systems(Update, orbit)
        .add_systems(PostUpdate, unsort.after(RendererSystems::List).before(GeSystems))
        .add_systems(Last, measure)
        .add_systems(
            PostUpdate,
            (
                mark::<0>.after(RendererSystems::Sight).before(AnimatorSystems::Pose),
                mark::<1>.after(AnimatorSystems::Pose).before(RendererSystems::Gather),
                mark::<2>.after(RendererSystems::List).before(unsort),
                mark::<3>.after(GeSystems),
            ),
        );
}

#[derive(Resource, Default)]
struct Run {
    case: usize,
    level: Option<Entity>,
    /// Since the level loaded.
    frame: u32,
    /// The clock without waiting, at the end of the last frame.
    clock: Duration,
    /// What `unsort` took in this frame, which does not count.
    excused: Duration,
    busy: Vec<Duration>,
    allocations: u64,
    first_pose: f32,
    /// When the level was asked for.
    asked: Option<Instant>,
    /// The clock before posing, and after posing, listing and commanding the GE.
    marks: [Duration; 4],
}

/// The time that the processor has worked.
fn working(time: &Time<Real>, renderer: &mut Renderer<Screen>) -> Duration {
    time.startup().elapsed() - renderer.device().waited()
}

fn mark<const STAGE: usize>(
    mut run: ResMut<Run>,
    mut renderer: ResMut<Renderer<Screen>>,
    time: Res<Time<Real>>,
) {
    run.marks[STAGE] = working(&time, &mut renderer);
}

/// The camera goes round, so that the matrices and the order of the blended props change.
fn orbit(mut views: Query<&mut Transform, With<View>>) {
    views
        .iter_mut()
        .for_each(|mut camera| camera.rotate_around(Vec3::ZERO, Quat::from_rotation_y(0.002)));
}

/// Puts the opaque draws in the order of spawning, one object at a time.
fn unsort(mut run: ResMut<Run>, mut lists: Query<&mut DrawList>, mut single: Local<Vec<Draw>>) {
    let start = Instant::now();
    for mut list in
        lists.iter_mut().filter(|_| CASES.get(run.case).is_some_and(|case| case.0 == "unsorted"))
    {
        single.clear();
        for draw in &list.opaque {
            single.extend(draw.instances.clone().map(|at| {
                let mut alone = draw.clone();
                alone.instances = at..at + 1;
                alone
            }));
        }
        single.sort_unstable_by_key(|draw| {
            (list.instances[draw.instances.start as usize], draw.submesh, draw.pass)
        });
        list.opaque.clone_from(&single);
    }
    run.excused = start.elapsed();
}

fn measure(
    mut commands: Commands,
    (mut run, mut renderer): (ResMut<Run>, ResMut<Renderer<Screen>>),
    (stats, counters, palette): (Res<RenderStats>, Res<GeStats>, Res<Palette>),
    (loading, time): (Res<Loading>, Res<Time<Real>>),
    mut exit: MessageWriter<AppExit>,
) {
    let Some(&(name, level)) = CASES.get(run.case) else {
        exit.write(AppExit::Success);
        return;
    };
    if run.level.is_none() {
        run.level = Some(commands.spawn(Level::new(level)).id());
        (run.frame, run.asked) = (0, Some(Instant::now()));
        run.busy = Vec::with_capacity(FRAMES as usize);
        return log::info!("{name}/free = {}", heap().capacity - heap().used);
    }
    if !loading.is_done() || stats.visible == 0 {
        return;
    }
    if let Some(asked) = run.asked.take() {
        log::info!("{name}/loading = {}", asked.elapsed().as_micros());
    }
    let clock = working(&time, &mut renderer);
    let busy = clock - core::mem::replace(&mut run.clock, clock) - run.excused;
    let pose = palette.table()[5].rows[0][1];
    run.frame += 1;
    match run.frame.checked_sub(WARM_UP) {
        None | Some(0) => (run.allocations, run.first_pose) = (heap().allocations as u64, pose),
        Some(_) => run.busy.push(busy),
    }
    if run.busy.len() < FRAMES as usize {
        return;
    }
    let allocations = heap().allocations as u64 - run.allocations;
    assert!(pose != run.first_pose, "the characters do not move");
    run.busy.sort_unstable();
    let stage = |end: usize| (run.marks[end] - run.marks[end - 1]).as_micros() as u64;
    for (figure, value) in [
        ("posing", stage(1)),
        ("listing", stage(2)),
        ("commanding", stage(3)),
        ("median", run.busy[FRAMES as usize / 2].as_micros() as u64),
        ("worst", run.busy[FRAMES as usize - 1].as_micros() as u64),
        ("allocations", allocations),
        ("left", (heap().capacity - heap().used) as u64),
        ("visible", stats.visible),
        ("draws", stats.draws),
        ("state_changes", stats.state_changes),
        ("vertices", counters.vertices.into()),
        ("vertex_bytes", counters.vertex_bytes.into()),
        ("list_bytes", counters.list_bytes.into()),
        ("vram_bytes", counters.vram_bytes.into()),
        ("clipped", counters.clipped.into()),
    ] {
        log::info!("{name}/{figure} = {value}");
    }
    run.case += 1;
    if run.case < CASES.len() {
        commands.entity(run.level.take().expect("it was spawned")).despawn();
    }
}
