//! From the chunks of a file to a mesh: what belongs to what, and whether that makes sense.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use super::weld::Weld;
use super::{Chunk, Influences, Mesh, MeshFile, MorphKey, StoredName, StoredSkin};
use super::{Submesh, Topology, Vertex, influences, normals};
use crate::{Diagnostic, Parsed, Place, Severity};

impl Mesh {
    /// Prepares a file for drawing, in time linear in its size.
    ///
    /// Identical vertices are welded, and `indices[i]` of a submesh is vertex `i` of the file. A
    /// skinned mesh is turned Y-up and its weights are normalised. Normals that are all zero are
    /// replaced by smooth ones.
    pub fn from_file(file: &MeshFile) -> Parsed<Self> {
        if let Err(fault) = file.check_shape() {
            return Parsed::refused(fault);
        }
        match file {
            MeshFile::Chunks { revision, chunks } => from_chunks(chunks, *revision),
            MeshFile::Positions { corners, positions } => {
                let start = corners.map_or(0, |corners| size_of_val(&corners));
                let vertex = |&position| Vertex::new(position).with_normal([0.0; 3]);
                let vertices: Vec<_> = positions.iter().map(vertex).collect();
                let found = non_finite(&vertices, |at| start + 12 * at).into_iter().collect();
                let part = Part { vertices: &vertices, ..Part::default() };
                Parsed::new(part.build(false).into(), found)
            }
        }
    }
}

fn from_chunks(chunks: &[Chunk], revision: u8) -> Parsed<Mesh> {
    let mut assembly = Assembly::default();
    let mut start = 0;
    for chunk in chunks {
        let end = start + chunk.stored_size(revision);
        assembly.add(chunk, start, end);
        start = end;
    }
    assembly.check_whole(start);
    let Assembly { parts, mut found, skeleton, animation, .. } = assembly;
    found.sort_by_key(|fault| if let Place::Byte(at) = fault.place { at } else { usize::MAX });
    let usable = found.iter().all(|fault| fault.severity != Severity::Error);
    let value = usable.then(|| Mesh {
        submeshes: parts.into_iter().map(|part| part.build(skeleton.is_some())).collect(),
        skeleton: skeleton.map(StoredName::to_string),
        morph_length: animation.map(|(_, length)| length),
        cooked: None,
    });
    Parsed { value, diagnostics: found }
}

/// A submesh chunk, with the keys that drive it.
#[derive(Default)]
struct Part<'a> {
    material: String,
    vertices: &'a [Vertex],
    skin: Vec<Influences>,
    keys: Vec<(f32, &'a [Vertex])>,
}

impl Part<'_> {
    fn build(self, z_up: bool) -> Submesh {
        let shapes = match self.keys.as_slice() {
            [] => vec![self.vertices],
            keys => keys.iter().map(|&(_, vertices)| vertices).collect(),
        };
        let weld = Weld::new(&shapes, &self.skin);
        let finish = |shape| {
            let mut vertices = weld.pick(shape);
            if z_up {
                vertices.iter_mut().for_each(turn_y_up);
            }
            normals::fill_if_missing(&mut vertices, &weld.indices);
            vertices
        };
        let key = |&(time, shape)| MorphKey { time, vertices: finish(shape) };
        let morph_keys: Vec<_> = self.keys.iter().map(key).collect();
        Submesh {
            material: self.material,
            topology: Topology::Triangles,
            vertices: match morph_keys.first() {
                Some(first) => first.vertices.clone(),
                None => finish(self.vertices),
            },
            skin: weld.pick(&self.skin),
            indices: weld.indices,
            morph_keys,
        }
    }
}

fn turn_y_up(vertex: &mut Vertex) {
    let turn = |[x, y, z]: [f32; 3]| [x, z, -y];
    (vertex.position, vertex.normal) = (turn(vertex.position), turn(vertex.normal));
}

struct Track {
    start: usize,
    submesh: usize,
    has_keys: bool,
    /// One fault in a track would repeat for every key after it, so only the first is reported.
    faulty: bool,
}

#[derive(Default)]
struct Assembly<'a> {
    parts: Vec<Part<'a>>,
    tracks: Vec<Track>,
    /// The offset of the animation chunk, and its length in seconds.
    animation: Option<(usize, f32)>,
    skeleton: Option<&'a StoredName>,
    found: Vec<Diagnostic>,
}

impl<'a> Assembly<'a> {
    fn add(&mut self, chunk: &'a Chunk, start: usize, end: usize) {
        match chunk {
            Chunk::Submesh { material, vertices, skin } => {
                self.add_submesh(material, vertices, skin, start, end);
            }
            Chunk::Bounds { .. } => {}
            &Chunk::MorphAnimation { length } => {
                if self.animation.replace((start, length)).is_some() {
                    self.error("duplicate-chunk", start, "a mesh has only one morph animation");
                }
                if !(0.0..f32::INFINITY).contains(&length) {
                    self.error("bad-time", start, format!("the animation is {length} s long"));
                }
            }
            &Chunk::MorphTrack { submesh } => {
                if self.animation.is_none() {
                    self.error("chunk-order", start, "a morph track comes before its animation");
                }
                let submesh = usize::from(submesh);
                self.tracks.push(Track { start, submesh, has_keys: false, faulty: false });
            }
            Chunk::MorphKey { time, vertices } => self.add_key(*time, vertices, start, end),
            Chunk::Skeleton { path } => {
                if self.skeleton.replace(path).is_some() {
                    self.error("duplicate-chunk", start, "a mesh has only one skeleton");
                }
            }
        }
    }

