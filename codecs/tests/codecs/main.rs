//! Sound files, against the bytes that were written and against outside decoders.

mod adpcm;
mod decoded;
mod vorbis;
mod wav;
