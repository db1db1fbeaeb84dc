//! Cameras.

use chrysalis_core::level::Camera;

pub fn read(file: &ufbx::Scene, camera: &ufbx::Camera) -> Camera {
    let positive =
        |value: f64| Some(value as f32).filter(|value| value.is_normal() && *value > 0.0);
    let unit = file.settings.unit_meters;
    let mut made = Camera::default();
    made.fov = positive(camera.field_of_view_deg.y).filter(|&fov| fov < 180.0).unwrap_or(made.fov);
    if let (Some(near), Some(far)) =
        (positive(camera.near_plane * unit), positive(camera.far_plane * unit))
        && near < far
    {
        (made.near, made.far) = (near, far);
    }
    if camera.projection_mode == ufbx::ProjectionMode::Orthographic {
        // Blender converts the planes to the file's unit, but leaves this in metres.
        let unit = if file.metadata.exporter == ufbx::Exporter::BlenderBinary { 1.0 } else { unit };
        made.orthographic = Some(positive(camera.orthographic_size.y * unit).unwrap_or(1.0));
    }
    made
}
