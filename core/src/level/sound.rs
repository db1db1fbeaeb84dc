//! A level's sounds.

use alloc::string::String;
use core::ops::Range;

use glam::Vec3;

use crate::path;
use crate::sound::space::DEFAULT_RANGE;

/// A sound that plays when the level starts, or at an animation's markers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound {
    /// In NFC.
    pub name: Option<String>,
    /// The path of a `.wav` or `.ogg` file, from the asset root.
    pub file: String,
    /// For a sound in an entity: the marker that plays it, in NFC.
    pub marker: Option<String>,
    /// From 0 to 1, the default.
    pub volume: f32,
    /// From -1, the left, to 1. It has no effect on a spatial sound.
    pub pan: f32,
    /// The factor of speed, above 0. 1 by default.
    pub pitch: f32,
    /// Whether it repeats, which one with a marker cannot. Off by default.
    pub looping: bool,
    /// The frames that repeat, in place of those that the file names. They are not empty.
    pub loop_points: Option<Range<u32>>,
    /// Whether it is decoded as it plays. Off by default.
    pub stream: bool,
    /// The name of its bus, in NFC.
    pub bus: Option<String>,
    /// Higher ones are the last to lose their channels. 0 by default.
    pub priority: i32,
    /// Whether it is heard from its position.
    pub spatial: bool,
    /// In the space of the level, or of its entity.
    pub position: Vec3,
    /// The distances between which it fades out, from 0 up, and in order. 1 and 10,000 by default.
    pub range: [f32; 2],
    /// Whether distance muffles it. On by default.
    pub muffle: bool,
    /// How much motion bends its pitch: 0, the default, for not at all, and 1 as in air.
    pub doppler: f32,
}

impl Sound {
    /// A file that plays once, and not from any place. A valid path is [cleaned](path::clean).
    pub fn new(file: impl Into<String>) -> Self {
        Self { file: path::clean_or_keep(file.into()), ..Self::default() }
    }
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            name: None,
            file: String::new(),
            marker: None,
            volume: 1.0,
            pan: 0.0,
            pitch: 1.0,
            looping: false,
            loop_points: None,
            stream: false,
            bus: None,
            priority: 0,
            spatial: false,
            position: Vec3::ZERO,
            range: DEFAULT_RANGE,
            muffle: true,
            doppler: 0.0,
        }
    }
}
