//! Starting, opening and saving levels, and never dropping unsaved work unasked.

use std::path::Path;

use chrysalis_core::Severity;
use chrysalis_document::{Outside, Recovery, Session};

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

/// A save that waits for an answer.
pub struct Saving {
    pub path: String,
    pub then: Option<Action>,
}

impl Editor {
    /// Opens the level that was asked for; or else one that was never saved, or the last one.
    pub fn begin(&mut self, level: Option<&str>) {
        let last = self.preferences.recent_in(&self.places.root).next();
        let has_draft = (self.places.recovery_folder())
            .is_some_and(|folder| Recovery::abandoned(&folder, &self.session).is_some());
        match level.map(String::from).or(last.filter(|_| !has_draft)) {
            Some(path) if self.places.root.join(&path).exists() => self.leave(Leaving::Open(path)),
            Some(path) => self.start(blank(&self.places.root).meant_for(&path)),
            None => self.leave(Leaving::New),
        }
    }

    pub fn title(&self) -> String {
        let name = self.session.destination().unwrap_or("Untitled");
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
        match leaving {
            Leaving::New => self.start(blank(root)),
            Leaving::Open(path) => match Session::open(root, &path) {
                Ok(session) => self.start(session),
                Err(why) => self.fail("The level cannot be opened", why),
            },
            Leaving::Quit => {
                self.tasks.keeper.release();
                self.preferences.store(self.places.home.as_deref());
                (self.play, self.quits) = (None, true);
            }
        }
    }

    /// Asks for a name if it has none, and goes on to `then` once it is saved.
    pub fn save(&mut self, then: Option<Action>) {
        match self.session.destination().map(String::from) {
            Some(path) => self.save_as(&path, then),
            None => self.dialog = Some(Dialog::SaveAs { path: String::new(), then }),
        }
    }

    pub fn save_as(&mut self, path: &str, then: Option<Action>) {
        // The folder is watched at intervals, and a change may have come since the last.
        if let Some(file) = self.session.conflict_in_saving(path) {
            return self.dialog =
                Some(Dialog::Conflict(file, Some(Saving { path: path.into(), then })));
        }
        match self.session.save(path) {
            Ok(warning) => {
                self.console.say(Severity::Note, format!("Saved {path}"));
                self.remember();
                match warning {
                    Some(warning) => {
                        self.console.say(Severity::Warning, warning.clone());
                        self.dialog = Some(Dialog::Stripped(warning, then));
                    }
                    None => self.actions.extend(then),
                }
            }
            Err(why) => self.fail("The level was not saved", why),
        }
    }

    /// Takes in what other programs have changed, and gives the path of a file in conflict.
    pub fn look_outside(&mut self) -> Option<String> {
        match self.session.look_outside() {
            Ok(Outside::Unchanged) => {}
            Ok(Outside::Reloaded) => {
                self.console
                    .say(Severity::Note, "The level changed on disk, and has been read again");
            }
            Ok(Outside::Conflict(path)) => return Some(path),
            Err(why) => self.console.say(Severity::Error, why),
        }
        None
    }

    /// For what the user must not miss.
    pub fn fail(&mut self, title: &'static str, why: String) {
        self.console.say(Severity::Error, why.clone());
        self.dialog = Some(Dialog::Failure(title, why));
    }

    fn start(&mut self, session: Session) {
        self.session = session;
        self.dialog = self.tasks.start(&self.session).map(Dialog::Recover);
        self.selection.set([]);
        self.hidden.clear();
        self.panels.outliner = Default::default();
        self.viewport.start(&self.session.document);
        self.play = None;
        self.remember();
    }

    fn remember(&mut self) {
        if let Some(path) = self.session.path() {
            self.preferences.remember(self.places.root.join(path));
            self.preferences.store(self.places.home.as_deref());
        }
    }
}
