//! What a menu item or a key can ask for.

use std::path::PathBuf;

use bevy::math::{Affine3A, Vec3};
use bevy::prelude::World;
use bevy_egui::egui;
use chrysalis_core::Severity;
use chrysalis_document::{Id, Thing};

use crate::assets::{self, Kind};
use crate::create::{Creation, Site};
use crate::editor::Editor;
use crate::files::Leaving;
use crate::panels::Tab;
use crate::play::Play;
use crate::ui::{Choice, Dialog};
use crate::viewport::Tool;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Leave(Leaving),
    Open,
    Save,
    SaveAs,
    ChooseImport,
    Import(Vec<PathBuf>),
    Package(&'static str),
    Undo,
    Redo,
    Cut,
    Copy,
    /// From the system's clipboard, or else from the editor's.
    Paste(Option<String>),
    Duplicate,
    Delete,
    Rename,
    SelectAll,
    Deselect,
    Hide,
    ShowAll,
    Focus,
    DropToFloor,
    Use(Tool),
    Create(Creation, Site),
    Inspect(String),
    Show(Tab),
    ResetLayout,
    Help,
    /// Or stop.
    Play,
}

impl Editor {
    pub fn perform(&mut self, action: Action, ctx: &egui::Context, world: &mut World) {
        self.console.dismiss();
        self.session.document.commit();
        let is_saved = self.session.path().is_some() && !self.session.document.is_modified();
        let document = &mut self.session.document;
        match action {
            Action::Leave(leaving) => self.ask_to_leave(leaving),
            Action::Open => self.dialog = Some(Dialog::choose(Choice::Level)),
            Action::Save => self.save(None),
            Action::SaveAs => {
                self.dialog = Some(Dialog::SaveAs {
                    path: self.session.path().unwrap_or_default().into(),
                    then: None,
                });
            }
            Action::ChooseImport => self.dialog = Some(Dialog::import(&self.places.root)),
            Action::Import(files) => self.import(files),
            Action::Package(_) if !is_saved => self.save(Some(action)),
            Action::Package(target) => self.package(target),
            Action::Undo | Action::Redo => {
                let ids = if action == Action::Undo { document.undo() } else { document.redo() };
                ids.into_iter()
                    .filter(|ids| !ids.is_empty())
                    .for_each(|ids| self.selection.set(ids));
            }
            Action::Cut => self.actions.extend([Action::Copy, Action::Delete]),
            Action::Copy if self.selection.ids().is_empty() => {}
            Action::Copy => {
                let ids = document.topmost(self.selection.ids()).into_iter();
                // Pasting leaves out the one, and puts the others last.
                let placed = ids.filter(|&id| {
                    !matches!(document.thing(id), Thing::Spawn(_) | Thing::Collision(_))
                });
                let places = placed.map(|id| document.world(id)).collect();
                self.clipboard = (document.copy(self.selection.ids()), places);
                ctx.copy_text(self.clipboard.0.clone());
            }
            Action::Paste(text) => {
                document.name_step("Paste");
                let parent = self.selection.primary().and_then(|id| document.parent(id));
                let (own, places) = self.clipboard.clone();
                let text = text.as_ref().unwrap_or(&own);
                let pasted = document.paste(parent.unwrap_or(document.root()), text);
                if let Some(ids) = self.accept(pasted) {
                    // The text has each thing's place in its old parent.
                    let is_own = text.lines().eq(own.lines());
                    for (&id, place) in ids.iter().zip(places).filter(|_| is_own) {
                        if self.session.document.world(id) != place {
                            let placed = self.session.document.place(id, place);
                            self.accept(placed);
                        }
                    }
                    self.find_materials_below(&ids);
                    self.selection.set(ids);
                }
            }
            Action::Duplicate => {
                document.name_step("Duplicate");
                let copies = document.duplicate(self.selection.ids());
                self.accept(copies).into_iter().for_each(|ids| self.selection.set(ids));
            }
            Action::Delete => {
                document.name_step("Delete");
                document.remove(self.selection.ids());
            }
            Action::Rename => {
                self.panels.outliner.rename(self.selection.primary(), document);
                self.actions.push(Action::Show(Tab::Outliner));
            }
            Action::SelectAll => self.selection.set(document.descendants(document.root()).skip(1)),
            Action::Deselect => self.selection.set([]),
            Action::Hide => {
                let hides = self.selection.ids().iter().any(|id| !self.hidden.contains(id));
                self.selection
                    .ids()
                    .to_vec()
                    .into_iter()
                    .for_each(|id| self.set_hidden(world, id, hides));
            }
            Action::ShowAll => {
                self.hidden.clone().into_iter().for_each(|id| self.set_hidden(world, id, false))
            }
            Action::Focus => {
                let ids = document.topmost(self.selection.ids());
                let extent = if ids.is_empty() {
                    self.scene.playground(document)
                } else {
                    self.scene.extent(document, &ids)
                };
                extent.into_iter().for_each(|(min, max)| self.viewport.camera.frame(min, max));
            }
            Action::DropToFloor => self.drop_to_floor(),
            Action::Use(tool) => self.viewport.tool = tool,
            Action::Create(creation, site) => self.create(creation, site),
            Action::Inspect(path) => {
                self.selection.asset = Some(path);
                self.actions.push(Action::Show(Tab::Inspector));
            }
            Action::Show(tab) => {
                self.preferences.layout.iter_mut().for_each(|layout| tab.reveal(layout))
            }
            Action::ResetLayout => self.preferences.layout = Some(crate::panels::usual_layout()),
            Action::Help => self.dialog = Some(Dialog::Keys),
            Action::Play if self.play.take().is_some() => self.activity.redraw(),
            Action::Play => match Play::start(self) {
                Ok(play) => {
                    self.play = Some(play);
                    self.actions.push(Action::Show(Tab::Viewport));
                    ctx.memory_mut(egui::Memory::stop_text_input);
                }
                Err(why) => self.fail("The level cannot be played", why.to_string()),
            },
        }
        self.session.document.commit();
    }

