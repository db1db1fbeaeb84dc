use bevy::prelude::*;
use bevy_chrysalis::formats::skeleton::SkeletonFile;
use bevy_chrysalis::prelude::*;

use super::puppet::*;

/// One step, a few, 50 Hz, 60 Hz, and steps that land exactly on markers.
const FRAMES: [u64; 6] = [1, 3, 125, 150, 25, 997];

#[test]
fn a_loop_gives_the_same_pose_and_each_marker_once_at_any_frame_rate() {
    for frames in FRAMES {
        let mut puppet = Puppet::new(|animator| _ = animator.play("slide").looped());
        puppet.run(2500, frames).expect_shift("hand", Vec3::X * 0.5);
        assert_eq!(puppet.heard(), "start a b end start a b end start a", "in {frames} frames");
        assert_eq!(puppet.animator().state("slide").unwrap().time(), 0.5);
    }
}

#[test]
fn backwards_it_starts_from_the_end_and_meets_the_markers_in_reverse() {
    for frames in FRAMES {
        let mut puppet =
            Puppet::new(|animator| _ = animator.play("slide").looped().set_speed(-1.0));
        puppet.run(2500, frames).expect_shift("hand", Vec3::X * 0.5);
        assert_eq!(puppet.heard(), "end b a start end b a start end b", "in {frames} frames");
    }
}

#[test]
fn turning_round_or_pausing_on_a_marker_does_not_repeat_it() {
    let mut puppet = Puppet::new(|animator| _ = animator.play("slide").looped());
    assert_eq!(puppet.run(300, 1).run(0, 3).heard(), "start a");
    puppet.animator().state_mut("slide").speed = -1.0;
    assert_eq!(puppet.run(300, 2).heard(), "start end");
    assert_eq!(puppet.run(300, 2).heard(), "b");
    puppet.animator().state_mut("slide").speed = 0.0;
    assert_eq!(puppet.run(900, 2).expect_shift("root", Vec3::X * 0.7).heard(), "");
}

#[test]
fn a_one_shot_finishes_once_holds_its_end_and_can_be_played_again() {
    for frames in FRAMES {
        let mut puppet = Puppet::new(|animator| _ = animator.play("slide").set_speed(2.0));
        for _ in 0..2 {
            assert_eq!(
                puppet.run(2500, frames).expect_shift("root", Vec3::X).heard(),
                "start a b end slide!"
            );
            assert!(puppet.animator().state("slide").unwrap().is_finished());
            puppet.animator().play("slide");
        }
        puppet.run(2500, frames).heard();
        puppet.animator().state_mut("slide").speed = -1.0;
        assert_eq!(
            puppet.run(2500, frames).expect_shift("root", Vec3::ZERO).heard(),
            "b a start slide!"
        );
    }
}

#[test]
fn seeking_passes_no_marker_and_skipping_passes_all() {
    let mut puppet = Puppet::new(|animator| {
        _ = animator.play("slide").looped().add_marker("mine", 0.9).seek(2.5)
    });
    assert_eq!(puppet.expect_shift("root", Vec3::X * 0.5).heard(), "");
    puppet.animator().skip(0.6);
    assert_eq!(puppet.run(0, 1).expect_shift("root", Vec3::X * 0.1).heard(), "b mine end start");
}

#[test]
fn a_state_can_have_a_length_of_its_own() {
    let mut puppet = Puppet::new(|animator| animator.play("slide").looped().length = Some(0.5));
    assert_eq!(
        puppet.run(1100, 4).expect_shift("root", Vec3::X * 0.1).heard(),
        "start a start a start"
    );
}

#[test]
fn a_character_starts_at_rest_and_keeps_its_last_pose_when_all_is_stopped() {
    let mut puppet = Puppet::new(|animator| _ = animator.state_mut("slide"));
    puppet.run(400, 1).expect_shift("root", Vec3::ZERO).animator().play("slide");
    puppet.run(400, 1).animator().stop("slide");
    puppet.run(400, 2).expect_shift("root", Vec3::X * 0.4);
}

