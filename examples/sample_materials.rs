//! After ChrisslyEngine's PSP materials sample: a figure's shadow on tiles under moving water, from a
//! spot light that a cone marks. The camera flies; I, J, K and L move the figure, and Z and X tilt the light.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, control);
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Library<ModelMesh>>,
    mut controls: ResMut<Controls>,
) {
    use KeyCode::{KeyI, KeyJ, KeyK, KeyL, KeyX, KeyZ};
    controls.define("figure", [Binding::Keys(KeyI, KeyJ, KeyK, KeyL)]);
    controls.define("tilt", [Binding::pair(Binding::Key(KeyZ), Binding::Key(KeyX))]);
    controls
        .define("rise", [Binding::pair(Binding::Key(KeyCode::KeyQ), Binding::Key(KeyCode::KeyE))]);

    commands.insert_resource(Environment::new(Color::srgb(0.15, 0.15, 0.17), Color::BLACK));
    commands.spawn((
        FlyCamera::default(),
        Transform::from_xyz(0.0, 2.8, 5.5).looking_at(Vec3::Y * 1.2, Vec3::Y),
    ));
    let with = |model: Model, material| {
        model.with_material_files(["samples.material"]).with_material(material)
    };
    commands.spawn((with(Model::new("courtyard/floor.mesh"), "flooded tiles"), ReceiveShadows));
    commands.spawn((Model::new("robot/robot.mesh"), Animator::looping("idle"), CastShadows));
    commands.spawn((Light::point(Color::srgb(0.3, 0.3, 0.3)), Transform::from_xyz(-2.0, 3.0, 4.0)));

    let rim = (0..=16_u8).map(|at| {
        (Vec2::from_angle(f32::from(at) * std::f32::consts::TAU / 16.0) * 0.2).extend(-0.4)
    });
    let cone = Submesh::new(
        "",
        Topology::TriangleFan,
        [Vec3::ZERO].into_iter().chain(rim).map(Vertex::new).collect(),
    );
    commands.spawn((
        (Light::spot(Color::srgb(1.0, 0.6, 0.2), 1.1).with_range(20.0), CastShadows),
        Transform::from_xyz(2.5, 3.3, 0.5).looking_at(Vec3::Y * 0.5, Vec3::Y),
        children![with(Model::new(meshes.add(cone)), "lamp shade")],
    ));
}

fn control(
    mut figure: Single<&mut Transform, With<Animator>>,
    mut light: Single<&mut Transform, (With<Light>, With<CastShadows>, Without<Animator>)>,
    (actions, time): (Res<Actions>, Res<Time>),
) {
    let stick = actions.axis("figure");
    figure.translation += vec3(stick.x, 0.0, -stick.y) * 2.0 * time.delta_secs();
    light.rotate_local_x(actions.value("tilt") * time.delta_secs());
}
