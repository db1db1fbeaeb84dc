//! What assets become in a pack.

use std::fmt::Debug;

use chrysalis_core::level::LevelFile;
use chrysalis_core::material::MaterialFile;
use chrysalis_core::mesh::{Influences, Mesh, MorphKey, Submesh, Topology, Vertex};
use chrysalis_core::pack::{Block, Packed, Target};
use chrysalis_core::psp::{CookedMesh, CookedTexture};
use chrysalis_core::skeleton::SkeletonFile;
use chrysalis_core::texture::{Origin, Texture};
use chrysalis_testing::{corpus, files};

use crate::findings::{assert_coherent, clean};
use crate::packs::open;
use crate::texture_bytes::tex;

fn triangle() -> Submesh {
    let corners = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 2.0, 0.0]].map(Vertex::new);
    Submesh::new("paint", Topology::Triangles, corners.into()).with_indices(vec![0, 1, 2])
}

fn mesh() -> Mesh {
    let (mut skinned, mut morphed) = (triangle(), triangle());
    skinned.skin = vec![Influences { bones: [1, 0, 0, 0], weights: [0.7, 0.3, 0.0, 0.0] }; 3];
    morphed.morph_keys = vec![MorphKey { time: 0.1, vertices: morphed.vertices.clone() }];
    morphed.topology = Topology::TriangleFan;
    let mut mesh = Mesh::new([skinned, Submesh::default(), morphed]);
    (mesh.skeleton, mesh.morph_length) = (Some("a.skeleton".into()), Some(0.3));
    mesh
}

fn skeleton() -> SkeletonFile {
    clean(SkeletonFile::read(SKELETON.as_bytes()))
}

const SKELETON: &str = r#"
    skeleton {
        bone "hip" { parent -1 inv_model_matrix 1 0 0 -0.1 0 1 0 0 0 0 1 0 0 0 0 1 }
        bone "knee" { parent 0 }
    }
    animation "kick" {
        length 0.7
        marker "hit" 0.3
        track "knee" { key { time 0.1 local_matrix 1 0 0 0.3 0 1 0 0 0 0 1 0 0 0 0 1 } }
    }"#;
const MATERIAL: &str = "material paint { pass { diffuse 1 0 0 } }";
const LEVEL: &str = "node { entity { mesh \"a.mesh\" } }";

/// Read as Android's, this is one red pixel. A guess would make it blue.
fn texture() -> Texture {
    clean(Texture::read_as(&tex(1, 1, 1, [0, 0], &[0, 0xF8]), Origin::Android))
}

fn entry(asset: &impl Packed, target: Target) -> Vec<u8> {
    asset.to_entry(target).value.unwrap()
}

#[track_caller]
fn assert_exact<T: Packed + PartialEq + Debug>(asset: &T, target: Target) {
    assert_eq!(T::from_entry(entry(asset, target)[..].into()).value.as_ref(), Some(asset));
}

#[test]
fn every_asset_comes_back_exactly() {
    for target in [Target::Desktop, Target::Android] {
        assert_exact(&mesh(), target);
        assert_exact(&texture(), target);
    }
    for target in [Target::Psp, Target::Desktop, Target::Android] {
        assert_exact(&skeleton(), target);
        assert_exact(&clean(MaterialFile::read(MATERIAL.as_bytes())), target);
        assert_exact(&clean(LevelFile::read(LEVEL.as_bytes())), target);
    }
}

#[test]
fn every_topology_and_origin_comes_back() {
    use Topology::*;
    for topology in [Points, Lines, LineStrip, Triangles, TriangleStrip, TriangleFan] {
        assert_exact(&Mesh::from(Submesh::new("", topology, Vec::new())), Target::Desktop);
    }
    for origin in [Origin::Psp, Origin::Desktop, Origin::Android] {
        assert_exact(&clean(Texture::read_as(&texture().write(), origin)), Target::Desktop);
    }
}

#[test]
fn the_corpus_comes_back_exactly() {
    fn each<T: Packed>(extension: &str) {
        for file in corpus().iter().flat_map(|corpus| files(corpus, extension)) {
            let bytes = std::fs::read(&file).unwrap();
            assert!(!T::is_binary(&bytes), "{file:?}");
            let Some(asset) = T::from_entry(bytes[..].into()).value else { continue };
            // As bytes, because a NaN equals nothing.
            let first = entry(&asset, Target::Desktop);
            let again = entry(&clean(T::from_entry(first[..].into())), Target::Desktop);
            assert!(first == again, "{file:?}");
        }
    }
    each::<Mesh>("mesh");
    each::<Texture>("tex");
    each::<SkeletonFile>("skeleton");
}

