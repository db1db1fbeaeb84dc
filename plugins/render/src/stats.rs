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
}
