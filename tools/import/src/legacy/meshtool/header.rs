//! A mesh as C source.

use std::fmt::Write;

use chrysalis_core::mesh::{Chunk, Vertex};

const C_KEYWORDS: &str = "auto bool break case char const continue default do double else enum extern false float \
    for goto if inline int long register restrict return short signed sizeof static struct switch true typedef union \
    unsigned void volatile while";

pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && C_KEYWORDS.split(' ').all(|keyword| keyword != name)
}

/// The vertices of every submesh as one array, with the original's Windows line ends.
pub fn text(name: &str, chunks: &[Chunk]) -> String {
    let row = |vertex: &Vertex| {
        let floats = |values: &[f32]| {
            values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>()
        };
        let mut row = String::new();
        for byte in [
            floats(&vertex.uv),
            vertex.color.into(),
            floats(&vertex.normal),
            floats(&vertex.position),
        ]
        .concat()
        {
            write!(row, "0x{byte:02X},").ok();
        }
        row.pop();
        row
    };
    let rows: Vec<_> = chunks.iter().flat_map(Chunk::vertices).map(row).collect();
    let format =
        "GU_TEXTURE_32BITF | GU_COLOR_8888 | GU_NORMAL_32BITF | GU_VERTEX_32BITF | GU_TRANSFORM_3D";
    [
        format!("// sceGumDrawArray(GU_TRIANGLES, {format}, {name}NumVertices, 0, {name});\r\n"),
        format!("#ifndef {name}_H_\r\n#define {name}_H_\r\n"),
        format!("const unsigned int {name}NumVertices = {};\r\n", rows.len()),
        format!("const unsigned char __attribute__((aligned(16))) {name}[] = {{"),
        rows.join(",\r\n"),
        "};\r\n#endif".into(),
    ]
    .join("\r\n")
}
