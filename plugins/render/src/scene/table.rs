//! An array that knows which of its records a backend has yet to see.

use alloc::vec::Vec;
use core::ops::{Deref, Range};

/// Records in a row. Changes are tracked as one span for each row.
pub(crate) const ROW: usize = 256;

pub struct Table<T> {
    records: Vec<T>,
    changed: Vec<Range<u16>>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { records: Vec::new(), changed: Vec::new() }
    }
}

impl<T> Deref for Table<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.records
    }
}

impl<T: Copy + PartialEq> Table<T> {
    /// Replaces a record, or adds one just past the end. Says whether that changed anything.
    pub(crate) fn set(&mut self, index: usize, record: T) -> bool {
        match self.records.get_mut(index) {
            Some(held) if *held == record => return false,
            Some(held) => *held = record,
            None => self.records.push(record),
        }
        self.mark(index..index + 1);
        true
    }

    /// This many records, to change in place. The caller has to [`mark`](Self::mark) those that it does.
    pub(crate) fn unmarked(&mut self, length: usize, filler: T) -> &mut [T] {
        self.records.resize(length, filler);
        &mut self.records
    }

    pub(crate) fn mark(&mut self, range: Range<usize>) {
        for row in range.start / ROW..range.end.div_ceil(ROW) {
            if row >= self.changed.len() {
                self.changed.resize(row + 1, 0..0);
            }
            let [start, end] = [range.start, range.end]
                .map(|index| index.saturating_sub(row * ROW).min(ROW) as u16);
            let span = &mut self.changed[row];
            *span = if span.start == span.end {
                start..end
            } else {
                span.start.min(start)..span.end.max(end)
            };
        }
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        self.records.truncate(length);
    }

    pub(crate) fn forget_changes(&mut self) {
        self.changed.fill(0..0);
    }

    /// Ranges that cover this frame's changes, in order, each within one row.
    pub fn changes(&self) -> impl Iterator<Item = Range<usize>> {
        let spans = self.changed.iter().enumerate().map(|(row, span)| {
            let at = |column: u16| (row * ROW + usize::from(column)).min(self.records.len());
            at(span.start)..at(span.end)
        });
        spans.filter(|span| !span.is_empty())
    }
}
