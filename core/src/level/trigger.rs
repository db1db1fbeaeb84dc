//! The `trigger` block of a node.

use super::words;
use crate::collision::Volume;
use crate::text::{Reader, Writer};

pub fn read(reader: &mut Reader) -> Option<Volume> {
    let (at, mut shape, mut stated) = (reader.keyword_span(), None, false);
    while let Some(keyword) = reader.next_keyword(&words::TRIGGER) {
        stated = true;
        shape = match keyword {
            "box" => (reader.vector())
                .filter(|size| reader.require(size.min_element() >= 0.0, "sides of 0 or more"))
                .map(|size| Volume::Box { half_size: size / 2.0 }),
            _ => (reader.real("a radius"))
                .filter(|&radius| reader.require(radius >= 0.0, "a radius of 0 or more"))
                .map(|radius| Volume::Sphere { radius }),
        };
    }
    if !stated {
        let hint = "add `box X Y Z` or `sphere RADIUS`";
        reader.error("missing-field", at, "this trigger has no shape", hint);
    }
    shape
}

pub fn write(out: &mut Writer, shape: Volume) {
    out.line("trigger").block(|out| match shape {
        Volume::Box { half_size } => _ = out.line("box").reals((half_size * 2.0).to_array()),
        Volume::Sphere { radius } => _ = out.line("sphere").reals([radius]),
    });
}
