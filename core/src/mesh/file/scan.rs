//! Reads a file on the assumption that it has one particular revision.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::chunk::{Layout, Tag};
use super::words::{VERTEX_SIZE, floats, integers, is_plausible, vertex, words};
use super::{Chunk, MeshFile, StoredSkin};
use crate::mesh::{MAX_BONES, MAX_CHUNKS, Vertex};
use crate::{Diagnostic, Place};

/// How well a revision fits a file.
pub(super) struct Attempt {
    pub outcome: Result<Vec<Chunk>, Diagnostic>,
    /// Whether it met something that a file of another layout would hardly have: a valid stride,
    /// or in the revisions without strides a likely vertex.
    pub credible: bool,
    /// The offset of the last chunk that it began.
    pub reached: usize,
}

pub(super) fn attempt(bytes: &[u8], revision: u8) -> Attempt {
    let mut scanner = Scanner {
        bytes,
        revision,
        layout: Layout::of(revision),
        at: 0,
        chunk_start: 0,
        tracks: 0,
        credible: false,
    };
    let outcome = scanner.chunks();
    Attempt { outcome, credible: scanner.credible, reached: scanner.chunk_start }
}

struct Scanner<'a> {
    bytes: &'a [u8],
    revision: u8,
    layout: Layout,
    at: usize,
    chunk_start: usize,
    tracks: u8,
    credible: bool,
}

impl<'a> Scanner<'a> {
    fn chunks(&mut self) -> Result<Vec<Chunk>, Diagnostic> {
        let mut chunks = Vec::new();
        while self.at < self.bytes.len() {
            self.chunk_start = self.at;
            if chunks.len() == MAX_CHUNKS {
                let message = format!("the file has more than the limit of {MAX_CHUNKS} chunks");
                return Err(self.error("over-limit", self.at, message));
            }
            chunks.push(self.chunk()?);
        }
        Ok(chunks)
    }

    fn chunk(&mut self) -> Result<Chunk, Diagnostic> {
        let tag = self.take(1, "a tag")?[0];
        let Some(kind) = self.layout.tags.get(usize::from(tag).wrapping_sub(1)) else {
            let message = format!("{tag} is not the tag of any chunk");
            let fault = self.error("unknown-tag", self.chunk_start, message);
            return Err(fault.with_hint("the file is damaged here, or is not a mesh"));
        };
        Ok(match kind {
            Tag::Submesh => self.submesh()?,
            Tag::Bounds if self.layout.has_center => {
                let [x, y, z, radius] = floats(self.take(16, "the bounds")?);
                Chunk::Bounds { center: [x, y, z], radius }
            }
            Tag::Bounds => Chunk::Bounds { center: [0.0; 3], radius: self.float("the bounds")? },
            Tag::Animation => Chunk::MorphAnimation { length: self.float("an animation length")? },
            Tag::Track if self.layout.has_track_index => {
                Chunk::MorphTrack { submesh: self.take(1, "a submesh index")?[0] }
            }
            Tag::Track => {
                let submesh = self.tracks;
                self.tracks = submesh.saturating_add(1);
                Chunk::MorphTrack { submesh }
            }
            Tag::Key => {
                let time = self.float("a key time")?;
                let (vertices, _) = self.vertices(Tag::Key, true)?;
                Chunk::MorphKey { time, vertices }
            }
            Tag::Skeleton => {
                let ends_chunk = |rest: &[u8]| rest.first().is_none_or(|tag| (1..=6).contains(tag));
                Chunk::Skeleton { path: self.name("a skeleton path", ends_chunk)?.into() }
            }
        })
    }

    fn submesh(&mut self) -> Result<Chunk, Diagnostic> {
        let has_stride = self.layout.has_stride;
        let starts_vertices =
            |rest: &[u8]| has_stride && words(rest).nth(1).is_some_and(is_submesh_stride);
        let name = match self.layout.has_material {
            true => self.name("a material name", starts_vertices)?,
            false => &[],
        };
        // Other layouts have a count where the name would be, and a count has zero bytes.
        let (vertices, skin) = self.vertices(Tag::Submesh, !name.contains(&0))?;
        Ok(Chunk::Submesh { material: name.into(), vertices, skin })
    }

