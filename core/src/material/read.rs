//! Reads the materials of a file.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use hashbrown::HashMap;

use super::{MAX_MATERIALS, MAX_PASSES, Material, MaterialFile, Pass, read_pass, words};
use crate::text::{Reader, Span, excerpt};

pub fn file(reader: &mut Reader) -> MaterialFile {
    let mut materials = Vec::new();
    let mut defined = HashMap::<String, Span>::new();
    while reader.next_keyword(&words::FILE).is_some() {
        reader.within_limit(materials.len() + 1, MAX_MATERIALS, "materials in a file");
        let name = reader.name();
        let at = reader.last();
        if let Some(name) = &name
            && let Some(first) = defined.insert(name.clone(), at)
        {
            let why = format!("there is already a material `{}`", excerpt(name));
            let hint = format!("rename this one, or the one on line {}", reader.line(first));
            reader.error("duplicate-name", at, &why, &hint);
        }
        let Some(passes) = reader.block(|reader| passes(reader, name.as_deref())) else { continue };
        if passes.is_empty() {
            let why = "this material has no pass, so it draws nothing";
            reader.warning("no-passes", at, why, "put its settings in `pass { }`");
        }
        materials.push(Material { name: name.unwrap_or_default(), passes });
    }
    MaterialFile { materials }
}

fn passes(reader: &mut Reader, material: Option<&str>) -> Vec<Pass> {
    let mut passes = Vec::new();
    while reader.next_keyword(&words::MATERIAL).is_some() {
        reader.within_limit(passes.len() + 1, MAX_PASSES, "passes in a material");
        let earlier = reader.psp_warnings().len();
        passes.extend(reader.block(|reader| read_pass::pass(reader, material)));
        for warning in &mut reader.psp_warnings()[earlier..] {
            let name = excerpt(material.unwrap_or_default());
            warning.message = format!("pass {} of `{name}`: {}", passes.len(), warning.message);
        }
    }
    passes
}
