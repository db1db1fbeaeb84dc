//! A game's own component, placed by `assets/spinners.level`. Edit the level while it runs.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.register_level_component::<Spin>().add_systems(Update, spin);
    app.world_mut().spawn(Level::new("spinners.level"));
}

#[derive(Component, Reflect)]
struct Spin {
    axis: Vec3,
    speed: f32,
    style: Style,
}

#[derive(Reflect)]
enum Style {
    Round,
    /// To and fro, by so many radians.
    Swing(f32),
}

impl Default for Spin {
    fn default() -> Self {
        Self { axis: Vec3::Y, speed: 1.5, style: Style::Round }
    }
}

fn spin(mut spinners: Query<(&Spin, &mut Transform)>, time: Res<Time>) {
    for (spin, mut transform) in &mut spinners {
        let phase = spin.speed * time.elapsed_secs();
        let angle = match spin.style {
            Style::Round => phase,
            Style::Swing(reach) => reach * phase.sin(),
        };
        transform.rotation = Quat::from_scaled_axis(spin.axis.normalize_or_zero() * angle);
    }
}
