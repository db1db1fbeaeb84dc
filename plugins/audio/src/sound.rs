//! Sounds as assets.

use alloc::string::String;
use alloc::vec::Vec;

use chrysalis_asset::{Format, Key};
use chrysalis_core::pack::Block;
use chrysalis_core::sound::{Clip, MAX_FILE_SIZE, SoundFormat, adpcm};
use chrysalis_core::{Diagnostic, Parsed};

/// A whole sound in memory, which any number of voices can play at once. `Library<Sound>` loads them.
#[derive(Clone, Debug)]
pub struct Sound(pub(crate) Clip);

impl Sound {
    /// A sound made in code, from samples between -1 and 1: for stereo, left and right by turns.
    /// A sample that is not finite becomes silence, and one beyond ±65,536 is cut off there.
    ///
    /// # Errors
    ///
    /// If there are not 1 or 2 channels, or the rate is not from 1 to 768,000.
    pub fn new(sample_rate: u32, channels: usize, samples: &[f32]) -> Result<Self, Diagnostic> {
        Clip::new(sample_rate, channels, samples).map(Self)
    }

    /// Its length and layout.
    pub fn format(&self) -> &SoundFormat {
        self.0.format()
    }
}

impl Format for Sound {
    const EXTENSION: &'static str = "wav";
    const EXTENSIONS: &'static [&'static str] = &["wav", "ogg"];
    const ASSET_NAME: &'static str = "chrysalis_asset::FileAsset<Sound>";
    const LOADER_NAME: &'static str = "chrysalis_asset::FileLoader<Sound>";
    const MAX_BYTES: usize = MAX_FILE_SIZE;

    fn read(bytes: &[u8]) -> Parsed<Self> {
        #[cfg(feature = "backend")]
        if !Self::is_packed(bytes) {
            return chrysalis_codecs::read(bytes, Clip::decode).map(Self);
        }
        Self::from_pack(bytes.into())
    }

    fn is_packed(bytes: &[u8]) -> bool {
        adpcm::is_cooked(bytes)
    }

    fn from_pack(entry: Block) -> Parsed<Self> {
        if cfg!(feature = "backend") && !Self::is_packed(&entry) {
            return Self::read(&entry);
        }
        Clip::from_adpcm(entry)
            .map_or_else(Parsed::refused, |clip| Parsed::new(Self(clip), Vec::new()))
    }
}

/// What a [`Voice`](crate::Voice) plays. A path or a key converts to one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundSource {
    /// A file below the asset root, which is loaded whole.
    Path(String),
    /// A sound in `Library<Sound>`.
    Key(Key<Sound>),
    /// A file below the asset root, which is decoded as it plays.
    Stream(String),
}

impl From<&str> for SoundSource {
    fn from(path: &str) -> Self {
        Self::Path(path.into())
    }
}

impl From<String> for SoundSource {
    fn from(path: String) -> Self {
        Self::Path(path)
    }
}

impl From<Key<Sound>> for SoundSource {
    fn from(key: Key<Sound>) -> Self {
        Self::Key(key)
    }
}
