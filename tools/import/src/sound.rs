//! A sound is its own project file, and is only cooked for a platform.

use chrysalis_core::Diagnostic;

use crate::source::Source;

/// The source's bytes, if all of them decode.
pub fn checked(source: &mut Source) -> Result<Vec<u8>, Diagnostic> {
    let bytes = source.bytes()?;
    let mut decoded = chrysalis_codecs::read(&bytes, chrysalis_codecs::peak);
    // Decoding stops at its first error.
    let error = decoded.diagnostics.pop_if(|_| decoded.value.is_none());
    decoded.diagnostics.into_iter().for_each(|found| source.say(found));
    error.map_or(Ok(bytes), Err)
}
