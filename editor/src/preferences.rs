//! What is remembered from one run to the next.

use std::path::{Path, PathBuf};

use chrysalis_document::replace_file;
use egui_dock::DockState;
use serde::{Deserialize, Serialize};

use crate::panels::{self, Tab};

const FILE: &str = "preferences.ron";
const MAX_RECENT: usize = 50;

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Taken out while the panels are shown.
    pub layout: Option<DockState<Tab>>,
    /// Levels of any asset root, the latest first.
    pub recent: Vec<PathBuf>,
    pub display: Display,
    pub snapping: Snapping,
}

impl Default for Preferences {
    fn default() -> Self {
        let layout = Some(panels::usual_layout());
        Self {
            layout,
            recent: Vec::new(),
            display: Display::default(),
            snapping: Snapping::default(),
        }
    }
}

/// What the viewport shows.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Display {
    pub wireframe: bool,
    pub textures: bool,
    pub lighting: bool,
    pub grid: bool,
    pub icons: bool,
    pub bounds: bool,
    pub skeletons: bool,
    pub collision: bool,
    pub culling: bool,
    pub psp: bool,
    /// Whether time runs, for clips, particles and moving textures.
    pub animate: bool,
}

impl Default for Display {
    fn default() -> Self {
        Self {
            wireframe: false,
            textures: true,
            lighting: true,
            grid: true,
            icons: true,
            bounds: false,
            skeletons: false,
            collision: false,
            culling: false,
            psp: false,
            animate: false,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Snapping {
    pub enabled: bool,
    pub distance: f32,
    pub degrees: f32,
    pub scale: f32,
}

impl Default for Snapping {
    fn default() -> Self {
        Self { enabled: false, distance: 0.5, degrees: 15.0, scale: 0.25 }
    }
}

impl Preferences {
    /// The defaults, if the file is missing or cannot be used.
    pub fn load(home: Option<&Path>) -> Self {
        let text = home.and_then(|home| std::fs::read_to_string(home.join(FILE)).ok());
        text.and_then(|text| ron::from_str(&text).ok()).unwrap_or_default()
    }

    /// Losing them is no reason to trouble the user.
    pub fn store(&self, home: Option<&Path>) {
        if let (Some(home), Ok(text)) = (home, ron::to_string(self)) {
            _ = replace_file(&home.join(FILE), text.as_bytes());
        }
    }

    pub fn remember(&mut self, level: PathBuf) {
        self.recent.retain(|other| *other != level);
        self.recent.insert(0, level);
        self.recent.truncate(MAX_RECENT);
    }

    /// The paths of those that are below a root, and still there.
    pub fn recent_in<'a>(&'a self, root: &'a Path) -> impl Iterator<Item = String> + 'a {
        self.recent
            .iter()
            .filter(|file| file.is_file())
            .filter_map(|file| crate::assets::path_below(root, file))
    }
}
