//! Display lists: the processor fills one buffer while the GE runs the other.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use bytemuck::Pod;
use chrysalis_core::pack::Block;

use super::command::{self, word};
use super::memory::{Address, Device, Shared};

/// What no argument equals, since arguments have 24 bits.
const UNKNOWN: u32 = u32::MAX;
/// The words that end a list.
const ENDING: usize = 2;
/// The most words that one draw takes besides its data.
const DRAW_WORDS: usize = 6;

/// What a draw makes of its vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitives {
    /// One vertex each.
    Points = 0,
    /// Two each.
    Lines = 1,
    /// Three each.
    Triangles = 3,
    /// Two opposite corners each.
    Rectangles = 6,
}

impl Primitives {
    /// Points, lines or triangles.
    pub fn with_corners(corners: u32) -> Self {
        match corners {
            1 => Self::Points,
            2 => Self::Lines,
            _ => Self::Triangles,
        }
    }
}

struct Buffer {
    words: Box<[u32]>,
    address: Address,
}

/// Commands fill a buffer from its start, and the vertices that the processor makes from its end.
/// When the two meet, the GE is started on what there is and the frame goes on in the other buffer,
/// so a list cannot overflow and nothing is left out.
pub struct List<D: Device> {
    device: D,
    buffer: Buffer,
    running: Buffer,
    /// The next command's place, and the start of the data.
    next: usize,
    data: usize,
    /// The last argument of each command in this frame.
    state: [u32; 256],
    vertices: Option<Address>,
    /// The picture that the running list completes.
    completing: Option<Address>,
    retired: Vec<Shared>,
    sent: usize,
}

impl<D: Device> List<D> {
    /// With two buffers of this many bytes.
    pub fn new(mut device: D, bytes: usize) -> Self {
        let [buffer, running] = [(); 2].map(|()| {
            let words: Box<[u32]> = vec![0; bytes / 4].into();
            Buffer { address: Address(device.locate(bytemuck::cast_slice(&words))), words }
        });
        Self {
            device,
            data: buffer.words.len(),
            buffer,
            running,
            next: 0,
            state: [UNKNOWN; 256],
            vertices: None,
            completing: None,
            retired: Vec::new(),
            sent: 0,
        }
    }

    /// The machine.
    pub fn device(&mut self) -> &mut D {
        &mut self.device
    }

    /// Makes a block readable by the GE.
    pub fn share(&mut self, block: &Arc<Block>) -> Shared {
        Shared::new(block.clone(), &mut self.device)
    }

    /// Drops memory once the GE has finished the frame that it may be drawing with it.
    pub fn retire(&mut self, shared: Shared) {
        self.retired.push(shared);
    }

    /// Sets a register, unless it has this value.
    #[inline(always)]
    pub fn set(&mut self, command: u8, argument: u32) {
        if core::mem::replace(&mut self.state[usize::from(command)], argument) != argument {
            self.send(command, argument);
        }
    }

    /// Sets a run of registers.
    #[inline(always)]
    pub fn set_run<const N: usize>(&mut self, first: u8, arguments: [u32; N]) {
        for (offset, argument) in arguments.into_iter().enumerate() {
            self.set(first + offset as u8, argument);
        }
    }

    /// Sets a run of registers to floats.
    #[inline(always)]
    pub fn set_floats<const N: usize>(&mut self, first: u8, values: impl Into<[f32; N]>) {
        self.set_run(first, values.into().map(command::float));
    }

    /// Sends a command that does something, and so is never redundant.
    #[inline(always)]
    pub fn send(&mut self, command: u8, argument: u32) {
        *self.take() = [word(command, argument)];
    }

    /// Loads `N` entries of a matrix, column by column, from entry `first` on.
    #[inline(always)]
    pub fn load_matrix<const N: usize>(&mut self, command: u8, first: u32, entries: &[f32; N]) {
        self.reserve(N + 1);
        self.send(command, first);
        for (slot, &entry) in self.take::<N>().iter_mut().zip(entries) {
            *slot = word(command + 1, command::float(entry));
        }
    }

