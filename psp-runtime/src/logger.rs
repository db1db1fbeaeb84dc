//! The `log` crate's output: every line to stdout, warnings and errors also to `log.txt`.

use core::sync::atomic::{AtomicUsize, Ordering};

use log::Record;

use crate::file::Mode;
use crate::text::Text;

/// A write to the stick takes milliseconds, so a warning in every frame must not go on for ever.
const FILE_LIMIT: usize = 64 * 1024;
const LAST_LINE: &str = "The log is full. Later lines are left out.\n";

/// How much a run has put in the file.
struct Written(AtomicUsize);

impl Written {
    /// What to write for a line, and how. A run's first line replaces the log of the run before.
    fn admit<'a>(&self, line: &'a str) -> Option<(Mode, &'a str)> {
        let add = |before: usize| (before <= FILE_LIMIT).then_some(before + line.len());
        match self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add).ok()? {
            0 => Some((Mode::Replace, line)),
            before if before + line.len() <= FILE_LIMIT => Some((Mode::Append, line)),
            _ => Some((Mode::Append, LAST_LINE)),
        }
    }
}

fn format(record: &Record) -> Text<1024> {
    Text::line(format_args!("{} {}: {}", record.level(), record.target(), record.args()))
}

/// Lines below `Info` are dropped until the game calls `log::set_max_level`.
#[cfg(target_os = "psp")]
pub fn install() {
    struct Logger(Written);

    impl log::Log for Logger {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }

        fn log(&self, record: &Record) {
            let line = format(record);
            crate::firmware::io::print(line.as_str());
            if record.level() <= log::Level::Warn
                && let Some((mode, text)) = self.0.admit(line.as_str())
            {
                // A stick that is full or locked is no reason to stop the game.
                _ = crate::file::write("log.txt", mode, text.as_bytes());
            }
        }

        fn flush(&self) {}
    }

    static LOGGER: Logger = Logger(Written(AtomicUsize::new(0)));
    if log::set_logger(&LOGGER).is_ok() {
        log::set_max_level(log::LevelFilter::Info);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_is_replaced_then_grows_then_says_that_it_is_full() {
        let (written, half) = (Written(AtomicUsize::new(0)), "x".repeat(FILE_LIMIT / 2));
        assert_eq!(written.admit(&half), Some((Mode::Replace, &*half)));
        assert_eq!(written.admit(&half), Some((Mode::Append, &*half)));
        assert_eq!(written.admit("x"), Some((Mode::Append, LAST_LINE)));
        assert_eq!(written.admit("x"), None);
    }
}
