//! Times whole frames of an app with no window.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_resource::PollType;
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice, RenderGraph, RenderGraphSystems};
use bevy::time::TimeUpdateStrategy;
use bevy_chrysalis::render::offscreen::{OffscreenApp, OffscreenPlugins, Picture};

use crate::median;

pub const SIZE: UVec2 = UVec2::new(1280, 720);
pub const STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// Enough for Bevy to have specialised its pipelines and sized its buffers.
const WARM_UP: usize = 8;

/// Medians, in milliseconds.
#[derive(Clone, Copy)]
pub struct Timing {
    /// From the start of the frame until all its commands are recorded.
    pub cpu: f64,
    /// Until the device has drawn it.
    pub frame: f64,
}

pub struct Contender {
    pub app: App,
    recorded: Arc<Mutex<Instant>>,
}

impl Contender {
    /// `set_up` adds the renderer under test, and the scene.
    pub fn new(set_up: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        app.add_plugins(OffscreenPlugins::new(SIZE).expect("a graphics device"))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        set_up(&mut app);
        let recorded = Arc::new(Mutex::new(Instant::now()));
        let clock = recorded.clone();
        let stamp = move || *clock.lock().unwrap() = Instant::now();
        let between = stamp.after(RenderGraphSystems::Render).before(RenderGraphSystems::Submit);
        app.sub_app_mut(RenderApp).add_systems(RenderGraph, between);
        // Time starts once all has loaded, so that contenders stay in step.
        app.settle().settle().insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
        let mut contender = Self { app, recorded };
        (0..WARM_UP).for_each(|_| _ = contender.frame());
        contender
    }

    pub fn device_name(&self) -> String {
        let info = self.app.world().resource::<RenderAdapterInfo>();
        format!("{} ({:?}, {:?})", info.name, info.backend, info.device_type)
    }

    fn frame(&mut self) -> Timing {
        let start = Instant::now();
        self.app.update();
        self.app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).unwrap();
        let milliseconds = |end: Instant| (end - start).as_secs_f64() * 1e3;
        Timing {
            cpu: milliseconds(*self.recorded.lock().unwrap()),
            frame: milliseconds(Instant::now()),
        }
    }

    /// Stops its time, and lets what was on its way arrive.
    pub fn freeze(&mut self) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        (0..WARM_UP).for_each(|_| _ = self.frame());
    }

    /// A frame, after checking that the next one differs. `BENCH_PICTURES` names a folder for it.
    pub fn moving_picture(&mut self, name: &str) -> Picture {
        let [picture, next] = [(); 2].map(|()| self.app.capture().unwrap());
        assert_ne!(picture.pixels, next.pixels, "nothing moves in {name}");
        if let Some(folder) = std::env::var_os("BENCH_PICTURES") {
            let file = Path::new(&folder).join(name).with_extension("png");
            image::save_buffer(file, &picture.pixels, SIZE.x, SIZE.y, image::ColorType::Rgba8)
                .unwrap();
        }
        picture
    }
}

/// Takes turns of a few frames, so that whatever else the machine does slows each alike.
pub fn race<const N: usize>(mut contenders: [&mut Contender; N], turns: usize) -> [Timing; N] {
    let mut timings = [(); N].map(|()| Vec::new());
    for _ in 0..turns {
        for (contender, timings) in contenders.iter_mut().zip(&mut timings) {
            timings.extend((0..5).map(|_| contender.frame()));
        }
    }
    timings.map(|all| Timing {
        cpu: median(all.iter().map(|timing| timing.cpu).collect()),
        frame: median(all.iter().map(|timing| timing.frame).collect()),
    })
}

/// Fails unless two renderers drew on a black background in nearly the same pixels.
pub fn assert_same_coverage(ours: &Picture, theirs: &Picture) {
    let covered = |picture: &Picture| -> Vec<bool> {
        picture.pixels.chunks(4).map(|pixel| pixel[..3] != [0; 3]).collect()
    };
    let (ours, theirs) = (covered(ours), covered(theirs));
    let area = ours.iter().filter(|&&covered| covered).count();
    let differing = ours.iter().zip(&theirs).filter(|(a, b)| a != b).count();
    assert!(
        area > ours.len() / 20 && differing < area / 50,
        "{differing} of {area} drawn pixels differ"
    );
}
