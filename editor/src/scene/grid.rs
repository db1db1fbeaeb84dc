//! Lines on the ground, as far apart as suits the distance.

use bevy::prelude::*;
use chrysalis_asset::Library;
use chrysalis_core::mesh::{Mesh, Submesh, Topology, Vertex};
use chrysalis_mesh::Model;

use super::materials::GRID;

/// The lines on each side of the middle.
const REACH: i32 = 50;
/// A line is in pieces of this many cells, so that it can fade.
const PIECE: usize = 10;

#[derive(Default)]
pub struct Grid {
    /// With the size of a cell, and the cell in the middle.
    shown: Option<(Entity, f32, IVec2)>,
}

impl Grid {
    /// `around` is the point that the camera turns about, and its distance.
    pub fn follow(&mut self, world: &mut World, around: Option<(Vec3, f32)>) {
        let wanted = around.map(|(focus, distance)| {
            let cell = 10_f32.powf((distance.max(focus.y.abs()) / 4.5).log10().floor());
            (
                cell,
                (focus.xz() / cell / 10.0)
                    .round()
                    .clamp(Vec2::splat(-1e7), Vec2::splat(1e7))
                    .as_ivec2()
                    * 10,
            )
        });
        if wanted == self.shown.map(|(_, cell, middle)| (cell, middle)) {
            return;
        }
        self.shown.into_iter().for_each(|(entity, ..)| _ = world.despawn(entity));
        self.shown = wanted.map(|(cell, middle)| {
            let mesh = world.resource_mut::<Library<Mesh>>().add(lines(middle));
            // A little below 0, so that a floor there hides it.
            let place = vec3(middle.x as f32, -0.025, middle.y as f32) * cell;
            let transform = Transform::from_translation(place).with_scale(Vec3::splat(cell));
            (world.spawn((Model::new(mesh), transform)).id(), cell, middle)
        });
    }
}

fn lines(middle: IVec2) -> Submesh {
    let mut vertices = Vec::new();
    for (along, across, axis) in
        [(IVec2::X, IVec2::Y, [225, 85, 95]), (IVec2::Y, IVec2::X, [80, 140, 240])]
    {
        for line in -REACH..=REACH {
            let ([red, green, blue], strength) = match middle.dot(across) + line {
                0 => (axis, 220.0),
                own if own % 10 == 0 => ([170; 3], 110.0),
                _ => ([170; 3], 48.0),
            };
            for step in (-REACH..REACH).step_by(PIECE).flat_map(|step| [step, step + PIECE as i32])
            {
                let at = (along * step + across * line).as_vec2();
                let alpha = strength * (1.0 - at.length() / REACH as f32).max(0.0);
                vertices.push(Vertex::new([at.x, 0.0, at.y]).with_color([
                    red,
                    green,
                    blue,
                    alpha as u8,
                ]));
            }
        }
    }
    Submesh::new(GRID, Topology::Lines, vertices)
}
