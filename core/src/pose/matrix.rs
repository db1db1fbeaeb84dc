//! The matrix that a skinning shader reads.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3A, Mat4, Vec4};

/// Takes a vertex from where it is in the mesh to where one bone has moved it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[cfg_attr(target_os = "psp", repr(align(16)))]
pub struct SkinMatrix {
    /// The first three rows of a 4 by 4 matrix, so the last entry of each is a translation.
    pub rows: [[f32; 4]; 3],
}

impl SkinMatrix {
    /// Moves nothing.
    pub const IDENTITY: Self =
        Self { rows: [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]] };

    /// The same transform as glam holds it.
    #[inline]
    pub fn to_affine(&self) -> Affine3A {
        let [x, y, z] = self.rows.map(Vec4::from);
        Affine3A::from_mat4(Mat4::from_cols(x, y, z, Vec4::W).transpose())
    }

    /// The transform that does `first`, and then this.
    #[doc(hidden)]
    #[inline(always)]
    #[cfg(not(target_os = "psp"))]
    pub fn after(&self, first: &Self) -> Self {
        use glam::{BVec4A, Vec4Swizzles};

        let [x, y, z] = [Vec4::from(first.rows[0]), first.rows[1].into(), first.rows[2].into()];
        let mut rows = self.rows;
        for row in &mut rows {
            let own = Vec4::from(*row);
            let moved = Vec4::select(BVec4A::new(false, false, false, true), own, Vec4::ZERO);
            *row = ((own.xxxx() * x + own.yyyy() * y) + (own.zzzz() * z + moved)).into();
        }
        Self { rows }
    }

    /// The transform that does `first`, and then this.
    #[doc(hidden)]
    #[inline(always)]
    #[cfg(target_os = "psp")]
    pub fn after(&self, first: &Self) -> Self {
        super::simd::vfpu::product(self, first)
    }

    #[doc(hidden)]
    pub fn from_affine(affine: Affine3A) -> Self {
        let matrix = Mat4::from(affine);
        Self { rows: [0, 1, 2].map(|row| matrix.row(row).into()) }
    }
}

impl Default for SkinMatrix {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// At least the most that `matrix` lengthens any vector: Gershgorin's bound on its Gram matrix.
/// It is exact for a scale along the axes that comes before or after a rotation.
pub(super) fn magnification(matrix: Mat3A) -> f32 {
    let bound =
        |gram: Mat3A| (gram.x_axis.abs() + gram.y_axis.abs() + gram.z_axis.abs()).max_element();
    crate::float::sqrt(bound(matrix.transpose() * matrix).min(bound(matrix * matrix.transpose())))
}
