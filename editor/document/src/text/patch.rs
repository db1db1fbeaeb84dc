//! Changes a text so that it reads as another level, touching as little of it as it can.
//!
//! The writer spells out both levels. Where those two differ, the same statement of the text is
//! changed.

use std::ops::Range;

use chrysalis_core::level::LevelFile;

use super::statement::{Outline, Statement};
use super::{Source, lines};

/// Blocks that add up when there are several, and that the writer leaves out when they are empty.
const SECTIONS: [&str; 5] = ["world_settings", "game", "materials", "collision", "collider"];

/// In which blocks all the statements are written anew.
#[derive(Clone, Copy, PartialEq)]
enum Rewrites {
    Nothing,
    /// Those that differ. The order of their lines counts.
    Components,
    Everything,
}

impl Source {
    /// As near to `wanted` as it can be brought.
    pub(super) fn patched(&self, wanted: &LevelFile, line_end: &str) -> Self {
        let mut source = self.clone();
        let Ok(new) = Outline::read(wanted.write().as_bytes()) else { return source };
        // One statement can change the meaning of another, as `position` does that of `look_at`.
        for rewrites in
            [Rewrites::Nothing, Rewrites::Nothing, Rewrites::Components, Rewrites::Everything]
        {
            let Ok(text) = Outline::read(source.text.as_bytes()) else { break };
            if text.level == *wanted {
                break;
            }
            let Ok(old) = Outline::read(text.level.write().as_bytes()) else { break };
            let texts = [&text, &old, &new].map(|outline| outline.file.text());
            let first_hole = source.holes.first().map(|&(at, _)| at);
            let mut patch = Patch { texts, line_end, rewrites, first_hole, edits: Vec::new() };
            let statements = text.statements();
            patch.block(None, &Vec::from_iter(&statements), &old.statements(), &new.statements());
            source.apply(patch.edits);
        }
        source
    }

    fn apply(&mut self, mut edits: Vec<(Range<usize>, String)>) {
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut text, mut taken) = (String::new(), 0);
        let mut holes = self.holes.iter_mut().map(|(at, _)| at).peekable();
        for (range, new) in edits.into_iter().chain([(usize::MAX..usize::MAX, String::new())]) {
            while let Some(hole) = holes.next_if(|hole| **hole < range.start) {
                *hole = text.len() + hole.saturating_sub(taken);
            }
            text.push_str(&self.text[taken..range.start.clamp(taken, self.text.len())]);
            text.push_str(&new);
            taken = taken.max(range.end);
        }
        self.text = text;
    }
}

struct Patch<'a> {
    /// The user's text, and the writer's for what it was and is to be.
    texts: [&'a str; 3],
    line_end: &'a str,
    rewrites: Rewrites,
    first_hole: Option<usize>,
    edits: Vec<(Range<usize>, String)>,
}

