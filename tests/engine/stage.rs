//! A small scene whose pixels are easy to work out.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::app::Plugins;
use bevy::prelude::*;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy_chrysalis::formats::material::MaterialFile;
use bevy_chrysalis::formats::mesh::{Chunk, MeshFile, StoredSkin};
use bevy_chrysalis::prelude::*;
use bevy_chrysalis::render::offscreen::{OffscreenApp, OffscreenPlugins, Picture};
use tempfile::TempDir;

/// Odd, so that one pixel lies on the axis.
pub const SIDE: u32 = 33;
pub const BACKGROUND: Vec3 = vec3(0.2, 0.4, 0.6);
pub const MAGENTA: Vec3 = vec3(1.0, 0.0, 1.0);
pub const RED: Vec3 = Vec3::X;
pub const GREEN: Vec3 = Vec3::Y;
pub const BLUE: Vec3 = Vec3::Z;

/// An orthographic view from (0, 0, 5) of the square from -1 to 1, with an empty asset root.
pub struct Stage {
    pub app: App,
    pub view: Entity,
    pub root: TempDir,
}

#[derive(Resource, Default)]
struct Heard(Vec<Problem>);

pub fn color(rgb: Vec3) -> Color {
    Color::srgb_from_array(rgb.into())
}

/// An app on this asset root, in which time passes only when a test says so.
pub fn offscreen(root: &Path, size: UVec2, settings: WgpuSettings, watch: bool) -> App {
    offscreen_after((), root, size, settings, watch)
}

/// With plugins that have to come before Bevy's.
pub fn offscreen_after<M>(
    first: impl Plugins<M>,
    root: &Path,
    size: UVec2,
    settings: WgpuSettings,
    watch: bool,
) -> App {
    let file_path = root.to_str().unwrap().into();
    let assets = AssetPlugin { file_path, watch_for_changes_override: Some(watch), ..default() };
    let mut app = App::new();
    app.add_plugins((
        first,
        OffscreenPlugins::with_settings(size, settings).unwrap().set(assets),
        ChrysalisPlugins,
    ))
    .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
    .init_resource::<Heard>()
    .add_systems(Update, |mut problems: MessageReader<Problem>, mut heard: ResMut<Heard>| {
        heard.0.extend(problems.read().cloned());
    });
    app
}

/// The problems since the last call, as "file code".
pub fn problems(app: &mut App) -> Vec<String> {
    app.settle().settle().settle();
    let heard = std::mem::take(&mut app.world_mut().resource_mut::<Heard>().0);
    let mut heard: Vec<_> =
        heard.iter().map(|it| format!("{} {}", it.file, it.diagnostic.code)).collect();
    heard.sort();
    heard
}

impl Stage {
    pub fn new() -> Self {
        Self::with(UVec2::splat(SIDE), default(), false)
    }

    pub fn with(size: UVec2, settings: WgpuSettings, watch: bool) -> Self {
        let root = TempDir::new().unwrap();
        Self::around(offscreen(root.path(), size, settings, watch), root)
    }

    pub fn around(mut app: App, root: TempDir) -> Self {
        app.insert_resource(Environment::new(Color::BLACK, color(BACKGROUND)));
        let view = app
            .world_mut()
            .spawn((View::orthographic(2.0).with_samples(1), Transform::from_xyz(0.0, 0.0, 5.0)))
            .id();
        Self { app, view, root }
    }

    /// With a card of the material `card` that fills the view.
    pub fn with_card() -> Self {
        let mut stage = Self::new();
        stage.card("card", 0.0);
        stage
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn set(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world().entity_mut(entity).insert(bundle);
    }

    pub fn change_view(&mut self, change: impl FnOnce(&mut View)) {
        change(&mut self.app.world_mut().get_mut(self.view).unwrap());
    }

    pub fn model(&mut self, mesh: impl Into<ModelMesh>) -> Model {
        Model::new(self.world().resource_mut::<Library<ModelMesh>>().add(mesh))
    }

    pub fn shape(&mut self, mesh: impl Into<ModelMesh>, transform: Transform) -> Entity {
        let model = self.model(mesh);
        self.spawn((model, transform))
    }

    pub fn card(&mut self, material: &str, z: f32) -> Entity {
        self.shape(card(material), Transform::from_xyz(0.0, 0.0, z))
    }

    /// Defines a material by the text of its passes.
    pub fn material(&mut self, name: &str, passes: &[&str]) {
        let passes: String = passes.iter().map(|pass| format!("pass {{ {pass} }}\n")).collect();
        let parsed = MaterialFile::read(format!("material {name} {{ {passes} }}").as_bytes());
        let unknown = parsed.diagnostics.iter().find(|found| found.code.starts_with("unknown"));
        assert_eq!(unknown, None);
        let material = parsed.into_result().unwrap().materials.remove(0);
        self.world().resource_mut::<Materials>().insert(material);
    }

    /// Unlit materials called `red`, `green` and `blue`.
    pub fn primaries(&mut self) {
        for (name, rgb) in [("red", "1 0 0"), ("green", "0 1 0"), ("blue", "0 0 1")] {
            self.material(name, &[&format!("diffuse {rgb}")]);
        }
    }

    /// Draws with this as the one pass of the material `card`.
    pub fn pass(&mut self, text: &str) -> Shot {
        self.material("card", &[text]);
        self.shot().about(text)
    }

    pub fn shot(&mut self) -> Shot {
        Shot { picture: self.app.capture().unwrap(), about: String::new() }
    }

    /// Has the next frame, and no other, take this long.
    pub fn pass_time(&mut self, seconds: f32) -> Shot {
        let step = Duration::from_secs_f32(seconds);
        self.world().resource_mut::<Time<Virtual>>().set_max_delta(step);
        // Or a step of days would run the fixed schedules for each 64th of a second.
        self.world().resource_mut::<Time<Fixed>>().set_timestep(step);
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(step)).update();
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        self.shot()
    }