#[test]
fn a_cross_fade_is_linear_in_time_ends_the_old_state_and_may_be_asked_for_again() {
    for frames in FRAMES {
        let mut puppet = Puppet::new(|animator| _ = animator.play("slide").looped());
        puppet.animator().cross_fade("lift", 0.4).looped();
        puppet.run(100, frames).expect_shift("root", vec3(0.75 * 0.1, 0.0, 0.25 * 2.0));
        puppet.animator().cross_fade("lift", 0.4);
        puppet.run(2400, frames).expect_shift("root", Vec3::Z * 2.0);
        assert_eq!(puppet.heard(), "start a", "the old state plays only while it fades");
        assert!(!puppet.animator().state("slide").unwrap().enabled);
    }
}

#[test]
fn a_blend_mixes_its_neighbours_at_one_phase_and_at_their_mean_pace() {
    for frames in FRAMES {
        let mut puppet = Puppet::new(|animator| {
            animator.blend("move", [("long", 3.0), ("lift", -5.0), ("slide", 1.0)]).parameter = 1.5;
            animator.play("move");
        });
        // A quarter of the way from a clip of 1 s to one of 2 s, a cycle takes 1.25 s.
        puppet.run(1250 + 500, frames).expect_shift("root", Vec3::X * (0.75 * 0.4 + 0.25 * 0.8));
        assert_eq!(puppet.heard(), "start a b end start a", "those of the heavier clip");
        puppet.animator().state_mut("move").parameter = 99.0;
        assert_eq!(
            puppet.run(400, frames).expect_shift("root", Vec3::X * 1.2).heard(),
            "",
            "not before the next lap"
        );
        assert_eq!(puppet.run(2000, frames).heard(), "b end middle");
        puppet.animator().state_mut("move").parameter = -99.0;
        puppet.run(0, 1).expect_shift("root", Vec3::Z * 2.0);
    }
}

