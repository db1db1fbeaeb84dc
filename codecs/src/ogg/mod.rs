//! Ogg Vorbis, through lewton's packet decoder.
//!
//! Opening reads the whole file once without decoding it. That finds damage before anything plays, and
//! gives places to seek to that are exact to the frame.

mod codebooks;
mod comments;
mod pages;

use std::collections::VecDeque;
use std::io::{Read, Seek};
use std::panic::{AssertUnwindSafe, catch_unwind};

use chrysalis_core::sound::{Decode, Encoding, SoundFormat};
use chrysalis_core::{Diagnostic, Place};
use lewton::audio::{PreviousWindowRight, get_decoded_sample_count, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup};

use self::pages::Pages;
use crate::input::{Input, byte};
use crate::speakers::Speakers;
use crate::unsupported;

/// The most places to seek to. In an hour of sound they are then at most 7 seconds apart.
const MAX_MARKS: usize = 1024;
/// The frames that are kept behind the last read, so that a short loop needs no seek.
const KEPT: usize = 1 << 14;

/// Decoding the last packet of the page at `offset` makes `frame` the next to come out.
#[derive(Clone, Copy)]
struct Mark {
    frame: u64,
    offset: u64,
}

pub struct Vorbis<R> {
    pages: Pages<R>,
    ident: IdentHeader,
    setup: SetupHeader,
    speakers: Speakers,
    format: SoundFormat,
    /// In order. The first is for the start, and leads to the headers.
    marks: Vec<Mark>,
    overlap: PreviousWindowRight,
    decoded: VecDeque<[f32; 2]>,
    /// The frame after the last in `decoded`, unless nothing has been read.
    end: Option<u64>,
}

fn damaged(offset: u64, detail: &str) -> Diagnostic {
    Diagnostic::error("bad-data", byte(offset), format!("the file is damaged: {detail}"))
        .with_hint("copy it or export it again")
}

/// lewton panics on some packets that pass their page's checksum and are still impossible.
fn guarded<T, E>(
    offset: u64,
    part: &str,
    work: impl FnOnce() -> Result<T, E>,
) -> Result<T, Diagnostic> {
    let outcome = catch_unwind(AssertUnwindSafe(work)).ok().and_then(Result::ok);
    outcome.ok_or_else(|| damaged(offset, &format!("{part} cannot be decoded")))
}

/// The next packet with anything in it.
fn packet<R: Read + Seek>(pages: &mut Pages<R>) -> Result<Option<Vec<u8>>, Diagnostic> {
    loop {
        match pages.packet()? {
            Some(packet) if packet.is_empty() => {}
            other => return Ok(other),
        }
    }
}

fn header<R: Read + Seek>(pages: &mut Pages<R>) -> Result<Vec<u8>, Diagnostic> {
    packet(pages)?.ok_or_else(|| match pages.foreign.as_deref() {
        Some([b'O', b'p', b'u', b's', ..]) => unsupported(byte(0), "this Ogg file holds Opus"),
        Some(_) => unsupported(byte(0), "this Ogg file holds no Vorbis"),
        None => pages.cut_short("its headers"),
    })
}

impl<R: Read + Seek> Vorbis<R> {
    pub fn open(input: Input<R>, warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let mut pages = Pages::new(input);
        let (ident, first_page) = (header(&mut pages)?, pages.page.offset);
        let ident = guarded(first_page, "its first header", || read_header_ident(&ident))?;
        let (comments, setup) = (header(&mut pages)?, header(&mut pages)?);
        let setup = guarded(pages.page.offset, "its setup header", || {
            codebooks::check(&setup).ok_or(())?;
            let sizes = (ident.blocksize_0, ident.blocksize_1);
            read_header_setup(&setup, ident.audio_channels, sizes).map_err(drop)
        })?;
        let (marks, frames) = survey(&mut pages, &ident, &setup, first_page)?;

        let speakers = Speakers::of_vorbis(ident.audio_channels.into());
        let (rate, channels) = (ident.audio_sample_rate, speakers.channels());
        let mut format =
            SoundFormat::new(rate, channels, frames, Encoding::Vorbis, byte(first_page))?;
        format.loop_points = comments::loop_points(&comments, format.frames);
        warnings.extend(speakers.note());
        if !pages.page.is_last {
            let cause = "the last page does not say that it is the last, so more may be missing";
            warnings.push(Diagnostic::warning("no-end", Place::File, cause));
        } else if let Some(offset) = pages.chained() {
            let cause = "another sound is chained on here, and only the first is played";
            warnings.push(Diagnostic::warning("chained-sound", byte(offset), cause));
        }
        let (overlap, decoded) = (PreviousWindowRight::new(), VecDeque::new());
        Ok(Self { pages, ident, setup, speakers, format, marks, overlap, decoded, end: None })
    }

