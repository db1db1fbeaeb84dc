//! A [`Table`] on the GPU, as a texture with one of its rows in each row.

use core::ops::Range;

use bevy::prelude::*;
use bytemuck::Pod;

use super::gpu::Gpu;
use crate::scene::{ROW, Table};

const TEXEL: usize = 16;

pub(super) struct TableTexture {
    texture: wgpu::Texture,
    pub(super) view: wgpu::TextureView,
    filled: bool,
}

impl TableTexture {
    pub(super) fn new<T>(gpu: &Gpu, rows: u32) -> Self {
        let size = UVec3::new((ROW * size_of::<T>() / TEXEL) as u32, rows, 1);
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture =
            gpu.texture("chrysalis_table", size, (1, 1), wgpu::TextureFormat::Rgba32Uint, usage);
        Self { view: texture.create_view(&default()), texture, filled: false }
    }

    /// Holds records that never change. `None` if they are more than [`limit`](Self::limit).
    pub(super) fn filled<T: Pod>(gpu: &mut Gpu, records: &[T]) -> Option<Self> {
        (records.len() <= Self::limit(gpu)).then(|| {
            let table = Self::new::<T>(gpu, records.len().div_ceil(ROW) as u32);
            table.write(gpu, records, 0..records.len());
            table
        })
    }

    /// The most records that a texture can hold on this device.
    pub(super) fn limit(gpu: &Gpu) -> usize {
        gpu.limits.max_texture_dimension_2d as usize * ROW
    }

    /// Sends what has changed. Says whether the texture is a new one.
    pub(super) fn follow<T: Pod + PartialEq>(&mut self, gpu: &mut Gpu, table: &Table<T>) -> bool {
        let length = table.len().min(Self::limit(gpu));
        let rows = length.div_ceil(ROW) as u32;
        let grown = rows > self.texture.height();
        if grown {
            *self = Self::new::<T>(
                gpu,
                rows.next_power_of_two().min(gpu.limits.max_texture_dimension_2d),
            );
        }
        if !core::mem::replace(&mut self.filled, true) {
            self.write(gpu, table, 0..length);
            return grown;
        }
        let mut run = 0..0;
        for span in table.changes().take_while(|span| span.end <= length) {
            if span.start != run.end {
                self.write(gpu, table, core::mem::replace(&mut run, span.clone()));
            }
            run.end = span.end;
        }
        self.write(gpu, table, run);
        false
    }

    /// A range is up to three rectangles: the end of a row, whole rows, and the start of a row.
    fn write<T: Pod>(&self, gpu: &mut Gpu, records: &[T], Range { mut start, end }: Range<usize>) {
        let texels = size_of::<T>() / TEXEL;
        while start < end {
            let (column, left) = (start % ROW, end - start);
            let (width, rows) = if column == 0 && left >= ROW {
                (ROW, left / ROW)
            } else {
                (left.min(ROW - column), 1)
            };
            gpu.write_texture(
                &self.texture,
                0,
                UVec3::new((column * texels) as u32, (start / ROW) as u32, 0),
                UVec2::new((width * texels) as u32, rows as u32),
                bytemuck::cast_slice(&records[start..start + width * rows]),
            );
            start += width * rows;
        }
    }
}
