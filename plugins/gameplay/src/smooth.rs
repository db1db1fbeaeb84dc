//! Smooth damping and easing.

use bevy::prelude::*;

/// From `start` at a `t` of 0 to `end` at 1, setting off and arriving at rest. Beyond those it stays.
pub fn ease<T: StableInterpolate>(start: T, end: T, t: f32) -> T {
    let t = t.clamp(0.0, 1.0);
    start.interpolate_stable(&end, t * t * (3.0 - 2.0 * t))
}

/// An `f32`, `Vec2` or `Vec3` that follows a moving target like a spring that never overshoots.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Damped<T> {
    /// Where it is.
    pub value: T,
    /// How fast it moves.
    pub velocity: T,
}

impl<T: Default> Damped<T> {
    /// At rest.
    pub fn new(value: T) -> Self {
        Self { value, velocity: T::default() }
    }
}

macro_rules! followers {
    ($($kind:ty: $widen:expr, $narrow:expr;)*) => {$(
        impl Damped<$kind> {
            /// Moves on by `seconds`, and gives the new value. It takes about `smooth_time` to get near.
            pub fn follow(&mut self, target: $kind, smooth_time: f32, seconds: f32) -> $kind {
                self.follow_at_most(target, smooth_time, f32::INFINITY, seconds)
            }

            /// The same, no faster than `max_speed`.
            pub fn follow_at_most(&mut self, target: $kind, smooth_time: f32, max_speed: f32, seconds: f32) -> $kind {
                let wide = [self.value, self.velocity, target].map($widen);
                [self.value, self.velocity] = damp(wide, smooth_time, max_speed, seconds).map($narrow);
                self.value
            }
        }
    )*};
}

followers! {
    f32: |x| Vec3::X * x, |wide| wide.x;
    Vec2: |flat| flat.extend(0.0), Vec3::truncate;
    Vec3: |same| same, |same| same;
}

/// Lowe's critically damped smoothing, from Game Programming Gems 4.
fn damp(
    [value, velocity, target]: [Vec3; 3],
    time: f32,
    max_speed: f32,
    seconds: f32,
) -> [Vec3; 2] {
    let time = time.max(0.0001);
    let omega = 2.0 / time;
    let x = omega * seconds;
    let decay = 1.0 / (1.0 + x + 0.48 * x * x + 0.235 * x * x * x);
    let gap = (value - target).clamp_length_max((max_speed * time).max(0.0));
    let push = (velocity + omega * gap) * seconds;
    let next = value - gap + (gap + push) * decay;
    match (target - value).dot(next - target) > 0.0 {
        true => [target, Vec3::ZERO],
        false => [next, (velocity - omega * push) * decay],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn easing_is_the_cubic_and_stays_at_its_ends() {
        assert_eq!([-1.0, 0.25, 0.5, 2.0].map(|t| ease(0.0, 32.0, t)), [0.0, 5.0, 16.0, 32.0]);
    }

    #[test]
    fn damping_follows_a_critically_damped_spring() {
        let mut damped = Damped::new(1.0_f32);
        for step in 1..=60_u8 {
            let x = 4.0 * f32::from(step) / 60.0;
            let exact = (1.0 + x) * ops::exp(-x);
            assert!((damped.follow(0.0, 0.5, 1.0 / 60.0) - exact).abs() < 2e-3, "step {step}");
        }
    }

    #[test]
    fn it_keeps_to_its_speed_and_stops_at_the_target() {
        let mut slow = Damped::new(Vec2::ZERO);
        (0..100).for_each(|_| _ = slow.follow_at_most(Vec2::X * 100.0, 0.1, 2.0, 0.01));
        assert!((1.7..2.0).contains(&slow.value.x));
        let mut fast = Damped { value: 0.0_f32, velocity: 100.0 };
        assert_eq!((fast.follow(1.0, 1.0, 0.1), fast.velocity), (1.0, 0.0));
    }
}
