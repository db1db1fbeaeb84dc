//! A game that is some number of copies of the sample game.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use bevy_chrysalis::formats::mesh::{Chunk, MeshFile};
use ogg::{PacketReader, PacketWriteEndInfo, PacketWriter};

/// Writes the folders `0`, `1` and so on, and gives the number of bytes in them. Each refers only
/// to its own files, and no two files are equal, so nothing is shared or cooked once for all.
pub fn write(root: &Path, copies: u8) -> usize {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/lamplighter/assets");
    let (paths, mut size) = (paths_below(&source, ""), 0);
    for (copy, path) in (0..copies).flat_map(|copy| paths.iter().map(move |path| (copy, path))) {
        let mut bytes = fs::read(source.join(path)).unwrap();
        match path.rsplit('.').next() {
            Some("tex" | "wav") => *bytes.last_mut().unwrap() ^= copy,
            Some("mesh") => bytes = mesh(&bytes, copy),
            Some("ogg") => bytes = ogg(&bytes, copy),
            _ => bytes = text(str::from_utf8(&bytes).unwrap(), &paths, copy).into(),
        }
        let file = root.join(format!("{copy}/{path}"));
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        size += bytes.len();
        fs::write(file, bytes).unwrap();
    }
    size
}

fn paths_below(folder: &Path, prefix: &str) -> Vec<String> {
    let paths = |entry: fs::DirEntry| {
        let path = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() { paths_below(&entry.path(), &(path + "/")) } else { vec![path] }
    };
    folder.read_dir().unwrap().map(Result::unwrap).flat_map(paths).collect()
}

fn text(text: &str, paths: &[String], copy: u8) -> String {
    let ends_word = |letter: char| letter == '"' || letter.is_whitespace();
    let moved = text.split_inclusive(ends_word).map(|word| {
        let is_path = paths.iter().any(|path| path == word.trim_end_matches(ends_word));
        if is_path { format!("{copy}/{word}") } else { word.into() }
    });
    moved.chain([format!("// Copy {copy}.\n")]).collect()
}

fn mesh(bytes: &[u8], copy: u8) -> Vec<u8> {
    let mut file = MeshFile::read(bytes).into_result().unwrap();
    let nudge = |position: &mut [f32; 3]| position[0] += f32::from(copy) * 1e-4;
    if let MeshFile::Positions { positions, .. } = &mut file {
        positions.iter_mut().for_each(nudge);
    } else if let MeshFile::Chunks { chunks, .. } = &mut file {
        for chunk in chunks {
            match chunk {
                Chunk::Submesh { vertices, .. } | Chunk::MorphKey { vertices, .. } => {
                    vertices.iter_mut().for_each(|vertex| nudge(&mut vertex.position));
                }
                Chunk::Skeleton { path } => *path = format!("{copy}/{path}").as_str().into(),
                _ => {}
            }
        }
    }
    file.write().unwrap()
}

/// The same sound under another serial number.
fn ogg(bytes: &[u8], copy: u8) -> Vec<u8> {
    let mut reader = PacketReader::new(Cursor::new(bytes));
    let mut writer = PacketWriter::new(Vec::new());
    while let Some(packet) = reader.read_packet().unwrap() {
        let end = match (packet.last_in_stream(), packet.last_in_page()) {
            (true, _) => PacketWriteEndInfo::EndStream,
            (_, true) => PacketWriteEndInfo::EndPage,
            _ => PacketWriteEndInfo::NormalPacket,
        };
        let place = packet.absgp_page();
        writer.write_packet(packet.data.into(), copy.into(), end, place).unwrap();
    }
    writer.into_inner()
}