#[test]
fn an_unknown_name_is_reported_once_with_the_names_that_there_are() {
    let mut puppet = Puppet::new(|animator| _ = animator.play("slid"));
    let heard = puppet.run(100, 5).heard();
    assert_eq!(heard.matches("missing-animation").count(), 1);
    assert!(
        heard.contains(r#""slide", "long", "lift""#) && heard.contains(r#"did you mean "slide""#),
        "{heard}"
    );

    puppet.animator().play("lift").set_mask(BoneMask::tree("arm").with_bone(77, 1.0));
    let heard = puppet.run(100, 5).heard();
    assert_eq!(
        heard.matches(r#""root", "shoulder", "elbow", "hand", "leg""#).count(),
        2,
        "{heard}"
    );
    assert_eq!(
        puppet.bones(|bones, entity| bones.world(entity, "tail").unwrap_err().code),
        "missing-bone"
    );
}

#[test]
fn no_number_that_a_game_can_give_breaks_a_pose_or_a_transform() {
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0, 0.0, 1e-30];
    let mut puppet = Puppet::new(|animator| {
        animator
            .blend("move", [("instant", 0.0), ("curve", 1.0), ("walk", 1.0), ("slide", f32::NAN)]);
        animator.set_root_motion(RootMotion::new("root").with_turning());
    });
    for case in 0..7_usize.pow(3) {
        let [a, b, c] = [1, 7, 49].map(|place| odd[case / place % 7]);
        let mut animator = puppet.animator();
        animator.mode = [BlendMode::Normalized, BlendMode::Average, BlendMode::Additive][case % 3];
        animator.play("move").set_weight(a).set_speed(b).seek(c).parameter = c;
        animator.fade_in("instant", a).set_weight(b).set_speed(c).over(BoneMask::all(a)).looping =
            case % 2 == 0;
        animator.fade_in("lift", c).additive().set_weight(c).length = Some(a);
        animator.fade_out("instant", b);
        animator.control(
            "hand",
            BoneControl::reach(Vec3::splat(a), Some(Vec3::splat(b))).with_weight(c),
        );
        animator
            .control("leg", BoneControl::set(BoneTransform { scale: Vec3::splat(b), ..default() }));
        animator.skip(a);
        let hand = puppet.run(20, 1).world("hand");
        assert!(hand.affine().is_finite() && puppet.transform().is_finite(), "{a} {b} {c}");
        puppet.app.world_mut().entity_mut(puppet.entity).insert(Transform::IDENTITY);
    }
}

#[test]
fn a_skeleton_whose_bones_form_a_cycle_is_reported_and_leaves_the_mesh_at_rest() {
    let mut puppet = Puppet::new(|animator| _ = animator.play("lift"));
    let mut knotted = skeleton();
    knotted.bones[0].parent = Some(3);
    puppet
        .app
        .world_mut()
        .resource_mut::<Library<SkeletonFile>>()
        .insert("puppet.skeleton", knotted);
    let heard = puppet.run(10, 3).heard();
    assert!(heard.contains("bone-cycle") && !heard.contains("missing-animation"), "{heard}");
}

#[test]
fn the_markers_of_a_crowd_shared_between_threads_arrive_character_by_character() {
    let mut puppet = Puppet::new(|_| {});
    let model = puppet.app.world().get::<Model>(puppet.entity).unwrap().clone();
    for index in 0..3000 {
        puppet
            .app
            .world_mut()
            .spawn((model.clone(), Animator::looping(["slide", "long"][index % 2])));
    }
    assert_eq!(puppet.run(1000, 1).heard(), ["start a b end start middle"; 1500].join(" "));
}

#[test]
fn the_pose_that_stays_after_a_fade_out_is_that_of_its_end_at_any_frame_rate() {
    for frames in FRAMES {
        for (mode, expected) in [(BlendMode::Normalized, 0.4), (BlendMode::Additive, 0.0)] {
            let mut puppet = Puppet::new(|animator| {
                animator.mode = mode;
                animator.play("slide");
                animator.fade_out("slide", 0.4);
            });
            puppet.run(1000, frames).expect_shift("root", Vec3::X * expected);
        }
    }
}

#[test]
fn a_quick_cross_fade_cuts_a_slow_one_short() {
    let mut puppet = Puppet::new(|animator| _ = animator.play("slide").looped());
    puppet.animator().cross_fade("long", 5.0);
    puppet.run(1000, 2).animator().cross_fade("lift", 0.1);
    puppet.run(100, 2).expect_shift("root", Vec3::Z * 2.0);
}

#[test]
fn a_marker_carries_the_weight_of_its_own_moment() {
    let mut puppet = Puppet::new(|animator| {
        animator.play("slide").set_weight(2.0);
        animator.fade_out("slide", 0.6);
    });
    let messages = puppet.run(1000, 1).app.world().resource::<Messages<AnimationMarker>>();
    let weights: Vec<_> =
        messages.get_cursor().read(messages).map(|passed| passed.weight).collect();
    assert_eq!(weights, [2.0, 1.0]);
}

#[test]
fn a_finished_state_that_is_made_to_loop_sends_the_start_of_its_next_lap() {
    let mut puppet = Puppet::new(|animator| _ = animator.play("slide"));
    puppet.run(1500, 1).heard();
    puppet.animator().state_mut("slide").looped();
    assert_eq!(puppet.run(400, 2).heard(), "start a");
}

#[test]
fn a_held_pose_survives_a_reload_but_not_a_new_animator() {
    let mut puppet = Puppet::new(|animator| _ = animator.play("slide"));
    puppet.run(400, 1).animator().stop("slide");
    let mut reordered = skeleton();
    reordered.animations.reverse();
    puppet
        .app
        .world_mut()
        .resource_mut::<Library<SkeletonFile>>()
        .insert("puppet.skeleton", reordered);
    *puppet.run(100, 2).expect_shift("root", Vec3::X * 0.4).animator() = Animator::default();
    puppet.run(0, 1).expect_shift("root", Vec3::ZERO);
}
