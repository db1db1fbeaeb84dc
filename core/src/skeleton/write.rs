//! Writes a `.skeleton` file.

use alloc::string::String;

use glam::Mat4;

use super::{Animation, SkeletonFile};
use crate::text::Writer;

pub fn file(file: &SkeletonFile) -> String {
    let mut out = Writer::default();
    out.section("skeleton").block(|out| {
        out.line("num_bones").word(file.bones.len());
        for (index, bone) in file.bones.iter().enumerate() {
            out.line("bone").name(&bone.name).block(|out| {
                out.line("index").word(index);
                match bone.parent {
                    Some(parent) => out.line("parent").word(parent),
                    None => out.line("parent").word(-1),
                };
                matrix(out, "local_matrix", bone.local);
                matrix(out, "inv_model_matrix", bone.inverse_model);
            });
        }
    });
    for own in &file.animations {
        out.section("animation").name(&own.name).block(|out| animation(out, own));
    }
    out.finish()
}

fn animation(out: &mut Writer, animation: &Animation) {
    let most_keys = animation.tracks.iter().map(|track| track.keys.len()).max();
    out.line("length").reals([animation.length]);
    out.line("num_keyframes").word(most_keys.unwrap_or(0));
    for marker in &animation.markers {
        out.line("marker").name(&marker.name).reals([marker.time]);
    }
    for track in &animation.tracks {
        out.line("track").name(&track.bone_name).block(|out| {
            out.line("index").word(track.bone);
            for key in &track.keys {
                out.line("key").block(|out| {
                    out.line("time").reals([key.time]);
                    matrix(out, "local_matrix", key.local);
                });
            }
        });
    }
}

fn matrix(out: &mut Writer, keyword: &str, matrix: Mat4) {
    out.line(keyword).reals(matrix.transpose().to_cols_array());
}
