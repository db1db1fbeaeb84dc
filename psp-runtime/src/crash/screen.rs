//! Draws a crash report with the CPU.

use core::convert::Infallible;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, iso_8859_1};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};

const WIDTH: usize = 480;
const HEIGHT: usize = 272;
/// Pixels from one row to the next.
const STRIDE: usize = 512;

const FONT: MonoFont = iso_8859_1::FONT_7X13;
const MARGIN: usize = 6;
const LINE_HEIGHT: usize = FONT.character_size.height as usize;
const COLUMNS: usize = (WIDTH - 2 * MARGIN) / FONT.character_size.width as usize;
/// Not counting the last, which holds the footer.
const ROWS: usize = (HEIGHT - 2 * MARGIN) / LINE_HEIGHT - 1;

const BACKGROUND: Rgb888 = Rgb888::new(16, 24, 64);
const TITLE: Rgb888 = Rgb888::new(255, 208, 64);
const FOOTER: Rgb888 = Rgb888::new(144, 152, 184);

/// Fills a frame buffer of 8888 pixels with a report, whose first line is its title.
pub fn draw(report: &str, pixels: &mut [u32]) {
    pixels.fill(encode(BACKGROUND));
    let mut screen = Screen(pixels);
    let mut print = |row: usize, line: &str, color| {
        let corner = Point::new(MARGIN as i32, (MARGIN + row * LINE_HEIGHT) as i32);
        let style = MonoTextStyle::new(&FONT, color);
        let Ok(_) = Text::with_baseline(line, corner, style, Baseline::Top).draw(&mut screen);
    };
    for (row, line) in wrap(report, COLUMNS).take(ROWS).enumerate() {
        print(row, line, if row == 0 { TITLE } else { Rgb888::WHITE });
    }
    print(ROWS, "See crash.txt in the game's folder. Press HOME to quit.", FOOTER);
}

/// Lines of at most `columns` characters, broken at a space where there is one.
fn wrap(text: &str, columns: usize) -> impl Iterator<Item = &str> {
    text.lines().flat_map(move |line| {
        let mut rest = Some(line);
        core::iter::from_fn(move || {
            let line = rest.take()?;
            let Some((limit, next)) = line.char_indices().nth(columns) else { return Some(line) };
            let space = line[..limit + next.len_utf8()].rfind(' ');
            let (end, start) = space.map_or((limit, limit), |space| (space, space + 1));
            rest = Some(&line[start..]);
            Some(&line[..end])
        })
    })
}

fn encode(color: Rgb888) -> u32 {
    u32::from_le_bytes([color.r(), color.g(), color.b(), 255])
}

struct Screen<'a>(&'a mut [u32]);

impl OriginDimensions for Screen<'_> {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Screen<'_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        all: I,
    ) -> Result<(), Infallible> {
        let bounds = self.bounding_box();
        for Pixel(at, color) in all.into_iter().filter(|Pixel(at, _)| bounds.contains(*at)) {
            if let Some(pixel) = self.0.get_mut(at.y as usize * STRIDE + at.x as usize) {
                *pixel = encode(color);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::vec;
    use std::vec::Vec;

    use super::*;

    #[test]
    fn lines_break_at_spaces_and_inside_words_that_are_too_long() {
        let lines: Vec<_> = wrap("ab cd ef\n\nééééééé g", 5).collect();
        assert_eq!(lines, ["ab cd", "ef", "", "ééééé", "éé g"]);
    }

    #[test]
    fn a_long_report_stays_inside_the_margins() {
        let mut pixels = vec![0; STRIDE * HEIGHT];
        draw(&"W漢".repeat(2000), &mut pixels);
        let inked = |&index: &usize| pixels[index] != encode(BACKGROUND);
        assert!((0..pixels.len()).filter(inked).count() > 10_000);
        for index in (0..pixels.len()).filter(inked) {
            assert!((MARGIN..WIDTH - MARGIN).contains(&(index % STRIDE)));
            assert!((MARGIN..HEIGHT - MARGIN).contains(&(index / STRIDE)));
        }
    }
}
