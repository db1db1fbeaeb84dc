//! `PARAM.SFO`: the table of keys and values that tells the console's menu about a game.
//!
//! A header of 5 words, an entry of 16 bytes for each key, the keys in order, and then the values.

const MAGIC: &[u8; 4] = b"\0PSF";
const VERSION: u32 = 0x0101;
const HEADER_BYTES: usize = 20;
const ENTRY_BYTES: usize = 16;
const TEXT: u16 = 0x0204;
const NUMBER: u16 = 0x0404;

/// The menu keeps a title in 128 bytes, with a NUL at its end.
pub const TITLE_BYTES: usize = 127;

/// The table of a game on a memory stick. It has no `MEMSIZE`, so every model gives the game the
/// memory of a PSP-1000.
pub fn write(title: &str) -> Vec<u8> {
    let text = |text: &str| (TEXT, [text.as_bytes(), &[0]].concat());
    let number = |number: u32| (NUMBER, number.to_le_bytes().to_vec());
    let table = [
        ("BOOTABLE", number(1)),
        ("CATEGORY", text("MG")),
        // The one that the homebrew SDKs give every game.
        ("DISC_ID", text("UCJS10041")),
        ("DISC_VERSION", text("1.00")),
        ("PARENTAL_LEVEL", number(1)),
        ("PSP_SYSTEM_VER", text("1.00")),
        ("REGION", number(0x8000)),
        ("TITLE", text(title)),
    ];
    let (mut entries, mut keys, mut values) = (Vec::new(), Vec::new(), Vec::new());
    for (key, (kind, value)) in &table {
        let room = value.len().next_multiple_of(4);
        entries.extend([keys.len() as u16, *kind].map(u16::to_le_bytes).as_flattened());
        entries.extend(words([value.len(), room, values.len()]));
        keys.extend(key.bytes().chain([0]));
        values.extend(value);
        values.resize(values.len().next_multiple_of(4), 0);
    }
    keys.resize(keys.len().next_multiple_of(4), 0);
    let keys_at = HEADER_BYTES + entries.len();
    let header = words([VERSION as usize, keys_at, keys_at + keys.len(), table.len()]);
    [MAGIC.to_vec(), header, entries, keys, values].concat()
}

/// The title in any program's table.
pub fn title(sfo: &[u8]) -> Option<String> {
    let word = |bytes: &[u8], index: usize| {
        bytes.as_chunks().0.get(index).map(|word| u32::from_le_bytes(*word) as usize)
    };
    let header = sfo.strip_prefix(MAGIC)?;
    let (keys, values) = (sfo.get(word(header, 1)?..)?, sfo.get(word(header, 2)?..)?);
    let mut entries = sfo.get(HEADER_BYTES..)?.chunks_exact(ENTRY_BYTES).take(word(header, 3)?);
    let entry = entries.find(|entry| {
        let key = word(entry, 0).and_then(|first| keys.get(first & 0xFFFF..));
        key.is_some_and(|key| key.starts_with(b"TITLE\0"))
    })?;
    let value = values.get(word(entry, 3)?..)?.get(..word(entry, 1)?)?;
    Some(String::from_utf8_lossy(value.split(|&byte| byte == 0).next()?).into())
}

fn words<const N: usize>(numbers: [usize; N]) -> Vec<u8> {
    numbers.into_iter().flat_map(|number| (number as u32).to_le_bytes()).collect()
}
