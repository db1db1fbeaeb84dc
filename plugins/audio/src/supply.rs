//! Gets a voice its sound, from the library or as a stream.

use alloc::vec::Vec;

use bevy::platform::cell::SyncCell;
use chrysalis_asset::{Key, Library, Problems, Status};
use chrysalis_core::sound::SoundFormat;
use chrysalis_core::sound::mixer::{Source, Stream};
use chrysalis_core::{Parsed, path};
use rtrb::Consumer;

use crate::link::{Link, Reply};
use crate::{Sound, SoundSource};

/// The seconds for which a file stays loaded after it was last played.
const LINGER: f32 = 30.0;

#[derive(Default)]
pub(crate) struct Supply {
    pub format: Option<SoundFormat>,
    pub failed: bool,
    key: Option<Key<Sound>>,
    /// Of the sound that was last [taken](Self::take).
    revision: u64,
    /// The replies to a request, and the stream until a channel has it.
    stream: Option<SyncCell<(Consumer<Reply>, Option<Stream>)>>,
}

impl Supply {
    /// Looks at how far its sound has come, and says whether it can ask for a channel. A stream
    /// can at once: it is not opened until it has one.
    pub fn poll(
        &mut self,
        source: &SoundSource,
        library: &mut Library<Sound>,
        problems: &mut Problems,
    ) -> bool {
        let key = match source {
            SoundSource::Path(path) => self.key.get_or_insert_with(|| library.load(path)),
            SoundSource::Key(key) => self.key.get_or_insert_with(|| key.clone()),
            SoundSource::Stream(path) => {
                self.hear(path, problems);
                return true;
            }
        };
        let sound = library.get(key);
        self.failed = matches!(library.status(key), Status::Missing | Status::Broken);
        if self.format.is_none() {
            self.format = sound.map(|sound| sound.format().clone());
        }
        sound.is_some()
    }

    fn hear(&mut self, path: &str, problems: &mut Problems) {
        let Some((replies, stream)) = self.stream.as_mut().map(SyncCell::get) else { return };
        while let Ok(Parsed { value, diagnostics }) = replies.pop() {
            diagnostics.into_iter().for_each(|found| problems.report(path, found));
            self.failed |= value.is_none();
            if let Some(opened) = value {
                self.format = Some(opened.format().clone());
                *stream = Some(opened);
            }
        }
    }

    /// What a channel is to play, once it is there.
    pub fn take(
        &mut self,
        source: &SoundSource,
        (library, problems): (&Library<Sound>, &mut Problems),
        link: &mut Link,
    ) -> Option<Source> {
        let SoundSource::Stream(raw) = source else {
            let key = self.key.as_ref()?;
            let Sound(clip) = library.get(key)?;
            (self.format, self.revision) = (Some(clip.format().clone()), library.revision_of(key));
            return Some(clip.clone().into());
        };
        if self.stream.is_none() {
            let path = path::clean(raw).map_err(|why| problems.report(raw, why));
            self.failed = path.is_err();
            self.stream = Some(SyncCell::new((link.open(path.ok()?), None)));
            self.hear(raw, problems);
        }
        self.stream.as_mut()?.get().1.take().map(Source::from)
    }

    /// Whether its sound has been reloaded or changed since it was taken.
    pub fn is_stale(&self, library: &Library<Sound>) -> bool {
        self.key.as_ref().is_some_and(|key| library.revision_of(key) != self.revision)
    }

    /// Lets go of its stream, which is opened anew if it is needed again.
    pub fn close(&mut self) {
        self.stream = None;
    }
}

/// Keeps the files of voices that are gone, so that a footstep is not read for each step. By the
/// index of its key, each has the seconds that it has left.
#[derive(Default)]
pub(crate) struct Recent(Vec<Option<(Key<Sound>, f32)>>);

impl Recent {
    /// For each voice in each frame, since one that is despawned gives no notice.
    pub fn keep(&mut self, source: &SoundSource, supply: &Supply) {
        if let (SoundSource::Path(_), Some(key)) = (source, &supply.key) {
            self.0.resize_with(self.0.len().max(key.index() + 1), || None);
            self.0[key.index()].get_or_insert_with(|| (key.clone(), LINGER)).1 = LINGER;
        }
    }

    pub fn age(&mut self, seconds: f32) {
        for kept in &mut self.0 {
            kept.take_if(|(_, left)| {
                *left -= seconds;
                *left <= 0.0
            });
        }
    }
}
