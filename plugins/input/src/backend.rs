//! The window's size and cursor.

use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, PrimaryWindow};

use crate::Controls;
use crate::devices::Screen;

pub(crate) fn follow_window(
    window: Single<(&Window, &mut CursorOptions), With<PrimaryWindow>>,
    controls: Res<Controls>,
    mut screen: ResMut<Screen>,
) {
    let (window, mut cursor) = window.into_inner();
    let captured = controls.capture_mouse && window.focused;
    // Only on a change, so that a game may also set the cursor itself.
    if captured != screen.captured {
        cursor.grab_mode = if captured { CursorGrabMode::Locked } else { CursorGrabMode::None };
        cursor.visible = !captured;
    }
    let cursor = window.cursor_position().filter(|_| !captured);
    *screen = Screen { size: window.size().max(Vec2::ONE), cursor, captured };
}