    /// The problems since the last call, in full.
    pub fn reports(&mut self) -> Vec<String> {
        self.app.settle().settle().settle();
        let heard = std::mem::take(&mut self.world().resource_mut::<Heard>().0);
        heard.iter().map(Problem::to_string).collect()
    }

    /// Saves as editors do, so that a watcher never sees half a file.
    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let (file, draft) = (self.root.path().join(path), self.root.path().join("draft"));
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(&draft, bytes).unwrap();
        std::fs::rename(draft, file).unwrap();
    }

    /// Pixels are given bottom row first.
    pub fn texture(&self, path: &str, width: u32, pixels: &[[u8; 4]]) {
        let texture = Texture::from_rgba8(width, pixels.len() as u32 / width, pixels.concat());
        self.write(path, texture.unwrap().write());
    }

    pub fn mesh_file(&self, path: &str, submeshes: &[Submesh]) {
        let chunks = submeshes.iter().map(|submesh| Chunk::Submesh {
            material: submesh.material.as_str().into(),
            vertices: submesh
                .list_indices()
                .map(|index| submesh.vertices[index as usize])
                .collect(),
            skin: StoredSkin::None,
        });
        self.write(path, MeshFile::new(chunks).write().unwrap());
    }

    pub fn problems(&mut self) -> Vec<String> {
        problems(&mut self.app)
    }

    /// Runs frames until a change on disk has been noticed.
    #[track_caller]
    pub fn wait_until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < Duration::from_secs(30), "it never happened");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

/// The square from -1 to 1, with u and v from 0 to 1.
pub fn card(material: &str) -> Submesh {
    shapes::rectangle(material, Vec2::splat(2.0))
}

/// The left or right half of a [`card`].
pub fn half_card(material: &str, right: bool) -> Submesh {
    let mut half = shapes::rectangle(material, vec2(1.0, 2.0));
    half.vertices.iter_mut().for_each(|vertex| vertex.position[0] += f32::from(right) - 0.5);
    half
}

pub struct Shot {
    pub picture: Picture,
    about: String,
}

impl Shot {
    pub fn about(self, about: impl ToString) -> Self {
        Self { about: about.to_string(), ..self }
    }

    pub fn pixel(&self, x: u32, y: u32) -> Vec3 {
        let at = (y * self.picture.size.x + x) as usize * 4;
        Vec3::from_array(std::array::from_fn(|channel| {
            f32::from(self.picture.pixels[at + channel]) / 255.0
        }))
    }

    /// The pixel that holds a point of the square from -1 to 1, with y up.
    pub fn at(&self, x: f32, y: f32) -> Vec3 {
        let pixel = ((vec2(x, -y) + 1.0) / 2.0 * self.picture.size.as_vec2()).as_uvec2();
        self.pixel(pixel.x, pixel.y)
    }

    pub fn shows(&self, x: f32, y: f32, expected: Vec3) -> bool {
        near(self.at(x, y), expected)
    }

    #[track_caller]
    pub fn expect_at(&self, x: f32, y: f32, expected: Vec3) -> &Self {
        let (found, about) = (self.at(x, y), &self.about);
        assert!(near(found, expected), "at ({x}, {y}): {found} instead of {expected}; {about}");
        self
    }

    /// The middle pixel.
    #[track_caller]
    pub fn expect(&self, expected: Vec3) -> &Self {
        self.expect_at(0.0, 0.0, expected)
    }

    /// Compares each pixel with a function of its centre, wherever that gives a colour.
    #[track_caller]
    pub fn expect_all(&self, formula: impl Fn(Vec2) -> Option<Vec3>) {
        let size = self.picture.size;
        let centres = (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y)));
        let points = centres.map(|pixel| (pixel.as_vec2() + 0.5) / size.as_vec2() * 2.0 - 1.0);
        let mut compared = 0;
        for (point, expected) in points.filter_map(|point| Some((point, formula(point)?))) {
            self.expect_at(point.x, point.y, expected);
            compared += 1;
        }
        assert!(compared > 20, "the formula covers only {compared} pixels");
    }

    pub fn count(&self, wanted: impl Fn(Vec3) -> bool) -> usize {
        let size = self.picture.size;
        (0..size.x * size.y)
            .filter(|index| wanted(self.pixel(index % size.x, index / size.x)))
            .count()
    }
}

/// Within two steps of 8 bits, which is what rounding in the device can add up to.
pub fn near(found: Vec3, expected: Vec3) -> bool {
    found.abs_diff_eq(expected.clamp(Vec3::ZERO, Vec3::ONE), 2.01 / 255.0)
}
