//! The editor with 10,000 nodes, beside itself with 100. Nothing is drawn: the times are those of
//! its own work on the CPU, up to egui's triangles.

use std::fmt::Write;
use std::time::Instant;

use bevy::prelude::*;
use bevy_chrysalis::audio::SoundPlugin;
use bevy_chrysalis::formats::mesh::{Chunk, MeshFile, StoredSkin};
use bevy_chrysalis::prelude::*;
use chrysalis_editor::Headless;
use chrysalis_editor::egui::{self, Event, Key, Modifiers, PointerButton, Pos2};
use tempfile::TempDir;

use crate::{compare, median};

const ROUNDS: usize = 101;

/// Crates 2 apart, in rows of 100. All are at the top level, which is the worst for a list.
fn project(nodes: usize) -> TempDir {
    let root = TempDir::new().unwrap();
    let cube = shapes::cuboid("wood", Vec3::ONE);
    let vertices = cube.list_indices().map(|at| cube.vertices[at as usize]).collect();
    let mesh = MeshFile::new([Chunk::Submesh {
        material: "wood".into(),
        vertices,
        skin: StoredSkin::None,
    }]);
    let mut level = String::from("camera { position 3 6 8  look_at 3 0 0 }\n");
    for at in 0..nodes {
        let (x, z) = (at % 100 * 2, at / 100 * 2);
        write!(level, "\n// Crate {at}.\nnode \"crate {at}\"\n{{\n    position {x} 0 -{z}\n    entity {{ mesh crate.mesh }}\n}}\n").unwrap();
    }
    let files = [
        ("crate.mesh", mesh.write().unwrap()),
        ("crate.material", "material wood { pass {} }".into()),
        ("yard.level", level.into()),
    ];
    files
        .into_iter()
        .for_each(|(path, bytes)| std::fs::write(root.path().join(path), bytes).unwrap());
    root
}

fn key(key: Key, modifiers: Modifiers) -> Vec<Event> {
    [true, false]
        .map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
        .into()
}

fn button(pos: Pos2, pressed: bool) -> Vec<Event> {
    vec![Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }]
}

struct Subject {
    editor: Headless,
    opening: f64,
    _root: TempDir,
}

impl Subject {
    fn open(nodes: usize) -> Self {
        let (root, mut app) = (project(nodes), App::new());
        let assets = AssetPlugin {
            file_path: root.path().to_string_lossy().into(),
            watch_for_changes_override: Some(false),
            ..default()
        };
        app.add_plugins((
            MinimalPlugins,
            TransformPlugin,
            assets,
            ChrysalisPlugins.set(SoundPlugin::offline(44_100)),
        ));
        let (home, started) = (root.path().join(".home"), Instant::now());
        let mut editor = Headless::new(app, root.path(), Some("yard.level"), [Some(&home), None]);
        while !editor.is_idle() {
            editor.frame(Vec::new());
        }
        assert_eq!(editor.document().children(editor.document().root()).len(), nodes + 2);
        Self { editor, opening: started.elapsed().as_secs_f64() * 1000.0, _root: root }
    }

    fn frame(&mut self, events: Vec<Event>) -> f64 {
        self.editor.frame(events).as_secs_f64() * 1000.0
    }

    /// A frame, a click on a crate, the undo of a move, and the undo of a deletion. Each but the
    /// first is two frames, since the panels show some of it in the next.
    fn round(&mut self, round: usize) -> [f64; 4] {
        let number = round % 3;
        let at = self.editor.project(vec3(number as f32 * 2.0 - 0.3, 0.5, 0.3)).unwrap();
        let frame = self.frame(vec![Event::PointerMoved(at)]);
        self.frame(button(at, true));
        let selection = self.frame(button(at, false)) + self.frame(Vec::new());
        assert_eq!(self.editor.selected(), [format!("crate {number}")]);

        let undone = [Key::End, Key::Delete].map(|edit| {
            self.frame(key(edit, Modifiers::NONE));
            assert!(self.editor.document().is_modified());
            let undo = self.frame(key(Key::Z, Modifiers::COMMAND)) + self.frame(Vec::new());
            assert!(!self.editor.document().is_modified());
            undo
        });
        self.frame(key(egui::Key::Escape, Modifiers::NONE));
        [frame, selection, undone[0], undone[1]]
    }
}

pub fn run() {
    let mut subjects = [100, 10_000].map(Subject::open);
    // In turns, so that both meet the same machine.
    let rounds =
        Vec::from_iter((0..ROUNDS).map(|round| subjects.each_mut().map(|it| it.round(round))));
    compare("editor/open 10,000 nodes", subjects[1].opening, "the target", 1000.0);
    for (index, case) in
        ["frame", "select", "undo a move", "undo a deletion"].into_iter().enumerate()
    {
        let [few, many] =
            [0, 1].map(|size| median(rounds.iter().map(|round| round[size][index]).collect()));
        compare(&format!("editor/{case}"), many, "with 100 nodes", few);
    }
}
