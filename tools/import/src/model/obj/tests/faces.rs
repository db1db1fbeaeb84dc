use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Quat, Vec3};

use super::*;

fn area(triangle: &[Vertex; 3]) -> Vec3 {
    let [a, b, c] = triangle.map(|vertex| Vec3::from(vertex.position));
    (b - a).cross(c - a) / 2.0
}

fn polygon(corners: impl IntoIterator<Item = Vec3>) -> String {
    let lines: Vec<_> =
        corners.into_iter().map(|at| format!("v {} {} {}\n", at.x, at.y, at.z)).collect();
    lines.concat() + "f" + &(1..=lines.len()).map(|index| format!(" {index}")).collect::<String>()
}

#[test]
fn uvs_and_normals_may_be_on_only_some_faces() {
    let faces = "f 1 2 3\nf 1/1 2/1 3/1\nf 1//1 2//1 3//1\nf 1/1/1 2/1/1 3/1/1\nf 1/ 2// 3/0/0";
    let (scene, warnings) = read(format!("{SQUARE}vt 0.25 0.5 0\nvn 2 0 0\n{faces}"));
    let found: Vec<_> = triangles(&scene).iter().map(|own| (own[2].uv, own[2].normal)).collect();
    let (none, uv, flat, given) = ([0.0; 2], [0.25, 0.5], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]);
    assert_eq!(found, [(none, flat), (uv, flat), (none, given), (uv, given), (none, flat)]);
    assert!(warnings.is_empty());
}

#[test]
fn negative_indices_count_back_from_their_own_line() {
    let text = |first, second| {
        format!("{SQUARE}vt 1 0\nvn 0 1 0\nf {first}\nv 5 5 5\nvt 0 1\nvn 1 0 0\nf {second}")
    };
    let relative = read(text("-4/-1/-1 -3 -2", "-1/-1/-1 -2/-2/-2 1")).0;
    assert_eq!(triangles(&relative), triangles(&read(text("1/1/1 2 3", "5/2/2 4/1/1 1")).0));
}

#[test]
fn faces_may_come_before_their_vertices() {
    assert_eq!(triangles(&read(format!("f 1 2 3\n{SQUARE}")).0)[0][2].position, [1.0, 1.0, 0.0]);
}

#[test]
fn a_convex_polygon_is_a_fan_that_shares_its_vertices() {
    let scene = read(format!("{SQUARE}f 1 2 3 4")).0;
    assert_eq!(scene.meshes[0].parts[0].triangles, [[0, 1, 2], [0, 2, 3]]);
}

#[test]
fn a_concave_polygon_is_filled_exactly_in_any_plane_from_any_corner() {
    let dart: &[[i8; 2]] = &[[0, 0], [2, 1], [4, 0], [2, 3]];
    let u: &[[i8; 2]] =
        &[[0, 0], [3, 0], [3, 3], [2, 3], [2, 1], [2, 1], [1, 1], [1, 3], [0, 3], [0, 2]];
    let frame: &[[i8; 2]] =
        &[[0, 0], [3, 0], [3, 3], [0, 3], [0, 0], [1, 1], [1, 2], [2, 2], [2, 1], [1, 1]];
    for (outline, size) in [(dart, 4.0), (u, 7.0), (frame, 8.0)] {
        for front in
            [Vec3::X, Vec3::Y, Vec3::Z, -Vec3::X, -Vec3::Y, -Vec3::Z, Vec3::new(0.6, 0.0, -0.8)]
        {
            for start in 0..outline.len() {
                let turn = Quat::from_rotation_arc(Vec3::Z, front);
                let corners = outline.iter().cycle().skip(start).take(outline.len());
                let (scene, warnings) =
                    read(polygon(corners.map(|&[x, y]| turn * Vec3::new(x.into(), y.into(), 0.0))));
                let areas: Vec<_> =
                    triangles(&scene).iter().map(|own| area(own).dot(front)).collect();
                assert!(areas.iter().all(|&area| area > -1e-4), "{outline:?} {front} {start}");
                assert!(
                    (areas.iter().sum::<f32>() - size).abs() < 1e-4,
                    "{outline:?} {front} {start}"
                );
                assert!(warnings.is_empty());
            }
        }
    }
}

