//! The values that a pass gives to its program.

use alloc::string::String;
use alloc::vec::Vec;

use glam::{Mat4, Vec2, Vec3, Vec4};

/// The value of one member of a program's `Parameters`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// For `i32`, and for `u32` if it is not negative.
    Int(i32),
    /// For `f32`.
    Float(f32),
    /// For `vec2<f32>`.
    Vec2(Vec2),
    /// For `vec3<f32>`.
    Vec3(Vec3),
    /// For `vec4<f32>`.
    Vec4(Vec4),
    /// For `mat4x4<f32>`.
    Mat4(Mat4),
    /// For the first elements of an array of `vec3<f32>`.
    Vec3Array(Vec<Vec3>),
    /// For the first elements of an array of `vec4<f32>`.
    Vec4Array(Vec<Vec4>),
    /// For the first elements of an array of `mat4x4<f32>`.
    Mat4Array(Vec<Mat4>),
    /// As a file has them: for any type that holds this many.
    Numbers(Vec<f32>),
}

macro_rules! conversions {
    ($($variant:ident $type:ty),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}

conversions!(
    Int i32, Float f32, Vec2 Vec2, Vec3 Vec3, Vec4 Vec4, Mat4 Mat4,
    Vec3Array Vec<Vec3>, Vec4Array Vec<Vec4>, Mat4Array Vec<Mat4>
);

impl Value {
    /// Its numbers, in order. A matrix goes column by column.
    #[doc(hidden)]
    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        let (whole, reals): (_, &[f32]) = match self {
            Self::Int(value) => (Some(*value), &[]),
            Self::Float(value) => (None, core::slice::from_ref(value)),
            Self::Vec2(value) => (None, value.as_ref()),
            Self::Vec3(value) => (None, value.as_ref()),
            Self::Vec4(value) => (None, value.as_ref()),
            Self::Mat4(value) => (None, value.as_ref()),
            Self::Vec3Array(values) => (None, bytemuck::cast_slice(values)),
            Self::Vec4Array(values) => (None, bytemuck::cast_slice(values)),
            Self::Mat4Array(values) => (None, bytemuck::cast_slice(values)),
            Self::Numbers(values) => (None, values),
        };
        whole.map(f64::from).into_iter().chain(reals.iter().map(|&real| real.into()))
    }
}

/// Values by name. A parameter that is not set is zero.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameters(Vec<(String, Value)>);

impl Parameters {
    /// Sets one.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        match self.0.iter_mut().find(|(own, _)| own == name) {
            Some((_, held)) => *held = value.into(),
            None => self.0.push((name.into(), value.into())),
        }
    }

    /// Undoes [`set`](Self::set).
    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(own, _)| own != name);
    }

    /// The value that a name was set to.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    /// Those that are set, in the order in which they first were.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

/// Whether a name can stand in a shader, as a macro's or a parameter's.
#[doc(hidden)]
pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}
