//! Reads a `camera` block.

use alloc::format;

use glam::Vec3;

use super::direction::{direction, facing, orientation};
use super::{Camera, words};
use crate::text::{Reader, Span};

/// What can be settled only once the block is whole, since its order is free.
#[derive(Default)]
struct Pending {
    look_at: Option<(Vec3, Span)>,
    near_at: Option<Span>,
    far_at: Option<Span>,
}

pub fn camera(reader: &mut Reader) -> Camera {
    let mut camera = Camera { name: reader.optional_name(), ..Camera::default() };
    let mut pending = Pending::default();
    reader.settings(&words::CAMERA, &mut camera, |reader, keyword, camera| {
        setting(reader, keyword, camera, &mut pending)
    });
    if let Some((target, at)) = pending.look_at {
        if target == camera.position {
            let why = "the camera looks at its own position";
            reader.error("out-of-range", at, why, "change `position` or `look_at`");
        }
        // Halved, the difference cannot overflow.
        camera.orientation = facing(target * 0.5 - camera.position * 0.5);
    }
    if let Some(at) = pending.near_at
        && camera.near <= 0.0
        && camera.orthographic.is_none()
    {
        let why = "a perspective camera needs `near` to be above 0";
        reader.error("out-of-range", at, why, "0.1 suits most scenes");
    } else if let Some(at) = pending.far_at.or(pending.near_at)
        && camera.far <= camera.near
    {
        let why = format!("`far` is {}, which is not beyond `near`, {}", camera.far, camera.near);
        reader.error("out-of-range", at, &why, "the camera draws what is between the two");
    }
    camera
}

fn setting(
    reader: &mut Reader,
    keyword: &str,
    camera: &mut Camera,
    pending: &mut Pending,
) -> Option<()> {
    match keyword {
        "position" => camera.position = reader.vector()?,
        "orientation" => (camera.orientation, pending.look_at) = (orientation(reader)?, None),
        "direction" => (camera.orientation, pending.look_at) = (facing(direction(reader)?), None),
        "look_at" => pending.look_at = Some((reader.vector()?, reader.statement())),
        "fov" => {
            camera.fov = reader.real("degrees")?;
            reader.require(camera.fov > 0.0 && camera.fov < 180.0, "degrees between 0 and 180");
        }
        "near" => {
            (camera.near, pending.near_at) = (reader.real("a depth")?, Some(reader.statement()))
        }
        "far" => (camera.far, pending.far_at) = (reader.real("a depth")?, Some(reader.statement())),
        "orthographic" => {
            let height = reader.real("the height of the view")?;
            reader.require(height > 0.0, "a height above 0");
            camera.orthographic = Some(height);
        }
        _ => {}
    }
    Some(())
}
