//! A field of lit props, built alike for our renderer and for Bevy's.

use bevy::asset::RenderAssetUsages;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::LightPlugin;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_chrysalis::prelude::*;

pub const KINDS: usize = 20;
const SPACING: f32 = 2.0;
const PROPS_PER_LAMP: usize = 400;
const LAMP_RANGE: f32 = 20.0;
pub const TEXTURE_SIDE: u32 = 64;
const FOV: f32 = 60_f32.to_radians();

#[derive(Clone, Copy)]
pub struct Field {
    pub props: usize,
    pub samples: u32,
}

#[derive(Component)]
struct Moving;

impl Field {
    fn side(self) -> f32 {
        (self.props as f32).sqrt().ceil() * SPACING
    }

    /// Inside the field, where about half of it is in view.
    fn camera(self) -> Transform {
        let side = self.side();
        Transform::from_xyz(0.5 * side, 0.1 * side, 0.75 * side)
            .looking_to(Vec3::new(0.0, -0.5, -1.0), Vec3::Y)
    }

    fn lamps(self) -> impl Iterator<Item = (Transform, Color)> {
        (0..self.props / PROPS_PER_LAMP).map(move |lamp| {
            let [x, z] = [1, 2].map(|axis| random(lamp, axis) * self.side());
            (Transform::from_xyz(x, 5.0, z), Color::hsl(random(lamp, 3) * 360.0, 0.8, 0.6))
        })
    }

    /// `prop` gives the components for a mesh and a material. Every pair of the two occurs.
    fn spawn<B: Bundle>(self, app: &mut App, prop: impl Fn(usize, usize) -> B) {
        let row = (self.side() / SPACING) as usize;
        for index in 0..self.props {
            let [mesh, material] = [4, 5].map(|salt| (random(index, salt) * KINDS as f32) as usize);
            let place = Vec3::new((index % row) as f32, 0.0, (index / row) as f32) * SPACING;
            let transform = Transform::from_translation(place)
                .with_rotation(Quat::from_rotation_y(index as f32));
            let mut entity = app.world_mut().spawn((prop(mesh, material), transform));
            if index % 10 == 0 {
                entity.insert(Moving);
            }
        }
        app.add_systems(
            Update,
            |mut props: Query<&mut Transform, With<Moving>>, time: Res<Time>| {
                for mut transform in &mut props {
                    transform.translation.y =
                        1.0 + (time.elapsed_secs() * 3.0 + transform.translation.x).sin();
                }
            },
        );
    }

    pub fn ours(self, app: &mut App) {
        app.add_plugins(ChrysalisPlugins);
        let world = app.world_mut();
        let prop = our_props(world);
        our_stage(world, self.camera(), self.samples, self.side() * 2.0);
        for (transform, color) in self.lamps() {
            let lamp = Light::point(color).with_specular(color).with_range(LAMP_RANGE);
            world.spawn((lamp.with_attenuation(1.0, 0.0, 0.02), transform));
        }
        self.spawn(app, prop);
    }

    pub fn bevy(self, app: &mut App) {
        app.add_plugins(pbr());
        let world = app.world_mut();
        let prop = bevy_props(world);
        bevy_stage(world, self.camera(), self.samples, self.side() * 2.0);
        for (transform, color) in self.lamps() {
            world.spawn((
                PointLight { color, range: LAMP_RANGE, intensity: 2e6, ..default() },
                transform,
            ));
        }
        self.spawn(app, prop);
    }
}

/// Makes the meshes and materials, and gives the model for a pair of them.
pub fn our_props(world: &mut World) -> impl Fn(usize, usize) -> Model + use<> {
    for kind in 0..KINDS {
        let texture = Texture::from_rgba8(TEXTURE_SIDE, TEXTURE_SIDE, texels(kind)).unwrap();
        world.resource_mut::<Library<Texture>>().insert(&format!("{kind}.tex"), texture);
        let mut pass = Pass::lit().with_texture(format!("{kind}.tex"));
        (pass.specular, pass.shininess) = (Vec4::splat(0.5), 8.0 + kind as f32 * 2.0);
        world.resource_mut::<Materials>().insert(ModelMaterial::new(kind.to_string(), [pass]));
    }
    let meshes: Vec<_> = (0..KINDS)
        .map(|kind| world.resource_mut::<Library<ModelMesh>>().add(shape(kind)))
        .collect();
    move |mesh, material| Model::new(meshes[mesh].clone()).with_material(&material.to_string())
}

pub type BevyProp = (Mesh3d, MeshMaterial3d<StandardMaterial>);