    /// Draws `count` indices. `format` is the vertex type.
    #[inline]
    pub fn draw(
        &mut self,
        kind: Primitives,
        format: u32,
        vertices: Address,
        indices: Address,
        count: usize,
    ) {
        self.reserve(DRAW_WORDS);
        self.set(command::VERTEX_TYPE, format | command::vertex::SHORT_INDICES);
        // An indexed draw moves the index address on, and leaves the vertex address.
        if self.vertices.replace(vertices) != Some(vertices) {
            self.point(command::VERTEX_ADDRESS, vertices);
        }
        self.point(command::INDEX_ADDRESS, indices);
        self.send(command::DRAW, (kind as u32) << 16 | count as u32);
    }

    /// Copies vertices into the list, and draws them: in order, if there are no indices.
    ///
    /// # Panics
    ///
    /// If they are too many for an empty buffer.
    pub fn draw_copy<V: Pod>(
        &mut self,
        kind: Primitives,
        format: u32,
        vertices: &[V],
        indices: &[u16],
    ) {
        self.reserve(DRAW_WORDS + size_of_val(vertices).div_ceil(4) + indices.len().div_ceil(2));
        let at = self.store(bytemuck::cast_slice(vertices));
        self.vertices = None;
        if indices.is_empty() {
            self.set(command::VERTEX_TYPE, format);
            self.point(command::VERTEX_ADDRESS, at);
            self.send(command::DRAW, (kind as u32) << 16 | vertices.len() as u32);
        } else {
            let order = self.store(bytemuck::cast_slice(indices));
            self.draw(kind, format, at, order, indices.len());
        }
    }

    /// Ends a frame that was drawn into `picture`, and gives the bytes that it took.
    ///
    /// The GE is left drawing it. It goes on the screen when the next frame is handed over.
    pub fn end_frame(&mut self, picture: Address) -> usize {
        self.hand_over();
        self.completing = Some(picture);
        self.retired.clear();
        // The system's own menus draw between frames.
        self.state = [UNKNOWN; 256];
        core::mem::take(&mut self.sent)
    }

    /// Waits for the GE, and shows the frame if it has completed one.
    pub fn finish(&mut self) {
        self.device.wait();
        if let Some(picture) = self.completing.take() {
            self.device.show(picture);
        }
    }

    #[inline(always)]
    fn point(&mut self, command: u8, address: Address) {
        self.set(command::ADDRESS_BASE, address.high());
        self.send(command, address.low());
    }

    fn store(&mut self, bytes: &[u8]) -> Address {
        self.data -= bytes.len().div_ceil(4);
        bytemuck::cast_slice_mut(&mut self.buffer.words[self.data..])[..bytes.len()]
            .copy_from_slice(bytes);
        self.buffer.address.plus(self.data * 4)
    }

    #[inline(always)]
    fn take<const N: usize>(&mut self) -> &mut [u32; N] {
        self.reserve(N);
        let start = self.next;
        self.next += N;
        self.buffer.words[start..].first_chunk_mut().expect("the words were reserved")
    }

    #[inline(always)]
    fn reserve(&mut self, words: usize) {
        if self.next + words + ENDING > self.data {
            self.hand_over();
        }
    }

    #[cold]
    fn hand_over(&mut self) {
        let (words, end) = (&mut self.buffer.words, self.next + ENDING);
        words[self.next..end].copy_from_slice(&[word(command::FINISH, 0), word(command::END, 0)]);
        for used in [&words[..end], &words[self.data..]] {
            self.device.write_back(bytemuck::cast_slice(used));
            self.sent += size_of_val(used);
        }
        self.finish();
        self.device.start(self.buffer.address);
        // The firmware may give each list a base of its own.
        (self.state[usize::from(command::ADDRESS_BASE)], self.vertices) = (UNKNOWN, None);
        core::mem::swap(&mut self.buffer, &mut self.running);
        (self.next, self.data) = (0, self.buffer.words.len());
    }
}

/// The GE may still be reading the buffers, and the meshes and textures that they name.
impl<D: Device> Drop for List<D> {
    fn drop(&mut self) {
        self.device.wait();
    }
}
