//! The menu that stops the game.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::hud::{GOLD, PALE};
use crate::progress::Progress;
use crate::title::go;
use crate::{GARDEN, Screen, Step};

const HELP: &str =
    "Move: stick, WASD     Look: L and R, mouse\nJump: Cross, Space     Swing: Square, click";

#[derive(Component)]
struct PauseMenu;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Flow::Paused), spawn).add_systems(
        Update,
        (toggle, choose)
            .chain()
            .run_if(in_state(Screen::Play).or_else(in_state(Flow::Paused)))
            .in_set(Step::Menus),
    );
}

fn camera_item(progress: &Progress) -> &'static str {
    if progress.invert_camera { "Camera: inverted" } else { "Camera: normal" }
}

fn spawn(mut commands: Commands, progress: Res<Progress>) {
    let (own, middle) = (DespawnOnExit(Flow::Paused), HudPlace::CENTER.layer(11));
    let menu = Menu::new(["Resume", camera_item(&progress), "Back to the title"]).sized(14.0);
    commands.spawn((
        own.clone(),
        HudImage::solid(Color::srgba(0.01, 0.01, 0.05, 0.72)).filling(),
        middle.layer(10),
    ));
    commands.spawn((
        own.clone(),
        HudText::new("Paused").sized(26.0).colored(GOLD),
        middle.offset(0.0, -62.0),
    ));
    commands.spawn((
        own.clone(),
        HudText::new(HELP).sized(11.0).colored(PALE),
        middle.offset(0.0, 76.0),
    ));
    commands.spawn((own, PauseMenu, menu, middle));
}

fn toggle(actions: Res<Actions>, flow: Res<State<Flow>>, mut next: ResMut<NextState<Flow>>) {
    match **flow {
        Flow::Playing if actions.pressed("pause") => next.set(Flow::Paused),
        Flow::Paused if actions.pressed("pause") || actions.pressed("cancel") => {
            next.set(Flow::Playing)
        }
        _ => {}
    }
}

fn choose(
    mut commands: Commands,
    (mut chosen, mut menus): (MessageReader<MenuChosen>, Query<&mut Menu, With<PauseMenu>>),
    (mut progress, mut flow): (ResMut<Progress>, ResMut<NextState<Flow>>),
) {
    for choice in chosen.read() {
        let Ok(mut menu) = menus.get_mut(choice.menu) else { continue };
        match choice.item {
            0 => flow.set(Flow::Playing),
            1 => {
                progress.invert_camera ^= true;
                menu.items[1] = camera_item(&progress).into();
            }
            _ => go(&mut commands, GARDEN, Screen::Title),
        }
    }
}