#[test]
fn the_psp_uses_meshes_and_textures_where_they_lie() {
    let block = Block::from(&entry(&texture(), Target::Psp)[..]);
    let address = block.as_ptr();
    assert_eq!(CookedTexture::new(&clean(Texture::from_entry(block))).block().as_ptr(), address);

    let block = Block::from(&entry(&Mesh::from(triangle()), Target::Psp)[..]);
    let address = block.as_ptr();
    assert_eq!(clean(CookedMesh::new(&clean(Mesh::from_entry(block)))).block().as_ptr(), address);
}

#[test]
fn no_binary_entry_passes_for_a_file() {
    for target in [Target::Psp, Target::Desktop] {
        let mesh = Mesh::from(triangle());
        for bytes in [entry(&mesh, target), entry(&texture(), target), entry(&skeleton(), target)] {
            assert!(Mesh::read(&bytes).value.is_none() && Texture::read(&bytes).value.is_none());
            assert!(SkeletonFile::read(&bytes).value.is_none());
        }
    }
}

#[test]
fn a_damaged_entry_is_refused_or_harmless() {
    fn damage<T: Packed>(asset: T) {
        let good = entry(&asset, Target::Desktop);
        let read = |bytes: &[u8]| T::from_entry(bytes.into());
        let code = |bytes: &[u8]| read(bytes).into_result().err().map(|found| found[0].code);
        (1..7).for_each(|length| assert!(code(&good[..length]).is_some()));
        (7..good.len()).for_each(|length| assert_eq!(code(&good[..length]), Some("cut-short")));
        assert_eq!(code(&[&good[..], &[0]].concat()), Some("trailing-bytes"));
        for at in 7..good.len() {
            let mut bytes = good.clone();
            bytes[at] ^= 0xFF;
            assert_coherent(&read(&bytes), bytes.len());
            assert!(at > 7 || code(&bytes) == Some("newer-version"));
        }
    }
    damage(mesh());
    damage(skeleton());
    damage(texture());
}

#[test]
fn an_entry_that_refers_to_what_it_lacks_is_refused() {
    let mut bytes = entry(&Mesh::from(triangle()), Target::Desktop);
    let last_index = bytes.len() - 12;
    bytes[last_index] = 3;
    assert_eq!(Mesh::from_entry(bytes[..].into()).diagnostics[0].code, "bad-entry");

    let (mut orphan, mut stray) = (skeleton(), skeleton());
    orphan.bones[1].parent = Some(2);
    stray.animations[0].tracks[0].bone = 2;
    for bytes in [orphan, stray].map(|file| entry(&file, Target::Psp)) {
        assert_eq!(SkeletonFile::from_entry(bytes[..].into()).diagnostics[0].code, "bad-entry");
    }
}

/// These files are never written again: players have packs like them.
#[test]
fn packs_of_version_1_still_open() {
    let desktop = &include_bytes!("fixtures/desktop-1.pack")[..];
    let psp = &include_bytes!("fixtures/psp-1.pack")[..];
    for (pack, target) in [(desktop, Target::Desktop), (psp, Target::Psp)] {
        let (header, index) = open(pack).unwrap();
        assert_eq!((header.version(), header.target()), (1, target));
        let block = |path| {
            let entry = index.find(path).unwrap();
            Block::from(&pack[entry.offset as usize..][..entry.length])
        };
        assert_eq!(LevelFile::from_entry(block("a.level")), LevelFile::read(LEVEL.as_bytes()));
        let materials = MaterialFile::from_entry(block("a.material"));
        assert_eq!(materials, MaterialFile::read(MATERIAL.as_bytes()));
        assert_eq!(clean(SkeletonFile::from_entry(block("a.skeleton"))), skeleton());
        assert_eq!(clean(Texture::from_entry(block("art/a.tex"))).decode(0), [255, 0, 0, 255]);
        let loaded = clean(Mesh::from_entry(block("a.mesh")));
        match target {
            Target::Psp => {
                assert_eq!(loaded.submeshes[0].material, "paint");
                assert!(loaded.bounds().max.abs_diff_eq([2.0, 2.0, 0.0].into(), 0.001));
            }
            _ => assert_eq!(loaded, mesh()),
        }
    }
}
