//! What a platform gives this plugin: a mixer that it runs, and a way to read streams.

use alloc::boxed::Box;
use alloc::string::String;

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use chrysalis_asset::Library;
use chrysalis_core::sound::Decode;
use chrysalis_core::sound::mixer::{self, Feeder, Remote, Stream};
use chrysalis_core::{Diagnostic, Parsed, Place};
use rtrb::{Consumer, Producer, RingBuffer};

use crate::{Sound, Voice};

/// No voice starts until the platform has inserted it.
#[derive(Resource)]
pub struct Link {
    pub(crate) remote: SyncCell<Remote>,
    pub(crate) stream_limit: usize,
    streams: SyncCell<Box<dyn FnMut(StreamRequest) + Send>>,
}

impl Link {
    /// `streams` is to hand each request to a thread that is neither the game's nor the mixer's.
    pub fn new(remote: Remote, streams: impl FnMut(StreamRequest) + Send + 'static) -> Self {
        Self {
            remote: SyncCell::new(remote),
            stream_limit: usize::MAX,
            streams: SyncCell::new(Box::new(streams)),
        }
    }

    /// Lets only this many streams have a channel, by the rules of the voice limit. A stream can be
    /// requested a moment before the one that it displaces is let go.
    #[must_use]
    pub fn with_stream_limit(self, stream_limit: usize) -> Self {
        Self { stream_limit, ..self }
    }

    /// A run condition: whether there is none yet, and the game has begun to use sound.
    pub fn is_wanted(
        link: Option<Res<Self>>,
        sounds: Option<Res<Library<Sound>>>,
        voices: Query<(), With<Voice>>,
    ) -> bool {
        link.is_none() && sounds.is_some_and(|sounds| sounds.count() > 0 || !voices.is_empty())
    }

    pub(crate) fn open(&mut self, path: String) -> Consumer<Reply> {
        let (replies, inbox) = RingBuffer::new(2);
        self.streams.get()(StreamRequest { path, replies: Some(replies) });
        inbox
    }
}

/// First the stream, if it could be opened; and later the error, if one ends it.
pub(crate) type Reply = Parsed<Stream>;

/// A file that a voice wants to stream.
pub struct StreamRequest {
    /// A clean path.
    pub path: String,
    /// Until it is answered.
    replies: Option<Producer<Reply>>,
}

impl StreamRequest {
    /// Answers with the outcome of opening the file.
    pub fn answer<'a>(mut self, opened: Parsed<Box<dyn Decode + 'a>>) -> Option<Feed<'a>> {
        let Parsed { value: decoder, diagnostics } = opened;
        let (feeder, value) =
            decoder.as_ref().map(|own| mixer::stream(own.format().clone())).unzip();
        let mut replies = self.replies.take()?;
        replies.push(Parsed { value, diagnostics }).ok()?;
        Some(Feed { decoder: decoder?, feeder: feeder?, replies })
    }
}

/// So that a voice never waits for a thread that could not be started.
impl Drop for StreamRequest {
    fn drop(&mut self) {
        if let Some(mut replies) = self.replies.take() {
            let why = Diagnostic::error("unreadable", Place::File, "no more streams can be opened");
            _ = replies.push(Parsed::refused(why));
        }
    }
}

/// A stream that is open.
pub struct Feed<'a> {
    decoder: Box<dyn Decode + 'a>,
    feeder: Feeder,
    replies: Producer<Reply>,
}

impl Feed<'_> {
    /// Decodes as far ahead as there is room. Call it every few milliseconds, until it gives `false`.
    pub fn top_up(&mut self) -> bool {
        // A stream that was never collected is in `replies`, which this keeps alive.
        while !self.feeder.is_abandoned() && !self.replies.is_abandoned() {
            match self.feeder.feed(&mut *self.decoder) {
                Ok(true) => {}
                Ok(false) => return true,
                Err(why) => return self.fail(why),
            }
        }
        false
    }

    fn fail(&mut self, why: Diagnostic) -> bool {
        _ = self.replies.push(Parsed::refused(why));
        false
    }
}
