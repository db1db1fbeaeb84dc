//! Fills in how many functions are imported from each library, which only the linker knows.

use super::{Module, Unfit};

const ENTRY_BYTES: usize = 20;
const COUNT_AT: usize = 10;

/// Each library's entry points into one table of 4-byte function ids. Its share of the table runs
/// to where the next library's starts.
pub fn count(module: &mut Module) -> Result<(), Unfit> {
    let (table, ids) = (module.addresses(".lib.stub")?, module.addresses(".rodata.sceNid")?);
    let damaged = "its table of imports is damaged";
    let table = module.image.get_mut(table.start as usize..table.end as usize).ok_or(damaged)?;
    let (entries, []) = table.as_chunks_mut::<ENTRY_BYTES>() else { return Err(damaged.into()) };
    let starts: Vec<_> =
        entries.iter().map(|entry| u32::from_le_bytes(entry.as_chunks().0[3])).collect();
    for (entry, start) in entries.iter_mut().zip(&starts) {
        if !ids.contains(start) {
            return Err(damaged.into());
        }
        let end =
            starts.iter().filter(|&next| next > start).fold(ids.end, |end, &next| end.min(next));
        let count = u16::try_from((end - start) / 4).or(Err(damaged))?;
        entry[COUNT_AT..][..2].copy_from_slice(&count.to_le_bytes());
    }
    Ok(())
}
