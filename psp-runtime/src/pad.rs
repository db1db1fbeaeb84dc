//! The console's buttons and nub, as one of Bevy's gamepads.

use bevy::input::InputSystems;
use bevy::input::gamepad::{
    AxisSettings, GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
    RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use bevy::prelude::*;

/// The firmware's bit for each button.
const BUTTONS: [(u32, GamepadButton); 12] = [
    (0x0001, GamepadButton::Select),
    (0x0008, GamepadButton::Start),
    (0x0010, GamepadButton::DPadUp),
    (0x0020, GamepadButton::DPadRight),
    (0x0040, GamepadButton::DPadDown),
    (0x0080, GamepadButton::DPadLeft),
    (0x0100, GamepadButton::LeftTrigger),
    (0x0200, GamepadButton::RightTrigger),
    (0x1000, GamepadButton::North),
    (0x2000, GamepadButton::East),
    (0x4000, GamepadButton::South),
    (0x8000, GamepadButton::West),
];

/// A worn nub comes to rest up to this share of its travel from the centre.
const DEAD_ZONE: f32 = 0.2;

/// The controls at one moment.
#[derive(Clone, Copy)]
pub struct Sample {
    pub buttons: u32,
    /// From the left and from the top, with the centre at 128.
    pub nub: [u8; 2],
}

impl Sample {
    pub const REST: Self = Self { buttons: 0, nub: [128; 2] };

    /// Grows from 0 at the edge of the dead zone to a length of 1. Bevy's own dead zone would not
    /// do: it changes the messages, but not what `Gamepad::left_stick` gives.
    fn stick(self) -> Vec2 {
        let [right, down] = self.nub.map(|axis| (f32::from(axis) - 128.0) / 127.0);
        let travel = Vec2::new(right, 0.0 - down);
        if travel.length_squared() <= DEAD_ZONE * DEAD_ZONE {
            return Vec2::ZERO;
        }
        let length = travel.length();
        travel / length * ((length - DEAD_ZONE) / (1.0 - DEAD_ZONE)).min(1.0)
    }
}

/// Calls its function once a frame, which must not block.
pub struct PadPlugin(pub fn() -> Sample);

#[derive(Resource)]
struct Pad {
    entity: Entity,
    sample: fn() -> Sample,
    buttons: u32,
    stick: Vec2,
}

impl Plugin for PadPlugin {
    fn build(&self, app: &mut App) {
        let world = app.world_mut();
        // With a threshold, the last small step back to the centre would be lost.
        let unfiltered = AxisSettings::new(-1.0, 0.0, 0.0, 1.0, 0.0).unwrap_or_default();
        let settings = GamepadSettings { default_axis_settings: unfiltered, ..default() };
        let entity = world.spawn((Gamepad::default(), settings)).id();
        let connection =
            GamepadConnection::Connected { name: "PSP".into(), vendor_id: None, product_id: None };
        let connected = GamepadConnectionEvent::new(entity, connection);
        world.write_message(RawGamepadEvent::Connection(connected.clone()));
        world.write_message(connected);
        app.insert_resource(Pad { entity, sample: self.0, buttons: 0, stick: Vec2::ZERO })
            .add_systems(PreUpdate, send_changes.before(InputSystems));
    }
}

fn send_changes(mut pad: ResMut<Pad>, mut changes: MessageWriter<RawGamepadEvent>) {
    let sample = (pad.sample)();
    for (bit, button) in BUTTONS {
        if (sample.buttons ^ pad.buttons) & bit != 0 {
            let value = f32::from(sample.buttons & bit != 0);
            changes.write(RawGamepadButtonChangedEvent::new(pad.entity, button, value).into());
        }
    }
    let stick = sample.stick();
    for (index, axis) in [GamepadAxis::LeftStickX, GamepadAxis::LeftStickY].into_iter().enumerate()
    {
        if stick[index] != pad.stick[index] {
            changes.write(RawGamepadAxisChangedEvent::new(pad.entity, axis, stick[index]).into());
        }
    }
    (pad.buttons, pad.stick) = (sample.buttons, stick);
}

#[cfg(test)]
mod tests {
    use bevy::input::InputPlugin;

    use super::*;

    fn stick(nub: [u8; 2]) -> Vec2 {
        Sample { buttons: 0, nub }.stick()
    }

    #[test]
    fn the_stick_is_still_in_the_dead_zone_and_never_longer_than_one() {
        assert_eq!(stick([153, 128]), Vec2::ZERO);
        assert!((0.001..0.01).contains(&stick([154, 128]).x));
        assert!(stick([255, 128]).abs_diff_eq(Vec2::X, 1e-6));
        assert!(stick([128, 0]).abs_diff_eq(Vec2::Y, 1e-6));
        assert!((stick([0, 255]).length() - 1.0).abs() < 1e-6);
    }

    #[test]
    fn a_press_shows_in_its_own_frame_and_the_stick_returns_to_zero() {
        let mut app = App::new();
        app.add_plugins((InputPlugin, PadPlugin(|| Sample::REST)));
        let mut frame = |sample: fn() -> Sample| {
            app.world_mut().resource_mut::<Pad>().sample = sample;
            app.update();
            let pad = app.world().get::<Gamepad>(app.world().resource::<Pad>().entity).unwrap();
            let cross = GamepadButton::South;
            (pad.just_pressed(cross), pad.pressed(cross), pad.left_stick().x > 0.0)
        };
        let held = || Sample { buttons: 0x4000, nub: [154, 128] };
        assert_eq!(frame(held), (true, true, true));
        assert_eq!(frame(held), (false, true, true));
        assert_eq!(frame(|| Sample::REST), (false, false, false));
    }
}
