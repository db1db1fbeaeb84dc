//! The value of a binding, from what Bevy knows of the devices.

use bevy::ecs::system::SystemParam;
use bevy::input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit};
use bevy::input::touch::Touch;
use bevy::prelude::*;

use crate::variant_name::has_name;
use crate::{Area, Binding, DeadZones, stand_in};

/// The steps of the mouse in a second that are worth a stick at full tilt.
const MOUSE_SPEED: f32 = 1000.0;
/// How far a finger moves for a full tilt, as a share of the window's shorter side.
const TOUCH_TRAVEL: f32 = 0.12;

/// The window, in logical pixels.
#[derive(Resource)]
pub(crate) struct Screen {
    pub size: Vec2,
    pub cursor: Option<Vec2>,
    pub captured: bool,
}

impl Default for Screen {
    fn default() -> Self {
        Self { size: Vec2::ONE, cursor: None, captured: false }
    }
}

/// An app without Bevy's `InputPlugin` has none.
#[derive(SystemParam)]
pub(crate) struct Devices<'w, 's> {
    pads: Query<'w, 's, &'static Gamepad>,
    keys: Option<Res<'w, ButtonInput<KeyCode>>>,
    buttons: Option<Res<'w, ButtonInput<MouseButton>>>,
    motion: Option<Res<'w, AccumulatedMouseMotion>>,
    scroll: Option<Res<'w, AccumulatedMouseScroll>>,
    touches: Option<Res<'w, Touches>>,
    screen: Res<'w, Screen>,
}

/// The devices in one frame, under one map's settings.
pub(crate) struct Reading<'a> {
    pub devices: &'a Devices<'a, 'a>,
    pub zones: DeadZones,
    /// Whether the keyboard is the gamepad.
    pub stand_in: bool,
    /// 1 over the frame's time, or 0 if it has none.
    pub rate: f32,
    /// Whether any finger did anything. If none did, Bevy still gives each one's last move.
    pub touched: bool,
}

/// Of several values of one thing, the one that is pushed furthest.
pub(crate) fn furthest(values: impl IntoIterator<Item = Vec2>) -> Vec2 {
    let further = |best: Vec2, value: Vec2| match value.length_squared() > best.length_squared() {
        true if value.is_finite() => value,
        _ => best,
    };
    values.into_iter().fold(Vec2::ZERO, further)
}

fn beyond(zone: f32, travel: Vec2) -> Vec2 {
    if travel.length_squared() <= zone * zone {
        return Vec2::ZERO;
    }
    let length = travel.length();
    travel / length * ((length - zone) / (1.0 - zone)).min(1.0)
}

fn as_stick([up, left, down, right]: [f32; 4]) -> Vec2 {
    vec2(right - left, up - down).clamp_length_max(1.0)
}

impl Devices<'_, '_> {
    pub fn has_pad(&self) -> bool {
        !self.pads.is_empty()
    }

    pub fn pointer(&self) -> Option<Vec2> {
        let finger = self.fingers().min_by_key(|touch| touch.id()).map(Touch::position);
        finger.or(self.screen.cursor).map(|place| place / self.screen.size)
    }

    pub fn last_pressed(&self) -> Option<Binding> {
        let keys = self.keys.iter().flat_map(|keys| keys.get_just_pressed());
        let buttons = self.buttons.iter().flat_map(|buttons| buttons.get_just_pressed());
        let pads = self.pads.iter().flat_map(Gamepad::get_just_pressed);
        (keys.copied().find(has_name).map(Binding::Key))
            .or_else(|| buttons.copied().find(has_name).map(Binding::Mouse))
            .or_else(|| pads.copied().find(has_name).map(Binding::Pad))
    }

    /// A tap that began and ended within the frame counts too.
    fn key(&self, key: KeyCode) -> f32 {
        f32::from(self.keys.as_ref().is_some_and(|all| is_down(all, key)))
    }

    fn fingers(&self) -> impl Iterator<Item = &Touch> {
        self.touches.iter().flat_map(|all| all.iter().chain(all.iter_just_pressed()))
    }

