//! After ChrisslyEngine's Android sample: a morph walk with an ETC1 texture and a shader of its own.
//! Dragging, by finger or mouse, turns the hound, changes its highlight and pans the music.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, drag);
}

fn spawn(mut commands: Commands, mut controls: ResMut<Controls>) {
    let mouse = Binding::MouseMotion.while_down(Binding::Mouse(MouseButton::Left));
    controls.define("drag", [Binding::TouchDrag([0.0, 0.0, 1.0, 1.0].into()), mouse]);

    commands.insert_resource(Environment::new(
        Color::srgb(0.35, 0.35, 0.4),
        Color::srgb(0.15, 0.22, 0.2),
    ));
    commands.spawn((View::default(), Transform::from_xyz(0.0, 0.6, 2.3)));
    commands.spawn((
        Light::directional(Color::srgb(0.7, 0.7, 0.65)),
        Transform::default().looking_to(vec3(-0.4, -0.7, -0.6), Vec3::Y),
    ));
    commands.spawn((
        Model::new("hound/hound.mesh").with_material("shiny hide"),
        (Animator::looping("default"), ProgramParameters::default()),
        Transform::from_rotation(Quat::from_rotation_y(-1.0)),
    ));
    commands.spawn(Voice::streamed("sounds/tune.ogg").looped().with_volume(0.5));
}

fn drag(
    hound: Single<(&mut Transform, &mut ProgramParameters)>,
    mut music: Single<&mut Voice>,
    (actions, time): (Res<Actions>, Res<Time>),
) {
    let (mut transform, mut parameters) = hound.into_inner();
    transform.rotate_y(4.0 * actions.axis("drag").x * time.delta_secs());
    if let Some(finger) = actions.pointer().filter(|_| actions.held("click")) {
        parameters.set("sharpness", 2.0 + 60.0 * finger.y.clamp(0.0, 1.0));
        music.pan = 2.0 * finger.x - 1.0;
    }
}
