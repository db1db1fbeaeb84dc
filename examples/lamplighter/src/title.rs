//! The title screen.

use alloc::format;
use alloc::vec::Vec;

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::ending::minutes;
use crate::hud::{GOLD, PALE, Say, shadow};
use crate::progress::Progress;
use crate::{GARDEN, HOUSE, ORCHARD, Run, Screen, Step};

/// The level that each item leads to. The last item, which has none, quits.
#[derive(Component)]
struct TitleMenu(Vec<&'static str>);

/// The screen to go to, once the level that was asked for is loading.
#[derive(Resource)]
struct Next(Screen);

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), spawn)
        .add_systems(OnEnter(Flow::Loading), switch.run_if(resource_exists::<Next>))
        .add_systems(Update, choose.in_set(Step::Menus));
}

/// Changes the level, and the screen too while nothing can be seen.
pub fn go(commands: &mut Commands, level: &str, screen: Screen) {
    commands.write_message(ChangeLevel::to(level));
    commands.insert_resource(Next(screen));
}

fn switch(mut commands: Commands, next: Res<Next>, mut screen: ResMut<NextState<Screen>>) {
    screen.set(next.0);
    commands.remove_resource::<Next>();
}

fn spawn(mut commands: Commands, progress: Res<Progress>) {
    let mut levels = alloc::vec![("Begin", GARDEN)];
    levels.extend(progress.reached_house.then_some(("Begin in the house", HOUSE)));
    levels.extend(progress.reached_house.then_some(("Begin in the orchard", ORCHARD)));
    let menu = Menu::new(levels.iter().map(|level| level.0).chain(["Quit"])).sized(14.0);
    let targets = TitleMenu(levels.iter().map(|level| level.1).collect());
    let own = DespawnOnExit(Screen::Title);
    let name = HudText::new("Lamplighter").sized(37.0).colored(GOLD).shadowed();
    commands.spawn((own.clone(), shadow(380.0, 110.0), HudPlace::TOP.offset(0.0, -14.0).layer(-1)));
    commands.spawn((own.clone(), name, HudPlace::TOP.offset(0.0, 9.0)));
    commands.spawn((
        own.clone(),
        shadow(240.0, 130.0),
        HudPlace::BOTTOM.offset(0.0, 26.0).layer(-1),
    ));
    commands.spawn((own.clone(), menu, targets, HudPlace::BOTTOM.offset(0.0, -14.0)));
    if let Some(best) = progress.best_seconds {
        let text = HudText::new(format!("Best time {}", minutes(best)))
            .sized(11.0)
            .colored(PALE)
            .shadowed();
        commands.spawn((own, text, HudPlace::BOTTOM_RIGHT.offset(-10.0, -8.0)));
    }
}

fn choose(
    mut commands: Commands,
    (mut chosen, menus): (MessageReader<MenuChosen>, Query<&TitleMenu>),
    (mut run, mut screen, flow): (ResMut<Run>, ResMut<NextState<Screen>>, Res<State<Flow>>),
) {
    // The menu is there already behind the loading screen.
    for choice in chosen.read().filter(|_| *flow == Flow::Playing) {
        let Ok(TitleMenu(levels)) = menus.get(choice.menu) else { continue };
        let Some(&level) = levels.get(choice.item) else {
            commands.write_message(AppExit::Success);
            continue;
        };
        (run.time, run.whole) = (default(), level == GARDEN);
        if level == GARDEN {
            // It is what the title shows, and nothing in it has been touched.
            screen.set(Screen::Play);
            commands.write_message(Say("Gather the embers. Swing your lantern at the shades."));
        } else {
            go(&mut commands, level, Screen::Play);
        }
    }
}
