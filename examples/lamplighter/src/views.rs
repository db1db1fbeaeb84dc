//! Which camera is on, and whether the player has the controls.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::progress::Progress;
use crate::{Screen, Step};

pub fn plugin(app: &mut App) {
    let changed =
        state_changed::<Screen>.or_else(state_changed::<Flow>).or_else(on_message::<LevelSpawned>);
    app.add_systems(
        Update,
        choose.run_if(changed.or_else(resource_changed::<Progress>)).in_set(Step::Show),
    );
}

fn choose(
    mut views: Query<(&mut View, Option<&Name>, Option<&mut Gaze>)>,
    mut player: Single<&mut Player>,
    (screen, flow, progress): (Res<State<Screen>>, Res<State<Flow>>, Res<Progress>),
    mut controls: ResMut<Controls>,
) {
    // A level may lack the camera, and the one that follows the hero then stays on.
    let wanted = match **screen {
        Screen::Title => Some("title"),
        Screen::Play => None,
        Screen::End => Some("end"),
    };
    let is_wanted = |name: Option<&Name>| name.is_some_and(|name| Some(name.as_str()) == wanted);
    let found = views.iter().any(|(_, name, _)| is_wanted(name));
    player.controlled = *screen == Screen::Play;
    for (mut view, name, gaze) in &mut views {
        view.active = if found { is_wanted(name) } else { gaze.is_some() };
        if let Some(mut gaze) = gaze {
            let upward = if progress.invert_camera { -1.0 } else { 1.0 };
            gaze.speed = Gaze::default().speed * vec2(1.0, upward) * f32::from(player.controlled);
        }
    }
    controls.capture_mouse = player.controlled && *flow != Flow::Paused;
}
