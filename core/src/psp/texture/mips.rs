//! The levels of a cooked texture, before they are quantised.

use alloc::vec::Vec;

use super::Color;
use super::layout::{Layout, MAX_LEVELS, TexelFormat};
use crate::texture::Texture;
use crate::texture::psp::{Alpha, Fitted};

/// No level is generated whose longer side is shorter: it would take a whole tile all the same.
const SHORTEST_SIDE: u32 = 8;

pub(super) struct Chain {
    pub alpha: Alpha,
    /// How many of the levels came from the file. The rest are generated.
    pub own_levels: usize,
    size: (u32, u32),
    /// RGBA, largest first.
    levels: Vec<Vec<u8>>,
}

impl Chain {
    pub fn new(texture: &Texture) -> Self {
        let size @ (width, height) = texture.legal_size();
        let Fitted { alpha, mut levels } = texture.fit_to_psp();
        levels.truncate(MAX_LEVELS as usize);
        let own_levels = levels.len();
        for level in own_levels as u32..MAX_LEVELS {
            if width.max(height) >> level >= SHORTEST_SIDE {
                let above = levels[level as usize - 1].as_chunks().0;
                levels.push(halve(above, (width >> (level - 1)).max(1) as usize));
            }
        }
        if alpha == Alpha::CutOut {
            levels.iter_mut().for_each(|level| harden(level.as_chunks_mut().0));
        }
        Self { alpha, own_levels, size, levels }
    }

    pub fn level(&self, level: usize) -> &[Color] {
        self.levels[level].as_chunks().0
    }

    pub fn levels(&self) -> impl Iterator<Item = &[Color]> {
        self.levels.iter().map(|level| level.as_chunks().0)
    }

    pub fn layout(&self, format: TexelFormat) -> Layout {
        Layout { format, width: self.size.0, height: self.size.1, count: self.levels.len() as u32 }
    }
}

/// A box filter never reaches over an edge, so a texture that tiles still does.
fn halve(texels: &[Color], width: usize) -> Vec<u8> {
    let mut half = Vec::with_capacity(texels.len() / 4);
    for rows in texels.chunks(2 * width) {
        let (lower, upper) = (&rows[..width], &rows[rows.len() - width..]);
        let squares = lower.chunks(2).zip(upper.chunks(2));
        half.extend(squares.map(|(a, b)| average([a[0], a[a.len() - 1], b[0], b[b.len() - 1]])));
    }
    half.into_flattened()
}

/// Hidden colours do not bleed into visible ones, but a transparent area keeps its own.
fn average(square: [Color; 4]) -> Color {
    let alphas = square.map(|color| u32::from(color[3]));
    let alpha: u32 = alphas.iter().sum();
    let (weights, total) = if alpha == 0 { ([1; 4], 4) } else { (alphas, alpha) };
    let mean = |channel: usize| {
        let sum: u32 = (0..4).map(|at| weights[at] * u32::from(square[at][channel])).sum();
        ((sum + total / 2) / total) as u8
    };
    [mean(0), mean(1), mean(2), ((alpha + 2) / 4) as u8]
}

/// Makes the most opaque texels solid and the others clear, so that the mean alpha stays. A fixed
/// threshold would make leaves and fences vanish in the distance.
fn harden(texels: &mut [Color]) {
    let mut counts = [0; 256];
    texels.iter().for_each(|texel| counts[usize::from(texel[3])] += 1);
    let sum: usize = counts.iter().enumerate().map(|(alpha, count)| alpha * count).sum();
    let wanted = (sum + 127) / 255;
    let (mut threshold, mut missing) = (255, wanted);
    while counts[threshold] < missing {
        missing -= counts[threshold];
        threshold -= 1;
    }
    // Texels at the threshold go together if that is near enough, which keeps an edge straight.
    let tied = counts[threshold];
    let together = if 2 * missing >= tied { tied } else { 0 };
    let solid = if 8 * together.abs_diff(missing) <= wanted { together } else { missing };
    let mut owed = 0;
    for texel in texels {
        let alpha = usize::from(texel[3]);
        owed += if alpha == threshold { solid } else { 0 };
        let chosen = alpha == threshold && owed >= tied;
        owed -= if chosen { tied } else { 0 };
        texel[3] = if chosen || alpha > threshold { 255 } else { 0 };
    }
}
