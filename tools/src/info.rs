//! `chrysalis info`: what a file holds.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use bevy_chrysalis::asset::Format;
use bevy_chrysalis::hud::FontFile;
use bevy_chrysalis::input::InputMap;
use chrysalis_core::Diagnostic;
use chrysalis_core::level::LevelFile;
use chrysalis_core::material::{Material, MaterialFile};
use chrysalis_core::mesh::{Chunk, Mesh, MeshFile, StoredSkin};
use chrysalis_core::skeleton::SkeletonFile;
use chrysalis_core::sound::{Decode, adpcm};
use chrysalis_core::texture::Texture;
use clap::Args;
use serde_json::{Value, json};

use crate::input::{self, Kind};
use crate::output;
use crate::report::{Failed, Reporter};
use crate::root::RootOption;

#[derive(Args)]
pub struct Options {
    /// A .level, .mesh, .material, .skeleton, .tex, .wav, .ogg or .pack file
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    root: RootOption,
}

pub fn run(Options { file, json, .. }: Options, reporter: &mut Reporter) -> Result<(), Failed> {
    let facts = match Kind::expect_or_pack(&file, reporter)? {
        Some(kind) => describe(kind, &file, reporter)?,
        None => crate::pack::describe(&file, reporter)?,
    };
    output::print(&if json { format!("{facts:#}") } else { outline(&facts) }, reporter)
}

fn describe(kind: Kind, file: &Path, reporter: &mut Reporter) -> Result<Value, Failed> {
    let bytes = input::read(file, reporter)?;
    Ok(match kind {
        Kind::Level => level(&reporter.accept(file, LevelFile::read(&bytes))?),
        Kind::Material => materials(&reporter.accept(file, MaterialFile::read(&bytes))?),
        Kind::Skeleton => skeleton(&reporter.accept(file, SkeletonFile::read(&bytes))?),
        Kind::Texture => texture(&reporter.accept(file, Texture::read(&bytes))?),
        Kind::Wav | Kind::Ogg => reporter.accept(file, chrysalis_codecs::read(&bytes, sound))?,
        Kind::Controls => {
            let map = reporter.accept(file, InputMap::read(&bytes))?;
            json!({ "kind": "input map", "actions": Vec::from_iter(map.actions.keys()) })
        }
        Kind::TrueType | Kind::OpenType => {
            json!({ "kind": "font", "glyphs": reporter.accept(file, FontFile::inspect(&bytes))? })
        }
        Kind::Mesh => {
            let stored = reporter.accept(file, MeshFile::read(&bytes))?;
            mesh(&stored, &reporter.accept(file, Mesh::from_file(&stored))?)
        }
    })
}

/// With no more digits than an `f32` has.
fn real(value: f32) -> Value {
    value.to_string().parse::<f64>().map_or(Value::Null, Value::from)
}

fn point(value: impl Into<[f32; 3]>) -> Value {
    value.into().map(real).into()
}

fn mesh(stored: &MeshFile, mesh: &Mesh) -> Value {
    let (revision, chunks) = match stored {
        MeshFile::Chunks { revision, chunks, .. } => (Some(*revision), chunks.as_slice()),
        _ => (None, &[][..]),
    };
    let mut layouts = chunks.iter().filter_map(|chunk| match chunk {
        Chunk::Submesh { skin: StoredSkin::Indexed(_), .. } => Some("indexed skin"),
        Chunk::Submesh { skin: StoredSkin::Dense { .. }, .. } => Some("dense skin"),
        Chunk::Submesh { .. } => Some("plain"),
        _ => None,
    });
    let stored_bounds = chunks.iter().rev().find_map(|chunk| match chunk {
        Chunk::Bounds { center, radius, .. } => {
            Some(json!({ "center": point(*center), "radius": real(*radius) }))
        }
        _ => None,
    });
    let submeshes = mesh.submeshes.iter().map(|submesh| {
        json!({
            "material": submesh.material,
            "layout": layouts.next().unwrap_or("positions only"),
            "triangles": submesh.list_indices().len() / 3,
            "welded_vertices": submesh.vertices.len(),
            "morph_keys": submesh.morph_keys.len(),
        })
    });
    let bounds = mesh.bounds();
    json!({
        "kind": "mesh",
        "revision": revision,
        "triangles": mesh.submeshes.iter().map(|submesh| submesh.list_indices().len() / 3).sum::<usize>(),
        "bounds": { "min": point(bounds.min), "max": point(bounds.max), "radius": real(bounds.radius) },
        "stored_bounds": stored_bounds,
        "skeleton": mesh.skeleton,
        "morph_length": mesh.morph_length.map(real),
        "submeshes": submeshes.collect::<Value>(),
    })
}