#[test]
fn degenerate_faces_do_no_harm() {
    let (scene, warnings) =
        read(format!("{SQUARE}v 2 0 0\nf\nf 1 2\nf 1 1 1 1\nf 1 2 5 2\nf 1 2 4 3\nf 1 2 3"));
    assert_eq!(warnings, ["degenerate-face"]);
    assert_eq!(triangles(&scene).len(), 7);
    assert!(
        triangles(&scene).as_flattened().iter().all(|vertex| Vec3::from(vertex.normal).is_finite())
    );
}

#[test]
fn an_outline_that_crosses_itself_is_reported() {
    let (scene, warnings) = read("v 0 0 0\nv 4 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 3 4");
    assert_eq!((triangles(&scene).len(), warnings), (2, vec!["degenerate-face"]));
}

#[test]
fn only_concave_faces_have_a_limit_on_their_corners() {
    let ring = |dent: f32| {
        let radius = move |at: u16| if at.is_multiple_of(2) { 1.0 } else { dent };
        polygon(
            (0..10_002)
                .map(|at| Quat::from_rotation_z(f32::from(at) * 6e-4) * Vec3::X * radius(at)),
        )
    };
    assert_eq!(triangles(&read(ring(1.0)).0).len(), 10_000);
    assert_eq!(refusal(ring(0.5)).0, "over-limit");
}

#[test]
fn smoothing_groups_join_normals_across_uvs_and_materials() {
    let normal = |first: &str, second: &str| {
        let text =
            format!("{SQUARE}v 0 0 1\nvt 1 1\n{first}\nf 1 2 4\n{second}\nusemtl b\nf 1/1 5/1 2/1");
        Vec3::from(triangles(&read(text).0)[0][0].normal)
    };
    for (first, second) in [("s 1", ""), ("s on", "s on"), ("s 7", "s 7")] {
        assert!(
            normal(first, second).abs_diff_eq(Vec3::new(0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2), 1e-6)
        );
    }
    for (first, second) in [("", ""), ("s off", ""), ("s 0", ""), ("s 1", "s 2"), ("s 1", "s off")]
    {
        assert_eq!(normal(first, second), Vec3::Z);
    }
}

#[test]
fn objects_are_nodes_and_groups_are_their_children() {
    let face = "\nf 1 2 3\n";
    let statements =
        ["", "o empty\no my car\ng wheel", "g door", "g wheel", "g", "o tree", "g wheel", ""];
    let scene = read(SQUARE.to_owned() + &statements.join(face)).0;
    let count = |mesh: usize| scene.meshes[mesh].parts[0].triangles.len();
    let nodes: Vec<_> =
        scene.nodes.iter().map(|node| (&*node.name, node.parent, node.mesh.map(count))).collect();
    let expected = [
        ("model", None, 1),
        ("my car", None, 1),
        ("wheel", Some(1), 2),
        ("door", Some(1), 1),
        ("tree", None, 1),
        ("wheel", Some(4), 1),
    ];
    assert_eq!(nodes, expected.map(|(name, parent, count)| (name, parent, Some(count))));
}

#[test]
fn vertex_colors_go_to_1_or_to_255() {
    for (red, clear) in [("1 0 0.2", "0 1 0 0.4"), ("255 0 51", "0 255 0 102")] {
        let scene =
            read(format!("v 0 0 0 1\nv 1 0 0 {red}\nv 1 1 0 {clear}\nv 0 1 0\nf 1 2 3 4")).0;
        let colors: Vec<_> =
            scene.meshes[0].parts[0].vertices.iter().map(|vertex| vertex.color).collect();
        assert_eq!(colors, [[255; 4], [255, 0, 51, 255], [0, 255, 0, 102], [255; 4]]);
    }
}

#[test]
fn what_is_left_out_is_said_once() {
    let (_, warnings) = read(format!(
        "{SQUARE}l 1 2\nl 2 3\np 1\ncurv 0 1 1 2\nend\nfoo\nbar\nlod 1\nf 1/1/1 2/2/2 3/3/3"
    ));
    assert_eq!(
        warnings,
        [
            "dropped-geometry",
            "dropped-geometry",
            "dropped-geometry",
            "unknown-word",
            "bad-index",
            "bad-index"
        ]
    );
}

#[test]
fn normals_that_are_not_numbers_are_made_afresh() {
    let (scene, warnings) =
        read(format!("{SQUARE}vn nan nan nan\nvn -1.#IND00 0 0\nvn 0 0 0\nf 1//1 2//2 3//3"));
    assert_eq!(triangles(&scene)[0].map(|vertex| vertex.normal), [[0.0, 0.0, 1.0]; 3]);
    assert_eq!(warnings, ["not-finite"]);
}
