//! Where a program's parameters lie in their buffer, and how values get there.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use chrysalis_core::material::{Parameters, Value};
use chrysalis_core::text::closest;
use chrysalis_core::{Diagnostic, Place};
use wgpu::naga::{ArraySize, Module, ScalarKind, TypeInner};

/// The largest uniform block of OpenGL ES 3.0.
const MAX_BYTES: u32 = 16 << 10;

/// The shape of a value.
#[derive(Clone, Copy, PartialEq)]
struct Shape {
    kind: ScalarKind,
    rows: usize,
    columns: usize,
    /// For an array, its length.
    length: Option<usize>,
}

impl Shape {
    /// `None` for numbers from a file, which take any shape.
    fn of(value: &Value) -> Option<Self> {
        let (rows, columns, length) = match value {
            Value::Int(_) => {
                return Some(Self { kind: ScalarKind::Sint, rows: 1, columns: 1, length: None });
            }
            Value::Float(_) => (1, 1, None),
            Value::Vec2(_) => (2, 1, None),
            Value::Vec3(_) => (3, 1, None),
            Value::Vec4(_) => (4, 1, None),
            Value::Mat4(_) => (4, 4, None),
            Value::Vec3Array(all) => (3, 1, Some(all.len())),
            Value::Vec4Array(all) => (4, 1, Some(all.len())),
            Value::Mat4Array(all) => (4, 4, Some(all.len())),
            _ => return None,
        };
        Some(Self { kind: ScalarKind::Float, rows, columns, length })
    }

    fn takes(self, value: &Value) -> bool {
        let (count, each) = (value.numbers().count(), self.rows * self.columns);
        let alike = Self::of(value).is_none_or(|given| {
            let form =
                |it: Self| (it.kind == ScalarKind::Float, it.rows, it.columns, it.length.is_some());
            form(given) == form(self)
        });
        let fits =
            self.length.map_or(count == each, |length| count % each == 0 && count <= each * length);
        let exact = |number: f64| match self.kind {
            ScalarKind::Sint => f64::from(number as i32) == number,
            ScalarKind::Uint => f64::from(number as u32) == number,
            _ => true,
        };
        alike && fits && value.numbers().all(exact)
    }

    fn wgsl(self) -> String {
        let scalar = match self.kind {
            ScalarKind::Sint => "i32",
            ScalarKind::Uint => "u32",
            _ => "f32",
        };
        let element = match (self.columns, self.rows) {
            (1, 1) => scalar.into(),
            (1, rows) => format!("vec{rows}<{scalar}>"),
            (columns, rows) => format!("mat{columns}x{rows}<{scalar}>"),
        };
        self.length.map_or(element.clone(), |length| format!("array<{element}, {length}>"))
    }
}

struct Member {
    name: String,
    shape: Shape,
    offset: usize,
    /// From one element of an array to the next.
    stride: usize,
}

/// A program's `struct Parameters`.
#[derive(Default)]
pub(super) struct Layout {
    /// In bytes. Zero if it has none.
    pub(super) size: usize,
    members: Vec<Member>,
}

impl Layout {
    pub(super) fn of(module: &Module) -> Result<Self, Diagnostic> {
        let global =
            module.global_variables.iter().find(|(_, it)| it.name.as_deref() == Some("parameters"));
        let Some(TypeInner::Struct { members, span }) =
            global.map(|(_, it)| &module.types[it.ty].inner)
        else {
            return Ok(Self::default());
        };
        if *span > MAX_BYTES {
            let cause = format!("`Parameters` takes {span} bytes, and the most is {MAX_BYTES}");
            return Err(Diagnostic::error("bad-program", Place::File, cause));
        }
        let members = members.iter().filter_map(|member| {
            let (element, length, stride) = match &module.types[member.ty].inner {
                &TypeInner::Array { base, size: ArraySize::Constant(length), stride } => {
                    (&module.types[base].inner, Some(length.get() as usize), stride as usize)
                }
                other => (other, None, 0),
            };
            let (scalar, rows, columns) = match *element {
                TypeInner::Scalar(scalar) => (scalar, 1, 1),
                TypeInner::Vector { size, scalar } => (scalar, size as usize, 1),
                TypeInner::Matrix { columns, rows, scalar } => {
                    (scalar, rows as usize, columns as usize)
                }
                _ => return None,
            };
            let shape = Shape { kind: scalar.kind, rows, columns, length };
            Some(Member {
                name: member.name.clone()?,
                shape,
                offset: member.offset as usize,
                stride,
            })
        });
        Ok(Self { size: span.next_multiple_of(16) as usize, members: members.collect() })
    }

    fn member(&self, name: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.name == name)
    }

    /// Writes the values that it has members for into a block of its size.
    pub(super) fn write(&self, values: &Parameters, block: &mut [u8]) {
        for (name, value) in values.iter() {
            let Some(member) = self.member(name).filter(|member| member.shape.takes(value)) else {
                continue;
            };
            let Shape { kind, rows, columns, .. } = member.shape;
            for (index, number) in value.numbers().enumerate() {
                let (element, column, row) =
                    (index / (rows * columns), index / rows % columns, index % rows);
                let at = member.offset
                    + element * member.stride
                    + 4 * (column * rows.next_power_of_two() + row);
                block[at..at + 4].copy_from_slice(&match kind {
                    ScalarKind::Sint => (number as i32).to_ne_bytes(),
                    ScalarKind::Uint => (number as u32).to_ne_bytes(),
                    _ => (number as f32).to_ne_bytes(),
                });
            }
        }
    }
}

/// An error for each value whose name none of some programs has, or that one has with another type.
pub(super) fn review<'a>(
    values: &'a Parameters,
    layouts: impl Iterator<Item = &'a Layout> + Clone + 'a,
) -> impl Iterator<Item = Diagnostic> + 'a {
    values.iter().filter_map(move |(name, value)| {
        let members = || layouts.clone().flat_map(|layout| &layout.members);
        let mut named = members().filter(|member| member.name == name).peekable();
        let (code, cause) = match named.peek() {
            None => {
                let near = closest(name, members().map(|member| member.name.as_str()));
                let guess =
                    near.map(|near| format!(": did you mean `{near}`?")).unwrap_or_default();
                (
                    "unknown-parameter",
                    format!("there is no parameter `{}`{guess}", name.escape_debug()),
                )
            }
            Some(_) => {
                let wanted = named.find(|member| !member.shape.takes(value))?.shape.wgsl();
                let given = match (Shape::of(value), value) {
                    (_, Value::Int(whole)) => format!("the integer {whole}"),
                    (Some(shape), _) => format!("`{}`", shape.wgsl()),
                    (None, _) => format!("{:?}", value.numbers().take(17).collect::<Vec<_>>()),
                };
                (
                    "parameter-type",
                    format!("the parameter `{name}` is `{wanted}`, and cannot take {given}"),
                )
            }
        };
        let mut listed: Vec<_> =
            members().map(|member| format!("`{}: {}`", member.name, member.shape.wgsl())).collect();
        listed.sort();
        listed.dedup();
        Some(Diagnostic::error(code, Place::File, cause).with_hint(match listed.is_empty() {
            true => "no program there has a `struct Parameters`".into(),
            false => format!("the parameters are {}", listed.join(", ")),
        }))
    })
}
