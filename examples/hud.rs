//! A title, a clock, a bar and a menu over a level. Use the arrows and Enter, a pad or the mouse.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, ChrysalisPlugins, game)).run()
}

/// The example, without the window.
pub fn game(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (tick, choose));
}

#[derive(Component)]
struct Clock;

fn spawn(mut commands: Commands) {
    commands.spawn(Level::new("courtyard.level"));
    commands.spawn(HudImage::solid(Color::BLACK.with_alpha(0.35)).filling());
    let title = HudText::new("The Courtyard").sized(40.0).shadowed();
    commands.spawn((title, HudPlace::TOP.offset(0.0, 36.0)));
    commands.spawn((Menu::new(["Larger", "Smaller", "Quit"]), HudPlace::CENTER.offset(0.0, 16.0)));
    let hint = HudText::new("The same code draws this on the desktop and on a PSP, at any size.");
    commands.spawn((hint.wrapped(220.0).shadowed(), HudPlace::BOTTOM.offset(0.0, -12.0)));

    let bar = HudImage::solid(Color::srgb(0.9, 0.3, 0.3)).sized(60.0, 6.0);
    commands.spawn((bar, HudPlace::TOP_LEFT.offset(10.0, 12.0)));
    commands.spawn((Clock, HudText::new("").shadowed(), HudPlace::TOP_RIGHT.offset(-10.0, 8.0)));
}

fn tick(mut clock: Single<&mut HudText, With<Clock>>, time: Res<Time>) {
    clock.text = format!("{:.1} s", time.elapsed_secs());
}

fn choose(
    mut choices: MessageReader<MenuChosen>,
    mut scale: ResMut<HudScale>,
    mut exit: MessageWriter<AppExit>,
) {
    for choice in choices.read() {
        match choice.item {
            0 => scale.0 *= 1.1,
            1 => scale.0 /= 1.1,
            _ => _ = exit.write(AppExit::Success),
        }
    }
}
