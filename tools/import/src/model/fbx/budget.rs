//! Keeps memory in proportion to the file, in which a few bytes can ask for a copy of a whole mesh.

use chrysalis_core::{Diagnostic, Place};

/// Enough for a small file whose sparse shapes and curves unfold into dense ones.
const FLOOR: usize = 256 << 20;
/// A regular grid deflates about 20 to 1, and ufbx's tables and our vertices multiply that.
const PER_BYTE: usize = 200;

pub struct Budget {
    left: usize,
}

impl Budget {
    pub fn for_file(bytes: usize) -> Self {
        Self { left: bytes.saturating_mul(PER_BYTE).saturating_add(FLOOR) }
    }

    pub fn allocator(&self) -> ufbx::AllocatorOpts {
        // To ufbx, 0 means no limit.
        ufbx::AllocatorOpts { memory_limit: self.left.max(1), ..Default::default() }
    }

    /// Sets aside room for `count` of `T`, which belong to the object of this name.
    pub fn spend<T>(&mut self, count: usize, name: &str) -> Result<(), Diagnostic> {
        let left = self.left.checked_sub(count.saturating_mul(size_of::<T>()));
        self.left = left.ok_or_else(|| exceeded(&format!("`{name}`")))?;
        Ok(())
    }
}

pub fn exceeded(what: &str) -> Diagnostic {
    let cause = format!(
        "{what} needs more memory than {} MiB and {PER_BYTE} times the file's size",
        FLOOR >> 20
    );
    Diagnostic::error("over-limit", Place::File, cause)
}
