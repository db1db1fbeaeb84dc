//! Moves every character's time on, seen or not. It samples no pose.

use alloc::vec::Vec;

use bevy::platform::sync::Arc;
use bevy::prelude::*;
use chrysalis_asset::Problems;
use chrysalis_core::pose::BlendMode;
use chrysalis_mesh::{Appearances, Binding};

use crate::animator::Animator;
use crate::characters::{Character, Characters, Libraries};
use crate::clock::Ticks;
use crate::control::BoneControl;
use crate::playback::{ActiveClip, Playback};
use crate::root_motion::{Extraction, MeanStep};
use crate::state::{AnimationState, Layering, Step};

/// A state has reached a marker. It is sent once for each time, however long the frame was.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnimationMarker {
    /// The character.
    pub entity: Entity,
    /// The name of the state.
    pub state: Arc<str>,
    /// The name of the marker.
    pub marker: Arc<str>,
    /// The state's [weight](AnimationState::faded_weight), by which to ignore a faint one.
    pub weight: f32,
}

/// A state that does not loop has reached its end, or its start if it plays backwards.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnimationFinished {
    /// The character.
    pub entity: Entity,
    /// The name of the state.
    pub state: Arc<str>,
}

pub(crate) fn advance(
    mut animators: Query<(Entity, &Binding, &mut Animator, &mut Playback, &mut Transform)>,
    (mut characters, libraries, appearances): (ResMut<Characters>, Libraries, Res<Appearances>),
    (mut markers, mut finished): (MessageWriter<AnimationMarker>, MessageWriter<AnimationFinished>),
    (mut clips, mut controls): (Local<Vec<ActiveClip>>, Local<Vec<(usize, BoneControl)>>),
    mut problems: ResMut<Problems>,
    time: Res<Time>,
) {
    characters.follow(&libraries);
    for (entity, binding, mut animator, mut playback, mut transform) in &mut animators {
        let (animator, playback) = (animator.bypass_change_detection(), &mut *playback);
        let appearance = binding.appearance().and_then(|index| appearances.at(index));
        let current =
            appearance.and_then(|appearance| characters.of(appearance, &libraries, &mut problems));
        if playback.character.as_ref().map(Arc::as_ptr) != current.map(Arc::as_ptr) {
            *playback = Playback { character: current.cloned(), ..default() };
        }
        let Some(character) = current else { continue };
        let mut report = |why| character.report(why, &mut problems);

        let extraction = animator.root_motion.as_mut().and_then(|(motion, lookup)| {
            let bone = lookup.find(&motion.bone, character, &mut report)?;
            Some(Extraction { bone, vertical: motion.vertical, turning: motion.turning })
        });
        controls.clear();
        controls.extend(animator.controls.iter_mut().filter_map(|held| {
            Some((held.lookup.find(&held.bone, character, &mut report)?, held.control))
        }));

        let delta = time.delta().as_nanos() as Ticks + core::mem::take(&mut animator.skipped);
        let (mut motion, mut morph_time) = (MeanStep::default(), playback.morph_time);
        clips.clear();
        for state in &mut animator.states {
            state.resolve(character, &mut report);
            let Some(step) = state.enabled.then(|| state.advance(delta)).flatten() else {
                continue;
            };
            if let Some([(low, _), (high, share)]) = state.shares() {
                // Of a blend only the heavier clip, or every footstep would sound twice.
                step.travel.pass(
                    &if share > 0.5 { high } else { low }.markers,
                    step.first,
                    |marker| {
                        let (marker, weight) = (marker.clone(), state.faded_weight());
                        markers.write(AnimationMarker {
                            entity,
                            state: state.shared_name(),
                            marker,
                            weight,
                        });
                    },
                );
            }
            if step.finished {
                finished.write(AnimationFinished { entity, state: state.shared_name() });
            }
            if let Some(extraction) = extraction.filter(|_| step.fade.active > 0) {
                add_motion(&mut motion, extraction, character, state, &step, delta);
            }
            list_clips(state, character, &step, &mut clips, &mut morph_time);
        }
        if animator.mode != BlendMode::Normalized {
            // The original's modes multiply rotations, so their order is fixed: that of the file.
            clips.sort_unstable_by_key(|active| active.clip);
        }

        let same = (clips.is_empty() || *clips == playback.clips)
            && (animator.mode, morph_time, extraction)
                == (playback.mode, playback.morph_time, playback.extraction)
            && *controls == playback.controls;
        if !same {
            (playback.mode, playback.morph_time, playback.extraction) =
                (animator.mode, morph_time, extraction);
            playback.applied = false;
            playback.controls.clone_from(&controls);
            if !clips.is_empty() {
                playback.clips.clone_from(&clips);
            }
        }

        let step = extraction.and_then(|_| motion.finish(animator.mode != BlendMode::Additive));
        animator.root_step = step.map_or(Transform::IDENTITY, Transform::from_isometry);
        if step.is_some()
            && animator.root_motion.as_ref().is_some_and(|(motion, _)| motion.moves_entity)
        {
            *transform = *transform * animator.root_step;
            transform.rotation = transform.rotation.normalize();
        }
    }
}

fn list_clips(
    state: &AnimationState,
    character: &Character,
    step: &Step,
    clips: &mut Vec<ActiveClip>,
    morph_time: &mut f32,
) {
    let Some([(low, low_share), (high, high_share)]) = state.shares().filter(|_| state.enabled)
    else {
        return;
    };
    let weight = state.faded_weight();
    let weights = match state.layering {
        // The second clip hides part of the first, which has to make up for that.
        Layering::Over if high_share > 0.0 => {
            let weight = weight.clamp(0.0, 1.0);
            [
                weight * low_share / (1.0 - weight * high_share).max(f32::EPSILON),
                weight * high_share,
            ]
        }
        _ => [weight * low_share, weight * high_share],
    };
    for (member, weight) in
        [low, high].into_iter().zip(weights).take(1 + usize::from(high_share > 0.0))
    {
        let time = state.clip_time(member, step.travel.end());
        match character.clip(member.clip) {
            Some(_) => {
                let mask = state.resolved_mask.clone();
                clips.push(ActiveClip {
                    clip: member.clip,
                    time,
                    weight,
                    mask,
                    layering: state.layering,
                });
            }
            None => *morph_time = time,
        }
    }
}

fn add_motion(
    motion: &mut MeanStep,
    extraction: Extraction,
    character: &Character,
    state: &AnimationState,
    step: &Step,
    delta: Ticks,
) {
    let Some(rig) = character.rig().filter(|_| state.layering == Layering::Base) else { return };
    let masked = state.resolved_mask.as_ref().map_or(1.0, |mask| mask.get(rig, extraction.bone));
    for (member, share) in state.shares().into_iter().flatten() {
        let weight = state.weight * masked * share * step.fade.mean;
        if let Some(clip) = character.clip(member.clip).filter(|_| weight > 0.0) {
            let travelled =
                extraction.step(rig, clip, &step.travel, |time| state.clip_time(member, time));
            motion.add(travelled, weight, step.fade.active as f32 / delta as f32);
        }
    }
}
