//! The panels, and how they are docked.

pub mod browser;
mod console;
mod inspector;
mod outliner;
mod problems;
mod rows;
mod statistics;

use bevy::prelude::World;
use bevy_egui::egui::{self, Ui};
use egui_dock::{DockArea, DockState, NodeIndex, TabStyle, TabViewer};
use serde::{Deserialize, Serialize};

pub use self::console::{Console, ConsoleSender};
use crate::editor::Editor;
use crate::ui::theme;
use crate::viewport;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tab {
    Viewport,
    Outliner,
    Inspector,
    Assets,
    Console,
    Problems,
    Statistics,
}

impl Tab {
    pub const ALL: [Self; 7] = [
        Self::Viewport,
        Self::Outliner,
        Self::Inspector,
        Self::Assets,
        Self::Console,
        Self::Problems,
        Self::Statistics,
    ];

    pub fn name(self) -> &'static str {
        ["Viewport", "Outliner", "Inspector", "Assets", "Console", "Problems", "Statistics"]
            [self as usize]
    }

    /// Brings it to the front, or back if it was closed.
    pub fn reveal(self, layout: &mut DockState<Self>) {
        match layout.find_tab(&self) {
            Some(path) => _ = layout.set_active_tab(path),
            None => layout.push_to_focused_leaf(self),
        }
    }
}

#[derive(Default)]
pub struct Panels {
    pub outliner: outliner::Outliner,
    pub statistics: statistics::Statistics,
    browser: browser::Browser,
    inspector: inspector::Inspector,
}

pub fn usual_layout() -> DockState<Tab> {
    let mut layout = DockState::new(vec![Tab::Viewport]);
    let tree = layout.main_surface_mut();
    let [rest, _] = tree.split_right(NodeIndex::root(), 0.765, vec![Tab::Inspector]);
    let [top, _] = tree.split_below(
        rest,
        0.725,
        vec![Tab::Assets, Tab::Problems, Tab::Console, Tab::Statistics],
    );
    tree.split_left(top, 0.225, vec![Tab::Outliner]);
    layout
}

pub fn show(ui: &mut Ui, editor: &mut Editor, world: &mut World) {
    // Docking would forget the proportions in a window that has no room for them.
    if ui.available_size().min_elem() < 200.0 {
        return viewport::show(ui, editor, world);
    }
    let mut layout = editor.preferences.layout.take().unwrap_or_else(usual_layout);
    DockArea::new(&mut layout)
        .style(theme::dock(ui.style()))
        .show_close_buttons(false)
        .show_leaf_close_all_buttons(false)
        .show_leaf_collapse_buttons(false)
        .show_inside(ui, &mut Viewer { editor, world });
    editor.preferences.layout = Some(layout);
}

struct Viewer<'a> {
    editor: &'a mut Editor,
    world: &'a mut World,
}

impl TabViewer for Viewer<'_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> egui::Id {
        egui::Id::new(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> egui::WidgetText {
        tab.name().into()
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        let Self { editor, world } = self;
        match tab {
            Tab::Viewport => viewport::show(ui, editor, world),
            Tab::Outliner => outliner::show(ui, editor, world),
            Tab::Inspector => inspector::show(ui, editor, world),
            Tab::Assets => browser::show(ui, editor),
            Tab::Console => editor.console.show(ui),
            Tab::Problems => problems::show(ui, editor),
            Tab::Statistics => editor.panels.statistics.show(ui, world),
        }
    }

    fn is_closeable(&self, tab: &Tab) -> bool {
        *tab != Tab::Viewport
    }

    fn tab_style_override(&self, tab: &Tab, usual: &TabStyle) -> Option<TabStyle> {
        let mut style = (*tab == Tab::Viewport).then(|| usual.clone())?;
        style.tab_body.inner_margin = egui::Margin::ZERO;
        Some(style)
    }

    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }
}
