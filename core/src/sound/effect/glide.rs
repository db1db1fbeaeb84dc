//! A parameter that must not jump.

/// Goes to its target in a straight line, over the next run of frames.
#[derive(Clone, Copy, Debug)]
pub struct Glide {
    pub target: f32,
    /// `None` before the first run, which starts at the target.
    reached: Option<f32>,
}

impl Glide {
    pub fn new(target: f32) -> Self {
        Self { target, reached: None }
    }

    /// Its value at each of the next `frames`.
    pub fn over(&mut self, frames: usize) -> impl Iterator<Item = f32> + use<> {
        let mut value = self.reached.replace(self.target).unwrap_or(self.target);
        let step = (self.target - value) / frames as f32;
        core::iter::repeat_with(move || {
            value += step;
            value
        })
    }
}
