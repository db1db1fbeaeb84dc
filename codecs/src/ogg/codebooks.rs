//! Looks at the sizes of a setup header's codebooks before lewton does, which allocates whatever they
//! ask for, and loops for ever on one of no dimensions. The layout is in section 3.2.1 of the Vorbis I
//! specification.

/// The values of all codebooks together. The reference encoder's have under a million.
const MAX_VALUES: u64 = 1 << 23;
/// The packet's type, and "vorbis".
const START: usize = 7;

struct Bits<'a> {
    bytes: &'a [u8],
    at: u64,
}

impl Bits<'_> {
    fn take(&mut self, count: u32) -> Option<u64> {
        (0..count).try_fold(0, |value, bit| {
            let byte = self.bytes.get((self.at / 8) as usize)?;
            let value = value | u64::from(byte >> (self.at % 8) & 1) << bit;
            self.at += 1;
            Some(value)
        })
    }
}

/// `None` if the codebooks are cut short, impossible or too large.
pub fn check(setup: &[u8]) -> Option<()> {
    let (mut bits, mut room) = (Bits { bytes: setup.get(START..)?, at: 0 }, MAX_VALUES);
    for _ in 0..=bits.take(8)? {
        let (_sync, dimensions, entries) = (bits.take(24)?, bits.take(16)?, bits.take(24)?);
        room = room.checked_sub(entries * dimensions).filter(|_| entries * dimensions > 0)?;
        skip_lengths(&mut bits, entries)?;
        let values = match bits.take(4)? {
            0 => continue,
            1 => (1_u64..)
                .take_while(|side| side.saturating_pow(dimensions as u32) <= entries)
                .last()?,
            _ => entries * dimensions,
        };
        bits.at += 64;
        bits.at += values * (bits.take(4)? + 1) + 1;
    }
    Some(())
}

fn skip_lengths(bits: &mut Bits, entries: u64) -> Option<()> {
    if bits.take(1)? == 0 {
        let sparse = bits.take(1)? == 1;
        for _ in 0..entries {
            if !sparse || bits.take(1)? == 1 {
                bits.take(5)?;
            }
        }
        return Some(());
    }
    let mut left = entries;
    for _length in bits.take(5)? + 1..=32 {
        left = left.checked_sub(bits.take(left.ilog2() + 1)?)?;
        if left == 0 {
            return Some(());
        }
    }
    None
}