/// The same for Bevy.
pub fn bevy_props(world: &mut World) -> impl Fn(usize, usize) -> BevyProp + use<> {
    let material = |kind| {
        let size = Extent3d { width: TEXTURE_SIDE, height: TEXTURE_SIDE, depth_or_array_layers: 1 };
        let image = Image::new(
            size,
            TextureDimension::D2,
            texels(kind),
            TextureFormat::Rgba8UnormSrgb,
            default(),
        );
        let base_color_texture = Some(world.add_asset(image));
        let perceptual_roughness = 0.7 - kind as f32 * 0.02;
        world.add_asset(StandardMaterial { base_color_texture, perceptual_roughness, ..default() })
    };
    let materials: Vec<Handle<StandardMaterial>> = (0..KINDS).map(material).collect();
    let meshes: Vec<Handle<Mesh>> =
        (0..KINDS).map(|kind| world.add_asset(bevy_mesh(&shape(kind)))).collect();
    move |mesh, material| {
        (Mesh3d(meshes[mesh].clone()), MeshMaterial3d(materials[material].clone()))
    }
}

/// A camera, a sun and some ambient light.
pub fn our_stage(world: &mut World, camera: Transform, samples: u32, far: f32) {
    world.spawn((our_view(samples, far), camera));
    world
        .spawn((Light::directional(Color::srgb(0.6, 0.6, 0.6)).with_specular(Color::WHITE), sun()));
    world.insert_resource(Environment::new(Color::srgb(0.2, 0.2, 0.2), Color::BLACK));
}

/// The same for Bevy.
pub fn bevy_stage(world: &mut World, camera: Transform, samples: u32, far: f32) {
    world.spawn((bevy_view(samples, far), camera));
    world.spawn((DirectionalLight { illuminance: 1500.0, ..default() }, sun()));
    world.insert_resource(ClearColor(Color::BLACK));
}

pub fn our_view(samples: u32, far: f32) -> View {
    View::perspective(FOV).with_range(0.1, far).with_samples(samples)
}

/// With no tone mapping or dithering, since ours has none.
pub fn bevy_view(samples: u32, far: f32) -> impl Bundle {
    let projection = Projection::from(PerspectiveProjection { fov: FOV, far, ..default() });
    let plain = (Tonemapping::None, DebandDither::Disabled, Msaa::from_samples(samples));
    (Camera3d::default(), projection, plain)
}

fn sun() -> Transform {
    Transform::default().looking_to(Vec3::new(-0.4, -1.0, -0.6), Vec3::Y)
}

/// From 0 up to 1, and the same on every run.
pub fn random(index: usize, salt: u32) -> f32 {
    let mixed = (index as u32 ^ salt << 24).wrapping_add(1).wrapping_mul(0x9E37_79B1);
    let mixed = (mixed ^ mixed >> 16).wrapping_mul(0x85EB_CA6B);
    ((mixed ^ mixed >> 13).wrapping_mul(0xC2B2_AE35) >> 8) as f32 / (1 << 24) as f32
}

/// Five boxes of 12 triangles, and fifteen balls of 24 to 360.
pub fn shape(kind: usize) -> Submesh {
    match kind.checked_sub(5) {
        None => shapes::cuboid("", Vec3::new(1.0, 0.6 + kind as f32 * 0.3, 1.0)),
        Some(ball) => shapes::sphere("", 0.7, 6 + ball as u32),
    }
}

pub fn texels(kind: usize) -> Vec<u8> {
    let texel = |index: u32| {
        let dark = (index % TEXTURE_SIDE / 16 + index / TEXTURE_SIDE / 16).is_multiple_of(2);
        Color::hsl(kind as f32 * 18.0, 0.5, if dark { 0.45 } else { 0.75 }).to_srgba().to_u8_array()
    };
    (0..TEXTURE_SIDE * TEXTURE_SIDE).flat_map(texel).collect()
}

pub fn bevy_mesh(submesh: &Submesh) -> Mesh {
    let vertices = || submesh.vertices.iter();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            vertices().map(|vertex| vertex.position).collect::<Vec<_>>(),
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_NORMAL,
            vertices().map(|vertex| vertex.normal).collect::<Vec<_>>(),
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_UV_0,
            vertices().map(|vertex| vertex.uv).collect::<Vec<_>>(),
        )
        .with_inserted_indices(Indices::U16(
            submesh.list_indices().map(|index| index as u16).collect(),
        ))
}

/// By default it needs Bevy's glTF plugin, if that is compiled in, as it is for one benchmark.
pub fn pbr() -> (LightPlugin, PbrPlugin) {
    (LightPlugin, PbrPlugin { gltf_enable_standard_materials: false, ..default() })
}
