//! A game's own components, as the words that a level has for them.

use alloc::string::String;
use alloc::vec::Vec;

use glam::Vec4;

use super::color;
use crate::Place;
use crate::text::{Reader, Term, Writer, parse_real};

/// A `component Name { ... }` block. Only the game that has the type knows what its words mean.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Component {
    /// The name of the type.
    pub name: String,
    /// What is between the braces.
    pub words: Vec<Word>,
    /// Where the name is. It does not count in comparisons.
    pub place: Place,
}

impl Component {
    /// One with these words, which may be none.
    pub fn new(name: impl Into<String>, words: impl IntoIterator<Item = Word>) -> Self {
        Self { name: name.into(), words: words.into_iter().collect(), place: Place::File }
    }
}

impl PartialEq for Component {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.words) == (&other.name, &other.words)
    }
}

/// One part of a [`Component`]. Only its `value` counts in comparisons.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Word {
    /// What it says.
    pub value: Value,
    /// Whether it is the first on its line.
    pub starts_line: bool,
    /// Where it is.
    pub place: Place,
}

/// What a [`Word`] says.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A name or a number, without quotes.
    Bare(String),
    /// A string, with its escapes undone.
    Quoted(String),
    /// What is between a pair of braces.
    Block(Vec<Word>),
}

impl From<Value> for Word {
    fn from(value: Value) -> Self {
        Self { value, starts_line: false, place: Place::File }
    }
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Word {
    /// Its text, unless it is a block.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Bare(text) | Value::Quoted(text) => Some(text),
            Value::Block(_) => None,
        }
    }

    /// The finite number that it spells, in any of the ways that a level may.
    pub fn number(&self) -> Option<f32> {
        let Value::Bare(text) = &self.value else { return None };
        parse_real(text).filter(|number| number.is_finite())
    }

    /// The display-encoded colour that it spells, as `0xAABBGGRR` or `#rrggbb`.
    pub fn color(&self) -> Option<Vec4> {
        color::spelled(self.text()?)
    }
}

/// Reads what follows the word `component`.
pub(super) fn read(reader: &mut Reader) -> Option<Component> {
    let name = reader.name();
    let place = reader.place(reader.last());
    let words = reader.block(words)?;
    Some(Component { name: name?, words, place })
}

/// Recurses no deeper than [`MAX_NESTING`](crate::text::MAX_NESTING), which is already checked.
fn words(reader: &mut Reader) -> Vec<Word> {
    let mut all = Vec::new();
    while let Some((term, starts_line)) = reader.next_term() {
        let place = reader.place(reader.last());
        let value = match term {
            Term::Bare(text) => Value::Bare(text.into()),
            Term::Quoted(text) => Value::Quoted(text),
            Term::Open => Value::Block(words(reader)),
        };
        all.push(Word { value, starts_line, place });
    }
    all
}

pub(super) fn write(out: &mut Writer, component: &Component) {
    out.line("component").name(&component.name).block(|out| write_words(out, &component.words));
}

fn write_words(out: &mut Writer, words: &[Word]) {
    let mut after_brace = true;
    for word in words {
        if word.text().is_some() && (word.starts_line || after_brace) {
            out.line("");
        }
        after_brace = word.text().is_none();
        match &word.value {
            Value::Bare(text) => _ = out.word(text),
            Value::Quoted(text) => _ = out.name(text),
            Value::Block(inside) => out.block(|out| write_words(out, inside)),
        }
    }
}
