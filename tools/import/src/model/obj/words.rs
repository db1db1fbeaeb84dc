//! The syntax that OBJ and MTL share: one statement a line, of words with spaces between them.

use chrysalis_core::{Diagnostic, Place};

/// Where a word is. It is cheap to keep, since its column is counted only for a diagnostic.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    start: usize,
    end: usize,
    line: u32,
    line_start: usize,
}

#[derive(Clone)]
pub struct Words<'a> {
    text: &'a str,
    at: usize,
    line: u32,
    line_start: usize,
    /// The word or name that was read last.
    pub last: Mark,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Result<Self, Diagnostic> {
        // Some programs pad their files with zeros.
        if text.trim_end_matches(|c| c <= ' ').contains('\0') {
            return Err(Diagnostic::error(
                "not-text",
                Place::File,
                "the file is binary, and this format is text",
            ));
        }
        Ok(Self { text, at: 0, line: 0, line_start: 0, last: Mark::default() })
    }

    /// Passes what is left of this statement, and gives the keyword of the next.
    pub fn statement(&mut self) -> Option<&'a str> {
        loop {
            if self.line == 0 {
                self.line = 1;
            } else {
                while self.word().is_some() {}
                self.at += self.rest().iter().position(|byte| matches!(byte, b'\n' | b'\r'))?;
                self.new_line();
            }
            if let Some(keyword) = self.word() {
                return Some(keyword);
            }
        }
    }

    /// The statement's next word. A `#` starts a comment, but for the one in `-1.#IND`.
    pub fn word(&mut self) -> Option<&'a str> {
        self.skip_spaces();
        let (bytes, start) = (self.text.as_bytes(), self.at);
        while let Some(&byte) = bytes.get(self.at) {
            match byte {
                ..=b' ' => break,
                b'#' if self.at == start || bytes[self.at - 1] != b'.' => break,
                b'\\' if self.continuation().is_some() => break,
                0xc0.. if self.wide_space().is_some() => break,
                _ => self.at += 1,
            }
        }
        (self.at > start).then(|| {
            self.last = self.mark_from(start);
            &self.text[start..self.at]
        })
    }

    /// Takes the next word only if it is `wanted`.
    pub fn word_if(&mut self, wanted: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        let mut ahead = self.clone();
        ahead.word().filter(|word| wanted(word)).inspect(|_| *self = ahead)
    }

    /// The rest of the statement, with its spaces. Here only a `#` that stands alone starts a
    /// comment, since 3ds Max has names such as `Material #25`.
    pub fn name(&mut self) -> String {
        let mut name = String::new();
        let mut first = None;
        loop {
            let (gap, line) = (self.at, self.line);
            self.skip_spaces();
            let start = self.at;
            let alone = start > gap && self.rest().get(1).is_none_or(|&next| next <= b' ');
            if self.rest().first() == Some(&b'#') && !alone {
                self.at += 1;
            } else if self.word().is_none() {
                break;
            }
            if first.is_some() {
                name += if line == self.line { &self.text[gap..start] } else { " " };
            }
            name += &self.text[start..self.at];
            self.last = Mark { end: self.at, ..*first.get_or_insert(self.mark_from(start)) };
        }
        match name.strip_prefix('"').and_then(|name| name.strip_suffix('"')) {
            Some(quoted) if !quoted.contains('"') => quoted.into(),
            _ => name,
        }
    }

    /// The next word as a finite number.
    pub fn number(&mut self) -> Result<Option<f32>, Diagnostic> {
        let Some(word) = self.word() else { return Ok(None) };
        match word.parse::<f32>() {
            Ok(number) if number.is_finite() => Ok(Some(number)),
            parsed => Err(self.not_a_number(word, parsed.is_ok())),
        }
    }

    /// Up to `N` numbers and how many there were, which must be `least` or more. `shape` names them.
    pub fn numbers<const N: usize>(
        &mut self,
        least: usize,
        shape: &str,
    ) -> Result<([f32; N], usize), Diagnostic> {
        let (keyword, mut numbers, mut count) = (self.last, [0.0; N], 0);
        while count < N
            && let Some(number) = self.number()?
        {
            numbers[count] = number;
            count += 1;
        }
        if count < least {
            let cause = format!("`{}` takes {shape}, and has {count} of them", self.shown(keyword));
            return Err(Diagnostic::error("number-count", self.place(keyword), cause));
        }
        Ok((numbers, count))
    }

    pub fn place(&self, mark: Mark) -> Place {
        let column = self.text[mark.line_start..mark.start].chars().count() as u32 + 1;
        Place::Text { span: mark.start..mark.end, line: mark.line, column }
    }

    /// The text at a mark, cut to fit a message.
    pub fn shown(&self, mark: Mark) -> String {
        let mut rest = self.text[mark.start..mark.end].chars();
        let start: String = rest.by_ref().take(40).collect();
        if rest.next().is_some() { start + "..." } else { start }
    }

    /// An error at the last word, which `is` goes on to describe.
    pub fn fault(&self, code: &'static str, is: &str) -> Diagnostic {
        Diagnostic::error(code, self.place(self.last), format!("`{}` {is}", self.shown(self.last)))
    }

    #[cold]
    fn not_a_number(&self, word: &str, parses: bool) -> Diagnostic {
        // The last two are how Microsoft's C library prints them.
        if parses || word.contains(".#") || word.contains("nan(") {
            self.fault("not-finite", "is not a finite number")
        } else if !word.ends_with(',') && word.replacen(',', ".", 1).parse::<f32>().is_ok() {
            self.fault("decimal-comma", "has a decimal comma")
                .with_hint("write numbers with a point, or export with the system's number format set to English")
        } else {
            self.fault("bad-number", "is not a number")
        }
    }

    fn mark_from(&self, start: usize) -> Mark {
        Mark { start, end: self.at, line: self.line, line_start: self.line_start }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn skip_spaces(&mut self) {
        loop {
            match self.rest().first() {
                Some(b'\n' | b'\r') => return,
                Some(..=b' ') => self.at += 1,
                Some(b'\\') if let Some(length) = self.continuation() => {
                    self.at += length;
                    self.new_line();
                }
                Some(0xc0..) if let Some(length) = self.wide_space() => self.at += length,
                _ => return,
            }
        }
    }

    /// At a backslash that joins this line to the next, the distance to the line's end.
    fn continuation(&self) -> Option<usize> {
        let end =
            1 + self.rest()[1..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        matches!(self.rest().get(end), None | Some(b'\n' | b'\r')).then_some(end)
    }

    /// The length of a space outside ASCII, or of the byte-order mark that joining two files leaves.
    fn wide_space(&self) -> Option<usize> {
        let next = self.text[self.at..].chars().next()?;
        (next.is_whitespace() || next == '\u{feff}').then(|| next.len_utf8())
    }

    fn new_line(&mut self) {
        self.at += if self.rest().starts_with(b"\r\n") { 2 } else { self.rest().len().min(1) };
        self.line = self.line.saturating_add(1);
        self.line_start = self.at;
    }
}
