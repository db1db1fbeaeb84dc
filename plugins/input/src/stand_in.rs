//! The keys that stand in for a gamepad, as in ChrisslyEngine.

use bevy::prelude::GamepadButton;
use bevy::prelude::KeyCode::{self, *};

/// Up, left, down and right.
pub const LEFT_STICK: [KeyCode; 4] = [KeyW, KeyA, KeyS, KeyD];
pub const RIGHT_STICK: [KeyCode; 4] = [ArrowUp, ArrowLeft, ArrowDown, ArrowRight];

pub fn key(button: GamepadButton) -> Option<KeyCode> {
    Some(match button {
        GamepadButton::DPadUp => KeyF,
        GamepadButton::DPadDown => KeyV,
        GamepadButton::DPadLeft => KeyC,
        GamepadButton::DPadRight => KeyB,
        GamepadButton::South => KeyK,
        GamepadButton::East => KeyL,
        GamepadButton::West => KeyJ,
        GamepadButton::North => KeyI,
        GamepadButton::Start => F2,
        GamepadButton::Select => F1,
        GamepadButton::LeftThumb => ShiftLeft,
        GamepadButton::RightThumb => ShiftRight,
        GamepadButton::LeftTrigger => ControlLeft,
        GamepadButton::RightTrigger => ControlRight,
        GamepadButton::LeftTrigger2 => KeyM,
        GamepadButton::RightTrigger2 => NumpadDivide,
        _ => return None,
    })
}
