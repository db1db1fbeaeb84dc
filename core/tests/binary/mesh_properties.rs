//! What holds for every mesh file, good or bad.

use chrysalis_core::mesh::{Mesh, MeshFile, Vertex};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::findings::{assert_coherent, clean};
use crate::mesh_bytes::*;

/// Triangles over a few distinct vertices, so that some get welded.
fn triangles(count: usize) -> impl Strategy<Value = Vec<Vertex>> {
    let vertex = ([-9.0f32..9.0, -9.0..9.0, -9.0..9.0], 0.0f32..1.0)
        .prop_map(|(position, u)| Vertex::new(position).with_uv([u, 1.0 - u]));
    (vec(vertex, 1..6), vec(any::<Index>(), 3 * count))
        .prop_map(|(pool, picks)| picks.iter().map(|pick| *pick.get(&pool)).collect())
}

/// The chunks of a file that loads, in one of the orders that the tools write.
fn good_chunks() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let sphere = || bounds([0.0, 1.5, -2.0, 20.0]);
    let part = ("[a-zé ]{0,12}", (1..4usize).prop_flat_map(triangles))
        .prop_map(|(name, vertices)| submesh(name.as_bytes(), &vertices));
    let front = prop_oneof![
        vec(0.1f32..1.0, 1..5).prop_map(|weights| floats(&weights)),
        (0..40u32).prop_map(|bone| indexed([0.5, 0.25, 0.0, 0.0], [bone, bone + 1, 0, 0])),
    ];
    prop_oneof![
        (vec(part, 1..4), any::<bool>()).prop_map(move |(parts, bounded)| {
            bounded.then(sphere).into_iter().chain(parts).collect()
        }),
        (triangles(2), front).prop_map(move |(vertices, front)| {
            vec![sphere(), skinned(&vertices, &[front]), link(b"a.skeleton")]
        }),
        vec(triangles(2), 1..4).prop_map(move |shapes| {
            let keys = shapes.iter().zip(0u8..).map(|(shape, at)| key(at.into(), shape));
            let head = [animation(3.0), track(0), submesh(b"m", &[])];
            head.into_iter().chain(keys).chain([sphere()]).collect()
        }),
    ]
}

/// Any chunk that is laid out correctly, with arbitrary bits in its fields.
fn any_chunk() -> impl Strategy<Value = Vec<u8>> {
    let word = || prop_oneof![any::<u32>(), Just(0x7f80_0001), Just(0xffc1_2345), 0..9u32];
    let fields = move |count: usize| vec(word(), count).prop_map(|words| integers(&words));
    let run = move |extra: usize| {
        (0..5usize).prop_flat_map(move |count| {
            let head = integers(&[count as u32, 36 + 4 * extra as u32]);
            fields(count * (9 + extra)).prop_map(move |body| [head.clone(), body].concat())
        })
    };
    let name = || vec(any::<u8>(), 0..9).prop_map(|own| [vec![own.len() as u8], own].concat());
    prop_oneof![
        (name(), (0..10usize).prop_flat_map(run)).prop_map(|(a, b)| [vec![1], a, b].concat()),
        fields(4).prop_map(|body| [vec![2], body].concat()),
        fields(1).prop_map(|body| [vec![3], body].concat()),
        (0..3u8).prop_map(track),
        (fields(1), run(0)).prop_map(|(time, body)| [vec![5], time, body].concat()),
        name().prop_map(|path| [vec![6], path].concat()),
    ]
}

/// Reads anything, and uses all of what is accepted.
fn exercise(bytes: &[u8]) {
    let parsed = Mesh::read(bytes);
    assert_coherent(&parsed, bytes.len());
    if let Some(mesh) = parsed.value {
        assert_eq!(mesh.validate(), Ok(()));
        assert!(mesh.bounds().min.cmple(mesh.bounds().max).all());
        for part in &mesh.submeshes {
            assert!(part.list_indices().all(|index| (index as usize) < part.vertices.len()));
            let mut sums = part.skin.iter().map(|own| own.weights.iter().sum::<f32>());
            assert!(sums.all(|sum| sum == 0.0 || (sum - 1.0).abs() < 1e-5));
        }
    }
    match MeshFile::read(bytes).value {
        None | Some(MeshFile::Chunks { revision: ..6, .. }) => {}
        Some(file) => assert_eq!(file.write().unwrap(), bytes),
    }
}

proptest! {
    #![proptest_config(chrysalis_testing::seeded(256))]

    #[test]
    fn any_chunks_survive_byte_for_byte(chunks in vec(any_chunk(), 1..6)) {
        let bytes = chunks.concat();
        prop_assert_eq!(&clean(MeshFile::read(&bytes)).write().unwrap(), &bytes);
        exercise(&bytes);
    }

    #[test]
    fn any_positions_with_a_box_survive_byte_for_byte(
        points in vec(vec(-99.0f32..99.0, 9), 1..9),
        half in 0.1f32..99.0,
    ) {
        let corners = vec![-half, -half, half, half, half, -half];
        let bytes = floats(&[corners, points.concat()].concat());
        let file = clean(MeshFile::read(&bytes));
        prop_assert!(matches!(file, MeshFile::Positions { corners: Some(_), .. }), "{:?}", file);
        prop_assert_eq!(file.write().unwrap(), bytes);
    }

    #[test]
    fn welding_keeps_every_corner_and_leaves_no_twins(vertices in triangles(9)) {
        let part = clean(Mesh::read(&submesh(b"m", &vertices))).submeshes.remove(0);
        let corners: Vec<_> = part.indices.iter().map(|&at| part.vertices[at as usize]).collect();
        prop_assert_eq!(corners, vertices);
        let kept = &part.vertices;
        prop_assert!((0..kept.len()).all(|at| !kept[..at].contains(&kept[at])));
    }

    #[test]
    fn every_prefix_is_cut_short_unless_it_ends_with_a_chunk(chunks in good_chunks()) {
        let bytes = chunks.concat();
        clean(Mesh::read(&bytes));
        let ends: Vec<_> = (1..chunks.len()).map(|count| chunks[..count].concat().len()).collect();
        for size in 1..bytes.len() {
            let parsed = MeshFile::read(&bytes[..size]);
            let codes: Vec<_> = parsed.diagnostics.iter().map(|found| found.code).collect();
            let expected: &[_] = if ends.contains(&size) { &[] } else { &["cut-short"] };
            prop_assert_eq!(codes, expected, "{} bytes", size);
            exercise(&bytes[..size]);
        }
    }

    #[test]
    fn trailing_bytes_are_an_unknown_tag(
        chunks in good_chunks(),
        tag in 7..=255u8,
        rest in vec(any::<u8>(), 0..80),
    ) {
        let bytes = chunks.concat();
        let longer = [&bytes[..], &[tag], &rest].concat();
        crate::findings::refused(Mesh::read(&longer), "unknown-tag", bytes.len());
    }

    #[test]
    fn a_mutated_file_is_refused_or_usable(
        chunks in good_chunks(),
        changes in vec((any::<Index>(), prop_oneof![any::<u8>(), 0..7u8], any::<bool>()), 1..12),
    ) {
        let mut bytes = chunks.concat();
        for (at, value, in_head) in changes {
            let at = at.index(if in_head { 40 } else { bytes.len() });
            bytes[at] = value;
            exercise(&bytes);
        }
    }

    #[test]
    fn noise_is_refused_or_usable(bytes in vec(prop_oneof![any::<u8>(), 0..7u8, Just(0)], 0..200)) {
        exercise(&bytes);
    }
}
