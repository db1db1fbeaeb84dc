//! What the editor, the engine, the game and the tools have said.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};

use bevy_egui::egui::{self, RichText, Ui};
use chrysalis_core::Severity;

use super::browser::matches;
use crate::tasks::Waker;
use crate::ui::theme;

const MAX_LINES: usize = 5000;

/// Writes to the console from any thread.
#[derive(Clone)]
pub struct ConsoleSender(Sender<(Severity, String)>, Waker);

impl ConsoleSender {
    pub fn say(&self, severity: Severity, line: impl Into<String>) {
        _ = self.0.send((severity, line.into()));
        self.1.wake();
    }
}

pub struct Console {
    lines: VecDeque<(Severity, String)>,
    sender: ConsoleSender,
    arriving: Receiver<(Severity, String)>,
    /// By severity.
    shown: [bool; 3],
    filter: String,
    /// Whether the user has gone on since the last line.
    is_dismissed: bool,
}

impl Console {
    pub fn new(waker: Waker) -> Self {
        let (sender, arriving) = mpsc::channel();
        Self {
            lines: VecDeque::new(),
            sender: ConsoleSender(sender, waker),
            arriving,
            shown: [true; 3],
            filter: String::new(),
            is_dismissed: false,
        }
    }

    pub fn sender(&self) -> ConsoleSender {
        self.sender.clone()
    }

    pub fn say(&mut self, severity: Severity, line: impl Into<String>) {
        let line = (severity, line.into());
        // A drag that is refused says so in each frame.
        if severity == Severity::Note || self.is_dismissed || self.lines.back() != Some(&line) {
            self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES - 1));
            self.lines.push_back(line);
            self.is_dismissed = false;
            self.sender.1.wake();
        }
    }

    pub fn receive(&mut self) {
        while let Ok((severity, line)) = self.arriving.try_recv() {
            self.say(severity, line);
        }
    }

    /// Takes the last line out of the status line.
    pub fn dismiss(&mut self) {
        self.is_dismissed = true;
    }

    pub fn last(&self) -> Option<(Severity, &str)> {
        self.lines
            .back()
            .filter(|_| !self.is_dismissed)
            .map(|(severity, line)| (*severity, line.as_str()))
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let mut copies = false;
        ui.horizontal(|ui| {
            ui.add(
                egui::TextEdit::singleline(&mut self.filter)
                    .hint_text("Filter lines")
                    .desired_width(200.0),
            );
            for (severity, name) in [
                (Severity::Error, "Errors"),
                (Severity::Warning, "Warnings"),
                (Severity::Note, "Notes"),
            ] {
                let count = self.lines.iter().filter(|(own, _)| *own == severity).count();
                ui.toggle_value(&mut self.shown[severity as usize], format!("{name} {count}"));
            }
            ui.separator();
            copies = ui.button("Copy").clicked();
            if ui.button("Clear").clicked() {
                self.lines.clear();
            }
        });
        let is_found = |line: &str| self.filter.is_empty() || matches(line, &self.filter);
        let lines = Vec::from_iter(
            self.lines
                .iter()
                .filter(|(severity, line)| self.shown[*severity as usize] && is_found(line)),
        );
        if copies {
            ui.ctx().copy_text(lines.iter().flat_map(|(_, line)| [line, "\n"]).collect());
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        let height = ui.text_style_height(&egui::TextStyle::Monospace);
        egui::ScrollArea::both().auto_shrink(false).stick_to_bottom(true).show_rows(
            ui,
            height,
            lines.len(),
            |ui, rows| {
                for (severity, line) in &lines[rows] {
                    ui.add(
                        egui::Label::new(
                            RichText::new(line).monospace().color(theme::severity(*severity)),
                        )
                        .extend(),
                    );
                }
            },
        );
    }
}
