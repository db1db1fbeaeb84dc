//! The last screen.

use alloc::format;
use alloc::string::String;

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::hud::{GOLD, PALE, shadow};
use crate::progress::Progress;
use crate::title::go;
use crate::{GARDEN, Run, Screen, Step};

#[derive(Component)]
struct EndMenu;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::End), spawn).add_systems(Update, leave.in_set(Step::Menus));
}

pub fn minutes(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn spawn(
    mut commands: Commands,
    run: Res<Run>,
    mut progress: ResMut<Progress>,
    hero: Single<&Transform, With<Player>>,
) {
    log::info!("end = {:?} at {}", *run, hero.translation);
    let seconds = run.time.as_secs();
    let is_record = run.whole && progress.best_seconds.is_none_or(|best| seconds < best);
    if is_record {
        progress.best_seconds = Some(seconds);
    }
    let time = format!(
        "{} {}",
        if is_record { "A new best time:" } else { "Your time:" },
        minutes(seconds)
    );
    let own = DespawnOnExit(Screen::End);
    let words = HudText::new("The night is warm again").sized(26.0).colored(GOLD).shadowed();
    commands.spawn((own.clone(), shadow(460.0, 120.0), HudPlace::TOP.offset(0.0, -20.0).layer(-1)));
    commands.spawn((
        own.clone(),
        shadow(260.0, 90.0),
        HudPlace::BOTTOM.offset(0.0, 22.0).layer(-1),
    ));
    commands.spawn((own.clone(), words, HudPlace::TOP.offset(0.0, 16.0)));
    commands.spawn((
        own.clone(),
        HudText::new(time).sized(13.0).colored(PALE).shadowed(),
        HudPlace::TOP.offset(0.0, 50.0),
    ));
    commands.spawn((
        own,
        EndMenu,
        Menu::new(["Back to the title"]).sized(14.0),
        HudPlace::BOTTOM.offset(0.0, -14.0),
    ));
}

fn leave(
    mut commands: Commands,
    mut chosen: MessageReader<MenuChosen>,
    menus: Query<(), With<EndMenu>>,
) {
    if chosen.read().filter(|choice| menus.contains(choice.menu)).count() > 0 {
        go(&mut commands, GARDEN, Screen::Title);
    }
}
