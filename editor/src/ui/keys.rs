//! Shortcuts. None acts while a text field, a dialog or the game has the keyboard.

use bevy::math::Vec3;
use bevy::prelude::{Gamepad, GamepadButton, World};
use bevy_egui::egui::{Context, Event, Key, KeyboardShortcut, Modifiers, Popup};

use crate::actions::Action;
use crate::editor::Editor;
use crate::files::Leaving;
use crate::viewport::Tool;

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

/// The first for an action is the one that its menu item shows.
const SHORTCUTS: &[(Modifiers, Key, Action)] = &[
    (CTRL, Key::N, Action::Leave(Leaving::New)),
    (CTRL, Key::O, Action::Open),
    (CTRL, Key::S, Action::Save),
    (CTRL_SHIFT, Key::S, Action::SaveAs),
    (CTRL, Key::I, Action::ChooseImport),
    (CTRL, Key::Q, Action::Leave(Leaving::Quit)),
    (CTRL, Key::Z, Action::Undo),
    (CTRL, Key::Y, Action::Redo),
    (CTRL_SHIFT, Key::Z, Action::Redo),
    (CTRL, Key::D, Action::Duplicate),
    (CTRL, Key::A, Action::SelectAll),
    (NONE, Key::Escape, Action::Deselect),
    (NONE, Key::Delete, Action::Delete),
    (NONE, Key::F2, Action::Rename),
    (NONE, Key::F, Action::Focus),
    (NONE, Key::H, Action::Hide),
    (Modifiers::SHIFT, Key::H, Action::ShowAll),
    (NONE, Key::End, Action::DropToFloor),
    (NONE, Key::W, Action::Use(Tool::Move)),
    (NONE, Key::E, Action::Use(Tool::Turn)),
    (NONE, Key::R, Action::Use(Tool::Scale)),
    (NONE, Key::F1, Action::Help),
];

/// These come as events of their own.
const CLIPBOARD: &[(Modifiers, Key, Action)] = &[
    (CTRL, Key::X, Action::Cut),
    (CTRL, Key::C, Action::Copy),
    (CTRL, Key::V, Action::Paste(None)),
];

pub fn label(ctx: &Context, action: &Action) -> String {
    let found = SHORTCUTS.iter().chain(CLIPBOARD).find(|(.., own)| own == action);
    found
        .map(|&(modifiers, key, _)| ctx.format_shortcut(&KeyboardShortcut::new(modifiers, key)))
        .unwrap_or_default()
}

pub fn read(ctx: &Context, editor: &mut Editor, world: &mut World) {
    if editor.dialog.is_some() || editor.viewport.gesture.is_some() {
        return;
    }
    // Start alone is the game's, to pause with.
    let is_playing = editor.play.is_some();
    let toggles = |pad: &Gamepad| {
        pad.just_pressed(GamepadButton::Start)
            && (!is_playing || pad.pressed(GamepadButton::Select))
    };
    editor
        .actions
        .extend(world.query::<&Gamepad>().iter(world).any(toggles).then_some(Action::Play));
    let (events, has_right_alt) = ctx.input(|input| {
        (input.events.clone(), input.key_down(Key::AltRight) || input.key_released(Key::AltRight))
    });
    let (is_typing, has_menu) = (ctx.text_edit_focused(), Popup::is_any_open(ctx));
    // egui lets go of the field before it is seen here that Escape was for the field.
    let is_typing =
        is_typing || editor.focused.is_some() && ctx.input(|input| input.key_pressed(Key::Escape));
    let is_the_games = editor.play.as_ref().is_some_and(|play| play.has_focus());
    for event in events {
        let action = match event {
            Event::Key { key: Key::F5, pressed: true, repeat: false, .. } => Action::Play,
            Event::Key { physical_key: Some(Key::P), pressed: true, repeat: false, .. }
                if has_right_alt && !is_typing =>
            {
                Action::Play
            }
            Event::Key { key: Key::F1, pressed: true, modifiers, .. } if modifiers.shift => {
                editor.play.iter_mut().for_each(|play| play.focus(false));
                continue;
            }
            _ if is_the_games => continue,
            Event::Key { key: Key::S, pressed: true, modifiers, .. }
                if modifiers.matches_exact(CTRL) =>
            {
                Action::Save
            }
            _ if is_typing || has_menu => continue,
            Event::Cut => Action::Cut,
            Event::Copy => Action::Copy,
            Event::Paste(text) => Action::Paste(Some(text).filter(|text| !text.is_empty())),
            Event::Key { key, pressed: true, modifiers, .. } => {
                let camera = &mut editor.viewport.camera;
                let side = if modifiers.command { -1.0 } else { 1.0 };
                match key {
                    Key::Num1 => camera.align(Vec3::Z * side),
                    Key::Num3 => camera.align(Vec3::X * side),
                    Key::Num7 => camera.align(Vec3::Y * side),
                    Key::Num5 => camera.is_orthographic ^= true,
                    _ => {}
                }
                let found = SHORTCUTS
                    .iter()
                    .find(|(held, own, _)| *own == key && modifiers.matches_exact(*held));
                let Some((.., action)) = found else { continue };
                action.clone()
            }
            _ => continue,
        };
        editor.actions.push(action);
    }
}
