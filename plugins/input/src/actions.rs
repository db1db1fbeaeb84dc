//! The state of each action.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use bevy::platform::sync::atomic::{AtomicBool, Ordering};
use bevy::prelude::*;
use chrysalis_core::text::closest;

use crate::Binding;

/// The lengths at which an action starts and stops being held. They differ, so that a stick that
/// rests between them does not chatter.
const PRESS: f32 = 0.5;
const RELEASE: f32 = 0.4;

/// What the player does, by the names of the [`InputMap`](crate::InputMap).
///
/// Each press is seen once in `Update`, and once in `FixedUpdate`, however many steps a frame has.
/// An action that does not exist is at rest, and the first such is logged.
#[derive(Resource, Debug, Default)]
pub struct Actions {
    pub(crate) states: Vec<State>,
    pub(crate) pointer: Option<Vec2>,
    pub(crate) simulated_pointer: Option<Vec2>,
    pub(crate) last_pressed: Option<Binding>,
    /// Whether the map is complete, so that a name that it lacks is a slip.
    pub(crate) settled: bool,
    in_step: bool,
    warned: AtomicBool,
}

#[derive(Debug, Default)]
pub(crate) struct State {
    pub name: String,
    pub value: Vec2,
    pub simulated: Vec2,
    held: bool,
    frame: Edges,
    /// Since the last fixed step.
    waiting: Edges,
    step: Edges,
}

#[derive(Clone, Copy, Debug, Default)]
struct Edges {
    pressed: bool,
    released: bool,
}

impl State {
    /// While `paused` there are no steps, and what is done in a menu must not reach the next.
    pub fn set(&mut self, value: Vec2, paused: bool) {
        let least = if self.held { RELEASE } else { PRESS };
        let held = value.length_squared() >= least * least;
        self.frame = Edges { pressed: held && !self.held, released: self.held && !held };
        self.waiting.pressed = !paused && (self.waiting.pressed || self.frame.pressed);
        self.waiting.released |= self.frame.released;
        (self.value, self.held) = (value, held);
    }
}

impl Actions {
    /// Whether it is down. A stick or a trigger is, from half of its travel.
    pub fn held(&self, action: &str) -> bool {
        self.state(action).is_some_and(|state| state.held)
    }

    /// Whether it went down in this frame, or in `FixedUpdate` since the last step.
    pub fn pressed(&self, action: &str) -> bool {
        self.edges(action).pressed
    }

    /// Whether it came up in this frame, or in `FixedUpdate` since the last step.
    pub fn released(&self, action: &str) -> bool {
        self.edges(action).released
    }

    /// From 0 to 1 for a button or a trigger, and from -1 for a pair. It is the `x` of the axis.
    pub fn value(&self, action: &str) -> f32 {
        self.axis(action).x
    }

    /// Right and up are positive. Only the mouse, a drag or a scaled binding is longer than 1.
    pub fn axis(&self, action: &str) -> Vec2 {
        self.state(action).map_or(Vec2::ZERO, |state| state.value)
    }

    /// Where the cursor or a finger is, from (0, 0) at the window's top left to (1, 1).
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// A key or button that went down in this frame, for a screen that rebinds an action.
    pub fn last_pressed(&self) -> Option<&Binding> {
        self.last_pressed.as_ref()
    }

    /// Holds an action at a value from the next frame on, until it is simulated as zero. A button
    /// is `Vec2::X`. This is for tests, bots and controls on the screen.
    pub fn simulate(&mut self, action: &str, value: Vec2) {
        self.state_mut(action).simulated = if value.is_finite() { value } else { Vec2::ZERO };
    }

    /// Holds the [`pointer`](Self::pointer) at a place from the next frame on, or lets it go.
    pub fn simulate_pointer(&mut self, place: Option<Vec2>) {
        self.simulated_pointer = place;
    }

    pub(crate) fn state_mut(&mut self, action: &str) -> &mut State {
        let index =
            self.states.iter().position(|state| state.name == action).unwrap_or_else(|| {
                self.states.push(State { name: action.into(), ..default() });
                self.states.len() - 1
            });
        &mut self.states[index]
    }

    pub(crate) fn begin_step(&mut self) {
        self.in_step = true;
        self.states.iter_mut().for_each(|state| state.step = mem::take(&mut state.waiting));
    }

    pub(crate) fn end_step(&mut self) {
        self.in_step = false;
    }

    fn edges(&self, action: &str) -> Edges {
        let edges = |state: &State| if self.in_step { state.step } else { state.frame };
        self.state(action).map(edges).unwrap_or_default()
    }

    fn state(&self, action: &str) -> Option<&State> {
        let found = self.states.iter().find(|state| state.name == action);
        if found.is_none() && self.settled && !self.warned.swap(true, Ordering::Relaxed) {
            match closest(action, self.states.iter().map(|state| state.name.as_str())) {
                Some(near) => log::warn!("there is no action `{action}`: did you mean `{near}`?"),
                None => log::warn!("there is no action `{action}`: add it to the input map"),
            }
        }
        found
    }
}
