//! A GE that sees only what has been written back, insists on alignment, and drops what the real one
//! drops. It decodes lists by the hardware's numbers, and shares no code with the renderer.

use std::collections::BTreeMap;

use bevy::prelude::*;
use chrysalis_psp_runtime::ge::{Address, Device};

pub const VRAM: u32 = 0x0400_0000;
const RAM: u32 = 0x0880_0000;
const STALE: u8 = 0xA5;

/// One draw command for models.
#[derive(Clone, Debug)]
pub struct Drawn {
    pub registers: [u32; 256],
    /// In view space.
    pub points: Vec<Vec3>,
    /// Those that the GE keeps: in pixels of the screen.
    pub triangles: Vec<[Vec2; 3]>,
}

impl Drawn {
    pub fn texture(&self) -> u32 {
        (self.registers[0xa8] & 0x0f_0000) << 8 | self.registers[0xa0]
    }

    pub fn float(&self, register: usize) -> f32 {
        float(self.registers[register])
    }
}

/// A rectangle in pixels that is not a clearing.
#[derive(Clone, Debug)]
pub struct Sprite {
    pub registers: [u32; 256],
    pub corners: [Vec2; 2],
    /// In texels.
    pub uv: [Vec2; 2],
    pub color: [u8; 4],
    /// The alpha of each texel that it shows, if those are swizzled indices of 8 bits.
    pub alphas: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub sprites: Vec<Sprite>,
    pub draws: Vec<Drawn>,
    pub words: Vec<u32>,
    pub lists: usize,
}

pub struct Model {
    /// By the address in this program: the length, and the address for the GE.
    located: BTreeMap<usize, (usize, u32)>,
    /// From the start of video memory to the end of what has been located.
    memory: Vec<u8>,
    registers: [u32; 256],
    /// By the command that says where to start.
    matrices: BTreeMap<u8, (usize, [f32; 96])>,
    /// Of vertices, and of indices.
    pointers: [u32; 2],
    running: Option<u32>,
    on_screen: Option<u32>,
    drawing: Frame,
    /// The frame that is on the screen.
    pub shown: Frame,
}

impl Default for Model {
    fn default() -> Self {
        Self {
            located: BTreeMap::new(),
            memory: vec![STALE; 2 << 20],
            registers: [0xA5_A5A5; 256],
            matrices: BTreeMap::new(),
            pointers: [0; 2],
            running: None,
            on_screen: None,
            drawing: default(),
            shown: default(),
        }
    }
}

fn float(argument: u32) -> f32 {
    f32::from_bits(argument << 8)
}

fn offset(address: u32) -> usize {
    (if address >= RAM { address - RAM + (2 << 20) } else { address - VRAM }) as usize
}

impl Device for Model {
    fn locate(&mut self, bytes: &[u8]) -> u32 {
        let address = RAM + self.memory.len() as u32 - (2 << 20);
        self.memory.resize(self.memory.len() + bytes.len().next_multiple_of(64), STALE);
        let start = bytes.as_ptr().addr();
        self.located.retain(|&other, own| other + own.0 <= start || other >= start + bytes.len());
        self.located.insert(start, (bytes.len(), address));
        address
    }

    fn write_back(&mut self, bytes: &[u8]) {
        let at = bytes.as_ptr().addr();
        let (&start, &(length, address)) = self.located.range(..=at).next_back().unwrap();
        assert!(bytes.is_empty() || at + bytes.len() <= start + length);
        assert!(bytes.is_empty() || self.running != Some(address), "the running list was changed");
        self.memory[offset(address) + at - start..][..bytes.len()].copy_from_slice(bytes);
    }

    fn start(&mut self, list: Address) {
        assert_eq!(self.running.replace(list.get()), None, "the GE was still busy");
    }

    /// The GE is as slow as it can be: it reads nothing until it is waited for.
    fn wait(&mut self) {
        let Some(start) = self.running.take().filter(|_| !std::thread::panicking()) else { return };
        self.drawing.lists += 1;
        for at in (start..).step_by(4) {
            let word = u32::from_le_bytes(self.bytes(at, 4, 4).try_into().unwrap());
            assert_ne!(word.to_le_bytes(), [STALE; 4], "a command was not written back");
            self.drawing.words.push(word);
            match (word >> 24) as u8 {
                0x0c => break,
                command => self.run(command, word & 0xff_ffff),
            }
        }
    }

