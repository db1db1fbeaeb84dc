//! A folder of files, and what the command says about them.

use std::path::{Path, PathBuf};
use std::process::Command;

use chrysalis_core::mesh::{Chunk, MeshFile, StoredSkin, Vertex};
use chrysalis_core::texture::Texture;
use tempfile::TempDir;

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];

pub struct Project(TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// Expects this exit status, and each of these texts on standard error.
    #[track_caller]
    pub fn expect(self, status: i32, texts: &[&str]) -> Self {
        assert!(
            self.status == status && texts.iter().all(|text| self.stderr.contains(text)),
            "{self:#?}\n{}",
            self.stderr
        );
        self
    }
}

impl Project {
    /// `assets/props/card.mesh` runs from -1 to 1, and is red below and green above.
    pub fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        project.card("assets/props/card.mesh", "paint");
        project.write("assets/props/card.material", "material paint { pass { texture_unit {\n texture art/Two.tex filtering point point none } } }");
        project.write(
            "assets/art/two.tex",
            Texture::from_rgba8(1, 2, [RED, GREEN].concat()).unwrap().write(),
        );
        project
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path(path), bytes).unwrap();
    }

    pub fn card(&self, path: &str, material: &str) {
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
        let vertices = corners
            .map(|[u, v]| Vertex::new([u * 2.0 - 1.0, v * 2.0 - 1.0, 0.0]).with_uv([u, v]))
            .into();
        let chunk = Chunk::Submesh { material: material.into(), vertices, skin: StoredSkin::None };
        self.write(path, MeshFile::new([chunk]).write().unwrap());
    }

    pub fn picture(&self, path: &str) -> image::RgbaImage {
        image::open(self.path(path)).unwrap().into_rgba8()
    }

    /// Runs the command in the project's folder, with no display. Arguments are split at spaces.
    pub fn run(&self, arguments: &str) -> Outcome {
        self.run_on(arguments, &[])
    }

    /// Like [`run`](Self::run), with paths after the other arguments.
    pub fn run_on(&self, arguments: &str, paths: &[&Path]) -> Outcome {
        self.run_with(arguments, |command| command.args(paths))
    }

    /// Like [`run`](Self::run), after a change to the command.
    pub fn run_with(
        &self,
        arguments: &str,
        change: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chrysalis"));
        command
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env("XDG_CACHE_HOME", self.path("cache"))
            .env_remove("DISPLAY")
            .env_remove("XDG_RUNTIME_DIR");
        let output = change(&mut command).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

/// In place of the project's own, since it may hold the compiler's sources.
pub fn with_users_cache(command: &mut Command) -> &mut Command {
    match std::env::var_os("XDG_CACHE_HOME") {
        Some(cache) => command.env("XDG_CACHE_HOME", cache),
        None => command.env_remove("XDG_CACHE_HOME"),
    }
}
