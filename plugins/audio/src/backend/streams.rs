//! Reads each stream from Bevy's asset source, on a thread of its own.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;
use core::time::Duration;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use bevy::asset::io::{AssetSourceId, Reader};
use bevy::prelude::*;
use bevy::tasks::futures_lite::future::block_on;
use bevy::tasks::futures_lite::{AsyncReadExt, AsyncSeekExt};
use chrysalis_asset::locate_in;
use chrysalis_core::sound::{Decode, MAX_FILE_SIZE};
use chrysalis_core::{Diagnostic, Parsed, Place};

use crate::StreamRequest;

/// How long a seek can go unnoticed. The mixer cannot wake a thread without risking a lock.
const REST: Duration = Duration::from_millis(4);

/// The receiver is hung up on once the request has been answered.
pub(super) fn start(server: Option<AssetServer>, request: StreamRequest) -> Receiver<()> {
    let (unanswered, answered) = channel();
    // A request that is dropped answers itself.
    _ = thread::Builder::new()
        .name("sound stream".into())
        .spawn(move || serve(server, request, unanswered));
    answered
}

fn serve(server: Option<AssetServer>, request: StreamRequest, unanswered: Sender<()>) {
    let source = server.as_ref().and_then(|server| server.get_source(AssetSourceId::Default).ok());
    let reader = source.map(|source| source.reader());
    let path = reader.and_then(|reader| block_on(locate_in(reader, &request.path)));
    let opened = match reader.zip(path.as_ref()) {
        Some((reader, path)) => match block_on(reader.read(path)) {
            Ok(file) => decoder(file),
            Err(error) => unreadable(error),
        },
        None => {
            let cause = "there is no such .wav or .ogg file in the asset root";
            Parsed::refused(Diagnostic::error("missing-file", Place::File, cause))
        }
    };
    let mut feed = request.answer(opened);
    drop(unanswered);
    while feed.as_mut().is_some_and(|feed| feed.top_up()) {
        thread::sleep(REST);
    }
}

/// A file that cannot seek is held as it is stored.
fn decoder<'a>(mut file: Box<dyn Reader + 'a>) -> Parsed<Box<dyn Decode + 'a>> {
    if file.seekable().is_ok() {
        return chrysalis_codecs::open(Blocking(file));
    }
    let mut bytes = Vec::new();
    match block_on(file.take(MAX_FILE_SIZE as u64).read_to_end(&mut bytes)) {
        Ok(_) => chrysalis_codecs::open(Cursor::new(bytes)),
        Err(error) => unreadable(error),
    }
}

fn unreadable<T>(error: impl core::fmt::Display) -> Parsed<T> {
    Parsed::refused(Diagnostic::error(
        "unreadable",
        Place::File,
        format!("cannot read the file: {error}"),
    ))
}

struct Blocking<'a>(Box<dyn Reader + 'a>);

impl Read for Blocking<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        block_on(self.0.read(bytes))
    }
}

impl Seek for Blocking<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        block_on(self.0.seekable().map_err(|_| io::ErrorKind::NotSeekable)?.seek(to))
    }
}
