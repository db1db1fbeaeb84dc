//! All that the editor knows, and the order of its frame.

use std::collections::HashSet;
use std::path::PathBuf;

use bevy::math::Affine3A;
use bevy::prelude::World;
use bevy_egui::egui::{self, Ui};
use chrysalis_asset::Problem;
use chrysalis_core::{Diagnostic, Severity};
use chrysalis_document::{Event, Id, Session};

use crate::actions::Action;
use crate::assets::{Catalog, Thumbnails};
use crate::panels::{Console, Panels};
use crate::play::Play;
use crate::preferences::Preferences;
use crate::scene::Scene;
use crate::selection::Selection;
use crate::tasks::{Tasks, Waker};
use crate::ui::{self, Dialog};
use crate::viewport::Viewport;
use crate::{files, window};

/// Where things are on disk.
pub struct Places {
    /// The asset root.
    pub root: PathBuf,
    /// The folder of the game that the editor is in, if it is in one.
    pub project: Option<PathBuf>,
    /// For preferences and unsaved work.
    pub home: Option<PathBuf>,
    /// The `chrysalis` command.
    pub command: Option<PathBuf>,
    /// This program, which also plays.
    pub program: Option<PathBuf>,
}

impl Places {
    pub fn recovery_folder(&self) -> Option<PathBuf> {
        Some(self.home.as_ref()?.join("recovery"))
    }
}

pub struct Editor {
    pub places: Places,
    pub preferences: Preferences,
    pub session: Session,
    pub selection: Selection,
    /// Only in the viewport: a level file has no word for it.
    pub hidden: HashSet<Id>,
    pub scene: Scene,
    pub viewport: Viewport,
    pub catalog: Catalog,
    pub thumbnails: Thumbnails,
    pub panels: Panels,
    pub console: Console,
    pub tasks: Tasks,
    pub play: Option<Play>,
    pub dialog: Option<Dialog>,
    /// What the menus and keys have asked for. It is done after the panels.
    pub actions: Vec<Action>,
    /// A level's text, and where in the level its things were.
    pub clipboard: (String, Vec<Affine3A>),
    pub waker: Waker,
    pub activity: window::Activity,
    pub quits: bool,
    problems: bevy::ecs::message::MessageCursor<Problem>,
    /// The widget that had the keyboard as the last frame ended.
    pub focused: Option<egui::Id>,
    /// A text box of many lines. It applies each key at once, so saving leaves it the keyboard.
    pub text_box: Option<egui::Id>,
    pub files_changed: bool,
    /// Whether a conflict is to be asked about once the typing is over.
    has_conflict: bool,
}

impl Editor {
    pub fn new(places: Places, level: Option<&str>, waker: Waker, world: &mut World) -> Self {
        let mut editor = Self {
            preferences: Preferences::load(places.home.as_deref()),
            session: files::blank(&places.root),
            selection: Selection::default(),
            hidden: HashSet::new(),
            scene: Scene::new(world),
            viewport: Viewport::new(world),
            catalog: Catalog::watch(&places.root, waker.clone()),
            thumbnails: Thumbnails::default(),
            panels: Panels::default(),
            console: Console::new(waker.clone()),
            tasks: Tasks::new(&places, &waker),
            play: None,
            dialog: None,
            actions: Vec::new(),
            clipboard: Default::default(),
            activity: window::Activity::default(),
            quits: false,
            problems: Default::default(),
            focused: None,
            text_box: None,
            files_changed: false,
            has_conflict: false,
            waker,
            places,
        };
        editor.thumbnails.follow(&editor.catalog);
        editor.begin(level);
        editor
    }