impl Patch<'_> {
    fn block(
        &mut self,
        parent: Option<&Statement>,
        own: &[&Statement],
        old: &[Statement],
        new: &[Statement],
    ) {
        let group = |statement: &Statement<'_>| -> String {
            match (parent.map(|parent| parent.key), statement.key) {
                (Some("camera"), "look_at" | "direction") => "orientation",
                (Some("particles" | "trigger"), "sphere") => "box",
                (_, key) => key,
            }
            .into()
        };
        let mut groups: Vec<_> = own.iter().copied().chain(new).map(group).collect();
        groups.sort();
        groups.dedup();
        // For each new statement, which of `own` stands for it, or whether it needs none.
        let (mut partners, mut settled) = (vec![None; new.len()], vec![false; new.len()]);
        let mut kept = vec![true; own.len()];
        let rewrites_all = self.rewrites == Rewrites::Everything;
        let rewrites_this = parent.is_some_and(|parent| {
            rewrites_all || self.rewrites == Rewrites::Components && parent.key == "component"
        });
        for key in groups.iter().filter(|key| !key.is_empty()) {
            let here: Vec<_> = (0..own.len()).filter(|&at| group(own[at]) == *key).collect();
            let was: Vec<_> = old.iter().filter(|it| group(it) == *key).collect();
            let will: Vec<_> = (0..new.len()).filter(|&at| group(&new[at]) == *key).collect();
            if rewrites_this {
                here.iter().for_each(|&at| kept[at] = false);
                continue;
            }
            let same = |was: &Statement, will: usize| {
                self.texts[1][was.span.clone()] == self.texts[2][new[will].span.clone()]
            };
            let front = was.iter().zip(&will).take_while(|(was, will)| same(was, **will)).count();
            let back = (was[front..].iter().rev().zip(will[front..].iter().rev()))
                .take_while(|(was, will)| same(was, **will))
                .count();
            if front == was.len() && front == will.len() && !rewrites_all {
                will.iter()
                    .for_each(|&at| (partners[at], settled[at]) = (here.last().copied(), true));
            } else if SECTIONS.contains(&key.as_str()) && !here.is_empty() {
                if will.is_empty() && here.iter().all(|&at| self.is_plain(own[at])) {
                    here.iter().for_each(|&at| kept[at] = false);
                    continue;
                }
                let inside: Vec<_> = here.iter().flat_map(|&at| &own[at].inside).collect();
                let [was, wanted] = [was.first().copied(), will.first().map(|&at| &new[at])]
                    .map(|section| section.map_or(&[][..], |section| &section.inside));
                self.block(Some(own[here[0]]), &inside, was, wanted);
                will.iter().for_each(|&at| partners[at] = here.last().copied());
            } else if here.len() == was.len() {
                let paired = was.len().min(will.len()) - back;
                let ends = (1..=back).map(|from_end| (was.len() - from_end, will.len() - from_end));
                for (from, to) in (0..paired).map(|at| (at, at)).chain(ends) {
                    self.statement(own[here[from]], Some(was[from]), &new[will[to]]);
                    partners[will[to]] = Some(here[from]);
                }
                here[paired..was.len() - back].iter().for_each(|&at| kept[at] = false);
            } else {
                // The text states a default, or states something twice, and the last counts.
                here.iter().for_each(|&at| kept[at] = false);
                if let (Some(&last), &[only]) = (here.last(), &will[..])
                    && own[last].block.is_none()
                {
                    self.statement(own[last], None, &new[only]);
                    (kept[last], partners[only]) = (true, Some(last));
                }
            }
        }
        (0..own.len()).filter(|&at| !kept[at]).for_each(|at| self.remove(own[at]));
        for at in (0..new.len()).filter(|&at| partners[at].is_none() && !settled[at]) {
            let kin =
                |other: usize| partners[other].filter(|_| group(&new[other]) == group(&new[at]));
            let after = match ((0..at).rev().find_map(kin), (at..new.len()).find_map(kin)) {
                (Some(before), _) => Some(before),
                (None, Some(next)) => (0..next).rev().find(|&other| kept[other]),
                (None, None) => partners[..at].iter().rev().find_map(|&partner| partner),
            };
            self.insert(parent, own, after, &new[at]);
        }
    }

    /// Whether it has no comment and no unknown word.
    fn is_plain(&self, statement: &Statement) -> bool {
        let text = &self.texts[0][statement.span.clone()];
        !["//", "/*", "#"].iter().any(|mark| text.contains(mark))
            && statement.inside.iter().all(|inside| !inside.key.is_empty())
    }

    fn statement(&mut self, own: &Statement, old: Option<&Statement>, new: &Statement) {
        let [_, old_text, new_text] = self.texts;
        if self.rewrites != Rewrites::Everything
            && old.is_some_and(|old| old_text[old.span.clone()] == new_text[new.span.clone()])
        {
            return;
        }
        let was: Vec<_> =
            old.iter().flat_map(|old| &old.words).map(|word| &old_text[word.clone()]).collect();
        let will: Vec<_> = new.words.iter().map(|word| &new_text[word.clone()]).collect();
        let (Some(first), Some(last), true) =
            (own.words.first(), own.words.last(), own.block.is_some() == new.block.is_some())
        else {
            return self.edits.push((own.span.clone(), self.on_one_line(new)));
        };
        // The numbers of these are scaled as they are read, so one cannot be changed alone.
        let is_unit = matches!(new.key, "orientation" | "direction");
        if own.key != new.key || new.key == "path" {
            self.edits.push((first.start..last.end, will.join(" ")));
        } else if own.words.len() == will.len() && was.len() == will.len() && !is_unit {
            let changed = (0..will.len()).filter(|&at| was[at] != will[at]);
            self.edits.extend(changed.map(|at| (own.words[at].clone(), will[at].into())));
        } else if was != will {
            let values = will.iter().skip(1).flat_map(|word| [" ", word]).collect();
            self.edits.push((first.end..last.end, values));
        }
        if own.block.is_some() {
            self.block(
                Some(own),
                &Vec::from_iter(&own.inside),
                old.map_or(&[], |old| &old.inside),
                &new.inside,
            );
        }
    }

    fn remove(&mut self, statement: &Statement) {
        let (text, Range { start, end }) = (self.texts[0], statement.span.clone());
        let rest = text[end..].trim_start_matches(lines::BLANKS);
        let after = text.len() - rest.len();
        let range = match lines::break_before(text, start) {
            Some(line) if rest.starts_with(lines::BREAKS) => line..after,
            Some(_) => start..after,
            None => lines::blanks_before(text, start)..end,
        };
        self.edits.push((range, String::new()));
    }

    fn insert(
        &mut self,
        parent: Option<&Statement>,
        own: &[&Statement],
        after: Option<usize>,
        new: &Statement,
    ) {
        let (text, line_end) = (self.texts[0], self.line_end);
        let laid_out = |indent: &str| {
            let from = lines::indent(self.texts[2], new.span.start);
            lines::shifted(&self.texts[2][new.span.clone()], from, indent, line_end)
        };
        let (at, indent) =
            match (after.map(|at| own[at]), parent.and_then(|parent| parent.block.as_ref())) {
                (Some(before), _)
                    if parent.is_none()
                        || lines::break_before(text, before.span.start).is_some() =>
                {
                    (before.span.end, lines::indent(text, before.span.start).into())
                }
                (before, Some(block)) => {
                    let usual =
                        own.iter().find(|it| lines::break_before(text, it.span.start).is_some());
                    let indent = match usual {
                        Some(usual) => lines::indent(text, usual.span.start).into(),
                        None => lines::deeper(lines::indent(text, block.start)),
                    };
                    (before.map_or(block.start + 1, |before| before.span.end), indent)
                }
                _ => {
                    let starts = own
                        .first()
                        .map(|first| first.span.start)
                        .into_iter()
                        .chain(self.first_hole);
                    let (at, gap) = starts.min().map_or((text.len(), ""), |at| (at, line_end));
                    let lead =
                        if at == 0 || text[..at].ends_with(lines::BREAKS) { "" } else { line_end };
                    return self
                        .edits
                        .push((at..at, [lead, &laid_out(""), line_end, gap].concat()));
                }
            };
        let edit = match lines::end_of_line(text, at) {
            Some(end) => {
                let gap = if parent.is_none() { line_end } else { "" };
                (end..end, [gap, line_end, &indent, &laid_out(&indent)].concat())
            }
            None if text[at..].starts_with(lines::BLANKS) => {
                (at..at, format!(" {}", self.on_one_line(new)))
            }
            None => (at..at, format!(" {} ", self.on_one_line(new))),
        };
        self.edits.push(edit);
    }

    fn on_one_line(&self, new: &Statement) -> String {
        Vec::from_iter(self.texts[2][new.span.clone()].lines().map(str::trim)).join(" ")
    }
}
