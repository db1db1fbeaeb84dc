//! A skeleton that is ready to be posed.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use glam::{Affine3A, Mat3A, Vec3A};

use super::matrix::magnification;
use super::simd::GROUP;
use super::skin::SkinPlan;
use crate::skeleton::{Bone, SkeletonFile};
use crate::text::{excerpt, normalized};
use crate::{Diagnostic, Place};

/// Takes (x, y, z) to (x, z, -y), as loading does to the vertices of a skinned mesh.
const TO_Y_UP: Affine3A = Affine3A {
    matrix3: Mat3A::from_cols(Vec3A::X, Vec3A::NEG_Z, Vec3A::Y),
    translation: Vec3A::ZERO,
};

/// The bones of a skeleton at rest, shared by every character that has it.
#[derive(Clone, Debug)]
pub struct Rig {
    pub(super) joints: Box<[Joint]>,
    /// Every bone, by depth. Parents come first, and neighbours seldom depend on each other, which
    /// lets a processor work on several at once.
    pub(super) order: Box<[usize]>,
    pub(super) plan: SkinPlan,
}

#[derive(Clone, Debug)]
pub(super) struct Joint {
    name: String,
    pub parent: Option<usize>,
    pub local: Affine3A,
    pub model: Affine3A,
    /// From the Y-up mesh to the bone's space.
    pub inverse_bind: Affine3A,
    /// The most that a length in the bone's space grows in model space, however bones are turned.
    pub gain: f32,
}

impl Rig {
    /// Prepares the bones of `file`, of which there may be any number, in any order.
    ///
    /// # Errors
    ///
    /// `unknown-bone` for a parent that does not exist, `bone-cycle` for a bone that is its own
    /// ancestor, and `not-finite` for a matrix or rest pose that is not finite.
    pub fn new(file: &SkeletonFile) -> Result<Self, Diagnostic> {
        let order = by_depth(&file.bones)?;
        let mut joints: Box<[_]> = file.bones.iter().map(Joint::new).collect();
        for &index in &order {
            if let Some(parent) = joints[index].parent {
                joints[index].model = joints[parent].model * joints[index].local;
                joints[index].gain *= joints[parent].gain;
            }
            let bone = &file.bones[index];
            let finite = bone.local.is_finite() && bone.inverse_model.is_finite();
            if !finite || !joints[index].model.is_finite() {
                return Err(fault("not-finite", bone, "has a matrix that is not finite"));
            }
        }
        Ok(Self { plan: SkinPlan::new(&joints, &order), joints, order: order.into() })
    }

    /// The number of bones.
    pub fn bone_count(&self) -> usize {
        self.joints.len()
    }

    /// The first bone of this name. The search is linear, so keep the result.
    pub fn bone(&self, name: &str) -> Option<usize> {
        let name = normalized(name);
        self.joints.iter().position(|joint| joint.name == name)
    }

    /// The name of a bone, which need not be unique.
    pub fn bone_name(&self, bone: usize) -> &str {
        self.joints.get(bone).map_or("", |joint| &joint.name)
    }

    /// The parent of a bone, or `None` for a root.
    pub fn parent(&self, bone: usize) -> Option<usize> {
        self.joints.get(bone)?.parent
    }

    /// From a bone's space to its parent's, at rest. For a root it includes the turn to Y-up.
    pub fn rest_local(&self, bone: usize) -> Affine3A {
        self.joints.get(bone).map_or(Affine3A::IDENTITY, |joint| joint.local)
    }

    /// From a bone's space to model space, at rest.
    pub fn rest_model(&self, bone: usize) -> Affine3A {
        self.joints.get(bone).map_or(Affine3A::IDENTITY, |joint| joint.model)
    }

    pub(super) fn group_count(&self) -> usize {
        self.joints.len().div_ceil(GROUP)
    }
}

impl Joint {
    /// With the `model` and `gain` that it would have as a root.
    fn new(bone: &Bone) -> Self {
        let stored = Affine3A::from_mat4(bone.local);
        let local = if bone.parent.is_none() { TO_Y_UP * stored } else { stored };
        Self {
            name: bone.name.clone(),
            parent: bone.parent,
            local,
            model: local,
            inverse_bind: Affine3A::from_mat4(bone.inverse_model) * TO_Y_UP.inverse(),
            gain: magnification(local.matrix3),
        }
    }
}

fn by_depth(bones: &[Bone]) -> Result<Vec<usize>, Diagnostic> {
    let mut children = vec![Vec::new(); bones.len()];
    let mut order = Vec::with_capacity(bones.len());
    for (index, bone) in bones.iter().enumerate() {
        match bone.parent.map(|parent| children.get_mut(parent)) {
            None => order.push(index),
            Some(Some(siblings)) => siblings.push(index),
            Some(None) => return Err(fault("unknown-bone", bone, "has a parent that is no bone")),
        }
    }
    let mut next = 0;
    while let Some(&parent) = order.get(next) {
        order.append(&mut children[parent]);
        next += 1;
    }
    // What no root leads to hangs from a cycle, so enough steps upwards end on that cycle.
    let Some(&stray) = children.iter().flatten().next() else { return Ok(order) };
    let on_cycle = bones.iter().fold(stray, |at, _| bones[at].parent.unwrap_or(at));
    Err(fault("bone-cycle", &bones[on_cycle], "is its own ancestor"))
}

fn fault(code: &'static str, bone: &Bone, what: &str) -> Diagnostic {
    Diagnostic::error(code, Place::File, format!("the bone `{}` {what}", excerpt(&bone.name)))
}
