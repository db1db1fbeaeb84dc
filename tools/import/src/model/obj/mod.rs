//! Wavefront OBJ, with its MTL libraries.

mod geometry;
mod library;
mod maps;
mod materials;
mod mtl;
mod parse;
mod parts;
mod polygon;
mod series;
mod smoothing;
#[cfg(test)]
mod tests;
mod words;

use std::path::Path;

use chrysalis_core::Diagnostic;
use hashbrown::HashMap;

pub(crate) use geometry::Geometry;
pub(crate) use parse::parse;
pub(crate) use polygon::Triangulator;
pub use series::{read_series, series, series_name};

use crate::scene::{Mesh, Node, Scene};
use crate::source::Source;

/// Each object that has faces is a node, and each of its groups a child of that.
pub fn read(source: &mut Source) -> Result<Scene, Diagnostic> {
    let file = source.path().to_owned();
    let mut geometry = parse(source.bytes()?)?;
    smoothing::fill_normals(&mut geometry);
    let mut scene = Scene::default();
    let materials = materials::add(source, &file, &geometry, &mut scene);
    let mut builder = parts::Builder::new(&geometry, &materials);

    // Numbered, so that a long name is not hashed again for each of its runs.
    let mut numbers = HashMap::new();
    let first_alike: Vec<_> = geometry
        .names
        .iter()
        .enumerate()
        .map(|(at, name)| *numbers.entry(name).or_insert(at))
        .collect();
    let by_node = parts::grouped(&geometry.runs, |run| {
        [run.state.object, run.state.group].map(|name| Some(first_alike[name?]))
    });
    let mut objects = HashMap::new();
    for ([object, group], runs) in by_node {
        let mut add = |name: Option<usize>, parent| {
            let name = name.map_or_else(|| stem(&file), |name| geometry.names[name].clone());
            scene.nodes.push(Node { name, parent, ..Node::default() });
            scene.nodes.len() - 1
        };
        let parent = object.map(|name| *objects.entry(name).or_insert_with(|| add(object, None)));
        let node = parent.filter(|_| group.is_none()).unwrap_or_else(|| add(group, parent));
        scene.nodes[node].mesh = Some(scene.meshes.len());
        let parts = builder.parts(runs)?.into_iter().map(|(part, _)| part).collect();
        scene.meshes.push(Mesh { name: scene.nodes[node].name.clone(), parts });
    }
    for warning in geometry.warnings.iter().cloned().chain(builder.warning()) {
        source.report(&file, warning);
    }
    Ok(scene)
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
