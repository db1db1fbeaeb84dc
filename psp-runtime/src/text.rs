//! Formatting without the heap.

use core::fmt;

const ELLIPSIS: &str = "...";

/// Up to `N` bytes of text. What does not fit is replaced by an ellipsis.
pub struct Text<const N: usize> {
    bytes: [u8; N],
    length: usize,
}

impl<const N: usize> Text<N> {
    /// The formatted text, ended by a line feed.
    pub fn line(text: fmt::Arguments) -> Self {
        let mut line = Self { bytes: [0; N], length: 0 };
        if fmt::write(&mut line, text).is_err() {
            line.push(ELLIPSIS);
        }
        line.push("\n");
        line
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).unwrap_or_default()
    }

    fn push(&mut self, text: &str) {
        self.bytes[self.length..][..text.len()].copy_from_slice(text.as_bytes());
        self.length += text.len();
    }
}

impl<const N: usize> fmt::Write for Text<N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = N - ELLIPSIS.len() - "\n".len() - self.length;
        self.push(&text[..text.floor_char_boundary(room)]);
        if text.len() <= room { Ok(()) } else { Err(fmt::Error) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_is_too_long_is_cut_between_characters() {
        assert_eq!(Text::<8>::line(format_args!("{}{}", 12, 34)).as_str(), "1234\n");
        assert_eq!(Text::<8>::line(format_args!("12345")).as_str(), "1234...\n");
        assert_eq!(Text::<8>::line(format_args!("123é")).as_str(), "123...\n");
    }
}
