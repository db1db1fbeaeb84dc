mod cache;
mod pictures;
mod psp;

use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use crate::stage::*;

const SHADE: Vec3 = vec3(0.2, 0.4, 0.0);

impl Stage {
    /// A lit white wall that fills the view and receives, at `z = 0`. Maps are small, for speed.
    fn with_wall(side: u32) -> (Self, Entity) {
        let mut stage = Self::with(UVec2::splat(side), default(), false);
        stage.shadows(|it| {
            (it.color, it.map_size, it.directional_map_size) = (color(SHADE), 256, 256)
        });
        stage.material("wall", &["lighting on"]);
        stage.material("solid", &["diffuse 0 0 1"]);
        let wall = stage.card("wall", 0.0);
        stage.set(wall, ReceiveShadows);
        (stage, wall)
    }

    fn shadows(&mut self, change: impl FnOnce(&mut Shadows)) {
        change(&mut self.world().resource_mut());
    }

    /// A square that casts. It faces away from the view, and so is not seen.
    fn caster(&mut self, material: &str, side: f32, at: Vec3) -> Entity {
        let away = Transform::from_translation(at)
            .with_rotation(Quat::from_rotation_y(std::f32::consts::PI));
        let caster = self.shape(shapes::rectangle(material, Vec2::splat(side)), away);
        self.set(caster, CastShadows);
        caster
    }

    /// A white directional light that casts.
    fn sun(&mut self, direction: Vec3) -> Entity {
        self.spawn((
            Light::directional(Color::WHITE),
            Transform::default().looking_to(direction, Vec3::Y),
            CastShadows,
        ))
    }
}

/// Whether a point is in a square, unless it is within `margin` of its edge.
fn in_square(point: Vec2, center: Vec2, side: f32, margin: f32) -> Option<bool> {
    let gap = (point - center).abs().max_element() - side / 2.0;
    (gap.abs() > margin).then_some(gap < 0.0)
}
