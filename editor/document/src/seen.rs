//! A file as it was last read or written.

use chrysalis_core::text;
use twox_hash::XxHash32;

pub struct Seen {
    pub bytes: Vec<u8>,
    /// The hash of the text that the edits were made to. Only recovered edits have another text.
    pub base: Option<u32>,
}

impl Seen {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { base: Some(hash(&text::decode(&bytes))), bytes }
    }

    pub fn is_outdated_by(&self, bytes: &[u8]) -> bool {
        self.bytes != bytes || self.base != Some(hash(&text::decode(bytes)))
    }

    /// Another text in this file's encoding.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        // Only a text that parses tells its encoding, so each line is made a comment.
        let masked =
            self.bytes.iter().map(|&byte| if byte.is_ascii_graphic() { b'#' } else { byte });
        let file = text::Document::parse(&Vec::from_iter(masked)).value;
        file.map_or_else(|| text.into(), |file| file.encode(text))
    }
}

/// Of a text, as a [`Seen::base`].
pub fn hash(text: &str) -> u32 {
    XxHash32::oneshot(0, text.as_bytes())
}
