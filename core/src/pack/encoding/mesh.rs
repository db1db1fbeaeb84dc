//! A mesh as it is once loaded, or for the PSP as the GE draws it.

use alloc::vec::Vec;

use super::stream::{Sink, Source};
use super::{Packed, parsed};
use crate::mesh::{Mesh, MorphKey, Submesh, Topology};
use crate::pack::{Block, Tag, Target};
use crate::psp::CookedMesh;
use crate::{Diagnostic, Parsed};

const TAG: Tag = Tag::new(b"MSH", 1, "packed mesh");

/// By their stored numbers.
const TOPOLOGIES: [Topology; 6] = {
    use Topology::*;
    [Points, Lines, LineStrip, Triangles, TriangleStrip, TriangleFan]
};

impl Packed for Mesh {
    fn to_entry(&self, target: Target) -> Parsed<Vec<u8>> {
        match target {
            Target::Psp => CookedMesh::new(self).map(|cooked| cooked.block().to_vec()),
            Target::Desktop | Target::Android => match self.cooked() {
                Some(cooked) => cooked.decode().to_entry(target),
                None => parsed(self.validate().map(|()| write(self))),
            },
        }
    }

    fn is_binary(bytes: &[u8]) -> bool {
        TAG.marks(bytes) || CookedMesh::is_cooked(bytes)
    }

    fn from_entry(entry: Block) -> Parsed<Self> {
        if CookedMesh::is_cooked(&entry) {
            parsed(CookedMesh::read(entry.into()).map(Self::from))
        } else if TAG.marks(&entry) {
            parsed(Source::read(TAG, &entry, read))
        } else {
            Self::read(&entry)
        }
    }
}

fn write(mesh: &Mesh) -> Vec<u8> {
    let mut out = Sink::new(TAG);
    out.list(mesh.skeleton.as_slice(), |out, path| out.text(path));
    out.array(mesh.morph_length.as_slice());
    out.list(&mesh.submeshes, |out, submesh| {
        out.text(&submesh.material);
        out.value(submesh.topology as u32);
        out.array(&submesh.vertices);
        out.array(&submesh.indices);
        out.array(&submesh.skin);
        out.list(&submesh.morph_keys, |out, key| {
            out.value(key.time);
            out.array(&key.vertices);
        });
    });
    out.0
}

fn read(source: &mut Source) -> Result<Mesh, Diagnostic> {
    let skeleton = source.optional(Source::text)?;
    let morph_length = source.optional(Source::value)?;
    let submeshes = source.list(|source| {
        Ok(Submesh {
            material: source.text()?,
            topology: source.choice(&TOPOLOGIES, "there is no such topology")?,
            vertices: source.array()?,
            indices: source.array()?,
            skin: source.array()?,
            morph_keys: source
                .list(|source| Ok(MorphKey { time: source.value()?, vertices: source.array()? }))?,
        })
    })?;
    let mesh = Mesh { submeshes, skeleton, morph_length, cooked: None };
    mesh.validate().map_err(|why| TAG.damaged(Tag::SIZE, &why.message))?;
    Ok(mesh)
}