    fn show(&mut self, picture: Address) {
        assert_eq!(self.running, None, "an unfinished picture was shown");
        assert_eq!(picture.get(), VRAM + self.registers[0x9c]);
        self.on_screen = Some(picture.get());
        self.shown = std::mem::take(&mut self.drawing);
    }
}

impl Model {
    pub fn bytes(&self, address: u32, length: usize, alignment: usize) -> &[u8] {
        assert!((address as usize).is_multiple_of(alignment), "{address:#x} is not aligned");
        &self.memory[offset(address)..][..length]
    }

    fn run(&mut self, command: u8, argument: u32) {
        self.registers[usize::from(command)] = argument;
        match command {
            0x01 | 0x02 => {
                self.pointers[usize::from(command) - 1] = self.registers[0x10] << 8 | argument
            }
            0x04 => self.draw(argument >> 16, argument as usize & 0xffff),
            0x2a | 0x3a | 0x3c | 0x3e | 0x40 => {
                self.matrices.entry(command).or_insert((0, [f32::NAN; 96])).0 = argument as usize
            }
            0x2b | 0x3b | 0x3d | 0x3f | 0x41 => {
                let (next, entries) = self.matrices.get_mut(&(command - 1)).unwrap();
                entries[*next] = float(argument);
                *next += 1;
            }
            0xea => self.copy(),
            _ => {}
        }
    }

    fn copy(&mut self) {
        let end = |low: usize| {
            (
                (self.registers[low + 1] & 0xff_0000) << 8 | self.registers[low],
                self.registers[low + 1] & 0xffff,
            )
        };
        let ((from, from_stride), (to, to_stride), size) =
            (end(0xb2), end(0xb4), self.registers[0xee]);
        for row in 0..=size >> 10 {
            let bytes = self
                .bytes(from + row * from_stride * 4, ((size & 0x3ff) as usize + 1) * 4, 16)
                .to_vec();
            let at = offset(to + row * to_stride * 4);
            assert!(
                at >= 512 * 272 * 10 && at + bytes.len() <= 2 << 20,
                "a copy is outside the textures"
            );
            self.memory[at..][..bytes.len()].copy_from_slice(&bytes);
        }
    }

    fn affine(&self, command: u8, index: usize) -> bevy::math::Affine3A {
        bevy::math::Affine3A::from_cols_slice(&self.matrices[&command].1[12 * index..])
    }

    fn draw(&mut self, kind: u32, count: usize) {
        assert_ne!(self.on_screen, Some(VRAM + self.registers[0x9c]), "it draws on the screen");
        let format = self.registers[0x12];
        if format >> 23 == 1 {
            if self.registers[0xd3] & 1 == 0 {
                assert_eq!((kind, format & 0xffff), (6, 3 | 7 << 2 | 3 << 7));
                (0..count as u32 / 2).for_each(|index| self.sprite(self.pointers[0] + index * 48));
            }
            self.pointers[0] += 1;
            return;
        }
        let indices = self.bytes(self.pointers[1], 2 * count, 2).as_chunks().0.iter();
        let indices: Vec<_> = indices.map(|&index| u16::from_le_bytes(index)).collect();
        self.pointers[1] += 2 * count as u32;
        let points: Vec<_> =
            indices.iter().map(|&index| self.vertex(format, index.into())).collect();
        assert!(points.iter().all(|point| point.is_finite()), "a vertex is nowhere");
        let whole = points.as_chunks::<3>().0.iter().filter(|_| kind == 3);
        let triangles = whole.filter_map(|corners| self.on_screen(corners)).collect();
        self.drawing.draws.push(Drawn { registers: self.registers, points, triangles });
    }

