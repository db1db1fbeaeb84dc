//! Skeletal and morph animation: states, blending, masks, markers, root motion, sockets and IK.
//!
//! A character is one entity, with a `Model` and an [`Animator`]. Its bones are not entities: read
//! one through [`Bones`], or attach something to it with a [`Socket`].

#![no_std]

extern crate alloc;

mod advance;
mod animator;
mod bones;
mod characters;
mod clock;
mod control;
mod crew;
mod deform;
mod fade;
mod mask;
mod playback;
mod root_motion;
mod socket;
mod state;

use bevy::prelude::*;
pub use chrysalis_core::pose::{BlendMode, BoneTransform};
use chrysalis_mesh::ModelSystems;
use chrysalis_render::{RendererPlugin, RendererSystems};

pub use advance::{AnimationFinished, AnimationMarker};
pub use animator::Animator;
pub use bones::Bones;
pub use control::BoneControl;
pub use mask::{Bone, BoneMask};
pub use root_motion::RootMotion;
pub use socket::Socket;
pub use state::{AnimationState, Layering};

/// Plays each [`Animator`], and poses the characters that can be seen.
#[derive(Default)]
pub struct AnimatorPlugin;

impl Plugin for AnimatorPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<RendererPlugin>() {
            app.add_plugins(RendererPlugin);
        }
        let before_transforms = (
            socket::animate_parents.run_if(any_with_component::<Socket>),
            characters::attach,
            advance::advance.run_if(any_with_component::<Animator>),
            socket::follow_bones.run_if(any_with_component::<Socket>),
        )
            .chain()
            .in_set(AnimatorSystems::Advance)
            .after(ModelSystems)
            .before(TransformSystems::Propagate);
        let pose = deform::deform
            .run_if(any_with_component::<Animator>)
            .in_set(AnimatorSystems::Pose)
            .in_set(RendererSystems::Pose);
        app.init_resource::<characters::Characters>()
            .add_message::<AnimationMarker>()
            .add_message::<AnimationFinished>()
            .add_systems(PostUpdate, (before_transforms, pose));
    }
}

/// The plugin's steps in `PostUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnimatorSystems {
    /// Moves time on, sends messages, and applies root motion and sockets, before transforms are
    /// propagated.
    Advance,
    /// Works out the skin matrices of the characters that some view may see.
    Pose,
}