fn texture(texture: &Texture) -> Value {
    json!({
        "kind": "texture",
        "format": texture.format().name(),
        "width": texture.width(),
        "height": texture.height(),
        "levels": texture.levels(),
        "swizzled": texture.is_swizzled(),
        "order": format!("{:?}", texture.origin()).to_lowercase(),
    })
}

fn sound(sound: &mut dyn Decode) -> Result<Value, Diagnostic> {
    let (peak, format) = (chrysalis_codecs::peak(sound)?, sound.format());
    Ok(json!({
        "kind": "sound",
        "format": format.encoding.to_string(),
        "sample_rate": format.sample_rate,
        "channels": format.channels,
        "frames": format.frames,
        "seconds": real(format.seconds()),
        "loop_points": format.loop_points.as_ref().map(|points| [points.start, points.end]),
        "peak": real(peak),
        "psp_bytes": adpcm::size(format),
    }))
}

fn materials(file: &MaterialFile) -> Value {
    let describe = |material: &Material| {
        let units = material.passes.iter().flat_map(|pass| &pass.texture_units);
        json!({
            "name": material.name,
            "passes": material.passes.len(),
            "lit": material.passes.iter().any(|pass| pass.lighting),
            "blended": material.first_blended_pass() < material.passes.len(),
            "textures": units.map(|unit| unit.texture.as_str()).collect::<Value>(),
            "programs": material.passes.iter().flat_map(|pass| pass.gpu_program.as_deref()).collect::<Value>(),
        })
    };
    json!({ "kind": "material", "materials": file.materials.iter().map(describe).collect::<Value>() })
}

fn skeleton(file: &SkeletonFile) -> Value {
    let bones = file.bones.iter().map(|bone| json!({ "name": bone.name, "parent": bone.parent }));
    let animations = file.animations.iter().map(|clip| {
        let keys = clip.tracks.iter().map(|track| track.keys.len()).max().unwrap_or(0);
        json!({ "name": clip.name, "length": real(clip.length), "tracks": clip.tracks.len(), "keys": keys, "markers": clip.markers.len() })
    });
    json!({ "kind": "skeleton", "bones": bones.collect::<Value>(), "animations": animations.collect::<Value>() })
}

fn level(file: &LevelFile) -> Value {
    let (mut unvisited, mut meshes): (Vec<_>, _) = (file.nodes.iter().collect(), BTreeSet::new());
    let (mut nodes, mut entities, mut emitters) = (0, 0, 0);
    let mut sounds: BTreeSet<_> = file.sounds.iter().map(|sound| &sound.file).collect();
    while let Some(node) = unvisited.pop() {
        (nodes, entities) = (nodes + 1, entities + node.entities.len());
        emitters += node.particles.len();
        meshes.extend(node.entities.iter().map(|entity| &entity.mesh));
        sounds.extend(node.entities.iter().flat_map(|own| &own.sounds).map(|sound| &sound.file));
        unvisited.extend(&node.children);
    }
    json!({
        "kind": "level",
        "nodes": nodes,
        "entities": entities,
        "particle_emitters": emitters,
        "lights": file.lights.len(),
        "cameras": file.cameras.len(),
        "meshes": meshes,
        "sounds": sounds,
        "material_files": file.materials,
        "collision": file.collision,
        "spawn_point": point(file.game.spawn_point),
    })
}

/// The same facts for people: a line for each, and for each record of a list.
fn outline(facts: &Value) -> String {
    let mut text = String::new();
    for (name, value) in
        facts.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null())
    {
        _ = write!(text, "{}:", name.replace('_', " "));
        match value.as_array().filter(|list| list.iter().all(Value::is_object)) {
            Some(records) => {
                _ = writeln!(text, " {}", records.len());
                records.iter().enumerate().for_each(|(index, record)| {
                    _ = writeln!(text, "  {index}: {}", inline(record))
                });
            }
            None => {
                _ = writeln!(
                    text,
                    " {}",
                    value
                        .as_str()
                        .map_or_else(|| inline(value), |own| own.escape_debug().to_string())
                )
            }
        }
    }
    text.trim_end().into()
}

fn inline(value: &Value) -> String {
    match value {
        Value::Object(fields) => {
            let fields = fields
                .iter()
                .map(|(name, value)| format!("{} {}", name.replace('_', " "), inline(value)));
            fields.collect::<Vec<_>>().join(", ")
        }
        Value::Array(items) => {
            format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        Value::Null => "none".into(),
        other => other.to_string(),
    }
}
