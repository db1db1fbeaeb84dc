//! The volume of a voice or a bus, as the game has set it.

use chrysalis_core::sound::gain::unit;
use chrysalis_core::sound::mixer::Fade;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Volume {
    /// Where it is, or is going.
    target: f32,
    /// What the mixer has yet to be told.
    unsent: Option<Fade>,
}

impl Volume {
    pub fn new(level: f32) -> Self {
        let level = unit(level);
        Self { target: level, unsent: Some(Fade { from: Some(level), to: level, seconds: 0.0 }) }
    }

    pub fn target(&self) -> f32 {
        self.target
    }

    /// If the volume was set in the same frame, the fade starts from there.
    pub fn fade_to(&mut self, level: f32, seconds: f32) {
        let from =
            self.unsent.and_then(|fade| if fade.seconds > 0.0 { fade.from } else { Some(fade.to) });
        self.target = unit(level);
        self.unsent = Some(Fade { from, to: self.target, seconds });
    }

    pub fn scale(&mut self, factor: f32) {
        self.target *= unit(factor);
        if let Some(fade) = &mut self.unsent {
            (fade.from, fade.to) = (fade.from.map(|from| from * unit(factor)), self.target);
        }
    }

    /// For a channel that has been playing.
    pub fn change(&mut self) -> Option<Fade> {
        self.unsent.take()
    }

    /// For a new channel, which knows nothing of what was sent before.
    pub fn opening(&mut self) -> Fade {
        let fade = self.unsent.take().filter(|fade| fade.from.is_some());
        fade.unwrap_or(Fade { from: None, to: self.target, seconds: 0.0 })
    }
}
