//! Three robots share a toon program. One has a tint of its own, which changes.
//!
//! Edit `assets/programs/toon.wgsl` while it runs.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, blush);
}

fn spawn(mut commands: Commands, mut materials: ResMut<Materials>) {
    let mut pass = Pass::lit().with_program("programs/toon");
    pass.macros.push(("BANDS".into(), Some(3)));
    pass.parameters.set("tint", vec3(0.4, 0.8, 1.0));
    materials.insert(ModelMaterial::new("shell", [pass]));

    for x in [-1.3, 0.0, 1.3] {
        let mut animator = Animator::default();
        animator.play("wave").looped().seek(x + 1.3);
        let robot = (Model::new("robot/robot.mesh"), animator, Transform::from_xyz(x, 0.0, 0.0));
        commands.spawn(robot).insert_if(ProgramParameters::default(), || x == 0.0);
    }
    let sun = Transform::default().looking_to(vec3(0.6, -0.5, -0.6), Vec3::Y);
    commands.spawn((Light::directional(Color::WHITE), sun));
    commands.insert_resource(Environment::new(
        Color::srgb(0.05, 0.05, 0.05),
        Color::srgb(0.9, 0.85, 0.7),
    ));
    commands.spawn((View::default(), Transform::from_xyz(0.0, 1.0, 3.2)));
}

fn blush(mut own: Single<&mut ProgramParameters>, time: Res<Time>) {
    own.set("tint", vec3(1.0, 0.5 + 0.3 * time.elapsed_secs().sin(), 0.3));
}