    fn sprite(&mut self, at: u32) {
        let (words, registers) = (self.bytes(at, 48, 4).as_chunks::<4>().0, self.registers);
        let pair = |at: usize| Vec2::from([at, at + 1].map(|at| f32::from_le_bytes(words[at])));
        let (corners, uv, color) = ([3, 9].map(pair), [0, 6].map(pair), words[8]);
        let address = |high: usize, low: usize| (registers[high] & 0x0f_0000) << 8 | registers[low];
        let mut alphas = Vec::new();
        if [0x1e, 0xc2, 0xc3].map(|register| registers[register]) == [1, 1, 5] {
            let ([low, high], stride) = (uv.map(|at| at.as_uvec2()), registers[0xa8] & 0xffff);
            assert!(
                high.x <= 1 << (registers[0xb8] & 0xff) && high.y <= 1 << (registers[0xb8] >> 8)
            );
            for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
                let tile =
                    self.bytes(address(0xa8, 0xa0) + y / 8 * 8 * stride + x / 16 * 128, 128, 16);
                let index = usize::from(tile[(y % 8 * 16 + x % 16) as usize]);
                alphas.push(self.bytes(address(0xb1, 0xb0), 1024, 16)[4 * index + 3]);
            }
        }
        self.drawing.sprites.push(Sprite { registers, corners, uv, color, alphas });
    }

    fn vertex(&self, format: u32, index: u32) -> Vec3 {
        let width = |shift: u32| [0, 1, 2, 4][(format >> shift & 3) as usize];
        let weights = if width(9) == 0 { 0 } else { (format >> 14 & 7) + 1 };
        let color = if format >> 2 & 7 == 7 { 4 } else { 0 };
        let fields = [(width(9), weights), (width(0), 2), (color, 1), (width(5), 3), (width(7), 3)];
        let end = fields
            .iter()
            .fold(0_u32, |end, &(width, count)| end.next_multiple_of(width.max(1)) + width * count);
        let size = end.next_multiple_of(fields.iter().map(|field| field.0).max().unwrap());
        let number = |at: u32, width: u32, signed: bool| match *self.bytes(
            at,
            width as usize,
            width as usize,
        ) {
            [a, b] if signed => f32::from(i16::from_le_bytes([a, b])) / 32768.0,
            [a, b] => f32::from(u16::from_le_bytes([a, b])) / 32768.0,
            ref four => f32::from_le_bytes(four.try_into().unwrap()),
        };
        let shapes = (format >> 18 & 7) + 1;
        let start = self.pointers[0] + index * shapes * size;
        assert!(
            self.bytes(start, size as usize, 2).iter().any(|&byte| byte != STALE),
            "a vertex was not written back"
        );
        let shape = |shape: u32| {
            let first = start + shape * size + end - 3 * width(7);
            let share =
                if shapes == 1 { 1.0 } else { float(self.registers[0x2c + shape as usize]) };
            Vec3::from([0, 1, 2].map(|axis| number(first + axis * width(7), width(7), true)))
                * share
        };
        let position: Vec3 = (0..shapes).map(shape).sum();
        let bone = |bone: u32| {
            self.affine(0x2a, bone as usize).transform_point3(position)
                * number(start + bone * width(9), width(9), false)
        };
        let skinned = if weights == 0 { position } else { (0..weights).map(bone).sum() };
        (self.affine(0x3c, 0) * self.affine(0x3a, 0)).transform_point3(skinned)
    }

    /// It keeps less than the real one, which also cuts at the near plane.
    fn on_screen(&self, corners: &[Vec3; 3]) -> Option<[Vec2; 3]> {
        let projection = Mat4::from_cols_slice(&self.matrices[&0x3e].1);
        let pair =
            |first: usize| vec2(float(self.registers[first]), float(self.registers[first + 1]));
        let origin = vec2(self.registers[0x4c] as f32, self.registers[0x4d] as f32) / 16.0;
        let [a, b, c] = corners.map(|corner| {
            let clip = projection * corner.extend(1.0);
            let at = clip.xy() / clip.w * pair(0x42) + pair(0x45);
            let kept = clip.z >= -clip.w && at.min_element() >= 0.0 && at.max_element() < 4096.0;
            kept.then(|| (at * 16.0).floor() / 16.0 - origin)
        });
        let [a, b, c] = [a?, b?, c?];
        let anticlockwise = (b - a).perp_dot(c - a) < 0.0;
        (self.registers[0x1d] == 0 || anticlockwise == (self.registers[0x9b] == 0))
            .then_some([a, b, c])
    }
}

/// How many pixels no triangle covers.
pub fn holes(frame: &Frame) -> usize {
    let mut covered = vec![false; 480 * 272];
    for &[a, b, c] in frame.draws.iter().flat_map(|draw| &draw.triangles) {
        let [a, b, c] = [a, b, c].map(|corner| (corner * 16.0).as_i64vec2());
        let (low, high) = (a.min(b).min(c) / 16, a.max(b).max(c) / 16);
        for y in low.y.max(0)..=high.y.min(271) {
            for x in low.x.max(0)..=high.x.min(479) {
                let middle = bevy::math::i64vec2(x, y) * 16 + 8;
                let sides =
                    [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(middle - from));
                let inside =
                    sides.iter().all(|&side| side >= 0) != sides.iter().all(|&side| side <= 0);
                covered[(y * 480 + x) as usize] |= inside;
            }
        }
    }
    covered.iter().filter(|&&covered| !covered).count()
}
