use bevy::prelude::*;
use bevy_chrysalis::prelude::*;

use super::puppet::*;

const SLIDE: Vec3 = vec3(0.5, 0.0, 0.0);
const LIFT: Vec3 = vec3(0.0, 0.0, 2.0);

fn halfway(set_up: impl FnOnce(&mut Animator)) -> Puppet {
    let mut puppet = Puppet::new(set_up);
    puppet.run(500, 1);
    puppet
}

#[test]
fn masked_bones_equal_the_attack_and_the_others_the_run() {
    let mut puppet = halfway(|animator| {
        animator.play("slide").looped();
        animator.play("lift").over(BoneMask::tree("shoulder"));
    });
    puppet
        .expect_shift("root", SLIDE)
        .expect_shift("leg", SLIDE)
        .expect_shift("shoulder", LIFT)
        .expect_shift("hand", LIFT);
}

#[test]
fn a_mask_is_built_by_index_by_name_or_by_subtree() {
    for mask in [
        [0.0, 1.0, 0.25, 1.0].into_iter().collect(),
        BoneMask::tree(1).with_bone("elbow", 0.25),
        BoneMask::all(1.0).with_bone(0, 0.0).with_tree("leg", 0.0).with_bone(2, 0.25),
    ] {
        let mut puppet = halfway(|animator| _ = animator.play("lift").over(mask));
        for (bone, weight) in
            [("root", 0.0), ("shoulder", 1.0), ("elbow", 0.25), ("hand", 1.0), ("leg", 0.0)]
        {
            puppet.expect_shift(bone, LIFT * weight);
        }
    }
}

#[test]
fn each_mode_and_layering_gives_its_formula_at_weights_from_0_to_2() {
    type Case = (BlendMode, fn(&mut Animator), fn(f32) -> Vec3);
    let cases: [Case; 6] = [
        (BlendMode::Normalized, |_| {}, |w| (SLIDE + LIFT * w) / (1.0 + w)),
        (BlendMode::Average, |_| {}, |w| (SLIDE + LIFT * w) / (1.0 + w)),
        (BlendMode::Additive, |_| {}, |w| SLIDE + LIFT * w),
        (BlendMode::Normalized, |it| _ = it.play("lift").additive(), |w| SLIDE + LIFT * w),
        (
            BlendMode::Normalized,
            |it| _ = it.play("lift").over(BoneMask::all(1.0)),
            |w| SLIDE.lerp(LIFT, w.min(1.0)),
        ),
        // With the base masked out, an additive layer still means the same.
        (
            BlendMode::Normalized,
            |it| {
                it.play("slide").set_mask(BoneMask::all(0.0));
                it.play("lift").additive();
            },
            |w| LIFT * w,
        ),
    ];
    for (mode, set_up, expected) in cases {
        let mut puppet = halfway(|animator| {
            animator.mode = mode;
            animator.play("slide");
            set_up(animator);
        });
        for weight in [0.0, 0.5, 1.0, 2.0] {
            puppet.animator().play("lift").set_weight(weight);
            puppet.run(0, 1).expect_shift("hand", expected(weight));
        }
    }
}

#[test]
fn the_originals_modes_multiply_rotations_in_file_order_whatever_was_played_first() {
    for order in [["curve", "pitch"], ["pitch", "curve"]] {
        let mut puppet = Puppet::new(|animator| {
            animator.mode = BlendMode::Additive;
            order.iter().for_each(|name| _ = animator.play(name));
        });
        let turn = puppet
            .run(1000, 1)
            .bones(|bones, entity| bones.local(entity, "root").unwrap().rotation);
        // A quarter turn about X, and then one about Z.
        close(turn * Vec3::X, Vec3::Y);
        close(turn * Vec3::Y, Vec3::Z);
    }
}

#[test]
fn a_layer_fades_in_and_out_and_a_cross_fade_leaves_it_alone() {
    let mut puppet = Puppet::new(|animator| _ = animator.play("instant"));
    puppet.animator().fade_in("lift", 1.0).looped().additive();
    puppet
        .run(250, 3)
        .expect_shift("root", Vec3::Y + LIFT * 0.25)
        .animator()
        .cross_fade("long", 0.0);
    puppet.run(1000, 3).expect_shift("root", Vec3::X + LIFT).animator().fade_out("lift", 1.0);
    puppet.run(500, 3).expect_shift("root", Vec3::X * 1.5 + LIFT * 0.5);
}

#[test]
fn a_blend_that_is_laid_over_hides_the_base_by_its_weight() {
    let mut puppet = halfway(|animator| {
        animator.play("instant");
        animator.blend("both", [("slide", 0.0), ("lift", 1.0)]).parameter = 0.25;
        animator.play("both").over(BoneMask::all(1.0)).set_weight(0.8);
    });
    puppet.expect_shift("hand", Vec3::Y.lerp(SLIDE.lerp(LIFT, 0.25), 0.8));
}
