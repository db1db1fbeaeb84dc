//! Sets the actions, from the devices or from a recording.

use bevy::prelude::*;
use chrysalis_asset::Library;

use crate::devices::{Devices, Reading, furthest};
use crate::{Actions, Controls, InputMap, Tape};

pub(crate) fn update(
    (mut actions, mut controls): (ResMut<Actions>, ResMut<Controls>),
    mut library: ResMut<Library<InputMap>>,
    (devices, touches): (Devices, Option<MessageReader<TouchInput>>),
    (real, game): (Option<Res<Time<Real>>>, Option<Res<Time<Virtual>>>),
    mut tape: Option<ResMut<Tape>>,
) {
    let (actions, controls) = (&mut *actions, controls.bypass_change_detection());
    actions.settled = controls.follow_file(&mut library);
    if controls.take_change() {
        controls.merged().actions.keys().for_each(|name| _ = actions.state_mut(name));
    }
    let touched = touches.is_some_and(|mut all| all.read().count() > 0);
    let paused = game.is_some_and(|time| time.is_paused());
    if tape.as_mut().is_some_and(|tape| tape.drive(actions, paused)) {
        return;
    }

    let (map, delta) = (controls.merged(), real.map(|time| time.delta()).unwrap_or_default());
    let reading = Reading {
        devices: &devices,
        touched,
        zones: map.dead_zones.unwrap_or_default(),
        stand_in: map.stand_in != Some(false) && !devices.has_pad(),
        rate: if delta.is_zero() { 0.0 } else { delta.as_secs_f32().recip() },
    };
    for state in &mut actions.states {
        let bound = controls.bindings(&state.name).iter().map(|binding| reading.value(binding));
        state.set(furthest(bound.chain([state.simulated])), paused);
    }
    actions.pointer = actions.simulated_pointer.or_else(|| devices.pointer());
    actions.last_pressed = devices.last_pressed();
    if let Some(tape) = &mut tape {
        tape.note(actions, delta);
    }
}
