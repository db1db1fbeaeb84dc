//! The JSON with its buffers, and checked ways into both.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::HashMap;

use chrysalis_core::{Diagnostic, Place};
use gltf::json::{Index, Root, buffer};

use super::uri::{self, Target};
use crate::source::Source;

/// Accessors can be shared, sparse or all zeros, so a few bytes can ask for any amount of memory.
/// This many elements are made for each byte, which is room for hundreds of sparse shape keys.
const ELEMENTS_PER_BYTE: usize = 32;
const ELEMENTS_OF_ANY_FILE: usize = 1 << 22;

pub struct Document<'a> {
    pub root: &'a Root,
    /// The first accessor in which a NaN or an infinity was met.
    pub not_finite: Cell<Option<usize>>,
    blobs: Vec<Cow<'a, [u8]>>,
    /// Places in `blobs`. A buffer that cannot be had matters only if something is read from it.
    buffers: Vec<Result<usize, Diagnostic>>,
    elements_left: Cell<usize>,
}

impl<'a> Document<'a> {
    pub fn load(
        root: &'a Root,
        binary: Option<&'a [u8]>,
        mut size: usize,
        source: &mut Source,
    ) -> Self {
        let mut blobs = Vec::from_iter(binary.map(Cow::Borrowed));
        let mut files = HashMap::new();
        let load = |(index, buffer): (usize, &buffer::Buffer)| {
            let owner = format!("buffer {index}");
            let bytes = match buffer.uri.as_deref().filter(|uri| !uri.is_empty()) {
                None if binary.is_some() && index == 0 => return Ok(0),
                None => return Err(fault(format!("{owner} has no data"))),
                Some(uri) => match uri::follow(uri, &owner, source)? {
                    Target::Bytes(bytes) => bytes,
                    Target::File(file) => {
                        if let Some(&blob) = files.get(&file) {
                            return Ok(blob);
                        }
                        let bytes = source.read(&file)?;
                        files.insert(file, blobs.len());
                        size += bytes.len();
                        bytes
                    }
                },
            };
            blobs.push(bytes.into());
            Ok(blobs.len() - 1)
        };
        let buffers = root.buffers.iter().enumerate().map(load).collect();
        let elements = size.saturating_mul(ELEMENTS_PER_BYTE).saturating_add(ELEMENTS_OF_ANY_FILE);
        Self {
            root,
            not_finite: Cell::new(None),
            blobs,
            buffers,
            elements_left: Cell::new(elements),
        }
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub fn view(&self, index: Index<buffer::View>) -> Result<(&[u8], Option<usize>), Diagnostic> {
        let view = item(&self.root.buffer_views, index.value(), "buffer view")?;
        let buffer = &self.blobs[item(&self.buffers, view.buffer.value(), "buffer")?.clone()?];
        let (start, length) = (view.byte_offset.map_or(0, |offset| offset.0), view.byte_length.0);
        if start.saturating_add(length) > buffer.len() as u64 {
            let cause = format!(
                "buffer view {index} has {length} bytes from byte {start}, but buffer {} has only {}",
                view.buffer,
                buffer.len()
            );
            return Err(Diagnostic::error("cut-short", Place::File, cause));
        }
        let stride = view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0);
        Ok((&buffer[start as usize..][..length as usize], stride))
    }

    /// To be called before this many elements are made.
    pub fn spend(&self, elements: usize) -> Result<(), Diagnostic> {
        let left = self.elements_left.get().checked_sub(elements).ok_or_else(|| {
            let cause = format!(
                "the file unpacks to over {ELEMENTS_PER_BYTE} elements for each of its bytes"
            );
            Diagnostic::error("over-limit", Place::File, cause)
        })?;
        self.elements_left.set(left);
        Ok(())
    }
}

pub fn item<'a, T>(list: &'a [T], index: usize, kind: &str) -> Result<&'a T, Diagnostic> {
    list.get(index).ok_or_else(|| {
        let cause = format!("there is no {kind} {index}: the file has {}", list.len());
        Diagnostic::error("out-of-range", Place::File, cause)
    })
}

pub fn fault(cause: impl Into<String>) -> Diagnostic {
    Diagnostic::error("bad-gltf", Place::File, cause)
}

/// What to call something in a message.
pub fn label(kind: &str, index: usize, name: &Option<String>) -> String {
    match name.as_deref() {
        None | Some("") => format!("{kind} {index}"),
        Some(name) => format!("{kind} `{name}`"),
    }
}

/// For `map_err`: says where the fault is.
pub fn within(label: &str) -> impl Fn(Diagnostic) -> Diagnostic {
    move |mut why| {
        why.message = format!("{label}: {}", why.message);
        why
    }
}
