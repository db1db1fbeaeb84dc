//! Cuts a file into things, each with its own text.

use std::ops::Range;
use std::sync::Arc;

use chrysalis_core::Diagnostic;
use chrysalis_core::level::LevelFile;

use super::statement::{Outline, Statement};
use super::{Source, lines};
use crate::tree::{Item, Top};
use crate::{Id, Settings, Thing};

/// Adds a file's things to `items`, under a root of their own.
pub fn read(bytes: &[u8], items: &mut Vec<Arc<Item>>) -> Result<Top, Diagnostic> {
    let mut outline = Outline::read(bytes)?;
    let LevelFile { world, materials, nodes, lights, cameras, sounds, collision, game, .. } =
        std::mem::take(&mut outline.level);
    let mut cutter = Cutter { text: outline.file.text(), items };
    let (mut nodes, mut lights) = (nodes.into_iter(), lights.into_iter());
    let (mut cameras, mut sounds) = (cameras.into_iter(), sounds.into_iter());
    let root = cutter.add(Thing::Level(Settings { world, materials }), None);
    cutter.fill(root, 0..cutter.text.len(), 0, &outline.statements(), &mut |key| match key {
        "node" => nodes.next().map(Thing::Node),
        "light" => lights.next().map(Thing::Light),
        "camera" => cameras.next().map(Thing::Camera),
        "sound" => sounds.next().map(Thing::Sound),
        _ => None,
    });
    for thing in collision.into_iter().map(Thing::Collision).chain([Thing::Spawn(game)]) {
        cutter.add(thing, Some(root));
    }
    Ok(Top { root, file: Arc::new(outline.file) })
}

struct Cutter<'a> {
    text: &'a str,
    items: &'a mut Vec<Arc<Item>>,
}

impl Cutter<'_> {
    fn add(&mut self, thing: Thing, parent: Option<Id>) -> Id {
        let id = Id(self.items.len() as u32);
        self.items.push(Arc::new(Item {
            thing,
            parent,
            children: Vec::new(),
            source: None,
            touched: false,
        }));
        if let Some(parent) = parent {
            Arc::make_mut(&mut self.items[parent.index()]).children.push(id);
        }
        id
    }

    /// Gives a thing the text of `whole`, but for those of `statements` that `child` makes
    /// things of. They begin at `opening`.
    fn fill(
        &mut self,
        id: Id,
        whole: Range<usize>,
        opening: usize,
        statements: &[Statement],
        child: &mut dyn FnMut(&str) -> Option<Thing>,
    ) {
        let indent = lines::indent(self.text, opening.saturating_sub(1)).into();
        let mut source = Source { indent, ..Source::default() };
        let (mut taken, mut previous) = (whole.start, opening);
        for statement in statements {
            if let Some(mut thing) = child(statement.key) {
                let extent = self.extent(previous.max(taken), &statement.span);
                let mut below = match &mut thing {
                    Thing::Node(node) => std::mem::take(&mut node.children),
                    _ => Vec::new(),
                }
                .into_iter();
                let own = self.add(thing, Some(id));
                source.text.push_str(&self.text[taken..extent.start]);
                source.holes.push((source.text.len(), own));
                taken = extent.end;
                let opening = statement.block.as_ref().map_or(extent.end, |block| block.start + 1);
                self.fill(own, extent, opening, &statement.inside, &mut |key| {
                    (key == "node").then(|| below.next().map(Thing::Node))?
                });
            }
            previous = statement.span.end;
        }
        source.text.push_str(&self.text[taken..whole.end]);
        Arc::make_mut(&mut self.items[id.index()]).source = Some(Arc::new(source));
    }

    /// A statement with the comments that are its own: the one after it, and those right above.
    ///
    /// It takes the line end before it only if another comes after it. So whatever is taken out,
    /// no comment runs on over the text that is left.
    fn extent(&self, previous: usize, span: &Range<usize>) -> Range<usize> {
        let text = self.text;
        let Some(end) = lines::end_of_line(text, span.end) else {
            return lines::blanks_before(text, span.start).max(previous)..span.end;
        };
        // What is above the first statement is about the whole file.
        let first_break = lines::break_before(text, span.start).filter(|_| previous > 0);
        let Some(mut start) = first_break.filter(|&at| at >= previous) else {
            return lines::blanks_before(text, span.start).max(previous)..end;
        };
        let mut takes_comments = !text[previous..start].contains("/*");
        while let Some(line) =
            text[previous..start].rfind(lines::BREAKS).map(|at| previous + at + 1)
        {
            let words = text[line..start].trim();
            if !(words.is_empty() || takes_comments && lines::is_comment(words)) {
                break;
            }
            takes_comments &= !words.is_empty();
            start = lines::break_before(text, line).unwrap_or(line - 1).max(previous);
        }
        start..end
    }
}
