//! Where a scene's nodes are at a time, and the times at which to key a clip.

use glam::{Affine3A, Quat, Vec4};

use crate::scene::{Channel, Clip, Interpolation, Property, Scene, Transform};

/// Keys closer than this, in seconds, are one key.
const SAME_TIME: f32 = 1e-5;
/// The stretch between two keys of the source is halved at most this often.
const MOST_HALVINGS: u32 = 8;

/// A time, or the instant just before it, where a step has not yet been taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub time: f32,
    pub before: bool,
}

pub struct Pose {
    pub world: Vec<Affine3A>,
    pub shape_weights: Vec<Vec<f32>>,
}

impl Pose {
    pub fn at_rest(scene: &Scene) -> Self {
        Self::at(scene, &Clip::default(), Moment { time: 0.0, before: false })
    }

    pub fn at(scene: &Scene, clip: &Clip, moment: Moment) -> Self {
        let mut locals: Vec<_> = scene.nodes.iter().map(|node| node.rest).collect();
        let mut shape_weights: Vec<_> =
            scene.nodes.iter().map(|node| node.shape_weights.clone()).collect();
        for channel in &clip.channels {
            channel.apply(moment, &mut locals[channel.node]);
            if let Property::ShapeWeight(shape) = channel.property {
                let own = &mut shape_weights[channel.node];
                own.resize(own.len().max(shape + 1), 0.0);
                own[shape] = channel.at(moment).x;
            }
        }
        let mut world = Vec::<Affine3A>::with_capacity(locals.len());
        for (node, local) in scene.nodes.iter().zip(locals) {
            world.push(node.parent.map_or(local.affine(), |parent| world[parent] * local.affine()));
        }
        Self { world, shape_weights }
    }
}

impl Channel {
    pub fn apply(&self, moment: Moment, to: &mut Transform) {
        match self.property {
            Property::Translation => to.translation = self.at(moment).truncate(),
            Property::Rotation => to.rotation = Quat::from_vec4(self.at(moment)),
            Property::Scale => to.scale = self.at(moment).truncate(),
            Property::ShapeWeight(_) => {}
        }
    }

    /// Its value, with zeros after it. A rotation has unit length.
    pub fn at(&self, Moment { time, before }: Moment) -> Vec4 {
        let (width, cubic) = (self.property.width(), self.interpolation == Interpolation::Cubic);
        let part = |key: usize, which: usize| {
            let start = if cubic { 3 * key + which } else { key } * width;
            Vec4::from(
                [0, 1, 2, 3].map(|at| if at < width { self.values[start + at] } else { 0.0 }),
            )
        };
        let finish = |value: Vec4| if width == 4 { value.normalize_or(Vec4::W) } else { value };
        let passed = self.times.partition_point(|&key| {
            if before { key < time - SAME_TIME } else { key <= time + SAME_TIME }
        });
        if passed == 0 || passed == self.times.len() || self.interpolation == Interpolation::Step {
            return finish(part(passed.saturating_sub(1), 1));
        }
        let span = self.times[passed] - self.times[passed - 1];
        let (from, to, t) = (
            part(passed - 1, 1),
            part(passed, 1),
            ((time - self.times[passed - 1]) / span).clamp(0.0, 1.0),
        );
        finish(if cubic {
            let (leaving, arriving) = (part(passed - 1, 2) * span, part(passed, 0) * span);
            from.lerp(to, t * t * (3.0 - 2.0 * t))
                + (leaving * (1.0 - t) - arriving * t) * (t * (1.0 - t))
        } else if width == 4 {
            Quat::from_vec4(finish(from)).slerp(Quat::from_vec4(finish(to)), t).into()
        } else {
            from.lerp(to, t)
        })
    }
}

/// How the engine will go from one key to the next.
#[derive(Clone, Copy, PartialEq)]
pub enum Playback {
    /// Rotations are blended and normalised.
    Bones,
    /// Vertices go in straight lines.
    Morph,
}

/// Moments between which playback stays within each channel's tolerance. A step is two at one time.
pub fn key_times(length: f32, channels: &[(&Channel, f32)], playback: Playback) -> Vec<Moment> {
    let mut times: Vec<_> = channels
        .iter()
        .flat_map(|(own, _)| &own.times)
        .map(|time| time.clamp(0.0, length))
        .collect();
    times.extend([0.0, length]);
    times.sort_by(f32::total_cmp);
    times.dedup_by(|later, earlier| *later - *earlier <= SAME_TIME);

    let mut moments = Vec::<Moment>::new();
    for time in times {
        let [before, after] = [true, false].map(|before| Moment { time, before });
        if let Some(&last) = moments.last() {
            refine([last, before], channels, playback, MOST_HALVINGS, &mut moments);
            if channels
                .iter()
                .any(|(own, tolerance)| gap(own, own.at(before), own.at(after)) > *tolerance)
            {
                moments.push(before);
            }
        }
        moments.push(after);
    }
    moments
}

fn refine(
    [from, to]: [Moment; 2],
    channels: &[(&Channel, f32)],
    playback: Playback,
    halvings: u32,
    out: &mut Vec<Moment>,
) {
    let between =
        |share: f32| Moment { time: from.time + (to.time - from.time) * share, before: false };
    let strays = |&(channel, tolerance): &(&Channel, f32)| {
        let rotates = channel.property == Property::Rotation;
        if channel.interpolation == Interpolation::Step
            || (channel.interpolation == Interpolation::Linear && !rotates)
        {
            return false;
        }
        let (start, mut end) = (channel.at(from), channel.at(to));
        if rotates && start.dot(end) < 0.0 {
            end = -end;
        }
        // A chord falls short of its arc by the square of the angle over 8.
        let cuts_corner = rotates
            && playback == Playback::Morph
            && gap(channel, start, end).powi(2) / 8.0 > tolerance;
        cuts_corner
            || [0.25, 0.5, 0.75].into_iter().any(|share| {
                let played = start.lerp(end, share);
                gap(
                    channel,
                    if rotates { played.normalize_or(start) } else { played },
                    channel.at(between(share)),
                ) > tolerance
            })
    };
    if halvings > 0 && to.time - from.time > 8.0 * SAME_TIME && channels.iter().any(strays) {
        refine([from, between(0.5)], channels, playback, halvings - 1, out);
        out.push(between(0.5));
        refine([between(0.5), to], channels, playback, halvings - 1, out);
    }
}

/// For a rotation, about the angle between the two.
fn gap(channel: &Channel, a: Vec4, b: Vec4) -> f32 {
    match channel.property {
        Property::Rotation => 2.0 * a.distance(b).min(a.distance(-b)),
        _ => a.distance(b),
    }
}

/// The error that a channel may have, so that no vertex is off by more than a few parts in 10,000
/// of the model's `size`.
pub fn tolerance(channel: &Channel, scene: &Scene, rest: &Pose, size: f32) -> f32 {
    let own = &scene.nodes[channel.node];
    match channel.property {
        Property::Translation => {
            let axes = own.parent.map_or(Affine3A::IDENTITY, |parent| rest.world[parent]).matrix3;
            1e-4 * size
                / axes.x_axis.length().max(axes.y_axis.length()).max(axes.z_axis.length()).max(1e-6)
        }
        Property::Rotation => 2e-4,
        Property::Scale => 2e-4 * own.rest.scale.abs().max_element().max(1e-2),
        Property::ShapeWeight(_) => 5e-4,
    }
}
