//! Decides in each frame which voices play, and ends the others.

use alloc::vec::Vec;
use core::cmp::Reverse;

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use chrysalis_asset::{Library, Problems};
use chrysalis_core::sound::mixer::CHANNELS;
use chrysalis_core::{Diagnostic, Place};

use crate::channels::{self, Channel, Channels, Tenure};
use crate::space::Ears;
use crate::supply::Recent;
use crate::voice::Stop;
use crate::{
    Audio, EndCause, Link, Sound, SoundEmitter, SoundSource, Voice, VoiceEnded, VoiceStatus,
};

/// The other half is for voices that are fading out.
const MAX_VOICES: usize = CHANNELS / 2;
/// A loop that has lost its channel counts as this much quieter, so that two do not take turns.
const WAITING_HANDICAP: f32 = 0.8;

/// A voice that wants a channel. The greater wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    priority: i32,
    /// The bits of a float that is not negative, which sort as it does.
    loudness: u32,
    /// Of equals, the older has had more of its time. A loop that waits comes after all.
    recency: u64,
    entity: Entity,
    streamed: bool,
}

#[derive(Default)]
pub(crate) struct State {
    channels: Channels,
    claims: Vec<Claim>,
    serials: u64,
    recent: Recent,
}

#[derive(SystemParam)]
pub(crate) struct Exit<'w, 's> {
    commands: Commands<'w, 's>,
    messages: MessageWriter<'w, VoiceEnded>,
}

impl Exit<'_, '_> {
    fn end(&mut self, entity: Entity, voice: &Voice, cause: EndCause) {
        self.messages.write(VoiceEnded { entity, cause });
        match voice.kept {
            true => _ = self.commands.entity(entity).try_remove::<Voice>(),
            false => self.commands.entity(entity).try_despawn(),
        }
    }
}

pub(crate) fn conduct(
    mut voices: Query<(
        Entity,
        &mut Voice,
        Option<(&SoundEmitter, &GlobalTransform)>,
        Has<Disabled>,
    )>,
    (mut audio, mut link): (ResMut<Audio>, Option<ResMut<Link>>),
    (mut library, mut problems): (ResMut<Library<Sound>>, ResMut<Problems>),
    (ears, time): (Ears, Option<Res<Time>>),
    (mut exit, mut state): (Exit, Local<State>),
) {
    let State { channels, claims, serials, recent } = &mut *state;
    let (audio, library) = (audio.bypass_change_detection(), library.bypass_change_detection());
    let seconds = time.map_or(0.0, |time| time.delta_secs());
    let ear = ears.find(seconds);
    recent.age(seconds);
    let mut remote = link.as_mut().map(|link| link.remote.get());
    if let Some(remote) = &mut remote {
        channels.begin_frame(remote);
        audio.follow(remote, &mut problems);
    }

    claims.clear();
    for (entity, mut voice, emitter, disabled) in &mut voices {
        let voice = voice.bypass_change_detection();
        if disabled && voice.live.channel.is_none() {
            voice.live.supply.close();
            continue;
        }
        if voice.live.serial == 0 {
            *serials += 1;
            (voice.live.serial, voice.live.bus) = (*serials, audio.index_of(&voice.bus));
        }
        let tenure = remote.as_ref().map_or(Tenure::None, |own| channels.claim(entity, voice, own));
        let ready = voice.live.supply.poll(&voice.source, library, &mut problems);
        recent.keep(&voice.source, &voice.live.supply);
        voice.effects.report(&mut problems);
        match tenure {
            Tenure::Held => {}
            _ if voice.live.supply.failed => {
                exit.end(entity, voice, EndCause::Failed);
                continue;
            }
            // One that has yet to start can still play its fade.
            _ if voice.stop == Some(Stop::Now)
                || (voice.stop.is_some() && voice.status() != VoiceStatus::Loading) =>
            {
                exit.end(entity, voice, EndCause::Stopped);
                continue;
            }
            Tenure::Ended => {
                exit.end(entity, voice, EndCause::Finished);
                continue;
            }
            Tenure::None if !ready => continue,
            Tenure::None => {}
        }
        if let Some(remote) = remote.as_mut().filter(|_| disabled) {
            channels.release(voice, remote);
            voice.live.status = VoiceStatus::Waiting;
            continue;
        }
        voice.live.placement.follow(emitter, &ear);
        let fader = voice.live.channel.as_ref().map(Channel::target);
        voice.volume.follow(fader.zip(remote.as_deref()));
        claims.push(claim(entity, voice, audio));
    }
    let Some(link) = link.as_deref_mut() else { return };
    channels.release_unclaimed(link.remote.get(), |entity| {
        exit.messages.write(VoiceEnded { entity, cause: EndCause::Stopped });
    });
    audio.send(link.remote.get(), &mut problems);

    let limit = put_winners_first(claims, audio.voice_limit.min(MAX_VOICES), link.stream_limit);
    audio.playing = 0;
    for (rank, &Claim { entity, .. }) in claims.iter().enumerate() {
        let Ok((_, mut voice, ..)) = voices.get_mut(entity) else { continue };
        let (voice, remote) = (voice.bypass_change_detection(), link.remote.get());
        let (_, held) = audio.influence(voice.live.bus);
        let reloaded = voice.looping && voice.live.supply.is_stale(library);
        if rank >= limit || (reloaded && voice.stop.is_none()) {
            channels.release(voice, remote);
        }
        if rank >= limit {
            match voice.stop {
                None if voice.looping => voice.live.status = VoiceStatus::Waiting,
                None => exit.end(entity, voice, EndCause::Stolen),
                Some(_) => exit.end(entity, voice, EndCause::Stopped),
            }
            continue;
        }
        if voice.live.channel.is_some() {
            // Only differences are sent, so what is left out now is made up for later.
            if !remote.is_congested() {
                channels::steer(voice, held, remote);
            }
        } else if !remote.is_full()
            && let Some(source) =
                voice.live.supply.take(&voice.source, (library, &mut problems), link)
        {
            check_loop_points(voice, library, &mut problems);
            channels.start(entity, voice, held, source, link.remote.get());
        } else {
            voice.live.status = VoiceStatus::Loading;
            continue;
        }
        audio.playing += 1;
        voice.live.status =
            if voice.paused || held { VoiceStatus::Paused } else { VoiceStatus::Playing };
    }
    link.remote.get().flush();
}

