//! The textures that the GE can read, and which of them are in video memory.

use alloc::vec::Vec;

use bevy::math::Vec2;
use chrysalis_asset::{Key, Library};
use chrysalis_core::psp::{CookedTexture, SHADOW_SIDE, SHADOW_VRAM, TEXTURE_VRAM, Treatment};
use chrysalis_core::texture::Texture;

use super::screen::RGB565;
use crate::ge::{Address, Device, List, Shared, command, vram};

/// Frames between two choices of what is in video memory.
const REVIEW_INTERVAL: u32 = 30;
/// The part of its usage that a texture keeps from one choice to the next.
const MEMORY: f32 = 0.125;
/// A new choice has to be this much better, so that two textures don't keep swapping.
const WORTH_MOVING: f32 = 1.1;
/// The pixels of 32 bits in a row of a copy.
const COPY_ROW: usize = 256;

/// The texture of a unit, or the six of a sky.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureId(usize);

impl TextureId {
    /// The one in which casters are drawn. It is projected, whatever a step's mapping is.
    pub const SHADOW: Self = Self(usize::MAX);
}

struct Face {
    cooked: CookedTexture,
    shared: Shared,
    /// Its offset among the textures in video memory.
    resident: Option<usize>,
    /// About how much of the screen it has covered of late.
    usage: f32,
}

struct Set {
    /// The slot and revision of each file.
    sources: Vec<(usize, u64)>,
    treatment: Treatment,
    faces: Vec<Face>,
    wanted: bool,
}

#[derive(Default)]
pub struct Textures {
    sets: Vec<Option<Set>>,
    bound: Option<(TextureId, usize)>,
    /// Frames until the next review. A texture's first use brings that forward.
    wait: u32,
    /// The bytes of video memory that the shadow has.
    reserved: usize,
    /// Usage, size, set and face. It has room for every face.
    ranking: Vec<(f32, usize, usize, usize)>,
}

impl Textures {
    /// `None` if a file is not loaded.
    pub fn find(
        &mut self,
        files: &[Key<Texture>],
        treatment: Treatment,
        library: &Library<Texture>,
        list: &mut List<impl Device>,
    ) -> Option<TextureId> {
        let sources = || files.iter().map(|key| (key.index(), library.revision_of(key)));
        let same =
            |set: &Set| set.treatment == treatment && set.sources.iter().copied().eq(sources());
        if let Some(index) = self.sets.iter().position(|set| set.as_ref().is_some_and(same)) {
            return Some(TextureId(index));
        }
        let loaded: Vec<_> = files.iter().map(|key| library.get(key)).collect::<Option<_>>()?;
        let faces = treatment.apply(&loaded, CookedTexture::quickly).into_iter().map(|cooked| {
            Face { shared: list.share(cooked.block()), cooked, resident: None, usage: 0.0 }
        });
        let set =
            Set { sources: sources().collect(), treatment, faces: faces.collect(), wanted: true };
        let index = self.sets.iter().position(Option::is_none).unwrap_or_else(|| {
            self.sets.push(None);
            self.sets.len() - 1
        });
        self.sets[index] = Some(set);
        self.ranking.clear();
        self.ranking.reserve(self.faces().count());
        Some(TextureId(index))
    }

    pub fn keep_only(
        &mut self,
        wanted: impl Iterator<Item = TextureId>,
        list: &mut List<impl Device>,
    ) {
        self.sets.iter_mut().flatten().for_each(|set| set.wanted = false);
        for TextureId(index) in wanted {
            self.sets[index].iter_mut().for_each(|set| set.wanted = true);
        }
        let unwanted = self.sets.iter_mut().filter_map(|slot| slot.take_if(|set| !set.wanted));
        unwanted.flat_map(|set| set.faces).for_each(|face| list.retire(face.shared));
    }

    fn faces(&self) -> impl Iterator<Item = &Face> {
        self.sets.iter().flatten().flat_map(|set| &set.faces)
    }

    fn face(sets: &mut [Option<Set>], set: usize, face: usize) -> Option<&mut Face> {
        sets.get_mut(set)?.as_mut()?.faces.get_mut(face)
    }

    /// Of its first face, in texels.
    pub fn size(&self, id: TextureId) -> Vec2 {
        let level = || self.sets.get(id.0)?.as_ref()?.faces.first()?.cooked.levels().next();
        level().map_or(Vec2::ZERO, |level| Vec2::new(level.width as f32, level.height as f32))
    }

    pub fn vram_bytes(&self) -> usize {
        self.faces().filter(|face| face.resident.is_some()).map(|face| face.shared.size()).sum()
    }

    /// Notes that a face has been drawn over about this much of the screen.
    pub fn note_use(&mut self, id: TextureId, face: usize, coverage: f32) {
        if let Some(face) = Self::face(&mut self.sets, id.0, face) {
            if face.usage == 0.0 {
                self.wait = 0;
            }
            face.usage += coverage;
        }
    }

