//! What the editor and the game that it plays say to each other.

use std::io::{self, BufRead, ErrorKind, Write};
use std::path::PathBuf;

use bevy_egui::egui::{Color32, ColorImage};
use serde::{Deserialize, Serialize};

/// What to play. It comes in an environment variable.
#[derive(Serialize, Deserialize)]
pub struct Order {
    /// The file that has the unsaved texts.
    pub draft: PathBuf,
    pub level: String,
    pub size: [u32; 2],
    pub psp: bool,
}

impl Order {
    pub const VARIABLE: &str = "CHRYSALIS_PLAYTEST";

    pub fn received() -> Option<Self> {
        serde_json::from_str(&std::env::var(Self::VARIABLE).ok()?).ok()
    }
}

/// A line on the game's standard input. Keys and buttons go by the names of their variants.
#[derive(Serialize, Deserialize)]
pub enum Input {
    Key(String, bool),
    Button(String, bool),
    Motion([f32; 2]),
    /// With whether it is in lines.
    Wheel([f32; 2], bool),
    /// In pixels of the picture.
    Cursor(Option<[f32; 2]>),
    /// Everything is let go.
    Blur,
}

impl Input {
    pub fn line(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}

/// A picture on the game's standard output, among whatever the game prints.
pub struct Frame {
    pub image: ColorImage,
    pub wants_mouse: bool,
}

impl Frame {
    /// The lines that announce one, without and with the mouse.
    const MARKS: [&[u8]; 2] = [b"\x01frame\n", b"\x01frame, mouse\n"];

    /// The rows of `rgba` may be padded.
    pub fn write(rgba: &[u8], [width, height]: [u32; 2], wants_mouse: bool) -> io::Result<()> {
        let mut bytes = [b"\n", Self::MARKS[usize::from(wants_mouse)]].concat();
        for row in rgba.chunks_exact(rgba.len() / height as usize) {
            bytes.extend_from_slice(&row[..width as usize * 4]);
        }
        let mut out = io::stdout().lock();
        out.write_all(&bytes).and_then(|()| out.flush())
    }

    pub fn read(
        from: &mut impl BufRead,
        size: [u32; 2],
        printed: impl Fn(&str),
    ) -> io::Result<Self> {
        let mut line = Vec::new();
        while !Self::MARKS.contains(&&line[..]) {
            if line.len() > 1 {
                printed(String::from_utf8_lossy(&line).trim_end());
            }
            line.clear();
            if from.read_until(b'\n', &mut line)? == 0 {
                return Err(ErrorKind::UnexpectedEof.into());
            }
        }
        let size = size.map(|side| side as usize);
        let mut rgba = vec![0; size[0] * size[1] * 4];
        from.read_exact(&mut rgba)?;
        let pixels = rgba.as_chunks().0.iter().map(|&[r, g, b, _]| Color32::from_rgb(r, g, b));
        Ok(Self {
            image: ColorImage::new(size, pixels.collect()),
            wants_mouse: line == Self::MARKS[1],
        })
    }
}
