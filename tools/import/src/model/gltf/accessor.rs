//! Reads single elements of an accessor, since many primitives may each use a little of one.

use std::cell::Cell;

use chrysalis_core::{Diagnostic, Place};
use gltf::json::accessor::{ComponentType, sparse};
use gltf::json::validation::{Checked, USize64};
use gltf::json::{self, Index};

use super::document::{Document, fault, item, label, within};

pub struct Accessor<'a> {
    pub count: usize,
    index: usize,
    width: usize,
    component: ComponentType,
    normalized: bool,
    /// Without them, it is zeros.
    dense: Option<Elements<'a>>,
    /// The elements that are replaced, sorted, each with its bytes.
    sparse: Vec<(usize, &'a [u8])>,
    not_finite: &'a Cell<Option<usize>>,
}

/// Bytes that are known to hold as many elements as were asked for.
struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
}

impl<'a> Accessor<'a> {
    /// `widths` are the numbers of components that its use allows.
    pub fn open(
        document: &'a Document,
        index: Index<json::Accessor>,
        widths: &[usize],
    ) -> Result<Self, Diagnostic> {
        let index = index.value();
        let own = item(&document.root.accessors, index, "accessor")?;
        Self::checked(document, index, own, widths)
            .map_err(|why| within(&label("accessor", index, &own.name))(why))
    }

    fn checked(
        document: &'a Document,
        index: usize,
        own: &json::Accessor,
        widths: &[usize],
    ) -> Result<Self, Diagnostic> {
        let (Checked::Valid(component), Checked::Valid(shape)) = (own.component_type, own.type_)
        else {
            return Err(fault("its `type` or `componentType` is unknown"));
        };
        let (component, width) = (component.0, shape.multiplicity());
        if !widths.contains(&width) {
            return Err(fault(format!("its elements have {width} numbers, not {}", widths[0])));
        }
        let (count, size) = (size_from(own.count), width * component.size());
        let offset = own.byte_offset.unwrap_or_default();
        let dense = own.buffer_view.map(|view| Elements::new(document, view, offset, count, size));
        let sparse = own.sparse.as_ref().map(|sparse| replacements(document, sparse, size));
        Ok(Self {
            count,
            index,
            width,
            component,
            normalized: own.normalized,
            dense: dense.transpose()?,
            sparse: sparse.transpose()?.unwrap_or_default(),
            not_finite: &document.not_finite,
        })
    }

    /// For colours, weights and rotations, whose integers are fractions even if the file does not say so.
    pub fn normalized(self) -> Self {
        Self { normalized: true, ..self }
    }

    pub fn at_least(self, count: usize) -> Result<Self, Diagnostic> {
        if self.count < count {
            let cause =
                format!("accessor {} has {} elements, but needs {count}", self.index, self.count);
            return Err(Diagnostic::error("count-mismatch", Place::File, cause));
        }
        Ok(self)
    }

    /// The element `at`, which is below `count`. Components that it lacks are 1, as alpha is.
    pub fn reals<const N: usize>(&self, at: usize) -> [f32; N] {
        let bytes = self.element(at);
        let full = match self.component {
            _ if !self.normalized => None,
            ComponentType::I8 => Some(127.0),
            ComponentType::U8 => Some(255.0),
            ComponentType::I16 => Some(32_767.0),
            ComponentType::U16 => Some(65_535.0),
            ComponentType::U32 => Some(u32::MAX.into()),
            ComponentType::F32 => None,
        };
        std::array::from_fn(|lane| {
            match (lane < self.width).then(|| number(self.component, bytes, lane)) {
                None => 1.0,
                Some(value) if value.is_finite() => {
                    full.map_or(value, |full| (value / full).max(-1.0)) as f32
                }
                Some(_) => {
                    self.not_finite.set(self.not_finite.get().or(Some(self.index)));
                    0.0
                }
            }
        })
    }

    /// Like [`reals`](Self::reals), for indices. `N` is its width.
    pub fn integers<const N: usize>(&self, at: usize) -> [u32; N] {
        let bytes = self.element(at);
        std::array::from_fn(|lane| number(self.component, bytes, lane) as u32)
    }

    fn element(&self, at: usize) -> &'a [u8] {
        match self.sparse.binary_search_by_key(&at, |&(replaced, _)| replaced) {
            Ok(found) => self.sparse[found].1,
            Err(_) => self.dense.as_ref().map_or(&[0; 64], |dense| dense.get(at)),
        }
    }
}

impl<'a> Elements<'a> {
    fn new(
        document: &'a Document,
        view: Index<json::buffer::View>,
        offset: USize64,
        count: usize,
        size: usize,
    ) -> Result<Self, Diagnostic> {
        let (bytes, stride) = document.view(view)?;
        let stride = stride.unwrap_or(size);
        let needed =
            count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let bytes = bytes.get(size_from(offset)..).and_then(|rest| rest.get(..needed)).ok_or_else(
            || {
                let cause = format!("its {count} elements run past the end of buffer view {view}");
                Diagnostic::error("out-of-range", Place::File, cause)
            },
        )?;
        Ok(Self { bytes, stride })
    }

    fn get(&self, at: usize) -> &'a [u8] {
        &self.bytes[at * self.stride..]
    }
}

fn replacements<'a>(
    document: &'a Document,
    sparse: &sparse::Sparse,
    size: usize,
) -> Result<Vec<(usize, &'a [u8])>, Diagnostic> {
    let sparse::Sparse { indices, values, .. } = sparse;
    let Checked::Valid(component) = indices.component_type else {
        return Err(fault("the `componentType` of its sparse indices is unknown"));
    };
    let (count, component) = (size_from(sparse.count), component.0);
    let indices =
        Elements::new(document, indices.buffer_view, indices.byte_offset, count, component.size())?;
    let values = Elements::new(document, values.buffer_view, values.byte_offset, count, size)?;
    document.spend(count)?;
    let pair = |at| (number(component, indices.get(at), 0) as usize, values.get(at));
    let mut pairs: Vec<_> = (0..count).map(pair).collect();
    pairs.sort_by_key(|&(replaced, _)| replaced);
    Ok(pairs)
}

fn number(component: ComponentType, element: &[u8], lane: usize) -> f64 {
    match component {
        ComponentType::I8 => (element[lane] as i8).into(),
        ComponentType::U8 => element[lane].into(),
        ComponentType::I16 => i16::from_le_bytes(element.as_chunks().0[lane]).into(),
        ComponentType::U16 => u16::from_le_bytes(element.as_chunks().0[lane]).into(),
        ComponentType::U32 => u32::from_le_bytes(element.as_chunks().0[lane]).into(),
        ComponentType::F32 => f32::from_le_bytes(element.as_chunks().0[lane]).into(),
    }
}

fn size_from(size: USize64) -> usize {
    size.0.try_into().unwrap_or(usize::MAX)
}
