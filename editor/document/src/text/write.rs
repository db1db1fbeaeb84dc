//! Puts the texts of things together again.

use std::borrow::Cow;
use std::collections::HashMap;

use chrysalis_core::level::LevelFile;

use super::{Source, lines};
use crate::{Id, Thing, Tree};

impl Tree {
    /// The level's text. What has not been edited is as it was read, to the byte.
    pub fn write(&self) -> String {
        // No comment is worth a file that says something else than what the editor showed.
        self.patched().unwrap_or_else(|| self.level().write())
    }

    /// The file's text with the edits in it, if that reads back as the level.
    pub(crate) fn patched(&self) -> Option<String> {
        let text = self.text_of(self.root(), lines::line_end(self.top.file.text()));
        let is_true = text == self.top.file.text()
            || LevelFile::read(text.as_bytes()).value == Some(self.level());
        is_true.then_some(text)
    }

    /// A level of these things and all below them, for the clipboard. Their comments come along.
    pub fn copy(&self, ids: &[Id]) -> String {
        let texts = self.topmost(ids).into_iter().filter_map(|id| match self.thing(id) {
            Thing::Spawn(_) => None,
            thing @ Thing::Collision(_) => Some(thing.clone().alone().write()),
            _ => Some(self.moved_text(id, "", "\n") + "\n"),
        });
        texts.collect()
    }

    fn own_text(&self, id: Id, line_end: &str) -> Cow<'_, Source> {
        let item = &self.items[id.index()];
        let Some(source) = item.source.as_deref() else { return Cow::Owned(Source::default()) };
        if !item.touched && !matches!(item.thing, Thing::Level(_)) {
            return Cow::Borrowed(source);
        }
        let mut wanted = item.thing.clone().alone();
        let parts = item.children.iter().map(|child| &self.items[child.index()]);
        parts
            .filter(|part| part.source.is_none())
            .for_each(|part| part.thing.clone().add_to(&mut wanted));
        Cow::Owned(source.patched(&wanted, line_end))
    }

    /// For a place other than the one that it was read from.
    fn moved_text(&self, id: Id, indent: &str, line_end: &str) -> String {
        let from = self.items[id.index()].source.as_ref().map_or("", |source| &source.indent);
        lines::shifted(self.text_of(id, line_end).trim(), from, indent, line_end)
    }

    fn text_of(&self, id: Id, line_end: &str) -> String {
        let source = self.own_text(id, line_end);
        let Source { text, holes, indent } = &*source;
        if self.children(id).is_empty() {
            return text.clone();
        }
        let is_root = id == self.root();
        let inner =
            match holes.first().and_then(|(_, first)| self.items[first.index()].source.as_ref()) {
                _ if is_root => String::new(),
                Some(first) if first.indent.len() > indent.len() => first.indent.clone(),
                _ => lines::deeper(indent),
            };
        let outer = if is_root { "" } else { indent };
        let mut out = Joiner { text: String::new(), line_end, is_open: false };
        let places: HashMap<_, _> =
            holes.iter().enumerate().map(|(index, &(at, id))| (id, (index, at))).collect();
        let (mut taken, mut next_hole, mut newcomers) = (0, 0, Vec::new());
        let admit = |out: &mut Joiner, newcomers: &mut Vec<Id>| {
            for id in newcomers.drain(..) {
                out.push_lines(&self.moved_text(id, &inner, line_end), &inner, is_root);
            }
        };
        for &child in
            self.children(id).iter().filter(|child| self.items[child.index()].source.is_some())
        {
            let Some(&(index, at)) = places.get(&child).filter(|(index, _)| *index >= next_hole)
            else {
                newcomers.push(child);
                continue;
            };
            out.push(&text[taken..at], &inner);
            admit(&mut out, &mut newcomers);
            out.push(&self.text_of(child, line_end), &inner);
            (taken, next_hole) = (at, index + 1);
        }
        let end = match is_root {
            true => text.trim_end_matches(|c: char| c <= ' ').len(),
            false => text[..closing_brace(text)].trim_end().len(),
        };
        let end = end.max(taken);
        out.push(&text[taken..end], &inner);
        admit(&mut out, &mut newcomers);
        out.push(&text[end..], outer);
        if out.is_open {
            out.text.push_str(line_end);
        }
        out.text
    }
}

/// Of a thing's own block. A comment may follow it, and hold braces too.
fn closing_brace(text: &str) -> usize {
    use chrysalis_core::text::{Document, Item};
    let file = Document::parse(text.as_bytes()).value;
    match file.as_ref().and_then(|file| file.items().last()) {
        Some(Item::Block(block)) => block.span.end - 1,
        _ => text.len(),
    }
}

struct Joiner<'a> {
    text: String,
    line_end: &'a str,
    /// Whether what comes next has to be on a new line.
    is_open: bool,
}

impl Joiner<'_> {
    fn push(&mut self, text: &str, indent: &str) {
        let words = text.trim_start_matches(lines::BLANKS);
        if !self.is_open {
            self.text.push_str(text);
        } else if !words.is_empty() {
            if !words.starts_with(lines::BREAKS) {
                self.text.extend([self.line_end, indent]);
            }
            self.text.push_str(words);
            self.is_open = false;
        }
    }

    fn push_lines(&mut self, text: &str, indent: &str, spaced: bool) {
        self.text.truncate(self.text.trim_end().len());
        if !self.text.is_empty() {
            self.text.extend([if spaced { self.line_end } else { "" }, self.line_end, indent]);
        }
        self.text.push_str(text);
        self.is_open = true;
    }
}
