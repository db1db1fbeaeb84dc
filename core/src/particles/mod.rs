//! What particles look like and how they move. A level's `particles` block reads as an [`Effect`].

mod curve;
#[doc(hidden)]
pub mod swarm;

use alloc::string::String;

pub use curve::Curve;
use glam::{Vec3, Vec4};

/// The most particles that one emitter keeps alive.
pub const MAX_PARTICLES: u32 = 1 << 20;

/// Where particles are born, around the emitter's origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// At the origin.
    #[default]
    Point,
    /// Anywhere in a ball of this radius.
    Sphere(f32),
    /// Anywhere in a box of this size.
    Box(Vec3),
}

/// The settings of an emitter.
///
/// A pair is a range, in either order, from which each particle draws its own value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// The name of the material. A particle's colour is its vertex colour.
    pub material: String,
    /// Particles a second. 10 by default.
    pub rate: f32,
    /// Particles that are born at once, at the start. None by default.
    pub burst: u32,
    /// None is born while this many live. 1000 by default, and at most [`MAX_PARTICLES`].
    pub limit: u32,
    /// In seconds. 1 by default.
    pub life: [f32; 2],
    /// A point by default.
    pub shape: Shape,
    /// The way that they leave, in the emitter's space. +Y by default.
    pub direction: Vec3,
    /// The degrees by which that may differ: 180 is every way. 0 by default.
    pub spread: f32,
    /// At birth. 1 by default.
    pub speed: [f32; 2],
    /// The side of the square. 1 by default.
    pub size: [f32; 2],
    /// Degrees anticlockwise on the screen, at birth. 0 by default.
    pub rotation: [f32; 2],
    /// Degrees a second. 0 by default.
    pub spin: [f32; 2],
    /// An acceleration, in the world's space. None by default.
    pub gravity: Vec3,
    /// Whether living particles move with the emitter. Off by default.
    pub local: bool,
    /// The seconds for which it has already run when it starts. 0 by default.
    pub prewarm: f32,
    /// Emitters with one seed make the same particles. 0 by default.
    pub seed: u32,
    /// Display-encoded red, green, blue and alpha. Without it they are white.
    pub color_over_life: Curve<Vec4>,
    /// Multiplies the size.
    pub size_over_life: Curve<f32>,
    /// Is added to the velocity, in the emitter's space.
    pub velocity_over_life: Curve<Vec3>,
    /// Degrees a second that are added to the spin.
    pub rotation_over_life: Curve<f32>,
}

impl Effect {
    /// The default settings, with a material.
    pub fn new(material: impl Into<String>) -> Self {
        Self { material: material.into(), ..Self::default() }
    }
}

impl Default for Effect {
    fn default() -> Self {
        Self {
            material: String::new(),
            rate: 10.0,
            burst: 0,
            limit: 1000,
            life: [1.0; 2],
            shape: Shape::Point,
            direction: Vec3::Y,
            spread: 0.0,
            speed: [1.0; 2],
            size: [1.0; 2],
            rotation: [0.0; 2],
            spin: [0.0; 2],
            gravity: Vec3::ZERO,
            local: false,
            prewarm: 0.0,
            seed: 0,
            color_over_life: Curve::default(),
            size_over_life: Curve::default(),
            velocity_over_life: Curve::default(),
            rotation_over_life: Curve::default(),
        }
    }
}
