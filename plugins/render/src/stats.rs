//! Counters for one frame.

use bevy::prelude::Resource;

/// What the last finished frame took, summed over its views.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RenderStats {
    /// Draw calls for models.
    pub draws: u64,
    /// Triangles, counted for each instance and pass.
    pub triangles: u64,
    /// Changes of pipeline, of pass and of geometry between draws.
    pub state_changes: u64,
    /// Models that were drawn.
    pub visible: u64,
    /// Models that were outside the view.
    pub culled: u64,
    /// Bytes sent to the GPU.
    pub uploaded_bytes: u64,
    /// Particles that were drawn, counted for each pass.
    pub particles: u64,
    /// Draw calls into shadow maps. They are not among `draws`.
    pub shadow_draws: u64,
    /// Their triangles.
    pub shadow_triangles: u64,
    /// Shadow maps that were changed. A point light has six.
    pub shadow_maps: u64,
    /// Pipelines for models that had to be made.
    pub new_pipelines: u64,
}
