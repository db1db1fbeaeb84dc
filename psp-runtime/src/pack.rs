//! The game's assets, from the pack beside its EBOOT.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec;
use core::fmt::Display;

use bevy::prelude::Resource;
use chrysalis_asset::DirectSource;
use chrysalis_core::Diagnostic;
use chrysalis_core::pack::{Block, GAME_PACK, HEADER_SIZE, Header, Index, Target};

use crate::fatal;
use crate::file::{File, FileError};

/// Where each entry is, for those that are read a part at a time.
#[derive(Resource, Clone, Default)]
pub struct Contents(pub Arc<Index>);

/// Without a pack, the game runs on what it makes in code. With a damaged one, it stops and says so:
/// at once for the header and the index, and for an entry when that is loaded.
pub fn open() -> (DirectSource, Contents) {
    match File::open(GAME_PACK) {
        Err(FileError::NOT_FOUND) => (
            DirectSource(Box::new(|path| {
                log::warn!("{path} cannot be loaded: there is no {GAME_PACK} beside the EBOOT");
                None
            })),
            Contents::default(),
        ),
        opened => {
            let mut pack = Pack::new(readable(opened));
            let contents = Contents(pack.index.clone());
            (DirectSource(Box::new(move |path| pack.read(path))), contents)
        }
    }
}

struct Pack {
    file: File,
    index: Arc<Index>,
}

impl Pack {
    fn new(mut file: File) -> Self {
        let mut bytes = vec![0; file.len().min(HEADER_SIZE as u64) as usize];
        readable(file.read_at(0, &mut bytes));
        let header = sound("", Header::read(&bytes, file.len()));
        sound("", header.require_target(Target::Psp));
        bytes.resize(header.index_length(), 0);
        readable(file.read_at(HEADER_SIZE as u64, &mut bytes));
        Self { index: sound("", Index::read(&header, &bytes)).into(), file }
    }

    fn read(&mut self, path: &str) -> Option<Block> {
        let entry = self.index.find(path)?;
        let mut block = Block::zeroed(entry.length);
        readable(self.file.read_at(entry.offset, &mut block));
        sound(path, entry.verify(&block));
        Some(block)
    }
}

fn readable<T>(result: Result<T, FileError>) -> T {
    result.unwrap_or_else(|why| refuse(format_args!("{GAME_PACK}: {why}")))
}

fn sound<T>(path: &str, result: Result<T, Diagnostic>) -> T {
    result.unwrap_or_else(|why| refuse(format_args!("{}\n{path}", why.in_file(GAME_PACK))))
}

fn refuse(why: impl Display) -> ! {
    fatal("The game's files cannot be used", format_args!("{why}"))
}
