//! A floor of 20 by 20, and a clock at 64 frames a second, so that each frame has one step.

use std::time::Duration;

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_chrysalis::audio::SoundPlugin;
use bevy_chrysalis::formats::mesh::{Chunk, MeshFile, StoredSkin};
use bevy_chrysalis::prelude::*;
use bevy_chrysalis::render::offscreen::OffscreenApp;
use tempfile::TempDir;

pub const FLOOR: &str = "node { position 0 -0.5 0 scale 20 1 20 collider { cube.mesh } }";

pub struct Yard {
    pub app: App,
    pub root: TempDir,
}

#[derive(Resource)]
struct Heard<M>(Vec<M>);

impl Yard {
    /// `cube.mesh` has sides of 1.
    pub fn new() -> Self {
        let root = TempDir::new().unwrap();
        let file_path = root.path().to_str().unwrap().into();
        let assets =
            AssetPlugin { file_path, watch_for_changes_override: Some(false), ..default() };
        let mut app = App::new();
        let engine = ChrysalisPlugins.set(SoundPlugin::offline(44_100));
        app.add_plugins((MinimalPlugins, TransformPlugin, InputPlugin, assets, engine));
        let mut yard = Self { app, root };
        let cube = shapes::cuboid("", Vec3::ONE);
        let vertices = cube.list_indices().map(|index| cube.vertices[index as usize]).collect();
        let chunk = Chunk::Submesh { material: "".into(), vertices, skin: StoredSkin::None };
        yard.write("cube.mesh", MeshFile::new([chunk]).write().unwrap());
        yard.listen::<Problem>()
            .listen::<TriggerEntered>()
            .listen::<TriggerExited>()
            .listen::<Landed>();
        yard.frame_time(Duration::ZERO).app.settle();
        yard.frame_time(Duration::from_micros(15_625));
        yard
    }

    /// With a level of this text, loaded while no time passed.
    pub fn with_level(text: &str) -> Self {
        let mut yard = Self::new();
        yard.load(text);
        yard
    }

    pub fn load(&mut self, text: &str) -> Entity {
        self.write("a.level", text);
        let level = self.spawn(Level::new("a.level"));
        self.frame_time(Duration::ZERO).app.settle().settle();
        self.frame_time(Duration::from_micros(15_625));
        level
    }

    fn listen<M: Message + Clone>(&mut self) -> &mut Self {
        let note = |mut all: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
            heard.0.extend(all.read().cloned())
        };
        self.app.insert_resource(Heard::<M>(Vec::new())).add_systems(Last, note);
        self
    }

    /// The messages since the last call.
    pub fn heard<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.world().resource_mut::<Heard<M>>().0)
    }

    pub fn problems(&mut self) -> Vec<String> {
        self.app.settle().settle();
        self.heard::<Problem>().iter().map(Problem::to_string).collect()
    }

    pub fn frame_time(&mut self, length: Duration) -> &mut Self {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(length));
        self
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.root.path().join(path), bytes).unwrap();
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn run(&mut self, frames: usize) -> &mut Self {
        (0..frames).for_each(|_| self.app.update());
        self
    }

    pub fn actions(&self) -> &Actions {
        self.app.world().resource()
    }

    pub fn controls(&mut self) -> Mut<'_, Controls> {
        self.world().resource_mut()
    }

    pub fn hold(&mut self, action: &str, value: Vec2) -> &mut Self {
        self.world().resource_mut::<Actions>().simulate(action, value);
        self
    }

    pub fn key(&mut self, key_code: KeyCode, down: bool) -> &mut Self {
        let state = if down { ButtonState::Pressed } else { ButtonState::Released };
        let (logical_key, window) = (Key::Space, Entity::PLACEHOLDER);
        self.world().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
        self
    }

    pub fn named(&mut self, name: &str) -> Entity {
        let world = self.world();
        world.query::<(Entity, &Name)>().iter(world).find(|it| it.1.as_str() == name).unwrap().0
    }

    pub fn transform(&mut self, entity: Entity) -> Mut<'_, Transform> {
        self.world().get_mut(entity).unwrap()
    }

    pub fn place(&self, entity: Entity) -> Vec3 {
        self.app.world().get::<Transform>(entity).unwrap().translation
    }

    pub fn meshes(&self) -> usize {
        self.app.world().resource::<Library<ModelMesh>>().count()
    }

    pub fn flow(&self) -> Flow {
        **self.app.world().resource::<State<Flow>>()
    }

    pub fn set_flow(&mut self, flow: Flow) -> &mut Self {
        self.world().resource_mut::<NextState<Flow>>().set(flow);
        self
    }
}

#[track_caller]
pub fn near(found: Vec3, expected: Vec3, tolerance: f32) {
    assert!(found.abs_diff_eq(expected, tolerance), "{found} is not {expected}");
}
