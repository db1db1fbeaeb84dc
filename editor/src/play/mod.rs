//! Plays the level in a process of its own, whose picture fills the viewport.
//!
//! So each run starts from a fresh game, nothing that it does can reach the level, and a crash
//! costs no work.

pub mod dormant;
pub mod guest;
mod wire;

use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};

use bevy::math::{UVec2, Vec2};
use bevy::window::WindowEvent;
use bevy_egui::egui::{self, Color32, Rect, TextureHandle, TextureOptions, Ui};
use chrysalis_core::Severity;
use chrysalis_document::Draft;
use chrysalis_render::Look;

pub use self::wire::Order;
use self::wire::{Frame, Input};
use crate::editor::Editor;
use crate::panels::Console;
use crate::tasks::command::relay;
use crate::ui::theme;

/// Each frame goes through a pipe, so a larger viewport shows it enlarged.
const MAX_PIXELS: f32 = 1920.0 * 1080.0;

pub struct Play {
    game: Child,
    input: Sender<Input>,
    latest: Arc<Mutex<Option<Frame>>>,
    picture: Option<TextureHandle>,
    size: UVec2,
    /// Where the picture is, in points.
    rect: Rect,
    /// Whether the user last clicked in the picture, and not on a panel.
    has_focus: bool,
    is_hovered: bool,
    wants_mouse: bool,
    _folder: tempfile::TempDir,
}

impl Play {
    pub fn start(editor: &Editor) -> io::Result<Self> {
        let program = editor
            .places
            .program
            .as_ref()
            .ok_or(io::Error::other("this program cannot find itself"))?;
        let (folder, psp) = (tempfile::tempdir()?, editor.preferences.display.psp);
        let pixels = editor.viewport.pixels().max(UVec2::splat(16)).as_vec2();
        let fitted = (pixels * (MAX_PIXELS / pixels.element_product()).sqrt().min(1.0)).as_uvec2();
        let order = Order {
            draft: folder.path().join("draft.json"),
            level: editor.session.path().unwrap_or("untitled.level").into(),
            size: if psp { Look::PSP_SIZE } else { fitted }.into(),
            psp,
        };
        Draft::of(&editor.session.document).write(&order.draft)?;
        let mut command = Command::new(program);
        command
            .args(std::env::args_os().skip(1))
            .env(Order::VARIABLE, serde_json::to_string(&order)?);
        command
            .env("NO_COLOR", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut game = command.spawn()?;
        let (Some(mut keys), Some(pictures), Some(log)) =
            (game.stdin.take(), game.stdout.take(), game.stderr.take())
        else {
            return Err(io::Error::other("the game has no pipes"));
        };

        let (input, inputs) = mpsc::channel::<Input>();
        std::thread::spawn(move || {
            inputs.iter().try_for_each(|input| keys.write_all(input.line().as_bytes()))
        });
        let console = editor.console.sender();
        std::thread::spawn(move || relay(log, &console));
        let latest = Arc::new(Mutex::new(None));
        let (slot, size, console, waker) =
            (latest.clone(), order.size, editor.console.sender(), editor.waker.clone());
        std::thread::spawn(move || {
            let mut pictures = BufReader::new(pictures);
            while let Ok(frame) =
                Frame::read(&mut pictures, size, |line| console.say(Severity::Note, line))
            {
                _ = slot.lock().map(|mut slot| *slot = Some(frame));
                waker.wake();
            }
            // The pipe closes a moment before the process has ended.
            std::thread::sleep(std::time::Duration::from_millis(200));
            waker.wake();
        });
        Ok(Self {
            game,
            input,
            latest,
            picture: None,
            size: size.into(),
            rect: Rect::NOTHING,
            has_focus: true,
            is_hovered: false,
            wants_mouse: false,
            _folder: folder,
        })
    }

    pub fn is_showing(&self) -> bool {
        self.picture.is_some()
    }

    /// Whether keys are the game's, and not the editor's.
    pub fn has_focus(&self) -> bool {
        self.has_focus
    }

    pub fn captures_mouse(&self) -> bool {
        self.has_focus && self.wants_mouse
    }

    pub fn has_ended(&mut self, console: &mut Console) -> bool {
        let Ok(Some(status)) = self.game.try_wait() else { return false };
        if !status.success() {
            console.say(Severity::Error, format!("The game has failed ({status})"));
        }
        true
    }

    /// Gives the game an event of the window, if it is meant for it.
    pub fn forward(&mut self, event: &WindowEvent, zoom: f32) {
        if let WindowEvent::MouseButtonInput(click) = event
            && click.state.is_pressed()
            && !self.captures_mouse()
        {
            self.focus(self.is_hovered);
        }
        let input = match event {
            WindowEvent::KeyboardFocusLost(_) => return self.focus(false),
            WindowEvent::KeyboardInput(key) if !key.repeat => {
                Input::Key(format!("{:?}", key.key_code), key.state.is_pressed())
            }
            WindowEvent::MouseButtonInput(click) => {
                Input::Button(format!("{:?}", click.button), click.state.is_pressed())
            }
            WindowEvent::MouseMotion(motion) => Input::Motion(motion.delta.into()),
            WindowEvent::MouseWheel(wheel) if self.is_hovered => Input::Wheel(
                [wheel.x, wheel.y],
                wheel.unit == bevy::input::mouse::MouseScrollUnit::Line,
            ),
            WindowEvent::CursorMoved(moved) => {
                let at = egui::pos2(moved.position.x, moved.position.y) / zoom;
                self.is_hovered = self.rect.contains(at);
                let share = (at - self.rect.min) / self.rect.size();
                Input::Cursor(
                    self.is_hovered
                        .then(|| (Vec2::new(share.x, share.y) * self.size.as_vec2()).into()),
                )
            }
            _ => return,
        };
        if self.has_focus {
            _ = self.input.send(input);
        }
    }

    pub fn focus(&mut self, has_focus: bool) {
        if std::mem::replace(&mut self.has_focus, has_focus) && !has_focus {
            _ = self.input.send(Input::Blur);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, area: Rect) {
        if let Some(frame) = self.latest.lock().ok().and_then(|mut latest| latest.take()) {
            self.wants_mouse = frame.wants_mouse;
            match &mut self.picture {
                Some(picture) => picture.set(frame.image, TextureOptions::LINEAR),
                None => {
                    self.picture =
                        Some(ui.ctx().load_texture("game", frame.image, TextureOptions::LINEAR))
                }
            }
        }
        self.rect = crate::viewport::fitted(area, self.size.x as f32 / self.size.y as f32);
        let painter = ui.painter_at(area);
        painter.rect_filled(area, 0.0, Color32::BLACK);
        match &self.picture {
            Some(picture) => {
                _ = painter.image(picture.id(), self.rect, theme::WHOLE, Color32::WHITE)
            }
            None => {
                let font = egui::FontId::proportional(16.0);
                painter.text(
                    area.center(),
                    egui::Align2::CENTER_CENTER,
                    "Starting the game…",
                    font,
                    theme::WEAK,
                );
            }
        }
        if self.has_focus {
            painter.rect_stroke(area, 0.0, (2.0, theme::GOOD), egui::StrokeKind::Inside);
            // Tab and the arrows would otherwise walk through the buttons, and Space press one.
            ui.memory_mut(|memory| {
                memory.focused().into_iter().for_each(|id| memory.surrender_focus(id))
            });
        }
    }
}

impl Drop for Play {
    fn drop(&mut self) {
        _ = self.game.kill();
        _ = self.game.wait();
    }
}
