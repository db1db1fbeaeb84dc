//! Steps through the words of one block.

use alloc::format;
use alloc::string::String;

use chrysalis_core::level::{Value, Word};
use chrysalis_core::text::closest;
use chrysalis_core::{Diagnostic, Place};

pub type Outcome<T> = Result<T, Diagnostic>;

pub struct Words<'a> {
    rest: &'a [Word],
    /// Of the last word that was read, or else of the block.
    place: &'a Place,
}

impl<'a> Words<'a> {
    pub fn new(words: &'a [Word], place: &'a Place) -> Self {
        Self { rest: words, place }
    }

    pub fn peek(&self) -> Option<&'a Word> {
        self.rest.first()
    }

    /// Reads the next word if `parse` makes something of it.
    pub fn accept<T>(&mut self, parse: impl FnOnce(&'a Word) -> Option<T>) -> Option<T> {
        let (word, rest) = self.rest.split_first()?;
        let value = parse(word)?;
        (self.rest, self.place) = (rest, &word.place);
        Some(value)
    }

    /// The same, where anything else is an error that says `what` was expected.
    pub fn expect<T>(
        &mut self,
        what: &str,
        parse: impl FnOnce(&'a Word) -> Option<T>,
    ) -> Outcome<T> {
        self.accept(parse).ok_or_else(|| self.unexpected(what))
    }

    pub fn unexpected(&self, what: &str) -> Diagnostic {
        let Some(word) = self.peek() else {
            return self.error(format!("expected {what} after this"));
        };
        let found = word.text().map_or("a block".into(), |text| format!("`{text:.40}`"));
        Self::new(&[], &word.place).error(format!("expected {what}, and found {found}"))
    }

    pub fn block(&mut self) -> Outcome<Self> {
        self.expect("a `{ }` block", |word| match &word.value {
            Value::Block(inside) => Some(Self::new(inside, &word.place)),
            _ => None,
        })
    }

    /// One of `names`, in any letter case.
    pub fn choice(&mut self, what: &str, names: &[&'static str]) -> Outcome<&'static str> {
        let find = |text: &str| {
            let exact = names.iter().find(|name| **name == text);
            exact.or_else(|| names.iter().find(|name| name.eq_ignore_ascii_case(text))).copied()
        };
        self.expect(what, |word| find(word.text()?)).map_err(|why| {
            let near = self.peek().and_then(|word| closest(word.text()?, names.iter().copied()));
            why.with_hint(match near {
                Some(near) => format!("did you mean `{near}`?"),
                None if names.is_empty() => "there are none".into(),
                None => format!("the choices are `{}`", names.join("`, `")),
            })
        })
    }

    /// At the last word that was read.
    pub fn error(&self, cause: String) -> Diagnostic {
        Diagnostic::error("bad-component", self.place.clone(), cause)
    }
}
