//! An editor with no window, and hands to work it with.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_chrysalis::audio::SoundPlugin;
use bevy_chrysalis::prelude::*;
use chrysalis_core::level::{LevelFile, Node};
use chrysalis_editor::Headless;
use chrysalis_editor::egui::{self, Event, Key, Modifiers, PointerButton, Pos2};

use crate::project::Project;

/// Two cards that face the camera.
pub const LEVEL: &str = "// Mine.
camera { position 0 0 10 }
node \"left\" { position -2 0 0  entity { mesh props/card.mesh } }
node \"right\" { position 2 0 0  entity { mesh props/card.mesh } }
";

pub const CTRL: Modifiers = Modifiers::COMMAND;

pub struct Desk {
    pub editor: Headless,
    /// What the hands have done, as arguments for xdotool.
    pub script: Vec<String>,
}

impl Desk {
    pub fn with(project: &Project, level: &str) -> Self {
        project.write("assets/a.level", level);
        Self::open(project, Some("a.level"), None, |_| {})
    }

    pub fn open(
        project: &Project,
        level: Option<&str>,
        command: Option<&Path>,
        game: fn(&mut App),
    ) -> Self {
        let (root, mut app) = (project.path("assets").canonicalize().unwrap(), App::new());
        let assets = AssetPlugin {
            file_path: root.to_string_lossy().into(),
            watch_for_changes_override: Some(false),
            ..default()
        };
        app.add_plugins((
            MinimalPlugins,
            TransformPlugin,
            assets,
            ChrysalisPlugins.set(SoundPlugin::offline(44_100)),
            game,
        ));
        let editor = Headless::new(app, &root, level, [Some(&project.path("home")), command]);
        let mut desk = Self { editor, script: Vec::new() };
        desk.until("idling", |desk| desk.editor.is_idle());
        desk
    }

    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        events.into_iter().for_each(|event| _ = self.editor.frame(vec![event]));
        (0..3).for_each(|_| _ = self.editor.frame(Vec::new()));
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(
                start.elapsed() < Duration::from_secs(60),
                "{what} never happened: {:?}",
                self.editor.texts()
            );
            self.editor.frame(Vec::new());
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    pub fn shows(&self, part: &str) -> bool {
        self.editor.texts().iter().any(|(text, _)| text.contains(part))
    }

    /// The middle of the frontmost text that says this.
    #[track_caller]
    pub fn find(&self, label: &str) -> Pos2 {
        let found = self.editor.texts().iter().rev().find(|(text, _)| text == label);
        found
            .unwrap_or_else(|| panic!("no `{label}` in {:?}", self.editor.texts()))
            .1
            .center()
            .round()
    }

    /// The leftmost, which is the outliner's.
    pub fn row(&self, label: &str) -> Pos2 {
        let all = self
            .editor
            .texts()
            .iter()
            .filter(|(text, _)| text == label)
            .map(|(_, rect)| rect.center());
        all.min_by(|a, b| a.x.total_cmp(&b.x)).unwrap().round()
    }

    pub fn at(&self, point: Vec3) -> Pos2 {
        self.editor.project(point).unwrap().round()
    }

    /// Presses a button at the first place, and lets go at the last.
    pub fn stroke(&mut self, button: PointerButton, path: &[Pos2]) {
        let press = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = path.iter().map(|&at| Event::PointerMoved(at));
        let mut events = Vec::from_iter(moves.chain([press(path[path.len() - 1], false)]));
        events.insert(1, press(path[0], true));
        let number = if button == PointerButton::Primary { 1 } else { 3 };
        self.script.extend(events.iter().map(|event| match event {
            Event::PointerMoved(at) => format!("mousemove {} {}", at.x, at.y),
            Event::PointerButton { pressed: true, .. } => format!("mousedown {number}"),
            _ => format!("mouseup {number}"),
        }));
        self.send(events);
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.stroke(PointerButton::Primary, &[at]);
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_at(self.find(label));
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.stroke(PointerButton::Primary, &[from, from.lerp(to, 0.5).round(), to]);
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) {
        let name = if key == Key::Enter { "Return".into() } else { key.name().to_lowercase() };
        self.script.push(format!("key {}{name}", if modifiers.command { "ctrl+" } else { "" }));
        self.send([true, false].map(|pressed| Event::Key {
            key,
            physical_key: Some(key),
            pressed,
            repeat: false,
            modifiers,
        }));
    }

    pub fn tap(&mut self, key: Key) {
        self.key(Modifiers::NONE, key);
    }

    /// Each letter is a text and a key, as on a keyboard.
    pub fn write(&mut self, text: &str) {
        for letter in text.chars().map(String::from) {
            let key = |key| {
                [true, false].map(|pressed| Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers: Modifiers::NONE,
                })
            };
            let keys = Key::from_name(&letter).into_iter().flat_map(key);
            self.script.push(format!("key {letter}"));
            self.editor.frame([Event::Text(letter)].into_iter().chain(keys).collect());
        }
        self.send([]);
    }

    /// Types into the first field of one of the inspector's rows.
    pub fn fill(&mut self, label: &str, text: &str) {
        self.click_at(self.field(label));
        self.write(text);
        self.tap(Key::Enter);
    }

    pub fn field(&self, label: &str) -> Pos2 {
        egui::pos2(self.editor.size.x - 185.0, self.find(label).y)
    }

    pub fn level(&self) -> LevelFile {
        self.editor.document().level()
    }

    pub fn node(&self, name: &str) -> Node {
        self.level().nodes.into_iter().find(|node| node.name.as_deref() == Some(name)).unwrap()
    }

    pub fn text(&self) -> String {
        self.editor.document().write()
    }
}
