//! Reads all streams from the pack, on one thread and through one open file: the memory stick allows
//! only about ten.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::time::Duration;

use chrysalis_audio::{Feed, StreamRequest};
use chrysalis_core::pack::GAME_PACK;
use chrysalis_core::sound::{Decode, PSP_STREAMS, adpcm};
use chrysalis_core::{Diagnostic, Parsed, Place};
use rtrb::{Consumer, RingBuffer};

use crate::file::{File, FileError};
use crate::firmware::{halt, thread};
use crate::pack::Contents;

/// Above the game's, so that music goes on while it loads.
const PRIORITY: i32 = 24;
const STACK_BYTES: i32 = 48 * 1024;
const REST: Duration = Duration::from_millis(10);

/// What takes the requests. The thread starts with the first.
pub fn reader(contents: Contents) -> impl FnMut(StreamRequest) + Send {
    let (mut requests, inbox) = RingBuffer::new(2 * PSP_STREAMS);
    let mut unstarted = Some((inbox, contents));
    // A request that is dropped answers itself, with an error.
    move |request| {
        if let Some((inbox, contents)) = unstarted.take() {
            thread::spawn_with(c"streams", PRIORITY, STACK_BYTES, move || serve(inbox, &contents));
        }
        if !requests.is_abandoned() {
            _ = requests.push(request);
        }
    }
}

fn serve(mut inbox: Consumer<StreamRequest>, contents: &Contents) {
    let file = RefCell::new(None);
    let mut feeds = Vec::<Feed>::new();
    while !halt::is_halted() {
        feeds.retain_mut(Feed::top_up);
        // A request waits for the stream that it displaces to go.
        while feeds.len() < PSP_STREAMS
            && let Ok(request) = inbox.pop()
        {
            let opened = open(&request.path, contents, &file);
            feeds.extend(
                request.answer(
                    opened.map_or_else(Parsed::refused, |own| Parsed::new(own, Vec::new())),
                ),
            );
        }
        thread::sleep(REST);
    }
}

fn open<'a>(
    path: &str,
    contents: &Contents,
    file: &'a RefCell<Option<File>>,
) -> Result<Box<dyn Decode + 'a>, Diagnostic> {
    let missing =
        || Diagnostic::error("missing-file", Place::File, "there is no such sound in the pack");
    let entry = contents.0.find(path).ok_or_else(missing)?;
    let fetch = move |at: usize, bytes: &mut [u8]| {
        read(&mut file.borrow_mut(), entry.offset + at as u64, bytes).map_err(|why| {
            Diagnostic::error(
                "unreadable",
                Place::Byte(at),
                format!("cannot read {GAME_PACK}: {why}"),
            )
        })
    };
    Ok(Box::new(adpcm::Reader::new(entry.length, fetch)?))
}

fn read(file: &mut Option<File>, offset: u64, bytes: &mut [u8]) -> Result<(), FileError> {
    match file {
        Some(file) => file.read_at(offset, bytes),
        None => file.insert(File::open(GAME_PACK)?).read_at(offset, bytes),
    }
}
