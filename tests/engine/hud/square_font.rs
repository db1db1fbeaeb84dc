//! A TrueType font whose one letter, A, is half an em square, stands on the baseline, and advances
//! by an em. Its space is as wide. `AA` is kerned by an eighth of an em.

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_be_bytes()).collect()
}

pub fn bytes() -> Vec<u8> {
    let head =
        [&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1024][..], &[0; 8], &[0, 0, 512, 512], &[0; 5]];
    let outline =
        [&[1, 0, 0, 512, 512, 3, 0, 0x0101, 0x0101][..], &[0, 0, 512, 0], &[0, 512, 0, -512]];
    let groups = [[0, 32, 0, 32, 0, 2], [0, 65, 0, 65, 0, 1]].concat();
    let tables = [
        (b"cmap", words(&[&[0, 1, 3, 10, 0, 12, 12, 0, 0, 40, 0, 0, 0, 2], &groups[..]].concat())),
        (b"glyf", words(&outline.concat())),
        (b"head", words(&head.concat())),
        (b"hhea", words(&[&[1, 0, 800, -224][..], &[0; 13], &[3]].concat())),
        (b"hmtx", words(&[1024, 0].repeat(3))),
        (b"kern", words(&[0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 1, -128])),
        (b"loca", words(&[0, 0, 17, 17])),
        (b"maxp", words(&[0, 0x5000, 3])),
    ];
    let (mut file, mut at) = (words(&[1, 0, 8, 0, 0, 0]), 12 + 16 * 8);
    for (name, table) in &tables {
        file.extend([&name[..], &words(&[0, 0, 0, at, 0, table.len() as i32])].concat());
        at += table.len() as i32;
    }
    file.extend(tables.into_iter().flat_map(|(_, table)| table));
    file
}
