//! Finds the thing that a place in the written text belongs to.

use super::statement::{Outline, Statement};
use crate::{Id, Thing, Tree};

impl Tree {
    /// For each offset into `text`, which [`write`](Self::write) gave, the innermost thing there.
    pub fn locate(&self, text: &str, offsets: &[usize]) -> Vec<Id> {
        let outline = Outline::read(text.as_bytes());
        let statements = outline.iter().flat_map(Outline::statements).collect::<Vec<_>>();
        offsets.iter().map(|&at| self.innermost(self.root(), &statements, at)).collect()
    }

    fn innermost(&self, id: Id, statements: &[Statement], at: usize) -> Id {
        let Some(holder) = statements.iter().find(|it| it.span.contains(&at)) else { return id };
        let alike = statements.iter().filter(|it| it.key == holder.key);
        let before = match holder.key {
            "game" => 0,
            "collision" => alike
                .flat_map(|it| &it.inside)
                .filter(|it| it.key == "path" && it.span.end <= at)
                .count(),
            _ => alike.filter(|it| it.span.end <= at).count(),
        };
        let is_alike = |child: &&Id| {
            matches!(
                (holder.key, self.thing(**child)),
                ("node", Thing::Node(_))
                    | ("light", Thing::Light(_))
                    | ("camera", Thing::Camera(_))
                    | ("sound", Thing::Sound(_))
                    | ("game", Thing::Spawn(_))
                    | ("collision", Thing::Collision(_))
            )
        };
        let child = self.children(id).iter().filter(is_alike).nth(before);
        child.map_or(id, |&child| self.innermost(child, &holder.inside, at))
    }
}
