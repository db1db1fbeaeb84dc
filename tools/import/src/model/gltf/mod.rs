//! Reads glTF 2.0, as text or as GLB.
//!
//! Only the `gltf` crate's JSON types are used. Its validation refuses files that other programs
//! show, and its readers panic on a bad range, so each index is checked here where it is followed.

mod accessor;
mod animation;
mod camera;
mod container;
mod document;
mod extensions;
mod hierarchy;
mod json;
mod light;
mod material;
mod matrix;
mod mesh;
mod node;
mod skin;
#[cfg(test)]
mod tests;
mod texture;
mod topology;
mod uri;

use chrysalis_core::Diagnostic;

use crate::scene::Scene;
use crate::source::Source;
use document::Document;
use hierarchy::Hierarchy;

pub fn read(source: &mut Source) -> Result<Scene, Diagnostic> {
    scene(&source.bytes()?, source)
}

fn scene(bytes: &[u8], source: &mut Source) -> Result<Scene, Diagnostic> {
    let (text, binary) = container::split(bytes)?;
    let root = json::parse(bytes, text)?;
    extensions::check(&root, source)?;
    let document = Document::load(&root, binary, bytes.len(), source);
    let hierarchy = Hierarchy::new(&root, source)?;
    let (mut scene, places) = node::read_all(&document, &hierarchy, source)?;
    scene.clips = animation::read_all(&document, &scene, &places, source)?;
    if let Some(accessor) = document.not_finite.get() {
        let cause =
            format!("accessor {accessor} has numbers that are not finite, which are read as 0");
        source.warn("not-finite", cause);
    }
    Ok(scene)
}
