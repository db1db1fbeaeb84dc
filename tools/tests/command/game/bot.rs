//! Plays the sample game by its actions, as a player who knows the way.

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;
use lamplighter::Screen;

use super::desktop::Game;

#[derive(Clone, Copy, Debug)]
enum Move {
    /// To an `x` and a `z`.
    Run(f32, f32),
    Jump(f32, f32),
    Swing,
    /// For some frames.
    Wait(u32),
}

use Move::*;

#[rustfmt::skip]
const GARDEN: &[Move] = &[
    Run(6.0, 10.2), Run(10.2, 10.2), Run(6.0, 10.2), Run(4.2, 7.8), Swing, Run(2.7, 5.0), Run(6.3, 2.3), Run(7.9, 0.05),
    Jump(8.9, -0.7), Run(9.3, -1.0), Jump(11.3, -2.3), Run(11.15, -2.8), Jump(10.6, -4.9), Run(10.6, -5.4), Jump(10.6, -7.7),
    Run(8.6, -7.7), Run(1.2, -7.7), Run(0.6, -6.6), Run(0.6, -3.2), Run(-3.2, 0.6), Run(-7.6, -0.4), Run(-9.6, 3.6),
    Run(-9.6, 9.6), Run(-9.6, 4.4), Run(-13.3, 0.8), Run(-13.3, -7.8), Run(-10.2, -11.4), Run(-8.2, -9.4), Run(0.0, -10.0),
    Wait(5), Run(0.0, -13.6),
];

#[rustfmt::skip]
const HOUSE: &[Move] = &[
    Run(1.4, 1.9), Jump(3.5, 1.7), Run(3.4, 3.1), Run(3.2, 5.4), Run(1.2, 5.2), Run(-2.8, 5.9), Run(-4.6, 5.9),
    Run(-4.6, 1.0), Run(-4.7, -5.4), Run(-3.55, -5.0), Run(-1.2, -4.7), Run(0.0, -4.5),
];

#[rustfmt::skip]
const ORCHARD: &[Move] = &[
    Run(0.0, 4.0), Run(-9.5, 3.5), Run(-9.5, -9.5), Run(-4.5, -3.0), Jump(-2.6, -3.0), Jump(-1.6, -4.8), Jump(0.0, -4.0),
    Run(9.5, -3.5), Run(0.0, -7.0), Wait(30), Swing, Run(0.0, -13.2),
];

impl Game {
    fn hold(&mut self, action: &str, value: Vec2) {
        self.0.world_mut().resource_mut::<Actions>().simulate(action, value);
    }

    pub fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.frame());
    }

    pub fn tap(&mut self, action: &str, value: Vec2) {
        self.hold(action, value);
        self.frame();
        self.hold(action, Vec2::ZERO);
        self.frame();
    }

    pub fn wait_for_level(&mut self) {
        while self.flow() != Flow::Playing {
            self.frame();
        }
        self.frame();
    }

    /// From the title screen.
    pub fn play_to_the_end(&mut self) {
        self.wait_for_level();
        self.wait(20);
        self.tap("accept", Vec2::X);
        for level in [GARDEN, HOUSE] {
            level.iter().for_each(|&step| self.make(step));
            self.hold("move", Vec2::ZERO);
            self.wait(2);
            self.wait_for_level();
        }
        assert_eq!(self.screen(), Screen::End, "{}", self.result());
        self.wait(45);
    }

    /// From the last screen.
    pub fn cross_the_orchard(&mut self) {
        for downs in [0, 2] {
            (0..downs).for_each(|_| self.tap("menu", Vec2::NEG_Y));
            self.tap("accept", Vec2::X);
            self.wait_for_level();
        }
        ORCHARD.iter().for_each(|&step| self.make(step));
    }

    fn make(&mut self, step: Move) {
        match step {
            Run(x, z) => self.go_to(vec2(x, z), false),
            Jump(x, z) => self.go_to(vec2(x, z), true),
            Swing => self.tap("swing", Vec2::X),
            Wait(frames) => self.wait(frames),
        }
    }

    /// It stops early if the level or the game ends.
    pub fn go_to(&mut self, goal: Vec2, jumps: bool) {
        for frame in 0..150 {
            let (gaze, body) = (self.one::<Gaze, FollowCamera>(), self.one::<Character, Player>());
            let way = goal - self.one::<Transform, Player>().translation.xz();
            let arrived = way.length() < 0.3 && body.is_grounded();
            if arrived || self.flow() != Flow::Playing || self.screen() != Screen::Play {
                return;
            }
            // In the air it is slow to turn, so it steers against its own speed.
            let lead = if body.is_grounded() { 0.03 } else { 0.2 };
            let wish = ((way - body.velocity().xz() * lead) * 2.0).clamp_length_max(1.0);
            let stick = vec2(wish.dot(gaze.right().xz()), -wish.dot(gaze.right().xz().perp()));
            // Coarse values repeat, which keeps the recording short.
            let coarse = |value: Vec2| (value * 8.0).round() / 8.0;
            self.hold("move", coarse(stick));
            let turn =
                if way.length() > 1.5 { stick.x.atan2(stick.y).clamp(-1.0, 1.0) } else { 0.0 };
            self.hold("look", coarse(Vec2::X * turn));
            self.hold("jump", Vec2::X * f32::from(jumps && frame == 1));
            self.frame();
        }
        panic!("the way to {goal} is blocked: {}", self.result());
    }
}
