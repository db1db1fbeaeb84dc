//! What hides a change of level.

use alloc::string::String;

use bevy::prelude::*;
use chrysalis_hud::{HudImage, HudPlace, HudText};

use super::Change;

/// How the screen looks while levels change.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub struct LoadingScreen {
    /// Black by default.
    pub color: Color,
    /// In the lower right corner. "Loading" by default.
    pub text: String,
    /// The seconds in which it fades in, and out again. 0.3 by default.
    pub fade: f32,
}

impl LoadingScreen {
    /// Its layer of the HUD. What a game puts above it shows while levels change.
    pub const LAYER: i32 = 1000;
}

impl Default for LoadingScreen {
    fn default() -> Self {
        Self { color: Color::BLACK, text: "Loading".into(), fade: 0.3 }
    }
}

#[derive(Component)]
pub(super) struct Part;

pub(super) fn show(
    mut commands: Commands,
    (change, screen): (Res<Change>, Res<LoadingScreen>),
    mut parts: Query<(Entity, Option<&mut HudImage>, Option<&mut HudText>), With<Part>>,
) {
    let (back, ink) =
        (screen.color.with_alpha(change.cover), Color::WHITE.with_alpha(0.7 * change.cover));
    if parts.is_empty() && change.cover > 0.0 {
        let corner = HudPlace::BOTTOM_RIGHT.offset(-14.0, -12.0).layer(LoadingScreen::LAYER + 1);
        commands.spawn((
            Part,
            HudImage::solid(back).filling(),
            HudPlace::CENTER.layer(LoadingScreen::LAYER),
        ));
        commands.spawn((Part, HudText::new(screen.text.as_str()).colored(ink), corner));
    }
    for (entity, image, text) in &mut parts {
        if change.cover == 0.0 {
            commands.entity(entity).despawn();
        }
        image.into_iter().for_each(|mut image| image.color = back);
        text.into_iter().for_each(|mut text| text.color = ink);
    }
}
