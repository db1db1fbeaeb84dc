//! Small drawings, made of lines so that they are sharp at any scale.

use bevy_egui::egui::{self, Color32, Painter, Pos2, Response, Sense, Stroke, Ui, vec2};
use chrysalis_core::level::LightKind;
use chrysalis_document::Thing;

use super::theme;
use crate::assets::Kind;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Level,
    Spawn,
    Node,
    Mesh,
    Particles,
    Trigger,
    Lamp,
    Sun,
    Spot,
    Camera,
    Sound,
    Collision,
    Material,
    Texture,
    Move,
    Turn,
    Scale,
    Eye,
    ShutEye,
    Open,
    Closed,
    Cross,
}

/// Lines as x and y in turn, and circles as x, y and radius, all from -8 to 8.
type Drawing = (&'static [&'static [i8]], &'static [[i8; 3]]);

impl Icon {
    pub fn of(thing: &Thing) -> Self {
        match thing {
            Thing::Level(_) => Self::Level,
            Thing::Spawn(_) => Self::Spawn,
            Thing::Node(node) if !node.entities.is_empty() => Self::Mesh,
            Thing::Node(node) if !node.particles.is_empty() => Self::Particles,
            Thing::Node(node) if node.trigger.is_some() => Self::Trigger,
            Thing::Node(_) => Self::Node,
            Thing::Light(light) => match light.kind {
                LightKind::Point => Self::Lamp,
                LightKind::Directional => Self::Sun,
                LightKind::Spot => Self::Spot,
            },
            Thing::Camera(_) => Self::Camera,
            Thing::Sound(_) => Self::Sound,
            Thing::Collision(_) => Self::Collision,
        }
    }

    pub fn of_file(kind: Kind) -> Self {
        match kind {
            Kind::Mesh => Self::Mesh,
            Kind::Material => Self::Material,
            Kind::Texture => Self::Texture,
            Kind::Sound => Self::Sound,
            Kind::Level | Kind::Other => Self::Level,
        }
    }

    pub fn color(self) -> Color32 {
        match self {
            Self::Mesh | Self::Texture => Color32::from_rgb(130, 180, 255),
            Self::Lamp | Self::Sun | Self::Spot => Color32::from_rgb(255, 214, 110),
            Self::Camera | Self::Material => Color32::from_rgb(200, 160, 255),
            Self::Sound => Color32::from_rgb(110, 220, 220),
            Self::Collision | Self::Spawn => Color32::from_rgb(120, 220, 150),
            Self::Particles | Self::Trigger => Color32::from_rgb(255, 150, 170),
            Self::Level | Self::Node | Self::Move | Self::Turn | Self::Scale => theme::TEXT,
            Self::Eye | Self::ShutEye | Self::Open | Self::Closed | Self::Cross => theme::WEAK,
        }
    }