    /// A count, a stride and the records. `trusted` lets them make the attempt credible.
    fn vertices(
        &mut self,
        owner: Tag,
        trusted: bool,
    ) -> Result<(Vec<Vertex>, StoredSkin), Diagnostic> {
        let [count] = integers(self.take(4, "a vertex count")?);
        let stride = if self.layout.has_stride { self.stride(owner)? } else { VERTEX_SIZE };
        let first = self.bytes[self.at..].get(..VERTEX_SIZE).map(vertex);
        let likely = count > 0 && count.is_multiple_of(3) && first.is_some_and(is_likely);
        self.credible |= trusted && (self.layout.has_stride || likely);
        let size = u64::from(count) * stride as u64;
        let records = self.take(size, format_args!("{count} vertices"))?;
        let vertices = records.chunks_exact(stride).map(vertex).collect();
        Ok((vertices, StoredSkin::read(records, stride)))
    }

    fn stride(&mut self, owner: Tag) -> Result<usize, Diagnostic> {
        let at = self.at;
        let [stride] = integers(self.take(4, "a stride")?);
        let message = match owner {
            Tag::Key if stride as usize != VERTEX_SIZE => {
                format!("a morph key has {stride} bytes a vertex instead of {VERTEX_SIZE}")
            }
            _ if !is_submesh_stride(stride) => format!(
                "a submesh has {stride} bytes a vertex instead of {VERTEX_SIZE} plus 4 for each \
                 of up to {MAX_BONES} bones"
            ),
            _ => return Ok(stride as usize),
        };
        Err(self.error("bad-stride", at, message).with_hint("the file is damaged; export it again"))
    }

    /// A length byte and the name. `follows` says whether some bytes can be what comes after it.
    fn name(
        &mut self,
        what: &str,
        follows: impl Fn(&[u8]) -> bool,
    ) -> Result<&'a [u8], Diagnostic> {
        let at = self.at;
        let length = self.take(1, what)?[0];
        let rest = &self.bytes[self.at..];
        if let Some(name) = miscounted(rest, length.into())
            && follows(&rest[name.len()..])
        {
            self.credible = true;
            let message = format!(
                "\"{name}\" takes {} bytes, but its length is stored as {length}: the exporter \
                 counted characters, which goes wrong for names that are not ASCII",
                name.len()
            );
            let hint = "rename it with ASCII characters only, and export again";
            return Err(self.error("name-length", at, message).with_hint(hint));
        }
        self.take(length.into(), what)
    }

    fn float(&mut self, what: &str) -> Result<f32, Diagnostic> {
        self.take(4, what).map(|bytes| floats::<1>(bytes)[0])
    }

    fn take(&mut self, size: u64, what: impl core::fmt::Display) -> Result<&'a [u8], Diagnostic> {
        let rest = &self.bytes[self.at..];
        let Some(taken) = usize::try_from(size).ok().and_then(|size| rest.get(..size)) else {
            let message =
                format!("the file ends after {} of the {size} bytes of {what}", rest.len());
            let hint = "it was cut short; copy or export it again";
            return Err(self.error("cut-short", self.at, message).with_hint(hint));
        };
        self.at += taken.len();
        Ok(taken)
    }

    fn error(&self, code: &'static str, at: usize, mut message: String) -> Diagnostic {
        if self.revision != MeshFile::CURRENT_REVISION {
            message += ", if it is read as the old revision that it resembles";
        }
        Diagnostic::error(code, Place::Byte(at), message)
    }
}

fn is_submesh_stride(stride: u32) -> bool {
    let range = VERTEX_SIZE..=VERTEX_SIZE + 4 * MAX_BONES;
    stride.is_multiple_of(4) && range.contains(&(stride as usize))
}

fn is_likely(vertex: Vertex) -> bool {
    vertex.uv.into_iter().chain(vertex.position).all(is_plausible)
        && vertex.normal.into_iter().all(|value| is_plausible(value) && value.abs() <= 1.001)
}

/// The first `length` characters of `bytes`, if they are printable and take more than a byte each.
fn miscounted(bytes: &[u8], length: usize) -> Option<&str> {
    let text = bytes[..bytes.len().min(4 * length)].utf8_chunks().next()?.valid();
    let (last, character) = text.char_indices().nth(length.checked_sub(1)?)?;
    let name = &text[..last + character.len_utf8()];
    (name.len() > length && !name.contains(char::is_control)).then_some(name)
}