    /// Starts a frame. Now and then it puts the textures with most use for their size in video
    /// memory, and gives the bytes that it copied.
    ///
    /// The GE does the copying, as the first thing in its list, so it never changes what an earlier
    /// frame is still reading.
    pub fn fill_vram(&mut self, list: &mut List<impl Device>, shadows: bool) -> usize {
        self.bound = None;
        let reserved = if shadows { SHADOW_VRAM } else { 0 };
        let squeezed = core::mem::replace(&mut self.reserved, reserved) < reserved;
        if self.wait > 0 && !squeezed {
            self.wait -= 1;
            return 0;
        }
        self.wait = REVIEW_INTERVAL;
        if !self.choose() && !squeezed {
            return 0;
        }
        let (mut end, mut copied) = (0, 0);
        let mut chosen = self.ranking.iter().map(|&(.., set, face)| (set, face)).peekable();
        for (index, set) in self.sets.iter_mut().enumerate() {
            for (number, face) in set.iter_mut().flat_map(|set| &mut set.faces).enumerate() {
                let place = chosen.next_if_eq(&(index, number)).map(|_| end);
                let size = place.map_or(0, |_| face.shared.size());
                if core::mem::replace(&mut face.resident, place) != place && size > 0 {
                    copy(list, face.shared.address(), vram::TEXTURES.plus(end), size);
                    copied += size;
                }
                end += size;
            }
        }
        copied
    }

    /// Leaves the best faces in `ranking`, in order of slot, and says whether to move to them.
    fn choose(&mut self) -> bool {
        self.ranking.clear();
        let (mut present, mut total) = (0.0, 0);
        for (index, set) in self.sets.iter_mut().enumerate() {
            for (number, face) in set.iter_mut().flat_map(|set| &mut set.faces).enumerate() {
                if face.usage > 0.0 {
                    self.ranking.push((face.usage, face.shared.size(), index, number));
                    present += face.resident.map_or(0.0, |_| face.usage);
                    total += face.shared.size();
                    face.usage = (face.usage * MEMORY).max(1e-20);
                }
            }
        }
        self.ranking.sort_unstable_by(|a, b| (b.0 / b.1 as f32).total_cmp(&(a.0 / a.1 as f32)));
        let mut free = TEXTURE_VRAM - self.reserved;
        self.ranking
            .retain(|&(_, size, ..)| free.checked_sub(size).map(|left| free = left).is_some());
        self.ranking.sort_unstable_by_key(|&(.., set, face)| (set, face));
        let possible: f32 = self.ranking.iter().map(|chosen| chosen.0).sum();
        total <= TEXTURE_VRAM - self.reserved || possible > present * WORTH_MOVING
    }

    /// The GE has been given another texture, or its cache of the shadow texture is out of date.
    pub fn unbind(&mut self) {
        self.bound = None;
    }

    /// Makes a face the GE's texture, unless it is.
    pub fn bind(&mut self, list: &mut List<impl Device>, id: TextureId, face: usize) {
        if self.bound.replace((id, face)) == Some((id, face)) {
            return;
        }
        if id == TextureId::SHADOW {
            return bind_shadow(list);
        }
        let Some(face) = Self::face(&mut self.sets, id.0, face) else { return };
        let start = face.resident.map_or(face.shared.address(), |at| vram::TEXTURES.plus(at));
        let (levels, swizzled) = (face.cooked.levels(), 1);
        list.set(command::TEXTURE_MODE, (levels.len() as u32 - 1) << 16 | swizzled);
        list.set(command::TEXTURE_FORMAT, face.cooked.format() as u32);
        for (number, level) in (0..).zip(levels) {
            let address = start.plus(level.bytes.start);
            list.set(command::TEXTURE_ADDRESS + number, address.low());
            list.set(command::TEXTURE_STRIDE + number, address.high() | level.stride);
            list.set(
                command::TEXTURE_SIZE + number,
                level.height.ilog2() << 8 | level.width.ilog2(),
            );
        }
        if let Some(palette) = face.cooked.palette() {
            let address = start.plus(palette.start);
            list.set(command::PALETTE_ADDRESS, address.low());
            list.set(command::PALETTE_BASE, address.high());
            list.send(command::LOAD_PALETTE, palette.len() as u32 / 32);
        }
        list.send(command::FLUSH_TEXTURE_CACHE, 0);
    }
}

fn bind_shadow(list: &mut List<impl Device>) {
    list.set(command::TEXTURE_MODE, 0);
    list.set(command::TEXTURE_FORMAT, RGB565);
    list.set(command::TEXTURE_ADDRESS, vram::SHADOW.low());
    list.set(command::TEXTURE_STRIDE, vram::SHADOW.high() | SHADOW_SIDE);
    list.set(command::TEXTURE_SIZE, SHADOW_SIDE.ilog2() << 8 | SHADOW_SIDE.ilog2());
    list.send(command::AWAIT_COPY, 0);
    list.send(command::FLUSH_TEXTURE_CACHE, 0);
}

/// The GE copies rectangles: here whole rows, and then what is left as one short row.
fn copy(list: &mut List<impl Device>, from: Address, to: Address, bytes: usize) {
    let (rows, rest) = (bytes / 4 / COPY_ROW, bytes / 4 % COPY_ROW);
    for (offset, width, height) in [(0, COPY_ROW, rows), (rows * COPY_ROW * 4, rest, 1)] {
        if width * height == 0 {
            continue;
        }
        for (command, address) in [(command::COPY_SOURCE, from), (command::COPY_TARGET, to)] {
            let address = address.plus(offset);
            list.set(command, address.low());
            list.set(command + 1, address.high() | COPY_ROW as u32);
        }
        list.set(command::COPY_SOURCE_CORNER, 0);
        list.set(command::COPY_TARGET_CORNER, 0);
        list.set(command::COPY_SIZE, ((height - 1) << 10 | (width - 1)) as u32);
        list.send(command::START_COPY, 1);
        list.send(command::AWAIT_COPY, 0);
    }
}
