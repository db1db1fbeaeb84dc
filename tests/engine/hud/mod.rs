//! Text, images and menus.

mod drawing;
mod layout;
mod menus;
mod square_font;

use std::time::Duration;

use bevy::input::InputPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_chrysalis::asset::Format;
use bevy_chrysalis::hud::{FontFile, HudPlugin};
use bevy_chrysalis::input::ActionPlugin;
use bevy_chrysalis::prelude::*;
use bevy_chrysalis::render::Overlay;

/// The HUD with no backend, on a PSP's screen. It has the font `square.ttf`, and 20 frames a second.
fn headless() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, InputPlugin, ActionPlugin, HudPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)));
    let font = FontFile::read(&square_font::bytes()).into_result().unwrap();
    app.world_mut().resource_mut::<Library<FontFile>>().insert("square.ttf", font);
    app
}

/// After a frame: the quads, from back to front.
fn boxes(app: &mut App) -> Vec<Rect> {
    app.update();
    let quads = app.world().resource::<Overlay>().quads.all();
    quads.iter().map(|quad| Rect { min: quad.corners[0], max: quad.corners[1] }).collect()
}
