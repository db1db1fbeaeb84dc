//! An app whose sound is taken offline, with a folder for its assets.

use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_chrysalis::audio::{Frame, OfflineMixer, SoundPlugin};
use bevy_chrysalis::prelude::*;
use bevy_chrysalis::render::offscreen::OffscreenApp;
use chrysalis_testing::sound::distance;
use tempfile::TempDir;

pub const RATE: u32 = 44_100;
/// The frames over which a change is spread. The game runs a frame for each.
pub const BLOCK: usize = 256;
/// Each side's share of a mono sound in the middle.
pub const CENTER: f32 = std::f32::consts::FRAC_1_SQRT_2;

#[derive(Resource, Default)]
pub struct Heard {
    pub ends: Vec<(Entity, EndCause)>,
    pub problems: Vec<String>,
}

/// An app with the engine, which notes its messages. `first` comes before Bevy's assets.
pub fn app<M>(first: impl bevy::app::Plugins<M>, root: &Path, sound: SoundPlugin) -> App {
    let assets = AssetPlugin {
        file_path: root.to_str().unwrap().into(),
        watch_for_changes_override: Some(false),
        ..default()
    };
    let note = |mut heard: ResMut<Heard>,
                mut ends: MessageReader<VoiceEnded>,
                mut problems: MessageReader<Problem>| {
        heard.ends.extend(ends.read().map(|end| (end.entity, end.cause)));
        heard.problems.extend(problems.read().map(Problem::to_string));
    };
    let mut app = App::new();
    app.add_plugins(first)
        .add_plugins((MinimalPlugins, TransformPlugin, assets, ChrysalisPlugins.set(sound)))
        .init_resource::<Heard>()
        .add_systems(Last, note);
    app
}

pub struct Studio {
    pub app: App,
    root: TempDir,
    rate: u32,
}

/// Each side by itself.
#[derive(Default)]
pub struct Take {
    pub left: Vec<f32>,
    pub right: Vec<f32>,
}

impl Take {
    pub fn last(&self) -> Frame {
        [self.left[self.left.len() - 1], self.right[self.right.len() - 1]]
    }
}

#[track_caller]
pub fn expect_near(found: &[f32], expected: &[f32], tolerance: f32) {
    let off = distance(found, expected);
    let worst = found.iter().zip(expected).position(|(a, b)| (a - b).abs() == off).unwrap_or(0);
    assert!(off <= tolerance, "sample {worst} is {}, and not {}", found[worst], expected[worst]);
}

impl Studio {
    pub fn new() -> Self {
        Self::at(RATE)
    }

    pub fn at(rate: u32) -> Self {
        Self::after((), rate)
    }

    pub fn after<M>(first: impl bevy::app::Plugins<M>, rate: u32) -> Self {
        let root = TempDir::new().unwrap();
        Self::around(app(first, root.path(), SoundPlugin::offline(rate)), root, rate)
    }

    /// With the assets of the repository.
    pub fn with_assets() -> Self {
        let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
        Self::around(app((), &assets, SoundPlugin::offline(RATE)), TempDir::new().unwrap(), RATE)
    }

    fn around(app: App, root: TempDir, rate: u32) -> Self {
        Self { app, root, rate }
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let file = self.root.path().join(path);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, bytes).unwrap();
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn sound(&mut self, rate: u32, channels: usize, samples: &[f32]) -> AssetKey<Sound> {
        self.world()
            .resource_mut::<Library<Sound>>()
            .add(Sound::new(rate, channels, samples).unwrap())
    }

    /// A voice of these samples on both sides, which passes the middle of the pan unchanged.
    pub fn both(&mut self, samples: &[f32]) -> Voice {
        let doubled: Vec<_> = samples.iter().flat_map(|&sample| [sample; 2]).collect();
        Voice::new(self.sound(self.rate, 2, &doubled))
    }

    /// A mono voice that is 1 for ever, so that what comes out is its gain.
    pub fn steady(&mut self) -> Voice {
        Voice::new(self.sound(self.rate, 1, &[1.0; 100])).looped()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn voice(&mut self, entity: Entity) -> Mut<'_, Voice> {
        self.world().get_mut(entity).unwrap()
    }

    pub fn audio(&mut self) -> Mut<'_, Audio> {
        self.world().resource_mut()
    }

    pub fn heard(&mut self) -> &Heard {
        self.settle().settle().world().resource()
    }

    /// Runs frames, in which no time passes, until all has loaded.
    pub fn settle(&mut self) -> &mut Self {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO)).settle();
        self
    }

    pub fn take(&mut self, blocks: usize) -> Take {
        self.take_while(blocks, |_, _| {})
    }

    /// Calls `before` ahead of each frame, with its number.
    pub fn take_while(&mut self, blocks: usize, mut before: impl FnMut(&mut Self, usize)) -> Take {
        if self.app.plugins_state() != bevy::app::PluginsState::Cleaned {
            self.settle();
        }
        let step =
            TimeUpdateStrategy::ManualDuration(Duration::from_secs(BLOCK as u64) / self.rate);
        self.app.insert_resource(step);
        let (mut take, mut block) = (Take::default(), [[0.0; 2]; BLOCK]);
        for index in 0..blocks {
            before(self, index);
            self.app.update();
            self.world().resource_mut::<OfflineMixer>().mix(&mut block);
            take.left.extend(block.map(|frame| frame[0]));
            take.right.extend(block.map(|frame| frame[1]));
        }
        take
    }
}
