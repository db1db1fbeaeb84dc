//! Values one after another, with no padding. A list or a text is a `u32` count and its items.

use alloc::string::String;
use alloc::vec::Vec;

use bytemuck::Pod;

use crate::Diagnostic;
use crate::pack::Tag;

pub(super) struct Sink(pub Vec<u8>);

impl Sink {
    pub fn new(tag: Tag) -> Self {
        Self(tag.bytes.into())
    }

    pub fn value(&mut self, value: impl Pod) {
        self.0.extend_from_slice(bytemuck::bytes_of(&value));
    }

    pub fn array(&mut self, items: &[impl Pod]) {
        self.value(items.len() as u32);
        self.0.extend_from_slice(bytemuck::cast_slice(items));
    }

    pub fn text(&mut self, text: &str) {
        self.array(text.as_bytes());
    }

    pub fn list<T>(&mut self, items: &[T], mut item: impl FnMut(&mut Self, &T)) {
        self.value(items.len() as u32);
        items.iter().for_each(|own| item(self, own));
    }
}

/// Reads at any alignment, and allocates only for bytes that it has seen.
pub(super) struct Source<'a> {
    tag: Tag,
    bytes: &'a [u8],
    at: usize,
    /// Where the latest value starts.
    latest: usize,
}

impl<'a> Source<'a> {
    /// Reads a whole entry with `body`.
    pub fn read<T>(
        tag: Tag,
        bytes: &'a [u8],
        body: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        tag.check(bytes)?;
        let mut source = Self { tag, bytes, at: Tag::SIZE, latest: 0 };
        let value = body(&mut source)?;
        tag.check_end(bytes.len(), source.at).map(|()| value)
    }

    /// An error about the latest value.
    pub fn damaged(&self, detail: &str) -> Diagnostic {
        self.tag.damaged(self.latest, detail)
    }

    pub fn value<T: Pod>(&mut self) -> Result<T, Diagnostic> {
        self.take(size_of::<T>()).map(bytemuck::pod_read_unaligned)
    }

    /// The bytes of an array of `T`.
    pub fn array_bytes<T>(&mut self) -> Result<&'a [u8], Diagnostic> {
        let count = self.value::<u32>()? as usize;
        self.take(count.saturating_mul(size_of::<T>()))
    }

    pub fn array<T: Pod>(&mut self) -> Result<Vec<T>, Diagnostic> {
        let bytes = self.array_bytes::<T>()?;
        Ok(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
    }

    pub fn text(&mut self) -> Result<String, Diagnostic> {
        String::from_utf8(self.array()?).map_err(|_| self.damaged("a name is not UTF-8"))
    }

    pub fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<Vec<T>, Diagnostic> {
        (0..self.value::<u32>()?).map(|_| item(self)).collect()
    }

    /// A list of at most one item.
    pub fn optional<T>(
        &mut self,
        item: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        match self.value::<u32>()? {
            0 => Ok(None),
            1 => item(self).map(Some),
            _ => Err(self.damaged("a value is there more than once")),
        }
    }

    /// One of `all`, by its place among them.
    pub fn choice<T: Copy>(&mut self, all: &[T], otherwise: &str) -> Result<T, Diagnostic> {
        all.get(self.value::<u32>()? as usize).copied().ok_or_else(|| self.damaged(otherwise))
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8], Diagnostic> {
        let taken = self.bytes[self.at..].get(..length);
        let taken = taken.ok_or_else(|| self.tag.cut_short(self.bytes.len()))?;
        (self.latest, self.at) = (self.at, self.at + length);
        Ok(taken)
    }
}
