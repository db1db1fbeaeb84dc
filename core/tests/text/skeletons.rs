//! What a `.skeleton` file means.

use chrysalis_core::skeleton::Key;
use glam::{Mat4, Vec3};

use crate::reading::{clean, codes, skeleton};
use crate::samples::SKELETON;

/// The bones that `tracks` drive in a skeleton of `a`, `b` and `c`, and the number of warnings.
fn bound(tracks: &str) -> (Vec<usize>, usize) {
    let bones = "skeleton { bone a { } bone b { } bone c { } }";
    let parsed = skeleton(&format!("{bones} animation x {{ {tracks} }}"));
    assert!(codes(&parsed.diagnostics).iter().all(|&code| code == "track-mismatch"));
    let bones = parsed.value.unwrap().animations[0].tracks.iter().map(|own| own.bone).collect();
    (bones, parsed.diagnostics.len())
}

#[test]
fn matrices_are_written_row_by_row() {
    let file = clean(skeleton(SKELETON));
    assert_eq!(file.bones[0].local, Mat4::from_translation(Vec3::new(0.5, 2.0, 3.0)));
    assert_eq!(file.bones[0].inverse_model, Mat4::from_translation(Vec3::new(-0.5, -2.0, -3.0)));
    assert_eq!(file.animations[0].tracks[1].keys[0].local.transform_vector3(Vec3::X), Vec3::Y);
}

#[test]
fn a_field_that_is_left_out_keeps_its_previous_value() {
    let file = clean(skeleton(SKELETON));
    assert_eq!(file.bones[1].local, file.bones[0].local);
    let tracks = &file.animations[0].tracks;
    assert_eq!(tracks[0].keys[1], Key { time: 0.5, local: Mat4::IDENTITY });
    assert_eq!(tracks[1].keys[1], Key { time: 2.0, local: tracks[1].keys[0].local });
}

#[test]
fn bones_may_come_in_any_order_and_have_several_roots() {
    let text =
        "skeleton { bone c { index 2 } bone a { index 0 parent 2 } bone b { index 1 parent -1 } }";
    let bones = clean(skeleton(text)).bones;
    let found: Vec<_> = bones.iter().map(|bone| (&*bone.name, bone.parent)).collect();
    assert_eq!(found, [("a", Some(2)), ("b", None), ("c", None)]);
}

#[test]
fn tracks_have_their_own_keys_and_the_last_one_ends_the_animation() {
    let tracks = "track { key { time 0 } key { time 0 } } track { key { time 3 } }";
    let file =
        clean(skeleton(&format!("animation x {{ {tracks} }} skeleton {{ bone {{}} bone {{}} }}")));
    let animation = &file.animations[0];
    assert_eq!(animation.tracks.iter().map(|track| track.keys.len()).collect::<Vec<_>>(), [2, 1]);
    assert_eq!(animation.length, 3.0);
}

#[test]
fn a_full_set_of_tracks_goes_by_position() {
    assert_eq!(bound("track a { } track b { } track c { }"), (vec![0, 1, 2], 0));
    assert_eq!(bound("track a { index 0 } track b { index 0 } track x { }"), (vec![0, 1, 2], 2));
    assert_eq!(bound("track b { index 0 } track a { index 1 } track c { }"), (vec![0, 1, 2], 2));
}

#[test]
fn a_full_set_whose_names_and_indices_agree_may_be_in_another_order() {
    assert_eq!(bound("track b { index 1 } track a { index 0 } track c { }"), (vec![1, 0, 2], 2));
}

#[test]
fn with_tracks_left_out_the_name_decides_and_then_the_index() {
    assert_eq!(bound("track c { } track a { index 0 }"), (vec![2, 0], 0));
    assert_eq!(bound("track c { index 0 }"), (vec![2], 1));
    assert_eq!(bound("track { index 1 }"), (vec![1], 0));
    assert_eq!(bound("track x { index 1 }"), (vec![1], 1));
}

#[test]
fn the_index_chooses_between_bones_of_one_name() {
    let text = "skeleton { bone a { } bone a { } } animation x { track a { index 1 } }";
    assert_eq!(clean(skeleton(text)).animations[0].tracks[0].bone, 1);
}

#[test]
fn markers_are_read_and_written_and_a_late_one_warns() {
    let text = |time| {
        format!("skeleton {{ bone {{}} }} animation x {{ length 1 marker \"left foot\" {time} }}")
    };
    let file = clean(skeleton(&text(0.25)));
    let marker = &file.animations[0].markers[0];
    assert_eq!((marker.name.as_str(), marker.time), ("left foot", 0.25));
    assert_eq!(clean(skeleton(&file.write())), file);
    assert_eq!(skeleton(&text(12.0)).diagnostics[0].code, "late-marker");
    assert_eq!(skeleton(&text(-1.0)).value, None);
}