    #[rustfmt::skip]
    fn drawing(self) -> Drawing {
        match self {
            Self::Level => (&[&[-7, -5, -2, -7, 2, -5, 7, -7, 7, 5, 2, 7, -2, 5, -7, 7, -7, -5], &[-2, -7, -2, 5], &[2, -5, 2, 7]], &[]),
            Self::Spawn => (&[&[-4, 7, -4, -7, 6, -3, -4, 1]], &[]),
            Self::Node => (&[&[0, -7, 0, -3], &[0, 3, 0, 7], &[-7, 0, -3, 0], &[3, 0, 7, 0]], &[[0, 0, 3]]),
            Self::Mesh => (&[&[0, -7, 6, -4, 6, 4, 0, 7, -6, 4, -6, -4, 0, -7], &[-6, -4, 0, -1, 6, -4], &[0, -1, 0, 7]], &[]),
            Self::Particles => (&[&[-2, -4, -2, 6], &[-7, 1, 3, 1], &[4, -7, 4, -2], &[2, -5, 7, -5]], &[[5, 5, 1]]),
            Self::Trigger => (&[&[-6, -2, -6, -6, -2, -6], &[2, -6, 6, -6, 6, -2], &[6, 2, 6, 6, 2, 6], &[-2, 6, -6, 6, -6, 2]], &[[0, 0, 1]]),
            Self::Lamp => (&[&[-2, 5, 2, 5], &[-1, 7, 1, 7]], &[[0, -2, 5]]),
            Self::Sun => (&[&[0, -8, 0, -5], &[0, 5, 0, 8], &[-8, 0, -5, 0], &[5, 0, 8, 0], &[-6, -6, -4, -4], &[4, 4, 6, 6], &[-6, 6, -4, 4], &[4, -4, 6, -6]], &[[0, 0, 3]]),
            Self::Spot => (&[&[-2, -7, 2, -7, 6, 2, -6, 2, -2, -7], &[0, 4, 0, 8], &[-4, 4, -6, 7], &[4, 4, 6, 7]], &[]),
            Self::Camera => (&[&[-7, -4, 2, -4, 2, 4, -7, 4, -7, -4], &[2, -1, 7, -4, 7, 4, 2, 1]], &[]),
            Self::Sound => (&[&[-7, -2, -4, -2, 0, -6, 0, 6, -4, 2, -7, 2, -7, -2], &[3, -2, 4, 0, 3, 2], &[5, -5, 7, 0, 5, 5]], &[]),
            Self::Collision => (&[&[0, -7, 6, -5, 6, 1, 4, 5, 0, 7, -4, 5, -6, 1, -6, -5, 0, -7]], &[]),
            Self::Material => (&[&[-4, -1, -3, -3, -1, -4]], &[[0, 0, 7]]),
            Self::Texture => (&[&[-7, -6, 7, -6, 7, 6, -7, 6, -7, -6], &[-7, 4, -2, -1, 2, 3, 4, 1, 7, 4]], &[[3, -3, 1]]),
            Self::Move => (&[&[-7, 0, 7, 0], &[0, -7, 0, 7], &[-5, -2, -7, 0, -5, 2], &[5, -2, 7, 0, 5, 2], &[-2, -5, 0, -7, 2, -5], &[-2, 5, 0, 7, 2, 5]], &[]),
            Self::Turn => (&[&[6, 2, 4, 5, 0, 6, -4, 5, -6, 2, -6, -2, -4, -5, 0, -6, 4, -5, 6, -3], &[6, -7, 6, -2, 1, -2]], &[]),
            Self::Scale => (&[&[-7, 1, -1, 1, -1, 7, -7, 7, -7, 1], &[1, -1, 7, -7], &[2, -7, 7, -7, 7, -2]], &[]),
            Self::Eye => (&[&[-7, 0, -4, -3, 0, -4, 4, -3, 7, 0, 4, 3, 0, 4, -4, 3, -7, 0]], &[[0, 0, 1]]),
            Self::ShutEye => (&[&[-7, -1, -4, 2, 0, 3, 4, 2, 7, -1], &[0, 3, 0, 6], &[-4, 2, -6, 5], &[4, 2, 6, 5]], &[]),
            Self::Open => (&[&[-4, -2, 0, 2, 4, -2]], &[]),
            Self::Closed => (&[&[-2, -4, 2, 0, -2, 4]], &[]),
            Self::Cross => (&[&[-4, -4, 4, 4], &[-4, 4, 4, -4]], &[]),
        }
    }

    pub fn paint(self, painter: &Painter, centre: Pos2, size: f32, color: Color32) {
        let ((lines, circles), unit) = (self.drawing(), size / 16.0);
        let (stroke, at) = (Stroke::new(0.7 + unit / 2.0, color), |x: i8, y: i8| {
            centre + vec2(x.into(), y.into()) * unit
        });
        lines.iter().for_each(|line| {
            _ = painter.line(line.as_chunks().0.iter().map(|&[x, y]| at(x, y)).collect(), stroke)
        });
        circles.iter().for_each(|&[x, y, radius]| {
            _ = painter.circle_stroke(at(x, y), f32::from(radius) * unit, stroke)
        });
    }

    pub fn button(self, ui: &mut Ui, is_on: bool) -> Response {
        let (rect, response) = ui.allocate_exact_size(egui::vec2(24.0, 20.0), Sense::CLICK);
        if is_on || response.hovered() {
            ui.painter().rect_filled(
                rect,
                3.0,
                if is_on { theme::CHOSEN } else { ui.visuals().widgets.hovered.bg_fill },
            );
        }
        self.paint(ui.painter(), rect.center(), 15.0, self.color());
        response
    }

    /// As the start of a row.
    pub fn show(self, ui: &mut Ui, color: Color32) {
        let (rect, _) = ui.allocate_exact_size(egui::vec2(16.0, 18.0), Sense::hover());
        self.paint(ui.painter(), rect.center(), 15.0, color);
    }
}
