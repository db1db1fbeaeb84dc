//! What a game adds to a view or a model to change how it is shaded. The PSP runs none of it.

use alloc::string::String;
use alloc::vec::Vec;

use bevy::prelude::*;
use chrysalis_core::material::{Parameters, Value};

/// Parameters for the programs of one model's materials, in place of the materials' own.
#[derive(Component, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct ProgramParameters(Parameters);

impl ProgramParameters {
    /// Sets one.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.set(name, value);
        self
    }
}

/// Has a [`View`](crate::View) draw into a texture, and not on the screen. A material names the
/// texture with `render_texture`. It keeps its last picture while the view is not active.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[require(crate::View)]
#[non_exhaustive]
pub struct RenderTexture {
    /// What materials call it.
    pub name: String,
    /// In pixels.
    pub size: UVec2,
    /// Whether each channel is a float of 16 bits, which can pass 1, and not a byte.
    pub float: bool,
}

impl RenderTexture {
    /// A texture of 8 bits a channel.
    pub fn new(name: impl Into<String>, size: UVec2) -> Self {
        Self { name: name.into(), size, float: false }
    }

    /// A texture of floats.
    pub fn float(name: impl Into<String>, size: UVec2) -> Self {
        Self { float: true, ..Self::new(name, size) }
    }
}

/// Spreads the light that surfaces give off, and only that, over a camera's picture.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EmissiveBloom {
    /// Multiplies the light that is added. 1 by default.
    pub intensity: f32,
    /// About how far it spreads, as a share of the picture's height. 0.08 by default.
    pub radius: f32,
}

impl EmissiveBloom {
    /// With both settings.
    pub fn new(intensity: f32, radius: f32) -> Self {
        Self { intensity, radius }
    }
}

impl Default for EmissiveBloom {
    fn default() -> Self {
        Self::new(1.0, 0.08)
    }
}

/// Programs that a camera's picture goes through, in order, after any bloom.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct PostProcess(pub Vec<PostPass>);

impl PostProcess {
    /// A pass for each of these programs.
    pub fn new<'a>(programs: impl IntoIterator<Item = &'a str>) -> Self {
        Self(programs.into_iter().map(PostPass::new).collect())
    }
}

/// One program over the whole picture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PostPass {
    /// As `gpu_program` names one.
    pub program: String,
    /// Names that are defined for it, each with a number or none.
    pub macros: Vec<(String, Option<i32>)>,
    /// Values for it.
    pub parameters: Parameters,
}

impl PostPass {
    /// With no macros or parameters.
    pub fn new(program: &str) -> Self {
        Self { program: program.into(), macros: Vec::new(), parameters: Parameters::default() }
    }
}