    /// Goes to the last mark at or before a frame, unless decoding on gets there sooner.
    fn approach(&mut self, frame: u64) -> Result<u64, Diagnostic> {
        let index = self.marks.partition_point(|mark| mark.frame <= frame) - 1;
        let Mark { frame: start, offset } = self.marks[index];
        match self.end.take() {
            Some(end) if start <= end && end - self.decoded.len() as u64 <= frame => {
                return Ok(end);
            }
            _ => self.pages.jump(offset)?,
        }
        (0..if index == 0 { 3 } else { 0 }).try_for_each(|_| header(&mut self.pages).map(drop))?;
        self.overlap = PreviousWindowRight::new();
        self.decoded.clear();
        Ok(start)
    }

    /// Decodes a packet, and gives the number of its frames.
    fn decode(&mut self) -> Result<usize, Diagnostic> {
        let packet = packet(&mut self.pages)?.ok_or_else(|| self.pages.cut_short("its sound"))?;
        let channels: Vec<Vec<f32>> = guarded(self.pages.page.offset, "a packet", || {
            read_audio_packet_generic(&self.ident, &self.setup, &packet, &mut self.overlap)
        })?;
        let count = channels.iter().map(Vec::len).min().unwrap_or(0);
        self.decoded.drain(..self.decoded.len().saturating_sub(KEPT));
        self.decoded
            .extend((0..count).map(|at| self.speakers.mix(|channel| channels[channel][at])));
        Ok(count)
    }
}

/// Reads on from the headers to the end, and gives the marks and the length. The first mark is at
/// the page with the first header.
fn survey<R: Read + Seek>(
    pages: &mut Pages<R>,
    ident: &IdentHeader,
    setup: &SetupHeader,
    first_page: u64,
) -> Result<(Vec<Mark>, u64), Diagnostic> {
    let (mut marks, mut spacing) = (vec![Mark { frame: 0, offset: first_page }], 1);
    let mut frames = None;
    while let Some(packet) = packet(pages)? {
        let offset = pages.page.offset;
        let count =
            guarded(offset, "a packet", || get_decoded_sample_count(ident, setup, &packet))?;
        // The first packet only starts the overlap.
        let frame = *frames.insert(frames.map_or(0, |before| before + count as u64));
        let is_due = frame >= marks[marks.len() - 1].frame + spacing;
        if is_due && pages.is_at_page_end() && pages.page.has_whole_packet {
            marks.push(Mark { frame, offset });
        }
        if marks.len() > MAX_MARKS {
            marks = marks.into_iter().step_by(2).collect();
            spacing = frame / marks.len() as u64;
        }
    }
    // The last page says how much of the last packet is only padding.
    Ok((marks, frames.unwrap_or(0).min(pages.page.granule)))
}

impl<R: Read + Seek> Decode for Vorbis<R> {
    fn format(&self) -> &SoundFormat {
        &self.format
    }

    fn read(&mut self, at: u32, left: &mut [f32], right: &mut [f32]) -> Result<(), Diagnostic> {
        let mut end = self.approach(at.into())?;
        for (frame, (left, right)) in (u64::from(at)..).zip(left.iter_mut().zip(right)) {
            while end <= frame {
                end += self.decode()? as u64;
            }
            [*left, *right] = self.decoded[self.decoded.len() - (end - frame) as usize];
        }
        self.end = Some(end);
        Ok(())
    }
}
