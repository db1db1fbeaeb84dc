//! The result of a bake, and its form in the cache: a line of JSON, then the files.

use serde_json::json;

pub struct Baked {
    /// Project files by their paths below the asset root. The first takes the place of the level.
    pub(super) files: Vec<(String, Vec<u8>)>,
    /// Of the baked entities, before any were added.
    pub(super) triangles: usize,
    pub(super) added: usize,
    /// Whether more would have been added but for the limit.
    pub(super) at_limit: bool,
}

impl Baked {
    /// Whether a path below the asset root is one of its files.
    pub fn holds(&self, path: &str) -> bool {
        self.files.iter().any(|(own, _)| own == path)
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let index: Vec<_> = self.files.iter().map(|(path, bytes)| (path, bytes.len())).collect();
        let line = json!([index, self.triangles, self.added, self.at_limit]);
        let mut all = format!("{line}\n").into_bytes();
        self.files.iter().for_each(|(_, bytes)| all.extend(bytes));
        all
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let end = bytes.iter().position(|&byte| byte == b'\n')?;
        let (index, triangles, added, at_limit): (Vec<(String, usize)>, _, _, _) =
            serde_json::from_slice(&bytes[..end]).ok()?;
        let mut rest = &bytes[end + 1..];
        let files =
            index.into_iter().map(|(path, size)| Some((path, rest.split_off(..size)?.into())));
        Some(Self { files: files.collect::<Option<_>>()?, triangles, added, at_limit })
    }
}