    fn fingers_from(&self, area: Area) -> impl Iterator<Item = &Touch> {
        self.fingers()
            .filter(move |touch| area.0.contains(touch.start_position() / self.screen.size))
    }
}

fn is_down<T: Copy + Eq + core::hash::Hash + Send + Sync>(all: &ButtonInput<T>, one: T) -> bool {
    all.pressed(one) || all.just_pressed(one)
}

impl Reading<'_> {
    pub fn value(&self, binding: &Binding) -> Vec2 {
        const UP: Vec2 = vec2(1.0, -1.0);
        let Self { devices, zones, rate, .. } = *self;
        let button = |down: bool| Vec2::X * f32::from(down);
        match *binding {
            Binding::Key(key) => Vec2::X * devices.key(key),
            Binding::Pad(which) => Vec2::X * self.pad(which),
            Binding::Mouse(which) => button(devices.buttons.iter().any(|all| is_down(all, which))),
            // The PSP's runtime has already taken the nub's dead zone away.
            Binding::LeftStick if cfg!(target_os = "psp") => {
                self.stick(Gamepad::left_stick, 0.0, stand_in::LEFT_STICK)
            }
            Binding::LeftStick => self.stick(Gamepad::left_stick, zones.left, stand_in::LEFT_STICK),
            Binding::RightStick => {
                self.stick(Gamepad::right_stick, zones.right, stand_in::RIGHT_STICK)
            }
            Binding::DPad => {
                use GamepadButton::{DPadDown, DPadLeft, DPadRight, DPadUp};
                as_stick([DPadUp, DPadLeft, DPadDown, DPadRight].map(|which| self.pad(which)))
            }
            Binding::Keys(up, left, down, right) => self.keys([up, left, down, right]),
            Binding::Pair(ref less, ref more) => self.value(more) - self.value(less),
            Binding::MouseMotion => {
                devices.motion.as_ref().map_or(Vec2::ZERO, |it| it.delta * UP * rate / MOUSE_SPEED)
            }
            Binding::Wheel => devices.scroll.as_ref().map_or(Vec2::ZERO, |it| match it.unit {
                MouseScrollUnit::Line => Vec2::X * it.delta.y,
                MouseScrollUnit::Pixel => {
                    Vec2::X * it.delta.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR
                }
            }),
            Binding::Captured => button(devices.screen.captured),
            Binding::Touch(area) => button(devices.fingers_from(area).next().is_some()),
            Binding::TouchStick(area) => {
                let travel = TOUCH_TRAVEL * devices.screen.size.min_element();
                let moved = furthest(devices.fingers_from(area).map(Touch::distance));
                (moved * UP / travel).clamp_length_max(1.0)
            }
            Binding::TouchDrag(_) if !self.touched => Vec2::ZERO,
            Binding::TouchDrag(area) => {
                furthest(devices.fingers_from(area).map(Touch::delta)) * UP * rate
                    / devices.screen.size.y
            }
            Binding::Scaled(ref inner, x, y) => self.value(inner) * vec2(x, y),
            Binding::While(ref down, ref inner) => {
                match self.value(down).length_squared() >= 0.25 {
                    true => self.value(inner),
                    false => Vec2::ZERO,
                }
            }
        }
    }

    fn keys(&self, keys: [KeyCode; 4]) -> Vec2 {
        as_stick(keys.map(|key| self.devices.key(key)))
    }

    fn stick(&self, which: fn(&Gamepad) -> Vec2, zone: f32, keys: [KeyCode; 4]) -> Vec2 {
        match self.stand_in {
            true => self.keys(keys),
            false => beyond(zone, furthest(self.devices.pads.iter().map(which))),
        }
    }

    fn pad(&self, which: GamepadButton) -> f32 {
        if self.stand_in {
            return stand_in::key(which).map_or(0.0, |key| self.devices.key(key));
        }
        let value = |pad: &Gamepad| match which {
            GamepadButton::LeftTrigger2 | GamepadButton::RightTrigger2 => {
                beyond(self.zones.triggers, Vec2::X * pad.get(which).unwrap_or(0.0)).x
            }
            _ => f32::from(is_down(pad.digital(), which)),
        };
        self.devices.pads.iter().map(value).fold(0.0, f32::max)
    }
}
