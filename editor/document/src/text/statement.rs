//! A level's text as statements, divided where the reader divides it.

use std::ops::Range;

use chrysalis_core::Diagnostic;
use chrysalis_core::level::LevelFile;
use chrysalis_core::text::{Document, Item, Items};

use super::lines::BREAKS;
use crate::thing::first_error;

/// A keyword and its values, and perhaps a block.
pub struct Statement<'a> {
    /// The keyword as the writer spells it, or `""` if it is unknown.
    pub key: &'a str,
    pub span: Range<usize>,
    /// The keyword, and then the values.
    pub words: Vec<Range<usize>>,
    pub block: Option<Range<usize>>,
    pub inside: Vec<Statement<'a>>,
}

/// A level that has no errors.
pub struct Outline {
    pub file: Document,
    pub level: LevelFile,
    starts: Vec<(usize, &'static str)>,
}

impl Outline {
    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let inspection = LevelFile::inspect(bytes);
        let level = inspection.parsed.into_result().map_err(first_error)?;
        let file = Document::parse(bytes).into_result().map_err(first_error)?;
        Ok(Self { file, level, starts: inspection.statements })
    }

    pub fn statements(&self) -> Vec<Statement<'_>> {
        self.divide(self.file.items(), "")
    }

    fn divide<'a>(&'a self, items: Items<'a>, parent: &str) -> Vec<Statement<'a>> {
        let mut all = Vec::<Statement>::new();
        for item in items {
            let span = match &item {
                Item::Word(word) => word.span.clone(),
                Item::Block(block) => block.span.clone(),
            };
            let key = match (parent, &item) {
                ("materials" | "collision" | "collider", Item::Word(_)) => Some("path"),
                ("materials" | "collision" | "collider", Item::Block(_)) => Some(""),
                // Only the game knows a component's keywords, so each line is a statement.
                ("component", Item::Word(word)) => (all.last())
                    .is_none_or(|last| {
                        last.block.is_some()
                            || self.file.text()[last.span.end..span.start].contains(BREAKS)
                    })
                    .then_some(word.text),
                _ => (self.starts.binary_search_by_key(&span.start, |&(at, _)| at).ok())
                    .map(|index| self.starts[index].1),
            };
            if key.is_some() || all.last().is_none_or(|last| last.block.is_some()) {
                let (key, span) = (key.unwrap_or_default(), span.clone());
                all.push(Statement {
                    key,
                    span,
                    words: Vec::new(),
                    block: None,
                    inside: Vec::new(),
                });
            }
            let Some(last) = all.last_mut() else { continue };
            last.span.end = span.end;
            match item {
                Item::Word(_) => last.words.push(span),
                Item::Block(block) => {
                    last.block = Some(span);
                    let key = if parent == "component" { parent } else { last.key };
                    if !key.is_empty() {
                        last.inside = self.divide(block.items, key);
                    }
                }
            }
        }
        all
    }
}
