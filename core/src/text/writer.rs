//! Lays out canonical text: a statement a line, and braces on lines of their own.

use alloc::string::String;
use core::fmt::{Display, Write};

use super::names::ESCAPES;
use super::{Choices, word_for};
use crate::path;

#[derive(Default)]
pub(crate) struct Writer {
    text: String,
    depth: usize,
}

impl Writer {
    /// Starts a statement.
    pub fn line(&mut self, keyword: &str) -> &mut Self {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text.extend(core::iter::repeat_n("    ", self.depth));
        self.text.push_str(keyword);
        self
    }

    /// Starts a statement at the top level, after an empty line.
    pub fn section(&mut self, keyword: &str) -> &mut Self {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.line(keyword)
    }

    pub fn word(&mut self, word: impl Display) -> &mut Self {
        self.separate();
        write!(self.text, "{word}").ok();
        self
    }

    /// Writes the shortest digits that read back exactly. There is always a point or an exponent,
    /// since ChrisslyEngine misreads an integer.
    pub fn reals(&mut self, values: impl IntoIterator<Item = f32>) -> &mut Self {
        for value in values {
            self.word(format_args!("{value:?}"));
        }
        self
    }

    /// Writes a statement of numbers, unless they are the default.
    pub fn changed<T: PartialEq + Into<[f32; N]>, const N: usize>(
        &mut self,
        keyword: &str,
        value: T,
        default: T,
    ) {
        if value != default {
            self.line(keyword).reals(value.into());
        }
    }

    /// Writes a statement of one word, unless it is the default.
    pub fn changed_choice<T: PartialEq>(
        &mut self,
        keyword: &str,
        choices: &Choices<T>,
        value: T,
        default: T,
    ) {
        if value != default {
            self.line(keyword).word(word_for(choices, value));
        }
    }

    pub fn name(&mut self, name: &str) -> &mut Self {
        self.quoted(name, |c| ESCAPES.iter().find(|&&(_, meant)| meant == c).map(|&(own, _)| own))
    }

    pub fn optional_name(&mut self, name: Option<&str>) -> &mut Self {
        match name {
            Some(name) => self.name(name),
            None => self,
        }
    }

    pub fn path(&mut self, path: &str) -> &mut Self {
        let path = path::clean(path).unwrap_or_else(|_| path.replace('\\', "/"));
        self.quoted(&path, |c| matches!(c, '"' | '\n' | '\r').then_some(c))
    }

    pub fn block(&mut self, contents: impl FnOnce(&mut Self)) {
        self.line("{").depth += 1;
        contents(self);
        self.depth -= 1;
        self.line("}");
    }

    pub fn finish(mut self) -> String {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text
    }

    /// `escape` gives what to write after a backslash, for a character that needs one.
    fn quoted(&mut self, text: &str, escape: impl Fn(char) -> Option<char>) -> &mut Self {
        self.separate();
        self.text.push('"');
        for c in text.chars() {
            match escape(c) {
                Some(letter) => self.text.extend(['\\', letter]),
                None => self.text.push(c),
            }
        }
        self.text.push('"');
        self
    }

    fn separate(&mut self) {
        if !self.text.ends_with(' ') {
            self.text.push(' ');
        }
    }
}
