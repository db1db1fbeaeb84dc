//! Starting, opening and saving levels, and never dropping unsaved work unasked.

use std::path::Path;

use chrysalis_core::Severity;
use chrysalis_document::{Draft, Outside, Session};

use crate::actions::Action;
use crate::editor::Editor;
use crate::ui::Dialog;

/// With a light, so that the first mesh is not black.
const BLANK: &str = "\
world_settings
{
    ambient 0.4 0.4 0.45
    background 0.13 0.15 0.19
    shadow_technique texture
}

light \"sun\"
{
    type directional
    position 0.0 4.0 0.0
    direction -0.4 -0.8 -0.3
    diffuse 0.75 0.72 0.65
    cast_shadows true
}
";

pub fn blank(root: &Path) -> Session {
    Session::untitled(root, BLANK).expect("the text is a level")
}

/// What gives up the open level.
#[derive(Clone, Debug, PartialEq)]
pub enum Leaving {
    New,
    Open(String),
    Quit,
}

impl Editor {
    /// Opens the level that was asked for; or else one that was never saved, or the last one.
    pub fn begin(&mut self, level: Option<&str>) {
        let last = self.preferences.recent_in(&self.places.root).next();
        match level.map(String::from).or(last.filter(|_| self.unsaved_work().is_none())) {
            Some(path) if self.places.root.join(&path).exists() => self.leave(Leaving::Open(path)),
            path => {
                self.leave(Leaving::New);
                self.intended_path = path;
            }
        }
    }

    pub fn title(&self) -> String {
        let name = self.session.path().or(self.intended_path.as_deref()).unwrap_or("Untitled");
        let mark = if self.session.document.is_modified() { "*" } else { "" };
        let state = match &self.play {
            Some(play) if play.is_showing() => " (playing)",
            _ => "",
        };
        format!("{name}{mark}{state} - Chrysalis Editor")
    }

    pub fn ask_to_leave(&mut self, leaving: Leaving) {
        match self.session.document.is_modified() {
            true => self.dialog = Some(Dialog::Unsaved(leaving)),
            false => self.leave(leaving),
        }
    }

    pub fn leave(&mut self, leaving: Leaving) {
        let root = &self.places.root;
        self.session = match leaving {
            Leaving::New => blank(root),
            Leaving::Open(path) => match Session::open(root, &path) {
                Ok(session) => session,
                Err(why) => return self.fail("The level cannot be opened", why),
            },
            Leaving::Quit => {
                self.tasks.forget_unsaved();
                self.preferences.store(self.places.home.as_deref());
                (self.play, self.quits) = (None, true);
                return;
            }
        };
        self.tasks.forget_unsaved();
        self.tasks.report = None;
        self.selection.set([]);
        self.hidden.clear();
        self.panels.outliner = Default::default();
        self.viewport.start(&self.session.document);
        (self.play, self.intended_path) = (None, None);
        self.dialog = self.unsaved_work().map(Dialog::Recover);
        self.remember();
    }

    /// Asks for a name if it has none, and goes on to `then` once it is saved.
    pub fn save(&mut self, then: Option<Action>) {
        match self.session.path().or(self.intended_path.as_deref()).map(String::from) {
            Some(path) => self.save_as(&path, then),
            None => self.dialog = Some(Dialog::SaveAs { path: String::new(), then }),
        }
    }

    pub fn save_as(&mut self, path: &str, then: Option<Action>) {
        // The folder is watched at intervals, and a change may have come since the last.
        if self.session.path() == Some(path)
            && let Outside::Conflict(path) =
                // What cannot be read is somebody's work in progress.
                self.session.look_outside().unwrap_or(Outside::Conflict(path.into()))
        {
            return self.dialog = Some(Dialog::Conflict(path));
        }
        match self.session.save(path) {
            Ok(()) => {
                self.console.say(Severity::Note, format!("Saved {path}"));
                self.intended_path = None;
                self.remember();
                self.actions.extend(then);
            }
            Err(why) => self.fail("The level was not saved", why),
        }
    }

    pub fn look_outside(&mut self) {
        match self.session.look_outside() {
            Ok(Outside::Unchanged) => {}
            Ok(Outside::Reloaded) => {
                self.console
                    .say(Severity::Note, "The level changed on disk, and has been read again");
            }
            Ok(Outside::Conflict(path)) => self.dialog = Some(Dialog::Conflict(path)),
            Err(why) => self.console.say(Severity::Error, why),
        }
    }

    /// For what the user must not miss.
    pub fn fail(&mut self, title: &'static str, why: String) {
        self.console.say(Severity::Error, why.clone());
        self.dialog = Some(Dialog::Failure(title, why));
    }

    fn unsaved_work(&self) -> Option<Draft> {
        let draft = Draft::read(&self.places.recovery_file(&self.session)?)?;
        (draft.level != self.session.document.write() || !draft.materials.is_empty())
            .then_some(draft)
    }

    fn remember(&mut self) {
        if let Some(path) = self.session.path() {
            self.preferences.remember(self.places.root.join(path));
            self.preferences.store(self.places.home.as_deref());
        }
    }
}
