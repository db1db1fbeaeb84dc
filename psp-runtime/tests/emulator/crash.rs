use chrysalis_testing::emulator::Run;
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::iso_8859_1::FONT_7X13 as FONT;
use embedded_graphics::prelude::*;

use crate::probe;

fn crash(case: &str) -> Run {
    probe::run(case, |emulator| emulator.may_crash().until_written("crash.txt"))
}

/// Reads a row of the screen, by finding each cell's glyph in the font.
fn read_row(run: &Run, row: u32) -> String {
    let per_row = FONT.image.size().width / 7;
    let read_cell = |column: u32| {
        (' '..='~').find(|&letter| {
            let index = FONT.glyph_mapping.index(letter) as u32;
            (0..7 * 13).map(|pixel| (pixel % 7, pixel / 7)).all(|(x, y)| {
                let at =
                    Point::new((index % per_row * 7 + x) as i32, (index / per_row * 13 + y) as i32);
                let lit = run.screen.get_pixel(6 + column * 7 + x, 6 + row * 13 + y)[0] > 100;
                FONT.image.pixel(at).unwrap().is_on() == lit
            })
        })
    };
    (0..66)
        .map(|column| read_cell(column).unwrap_or('\u{FFFD}'))
        .collect::<String>()
        .trim_end()
        .into()
}

#[test]
fn a_panic_in_a_critical_section_and_in_mid_list_is_shown_wrapped_and_written_down() {
    let run = crash("panic");
    let report: Vec<_> = run.text("crash.txt").lines().collect();
    assert!(report[2].starts_with("at ") && report[2].contains("cases.rs:"), "{report:?}");
    assert!(report[4].starts_with("the answer was 41."), "{report:?}");
    assert_eq!([read_row(&run, 0), read_row(&run, 2)], ["The game panicked", report[2]]);
    assert_eq!([read_row(&run, 4), read_row(&run, 5)].join(" "), report[4]);
    assert!(!run.exited);
}

#[test]
fn a_message_that_panics_when_it_is_formatted_still_ends_in_a_report() {
    assert_eq!(read_row(&crash("panic twice"), 2), "Its message cannot be formatted.");
}

#[test]
fn exhausted_memory_says_how_much_was_asked_for_and_how_much_is_in_use() {
    let run = crash("exhaust");
    let numbers = run.text("crash.txt").split(' ').filter_map(|word| word.parse().ok());
    let [asked, used, capacity] = numbers.collect::<Vec<u32>>()[..] else {
        panic!("{}", run.stdout)
    };
    assert_eq!(asked, 100_000);
    assert!(capacity - used < 500_000, "{used} of {capacity}");
    assert_eq!(read_row(&run, 0), "Out of memory");
}
