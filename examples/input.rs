//! Named actions from a file. Move the ball, hold G to grow it, and press Tab to choose another key for that.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (steer, rebind));
}

#[derive(Component)]
struct Ball;

fn spawn(mut commands: Commands, mut controls: ResMut<Controls>) {
    controls.load("example.input");
    commands.spawn(Level::new("courtyard.level"));
    commands.spawn((Ball, Model::new("courtyard/ball.mesh"), Transform::from_xyz(2.0, 0.5, 4.0)));
    commands.spawn((HudText::new("").shadowed(), HudPlace::TOP_LEFT.offset(8.0, 8.0)));
}

fn steer(mut ball: Single<&mut Transform, With<Ball>>, actions: Res<Actions>, time: Res<Time>) {
    let stick = actions.axis("move");
    ball.translation += vec3(stick.x, 0.0, -stick.y) * 3.0 * time.delta_secs();
    ball.scale.smooth_nudge(&Vec3::splat(1.0 + actions.value("grow")), 8.0, time.delta_secs());
}

fn rebind(
    actions: Res<Actions>,
    mut controls: ResMut<Controls>,
    mut text: Single<&mut HudText>,
    mut asking: Local<bool>,
) {
    if let Some(button) = actions.last_pressed().filter(|_| *asking) {
        controls.rebind("grow", [button.clone()]);
        *asking = false;
    } else if actions.pressed("rebind") {
        *asking = true;
    }
    text.text = match controls.bindings("grow").first() {
        Some(binding) if !*asking => format!("{binding:?} grows the ball. Tab changes that."),
        _ => "Press a key or a button".into(),
    };
}
