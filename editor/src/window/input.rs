//! Hands the window's events to egui in the order in which they happened.
//!
//! egui looks at the pointer and the modifiers once a frame. So when frames are slow, a click or a
//! key gets a frame of its own, and a quick Ctrl+S or drag still means what it meant.

use std::collections::VecDeque;

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseScrollUnit;
use bevy::prelude::{KeyCode, MouseButton, World};
use bevy::window::WindowEvent;
use bevy_egui::EguiClipboard;
use bevy_egui::egui::{self, Event, Modifiers, PointerButton, Pos2};
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};

/// A menu or a dialog that a click opens is measured in one frame, and can be used in the next.
const SETTLING_FRAMES: u8 = 2;

#[derive(Default)]
pub struct Queue {
    events: VecDeque<Event>,
    modifiers: Modifiers,
    /// Each modifier key that is down, and what it meant when it went down.
    held: Vec<(KeyCode, Modifiers)>,
    pointer: Pos2,
    waits: u8,
}

impl Queue {
    pub fn push(&mut self, event: &WindowEvent, zoom: f32, world: &mut World) {
        let modifiers = self.modifiers;
        match event {
            WindowEvent::CursorMoved(moved) => {
                self.pointer = Pos2::new(moved.position.x, moved.position.y) / zoom;
                self.events.push_back(Event::PointerMoved(self.pointer));
            }
            WindowEvent::CursorLeft(_) => self.events.push_back(Event::PointerGone),
            WindowEvent::MouseButtonInput(click) => {
                let button = match click.button {
                    MouseButton::Left => PointerButton::Primary,
                    MouseButton::Right => PointerButton::Secondary,
                    MouseButton::Middle => PointerButton::Middle,
                    _ => return,
                };
                let pressed = click.state.is_pressed();
                self.events.push_back(Event::PointerButton {
                    pos: self.pointer,
                    button,
                    pressed,
                    modifiers,
                });
            }
            WindowEvent::MouseWheel(wheel) => {
                let unit = match wheel.unit {
                    MouseScrollUnit::Line => egui::MouseWheelUnit::Line,
                    MouseScrollUnit::Pixel => egui::MouseWheelUnit::Point,
                };
                let (delta, phase) = (egui::vec2(wheel.x, wheel.y), egui::TouchPhase::Move);
                self.events.push_back(Event::MouseWheel { unit, delta, phase, modifiers });
            }
            WindowEvent::KeyboardInput(key) => self.key(key, world),
            WindowEvent::KeyboardFocusLost(_) => {
                self.held.clear();
                self.modifiers = Modifiers::NONE;
                self.events.extend([
                    Event::ModifiersChanged(Modifiers::NONE),
                    Event::WindowFocused(false),
                ]);
            }
            _ => {}
        }
    }

    fn key(&mut self, input: &KeyboardInput, world: &mut World) {
        let (before, pressed) = (self.modifiers, input.state.is_pressed());
        // X11 calls Alt "Meta" while Shift is down, so a key may go up under another name.
        self.held.retain(|(code, _)| *code != input.key_code);
        let is_alt = matches!(input.key_code, KeyCode::AltLeft | KeyCode::AltRight);
        let meaning = match input.logical_key {
            Key::Shift => Some(Modifiers::SHIFT),
            Key::Control => Some(Modifiers::CTRL),
            Key::Alt => Some(Modifiers::ALT),
            Key::Meta | Key::Unidentified(_) if is_alt => Some(Modifiers::ALT),
            Key::Super if cfg!(target_os = "macos") => Some(Modifiers::MAC_CMD),
            _ => None,
        };
        self.held.extend(meaning.filter(|_| pressed).map(|meaning| (input.key_code, meaning)));
        let mut modifiers = self.held.iter().fold(Modifiers::NONE, |all, (_, own)| all | *own);
        modifiers.command =
            if cfg!(target_os = "macos") { modifiers.mac_cmd } else { modifiers.ctrl };
        self.modifiers = modifiers;
        self.events.extend((modifiers != before).then_some(Event::ModifiersChanged(modifiers)));
        let right_alt = (input.key_code == KeyCode::AltRight).then_some(egui::Key::AltRight);
        let physical_key = right_alt.or(bevy_to_egui_physical_key(&input.key_code));
        let key = bevy_to_egui_key(&input.logical_key).or(physical_key);
        // Windows reports AltGr, which types braces on many keyboards, as Ctrl and Alt.
        let commands = pressed && modifiers.command && !modifiers.alt;
        let typed = input
            .text
            .as_ref()
            .filter(|text| pressed && !commands && !text.contains(char::is_control));
        self.events.extend(match key.filter(|_| commands) {
            Some(egui::Key::C) => Some(Event::Copy),
            Some(egui::Key::X) => Some(Event::Cut),
            Some(egui::Key::V) => {
                let text =
                    world.get_resource_mut::<EguiClipboard>().and_then(|mut it| it.get_text());
                Some(Event::Paste(text.unwrap_or_default()))
            }
            _ => typed.map(|text| Event::Text(text.to_string())),
        });
        self.events.extend(key.map(|key| Event::Key {
            key,
            physical_key,
            pressed,
            repeat: false,
            modifiers,
        }));
    }

    /// Adds this frame's share to `events`, and says whether any are left.
    pub fn release(&mut self, events: &mut Vec<Event>) -> bool {
        // bevy_egui's own is the state at the end of the queue.
        events.retain(|event| !matches!(event, Event::ModifiersChanged(_)));
        let is_settling = self.waits > 0;
        self.waits = self.waits.saturating_sub(1);
        let (mut has_moved, mut has_typed) = (false, false);
        while let Some(event) = self.events.front().filter(|_| !is_settling) {
            let is_click = matches!(event, Event::PointerButton { .. });
            // Keys that type can share a frame.
            let is_command = matches!(event, Event::Key { pressed: true, .. })
                && !matches!(events.last(), Some(Event::Text(_)));
            if is_click && has_moved || (is_click || is_command) && has_typed {
                break;
            }
            has_moved |= matches!(event, Event::PointerMoved(_));
            has_typed |= matches!(event, Event::Text(_));
            self.waits = match event {
                Event::PointerButton { pressed: false, .. } => SETTLING_FRAMES,
                _ => u8::from(is_command),
            };
            events.extend(self.events.pop_front());
            if is_click || is_command {
                break;
            }
        }
        !self.events.is_empty() || self.waits > 0
    }
}
