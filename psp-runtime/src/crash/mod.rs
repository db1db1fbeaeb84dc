//! The end of a game that cannot go on.

mod screen;

/// Stops the game, writes why to `crash.txt`, and shows it until the player leaves by the Home menu.
///
/// It uses no heap, and can be called in a critical section or while the GE draws.
#[cfg(target_os = "psp")]
pub fn fatal(title: &str, message: core::fmt::Arguments) -> ! {
    use core::sync::atomic::{AtomicU32, Ordering};

    use crate::file::{Mode, write};
    use crate::firmware::{halt, io};
    use crate::text::Text;

    /// Formatting runs the game's code, which may itself panic and so come back here.
    static ENTRIES: AtomicU32 = AtomicU32::new(0);

    let mut halted = halt::halt();
    let report = match ENTRIES.fetch_add(1, Ordering::Relaxed) {
        0 | 1 => Text::<2048>::line(format_args!("{title}\n\n{message}")),
        2 => Text::line(format_args!("{title}\n\nIts message cannot be formatted.")),
        _ => halted.wait_for_exit(),
    };
    // The screen comes first: a failing memory stick can block for a long time.
    halted.show(|pixels| screen::draw(report.as_str(), pixels));
    io::print(report.as_str());
    // There is nowhere left to report a stick that is full or locked.
    _ = write("crash.txt", Mode::Replace, report.as_str().as_bytes());
    halted.wait_for_exit()
}
