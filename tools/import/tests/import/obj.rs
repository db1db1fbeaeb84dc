use chrysalis_core::mesh::Mesh;
use glam::Vec3;

use crate::folder::{Folder, codes, error};

#[test]
fn an_awkward_obj_becomes_a_mesh_and_its_materials() {
    let folder = Folder::new();
    let vertices = "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nvt 1 1\n";
    let faces = "usemtl old paint\nf -4 -3 -2 -1\nf 1/-1 3/-1 2/-1";
    folder.write("dart.obj", format!("mtllib my paints.mtl\n{vertices}{faces}"));
    folder.write("my paints.mtl", "newmtl old paint\nKd 1 0 0");
    assert_eq!(codes(&folder.import("dart.obj")), [""; 0]);

    let submesh = &folder.mesh("dart.mesh").submeshes[0];
    let corners: Vec<_> = submesh
        .list_indices()
        .map(|at| Vec3::from(submesh.vertices[at as usize].position))
        .collect();
    let area = |&[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).z / 2.0;
    assert_eq!(corners.as_chunks().0.iter().map(area).collect::<Vec<_>>(), [2.0; 3]);
    let material = &folder.materials("dart.material").materials[0];
    assert_eq!(
        (&material.name, material.passes[0].diffuse.truncate()),
        (&submesh.material, Vec3::X)
    );
}

#[test]
fn a_series_plays_each_file_in_turn() {
    let folder = Folder::new();
    for x in [1, 2, 10] {
        folder.write(&format!("art/grow_{x}.obj"), format!("v 0 0 0\nv {x} 0 0\nv 0 1 0\nf 1 2 3"));
    }
    folder.import_with("art", |settings| settings.morph_length = Some(2.0));
    for (time, x) in [(0.0, 1.0), (1.0, 2.0), (1.5, 6.0), (2.0, 10.0)] {
        let posed = folder.posed("grow.mesh", Mesh::MORPH_NAME, time);
        assert!(error(&[Vec3::ZERO, Vec3::X * x, Vec3::Y], &posed) < 1e-6, "{time}: {posed:?}");
    }
}