    pub fn frame(&mut self, ui: &mut Ui, world: &mut World) {
        let ctx = ui.ctx().clone();
        let started = std::time::Instant::now();
        self.take_news(world, ctx.text_edit_focused());

        if self.viewport.gesture.is_none() && ctx.input(|input| input.pointer.any_pressed()) {
            self.session.document.commit();
        }
        ui::keys::read(&ctx, self, world);
        // A field hands over what was typed as it is next shown, and the actions wait for that.
        let leaves_field = self.leave_field(&ctx);
        if leaves_field {
            self.sync(world);
        } else {
            self.act(&ctx, world);
        }
        ui::show(ui, self, world);
        if leaves_field {
            self.session.document.commit();
        }
        self.act(&ctx, world);
        // A step lasts for as long as a drag does, or the typing in one field.
        let focused = ctx.memory(|memory| memory.focused());
        let has_left =
            std::mem::replace(&mut self.focused, focused).is_some_and(|old| Some(old) != focused);
        if !ctx.input(|input| input.pointer.any_down()) {
            if has_left || !ctx.text_edit_focused() {
                self.session.document.commit();
            }
            if !self.quits {
                self.tasks.follow(&self.session, &self.catalog);
            }
        }
        let has_thumbnail = self.thumbnails.advance(&ctx, world, &mut self.catalog, &self.activity);
        let goes_on = self.activity.advance(
            world,
            self.preferences.display.animate && self.play.is_none(),
            has_thumbnail,
        );
        if goes_on {
            ctx.request_repaint();
        }
        let draws = self.activity.draws_scene() && self.play.is_none();
        self.viewport.finish_frame(world, draws);
        self.panels.statistics.record(started, goes_on, draws, world);
    }

    /// Brings the scene and the panels up to date with the document.
    pub fn sync(&mut self, world: &mut World) {
        let events = self.session.document.take_events();
        let document = &self.session.document;
        if events.iter().any(|event| matches!(event, Event::Moved(_) | Event::Replaced)) {
            self.selection.retain(|id| document.contains(id));
        }
        self.panels.outliner.follow(&events);
        let display = self.preferences.display;
        if self.scene.follow(world, document, &events, display, &self.hidden, &mut self.catalog) {
            self.activity.redraw();
        }
    }

    /// Gives what an edit gave, or tells the user why it was refused.
    pub fn accept<T>(&mut self, outcome: Result<T, Diagnostic>) -> Option<T> {
        outcome.map_err(|why| self.console.say(Severity::Warning, why.message)).ok()
    }

    /// Takes the keyboard from a field if an action or a press elsewhere is going to need its
    /// value, and says whether it did.
    fn leave_field(&self, ctx: &egui::Context) -> bool {
        let focused = ctx.memory(|memory| memory.focused());
        let Some(field) = focused.filter(|_| focused != self.text_box) else { return false };
        let press =
            ctx.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.any_pressed()));
        let is_elsewhere = |at| ctx.read_response(field).is_some_and(|it| !it.rect.contains(at));
        let leaves = self.dialog.is_none()
            && ctx.text_edit_focused()
            && (!self.actions.is_empty() || press.is_some_and(is_elsewhere));
        if leaves {
            ctx.memory_mut(egui::Memory::stop_text_input);
        }
        leaves
    }

    fn act(&mut self, ctx: &egui::Context, world: &mut World) {
        self.sync(world);
        while !self.actions.is_empty() {
            let action = self.actions.remove(0);
            self.perform(action, ctx, world);
            self.sync(world);
            ctx.request_repaint();
        }
    }

    fn take_news(&mut self, world: &mut World, is_typing: bool) {
        if self.catalog.refresh() {
            self.activity.expect_files();
            self.thumbnails.follow(&self.catalog);
            self.files_changed = true;
        }
        // A question that is already on the screen comes first.
        if self.dialog.is_none()
            && (std::mem::take(&mut self.files_changed) || self.has_conflict && !is_typing)
        {
            let conflict = self.look_outside();
            self.has_conflict = conflict.is_some() && is_typing;
            self.dialog = conflict.filter(|_| !is_typing).map(|path| Dialog::Conflict(path, None));
        }
        for problem in self.problems.read(world.resource()) {
            self.console.say(problem.diagnostic.severity, problem.to_string());
        }
        self.console.receive();
        self.tasks.receive(&mut self.console);
        if self.play.as_mut().is_some_and(|play| play.has_ended(&mut self.console)) {
            self.actions.push(Action::Play);
        }
    }
}