    fn add_submesh(
        &mut self,
        material: &StoredName,
        vertices: &'a [Vertex],
        skin: &StoredSkin,
        start: usize,
        end: usize,
    ) {
        let offset = |vertex| end - (vertices.len() - vertex) * skin.stride();
        self.found.extend(incomplete_triangle(vertices, start));
        self.found.extend(non_finite(vertices, offset));
        let skin = influences::convert(skin, |vertex| Place::Byte(offset(vertex)), &mut self.found);
        self.parts.push(Part { material: material.to_string(), vertices, skin, keys: Vec::new() });
    }

    fn add_key(&mut self, time: f32, vertices: &'a [Vertex], start: usize, end: usize) {
        let Some(track) = self.tracks.last_mut() else {
            return self.error("chunk-order", start, "a morph key comes before any track");
        };
        let first = !core::mem::replace(&mut track.has_keys, true);
        if track.faulty {
            return;
        }
        let (slot, defined) = (track.submesh, self.parts.len());
        let fault = match self.parts.get_mut(slot) {
            None => {
                let message = format!(
                    "a morph track drives submesh {slot} (from 0), but only {defined} come \
                     before its keys"
                );
                Diagnostic::error("no-such-submesh", Place::Byte(track.start), message)
            }
            Some(part) if first && !part.keys.is_empty() => {
                let message = format!("submesh {slot} already has a morph track");
                Diagnostic::error("duplicate-chunk", Place::Byte(track.start), message)
            }
            Some(part) => match key_fault(part, time, vertices.len(), start) {
                Some(fault) => fault,
                None => {
                    part.keys.push((time, vertices));
                    let offset = |vertex| end - size_of_val(&vertices[vertex..]);
                    self.found.extend(incomplete_triangle(vertices, start).filter(|_| first));
                    self.found.extend(non_finite(vertices, offset));
                    return;
                }
            },
        };
        track.faulty = true;
        self.found.push(fault);
    }

    /// The rules that can be judged only once the last chunk, which ends at `end`, is in.
    fn check_whole(&mut self, end: usize) {
        const CUT: &str = "the file may have been cut short; export it again";
        let error = |code, at, message: &str| Diagnostic::error(code, Place::Byte(at), message);
        for track in self.tracks.iter().filter(|track| !track.has_keys) {
            let fault = error("empty-track", track.start, "a morph track has no keys");
            self.found.push(fault.with_hint(CUT));
        }
        let has_skin = self.parts.iter().any(|part| !part.skin.is_empty());
        match self.animation {
            Some((start, _)) if has_skin || self.skeleton.is_some() => {
                let fault = error("morph-and-skin", start, "the mesh is both morphed and skinned");
                self.found.push(fault.with_hint("export it with one kind of animation"));
            }
            _ if has_skin && self.skeleton.is_none() => {
                let message = "the vertices have bone weights, but the file names no skeleton";
                self.found.push(error("no-skeleton", end, message).with_hint(CUT));
            }
            _ => {}
        }
        let empty = |part: &Part| {
            part.vertices.is_empty() && part.keys.iter().all(|(_, vertices)| vertices.is_empty())
        };
        if self.parts.is_empty() {
            let hint = "the file was cut short, or no exported object had a material";
            self.found.push(error("no-submesh", end, "the file has no submesh").with_hint(hint));
        } else if self.found.is_empty() && self.parts.iter().all(empty) {
            let message = "every submesh is empty, so nothing is drawn";
            self.found.push(Diagnostic::warning("no-vertices", Place::Byte(end), message));
        }
    }

    fn error(&mut self, code: &'static str, at: usize, message: impl Into<String>) {
        self.found.push(Diagnostic::error(code, Place::Byte(at), message));
    }
}

/// Why a key of `count` vertices cannot be the next one of `part`.
fn key_fault(part: &Part, time: f32, count: usize, start: usize) -> Option<Diagnostic> {
    let place = Place::Byte(start);
    let (earlier, expected) = match part.keys.last() {
        Some(&(earlier, vertices)) => (earlier, vertices.len()),
        None if part.vertices.is_empty() => (time, count),
        None => (time, part.vertices.len()),
    };
    if count != expected {
        let message = format!("a morph key has {count} vertices, but its submesh has {expected}");
        let hint = "two objects that share a material cause this: join them, or give each its own";
        Some(Diagnostic::error("unequal-keys", place, message).with_hint(hint))
    } else if !time.is_finite() {
        Some(Diagnostic::error("bad-time", place, format!("a morph key is at {time} s")))
    } else if time < earlier {
        let message = format!("a morph key at {time} s follows one at {earlier} s");
        Some(Diagnostic::error("bad-time", place, message))
    } else {
        None
    }
}

fn incomplete_triangle(vertices: &[Vertex], start: usize) -> Option<Diagnostic> {
    let count = vertices.len();
    (!count.is_multiple_of(3)).then(|| {
        let message = format!("{count} vertices are not whole triangles; the rest is not drawn");
        Diagnostic::warning("incomplete-triangle", Place::Byte(start), message)
    })
}

fn non_finite(vertices: &[Vertex], offset: impl Fn(usize) -> usize) -> Option<Diagnostic> {
    let bad = |vertex: &Vertex| !vertex.position.iter().all(|value| value.is_finite());
    let first = vertices.iter().position(bad)?;
    let count = vertices.iter().filter(|vertex| bad(vertex)).count();
    let message = format!("{count} of the positions are not finite, from vertex {first} on");
    let warning = Diagnostic::warning("non-finite-position", Place::Byte(offset(first)), message);
    Some(warning.with_hint("their triangles cannot be drawn; repair the model and export it again"))
}
