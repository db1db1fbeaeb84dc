//! Text.

use alloc::string::String;

use bevy::prelude::*;
use chrysalis_render::Quads;

use crate::HudPlace;
use crate::font::{FontName, Postponed, Typeface};
use crate::paragraph::Paragraph;
use crate::place::Screen;

/// The height of a line, in ems.
const LINE: f32 = 1.25;

/// Lines of text. They are aligned as the [`HudPlace`] suggests: left, centred or right.
#[derive(Component, Clone, Debug)]
#[require(HudPlace)]
pub struct HudText {
    /// A line feed starts a new line.
    pub text: String,
    /// White by default.
    pub color: Color,
    /// The em, in units. A line is 1.25 times as high. 12 by default.
    pub size: f32,
    pub(crate) font: Option<FontName>,
    width: f32,
    shadowed: bool,
}

impl HudText {
    /// In the built-in font.
    pub fn new(text: impl Into<String>) -> Self {
        let (color, width) = (Srgba::WHITE.into(), f32::INFINITY);
        Self { text: text.into(), color, size: 12.0, font: None, width, shadowed: false }
    }

    /// Sets [`size`](Self::size).
    #[must_use]
    pub fn sized(self, units: f32) -> Self {
        Self { size: units, ..self }
    }

    /// Sets [`color`](Self::color).
    #[must_use]
    pub fn colored(self, color: impl Into<Color>) -> Self {
        Self { color: color.into(), ..self }
    }

    /// Uses a `.ttf` or `.otf` file below the asset root.
    #[must_use]
    pub fn with_font(self, path: impl Into<String>) -> Self {
        Self { font: Some(FontName::new(path.into())), ..self }
    }

    /// Breaks lines that are wider than this many units. One that is wider than the screen is
    /// always broken.
    #[must_use]
    pub fn wrapped(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Puts a dark copy behind it, which keeps it readable over any picture.
    #[must_use]
    pub fn shadowed(self) -> Self {
        Self { shadowed: true, ..self }
    }

    pub(crate) fn sketch(
        &self,
        (screen, anchor): (&Screen, Vec2),
        (face, paragraph): (&mut Typeface, &mut Paragraph),
        quads: &mut Quads,
    ) -> Result<(), Postponed> {
        let size = screen.pixels(self.size);
        paragraph.clear(size);
        paragraph.add(&self.text, face, screen.text_width().min(self.width * screen.unit))?;
        let (lines, pitch) = (0..paragraph.lines(), ops::round(LINE * size));
        let top = -ops::round(anchor.y * pitch * lines.len() as f32);
        paragraph.stamp(
            lines,
            (Vec2::Y * top, anchor.x, pitch),
            (self.color, self.shadowed),
            quads,
        );
        Ok(())
    }
}