/// Gives their number: at most `voices`, of which at most `streams` are streamed.
fn put_winners_first(mut claims: &mut [Claim], voices: usize, streams: usize) -> usize {
    let excess = claims.iter().filter(|claim| claim.streamed).count().saturating_sub(streams);
    if excess > 0 {
        // The weakest streams go to the end, and take no further part.
        let rest = claims.len() - excess;
        claims.select_nth_unstable_by_key(rest, |&claim| (claim.streamed, Reverse(claim)));
        claims = &mut claims[..rest];
    }
    if claims.len() > voices {
        claims.select_nth_unstable_by_key(voices, |&claim| Reverse(claim));
    }
    claims.len().min(voices)
}

fn check_loop_points(voice: &Voice, library: &Library<Sound>, problems: &mut Problems) {
    let (Some(points), Some(format)) = (&voice.loop_points, voice.format()) else { return };
    if points.start >= points.end.min(format.frames) {
        let file = match &voice.source {
            SoundSource::Path(path) | SoundSource::Stream(path) => path,
            SoundSource::Key(key) => library.path(key).unwrap_or("a sound made in code"),
        };
        let cause = format!(
            "the loop points {points:?} take in none of its {} frames, and are ignored",
            format.frames
        );
        problems.report(file, Diagnostic::warning("out-of-range", Place::File, cause));
    }
}

fn claim(entity: Entity, voice: &Voice, audio: &Audio) -> Claim {
    let loudness =
        voice.volume.loudest() * voice.live.placement.gain * audio.influence(voice.live.bus).0;
    let (loudness, recency) = match voice.live.status {
        VoiceStatus::Waiting => (loudness * WAITING_HANDICAP, 0),
        _ => (loudness, voice.live.serial),
    };
    let streamed = matches!(voice.source, SoundSource::Stream(_));
    Claim { priority: voice.priority, loudness: loudness.to_bits(), recency, entity, streamed }
}