    pub fn set_hidden(&mut self, world: &mut World, id: Id, hidden: bool) {
        _ = if hidden { self.hidden.insert(id) } else { self.hidden.remove(&id) };
        self.scene.set_hidden(world, &self.session.document, id, &self.hidden);
        self.activity.redraw();
    }

    /// Puts the bottom of each selected thing on what is below it, or else at a height of 0.
    fn drop_to_floor(&mut self) {
        self.session.document.name_step("Drop to Floor");
        for id in self.session.document.topmost(self.selection.ids()) {
            let document = &mut self.session.document;
            let Some((min, max)) = self.scene.extent(document, &[id]) else { continue };
            // From its middle, or a little above, so that what has sunk comes up.
            let from = min.midpoint(max).with_y((min.y.midpoint(max.y)).max(min.y + 0.25));
            let is_floor = |other: Id| !document.ancestry(other).any(|above| above == id);
            let floor = self
                .scene
                .cast(from, Vec3::NEG_Y, is_floor)
                .map_or(0.0, |(_, distance)| from.y - distance);
            if !matches!(document.thing(id), Thing::Collision(_)) {
                let placed = document.place(
                    id,
                    Affine3A::from_translation(Vec3::Y * (floor - min.y)) * document.world(id),
                );
                self.accept(placed);
            }
        }
    }

    fn import(&mut self, files: Vec<PathBuf>) {
        let root = &self.places.root;
        if let [file] = &files[..]
            && let Some(path) =
                assets::path_below(root, file).filter(|path| Kind::of(path) == Some(Kind::Level))
        {
            return self.ask_to_leave(Leaving::Open(path));
        }
        let arguments =
            ["import".into()].into_iter().chain(files).chain(["--out".into(), root.clone()]);
        self.tasks.run("Importing", &self.places, arguments, &self.console);
    }

    fn package(&mut self, target: &str) {
        let root = &self.places.root;
        let folder = self.places.project.as_deref().or(root.parent()).unwrap_or(root);
        let out = folder.join("package").join(target);
        let mut arguments: Vec<PathBuf> = vec!["package".into(), "--target".into(), target.into()];
        arguments.extend(["--out".into(), out.clone()]);
        match &self.places.project {
            Some(project) => arguments.push(project.clone()),
            None => arguments.extend([
                root.join(self.session.path().unwrap_or_default()),
                "--root".into(),
                root.clone(),
            ]),
        }
        self.console.say(Severity::Note, format!("Packaging into {}", out.display()));
        self.tasks.run("Packaging", &self.places, arguments, &self.console);
        self.actions.push(Action::Show(Tab::Console));
    }
}
