//! Reads the values that are words: names, paths, switches and choices.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::lexer::{Kind, Token};
use super::names::{spells, unescape};
use super::numbers::looks_numeric;
use super::{MAX_NAME_BYTES, Reader, closest, excerpt, normalized};
use crate::path;

/// The words that a keyword takes, and what each means. The first word for a value is written.
pub(crate) type Choices<T> = [(&'static str, T)];

const SWITCH: &Choices<bool> = &[("on", true), ("off", false), ("true", true), ("false", false)];

/// The word that stands for `value`.
pub(crate) fn word_for<T: PartialEq>(choices: &Choices<T>, value: T) -> &'static str {
    choices.iter().find(|(_, own)| *own == value).map_or("", |&(word, _)| word)
}

/// One part of a block whose keywords are not known.
pub(crate) enum Term<'a> {
    Bare(&'a str),
    Quoted(String),
    /// The reader is now inside a further block.
    Open,
}

impl<'a> Reader<'a> {
    /// Whatever comes next in the current block, and whether it starts a line. If nothing does,
    /// leaves the block.
    pub fn next_term(&mut self) -> Option<(Term<'a>, bool)> {
        let token = self.peek()?;
        self.at += 1;
        let term = match token.kind {
            Kind::Close => return None,
            Kind::Open => Term::Open,
            Kind::Word => Term::Bare(token.content(self.text)),
            Kind::Quoted | Kind::Unclosed => Term::Quoted(unescape(token.content(self.text))),
        };
        Some((term, token.starts_line))
    }

    /// Reads `word` if it is next.
    pub fn accept(&mut self, word: &str) -> bool {
        self.accept_choice(&[(word, ())]).is_some()
    }

    /// Reads the next word if `parse` makes something of it.
    pub fn accept_with<T>(&mut self, parse: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let value = parse(self.peek().filter(|token| !token.is_brace())?.content(self.text))?;
        self.at += 1;
        Some(value)
    }

    /// Reads the next word if it is in quotes.
    pub fn accept_quoted(&mut self) -> Option<&'a str> {
        self.peek().filter(|token| token.kind == Kind::Quoted).and_then(|_| self.accept_with(Some))
    }

    /// Reads the next word if it is on this line and is no keyword.
    pub(super) fn accept_rest(&mut self) -> Option<&'a str> {
        let token = self.peek_value().filter(|token| !token.starts_line)?;
        self.at += 1;
        Some(token.content(self.text))
    }

    /// Reads `on`, `off`, `true` or `false` into `setting`. Any other word leaves it as it is.
    pub fn switch(&mut self, setting: &mut bool) {
        *setting = self.choice(SWITCH, *setting).unwrap_or(*setting);
    }

    /// One of `choices`. Any other word gets a warning, and means `fallback`.
    pub fn choice<T: Copy + PartialEq>(&mut self, choices: &Choices<T>, fallback: T) -> Option<T> {
        if let Some(value) = self.accept_choice(choices) {
            return Some(value);
        }
        let Some(token) = self.peek_value() else {
            self.missing("missing-value", "another word", &listed(choices));
            return None;
        };
        Some(self.bad_choice(token, choices, fallback))
    }

    /// Like [`choice`](Self::choice), for a word that may be left out.
    pub fn optional_choice<T: Copy + PartialEq>(
        &mut self,
        choices: &Choices<T>,
        fallback: T,
    ) -> Option<T> {
        self.accept_choice(choices).or_else(|| {
            let token = self.peek_value().filter(|token| !token.starts_line)?;
            Some(self.bad_choice(token, choices, fallback))
        })
    }

    /// A name, in NFC.
    pub fn name(&mut self) -> Option<String> {
        let token = self.string("a name")?;
        let raw = token.content(self.text);
        let name = if token.kind == Kind::Quoted { unescape(raw) } else { raw.into() };
        let name = normalized(&name).into_owned();
        self.within_limit(name.len(), MAX_NAME_BYTES, "bytes in a name").then_some(name)
    }

    /// A name, if there is one before the block.
    pub fn optional_name(&mut self) -> Option<String> {
        self.peek_string().and_then(|_| self.name())
    }

    /// A clean path.
    pub fn path(&mut self) -> Option<String> {
        let token = self.string("a path")?;
        let raw = token.content(self.text);
        if token.kind == Kind::Word && !raw.contains('.') && self.accept_rest_of_path() {
            let (span, hint) = (token.span.to(self.last()), "put it in quotes");
            let why = format!("the path `{}` has a space in it", self.show(span));
            self.error("needs-quotes", span, &why, hint);
            return None;
        }
        match path::clean(raw) {
            Ok(path) => {
                self.within_limit(path.len(), MAX_NAME_BYTES, "bytes in a path").then_some(path)
            }
            Err(error) => {
                self.error(error.code, token.span, &error.message, &error.hint.unwrap_or_default());
                None
            }
        }
    }

    /// Reads on to a word with a file extension, if there is one among the next few on the line.
    fn accept_rest_of_path(&mut self) -> bool {
        const LOOK_AHEAD: usize = 8;
        let start = self.at;
        let found = core::iter::from_fn(|| self.accept_rest())
            .take(LOOK_AHEAD)
            .any(|word| word.rsplit_once('.').is_some_and(|(_, end)| !looks_numeric(end)));
        if !found {
            self.at = start;
        }
        found
    }

    fn peek_string(&self) -> Option<Token> {
        // A keyword can be a name, but one that starts a line shows that the name was forgotten.
        let on_this_line = self.peek().filter(|token| !token.is_brace() && !token.starts_line);
        on_this_line.or_else(|| self.peek_value())
    }

    fn string(&mut self, what: &str) -> Option<Token> {
        let Some(token) = self.peek_string() else {
            self.missing("missing-value", what, "add it, in quotes");
            return None;
        };
        self.at += 1;
        (token.kind != Kind::Unclosed).then_some(token)
    }

    fn accept_choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        self.accept_with(|word| Some(choices.iter().find(|(own, _)| spells(word, own))?.1))
    }

    fn bad_choice<T: Copy + PartialEq>(
        &mut self,
        token: Token,
        choices: &Choices<T>,
        fallback: T,
    ) -> T {
        self.at += 1;
        let word = token.content(self.text);
        let (keyword, used) = (self.keyword.0, word_for(choices, fallback));
        let why = format!("`{keyword}` does not take `{}`, so `{used}` is used", excerpt(word));
        let hint = match closest(word, choices.iter().map(|&(word, _)| word)) {
            Some(near) => format!("did you mean `{near}`? {}", listed(choices)),
            None => listed(choices),
        };
        self.warning("bad-value", token.span, &why, &hint);
        fallback
    }
}

fn listed<T>(choices: &Choices<T>) -> String {
    let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
    format!("the choices are `{}`", words.join("`, `"))
}
