//! Cameras that the action `look` turns.

mod first_person;
mod fly;
mod follow;
mod gaze;

pub use first_person::FirstPersonCamera;
pub(crate) use first_person::first_person;
pub use fly::FlyCamera;
pub(crate) use fly::fly;
pub use follow::FollowCamera;
pub(crate) use follow::follow;
pub use gaze::Gaze;

/// Wider than a [`View`](chrysalis_render::View)'s own, which is too narrow to walk by.
fn wide_view() -> chrysalis_render::View {
    chrysalis_render::View::perspective(60_f32.to_radians())
}
