//! Reads a skin. Its `skeleton` is only a hint, and is not needed.

use chrysalis_core::Diagnostic;
use glam::{Affine3A, Mat4};
use gltf::json;

use super::accessor::Accessor;
use super::document::Document;
use super::node::Placed;
use crate::scene::Skin;

/// All of its joints are among the `places`.
pub fn read(document: &Document, skin: &json::Skin, places: &[Placed]) -> Result<Skin, Diagnostic> {
    let joints: Vec<_> =
        skin.joints.iter().filter_map(|joint| places[joint.value()].node).collect();
    let inverse_binds = match skin.inverse_bind_matrices {
        Some(index) => {
            let matrices = Accessor::open(document, index, &[16])?.at_least(joints.len())?;
            (0..joints.len())
                .map(|at| Affine3A::from_mat4(Mat4::from_cols_array(&matrices.reals(at))))
                .collect()
        }
        None => vec![Affine3A::IDENTITY; joints.len()],
    };
    Ok(Skin { joints, inverse_binds, unweighted: None })
}
