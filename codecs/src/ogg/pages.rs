//! The packets of one stream of an Ogg file. Unlike the `ogg` crate's reader it never skips damage,
//! and it knows where each page is.

use std::collections::VecDeque;
use std::io::{Read, Seek};

use chrysalis_core::Diagnostic;
use ogg::reading::PageParser;

use super::damaged;
use crate::input::Input;

const HEADER: usize = 27;
const CONTINUES: u8 = 1;
const FIRST: u8 = 2;
const LAST: u8 = 4;
/// Only comments with a picture in them come anywhere near it.
const MAX_PACKET: usize = 1 << 26;

/// What is known of the last page that was read.
#[derive(Clone, Copy, Default)]
pub struct Page {
    pub offset: u64,
    /// The frames up to the end of the last packet that ends on it.
    pub granule: u64,
    /// Whether any packet both starts and ends on it.
    pub has_whole_packet: bool,
    pub is_last: bool,
}

pub struct Pages<R> {
    input: Input<R>,
    /// Where the next page is.
    next: u64,
    /// Of the Vorbis stream, once it has been found.
    serial: Option<u32>,
    /// Of its next page, unless that follows a jump.
    sequence: Option<u32>,
    /// The start of a packet that goes on in the next page.
    partial: Option<Vec<u8>>,
    packets: VecDeque<Vec<u8>>,
    pub page: Page,
    /// The first bytes of the first stream, if that is not Vorbis.
    pub foreign: Option<Vec<u8>>,
}

impl<R: Read + Seek> Pages<R> {
    pub fn new(input: Input<R>) -> Self {
        let (packets, page) = Default::default();
        Self {
            input,
            next: 0,
            serial: None,
            sequence: None,
            partial: None,
            packets,
            page,
            foreign: None,
        }
    }

    /// The next packet, or `None` at the end of the stream or of the file.
    pub fn packet(&mut self) -> Result<Option<Vec<u8>>, Diagnostic> {
        while self.packets.is_empty() && !self.page.is_last && self.next < self.input.length() {
            self.read_page()?;
        }
        if self.packets.is_empty() && self.partial.is_some() {
            return Err(self.cut_short("a packet"));
        }
        Ok(self.packets.pop_front())
    }

    /// Whether the last packet was the last to end on its page.
    pub fn is_at_page_end(&self) -> bool {
        self.packets.is_empty()
    }

    /// Goes on with the last whole packet of the page at `offset`.
    pub fn jump(&mut self, offset: u64) -> Result<(), Diagnostic> {
        (self.next, self.sequence, self.partial) = (offset, None, None);
        self.packets.clear();
        self.read_page()?;
        self.packets.drain(..self.packets.len().saturating_sub(1));
        Ok(())
    }

    /// Where another stream starts, straight after the end of this one.
    pub fn chained(&mut self) -> Option<u64> {
        let [start @ .., flags] = self.input.array::<6>(self.next, "a page").ok()?;
        (start.starts_with(b"OggS") && flags & FIRST != 0).then_some(self.next)
    }

    pub fn cut_short(&self, part: &str) -> Diagnostic {
        self.input.cut_short(part)
    }

    fn read_page(&mut self) -> Result<(), Diagnostic> {
        let offset = self.next;
        let header = self.input.array::<HEADER>(offset, "a page")?;
        let parser = PageParser::new(header).ok().filter(|_| header.starts_with(b"OggS"));
        let (mut parser, count) = parser.ok_or_else(|| damaged(offset, "no page starts here"))?;
        let mut lacing = vec![0; count];
        self.input.read_at(offset + HEADER as u64, &mut lacing, "a page")?;
        let mut body = vec![0; parser.parse_segments(lacing.clone())];
        self.input.read_at(offset + (HEADER + count) as u64, &mut body, "a page")?;
        self.next += (HEADER + count + body.len()) as u64;
        if parser.parse_packet_data(body.clone()).is_err() {
            return Err(damaged(offset, "a page does not match its checksum"));
        }

        let flags = header[5];
        let [low, high, serial, sequence] =
            std::array::from_fn(|at| u32::from_le_bytes(header[6..].as_chunks().0[at]));
        if self.serial.is_none() && flags & FIRST != 0 && body.starts_with(b"\x01vorbis") {
            (self.serial, self.foreign) = (Some(serial), None);
        }
        if self.serial != Some(serial) {
            self.foreign = self.foreign.take().or(Some(body).filter(|_| self.serial.is_none()));
            return Ok(());
        }
        // A recording of a broadcast goes on from its headers, which have a granule of 0, to wherever
        // the broadcast had got.
        let expected = self.sequence.replace(sequence.wrapping_add(1));
        if expected.is_some_and(|own| own != sequence) && self.page.granule != 0 {
            return Err(damaged(offset, "a page is missing before this one"));
        }
        if flags & CONTINUES == 0 && self.partial.is_some() {
            return Err(damaged(offset, "the packet before this page has no end"));
        }
        let granule = u64::from(high) << 32 | u64::from(low);
        self.page = Page { offset, granule, has_whole_packet: false, is_last: flags & LAST != 0 };
        self.split(&lacing, &body, flags & CONTINUES != 0)
    }

    /// The end of a packet whose start was not read is dropped.
    fn split(
        &mut self,
        lacing: &[u8],
        mut body: &[u8],
        mut continues: bool,
    ) -> Result<(), Diagnostic> {
        for &length in lacing {
            let segment;
            (segment, body) = body.split_at(length.into());
            if !continues || self.partial.is_some() {
                self.partial.get_or_insert_default().extend_from_slice(segment);
            }
            if length < u8::MAX {
                self.packets.extend(self.partial.take());
                self.page.has_whole_packet |= !std::mem::take(&mut continues);
            }
        }
        match &self.partial {
            Some(packet) if packet.len() > MAX_PACKET => {
                Err(damaged(self.page.offset, "a packet is too long"))
            }
            _ => Ok(()),
        }
    }
}
