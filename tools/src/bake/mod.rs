//! Bakes a level's light and shadows into vertex colours.
//!
//! A [`Scene`] is read from the project's files and becomes one list of faces. Those are refined
//! where the light needs more vertices, painted, and written as new project files, which are then
//! cooked or shown like any others.

mod baked;
mod cutout;
mod emit;
mod face;
mod finish;
mod lighting;
mod occluders;
mod options;
mod overlay;
mod paint;
mod refine;
mod scene;
mod sources;
mod stage;
mod witnesses;

use std::path::Path;

use chrysalis_core::level::LevelFile;
use chrysalis_core::{Diagnostic, Parsed, Place};
use indicatif::HumanCount;

pub use self::baked::Baked;
use self::lighting::Lighting;
pub use self::options::{BakeOptions, Settings};
use self::scene::{MAX_TRIANGLES, Scene};
use self::sources::Sources;
pub use self::stage::{Stage, report_under};
use crate::cook::Cache;
use crate::report::{Failed, Reporter};
use crate::root::Root;

/// Bakes the level that was read from `file`, whose path below the root is `path`. `None` if it
/// has nothing to bake.
pub fn bake(
    level: &LevelFile,
    (root, path, file): (&Root, &str, &Path),
    settings: Settings,
    reporter: &mut Reporter,
) -> Result<Option<Baked>, Failed> {
    if settings.triangles as usize > MAX_TRIANGLES {
        let message =
            format!("baking adds {MAX_TRIANGLES} triangles at most, not {}", settings.triangles);
        let hint = "lower --bake-triangles, or `bake_triangles` in chrysalis.ron";
        let error = Diagnostic::error("over-limit", Place::File, message).with_hint(hint);
        return Err(reporter.refuse(file, &error));
    }
    let mut sources = Sources::new(root, settings);
    let Some(scene) = reporter.accept(file, Scene::read(level, &mut sources))? else {
        return Ok(None);
    };

    let cache = Cache::open();
    let inputs = [sources.digest().as_bytes(), level.write().as_bytes()].concat();
    let slot = cache.as_ref().map(|cache| cache.slot((settings, path), &inputs));
    let kept = slot.as_ref().and_then(|slot| Baked::from_bytes(&slot.load()?.value?));
    let reused = kept.is_some();
    let baked = match kept {
        Some(baked) => baked,
        None => {
            work_out(level, path, &scene, settings).map_err(|why| reporter.refuse(file, &why))?
        }
    };
    if let Some((cache, slot)) = cache.zip(slot).filter(|_| !reused) {
        slot.store(&Parsed::new(baked.to_bytes(), Vec::new()));
        cache.trim();
    }
    reporter.print(file, &summary(&scene, &baked, reused));
    Ok(Some(baked))
}

fn work_out(
    level: &LevelFile,
    path: &str,
    scene: &Scene,
    settings: Settings,
) -> Result<Baked, Diagnostic> {
    let lighting = Lighting::new(level, scene);
    let mut faces = face::of_scene(scene);
    let triangles = faces.len();
    let at_limit = refine::refine(&mut faces, &lighting, settings.triangles as usize);
    let colors = paint::paint(&faces, &lighting);
    let files = emit::files(level, path, scene, &faces, &colors)?;
    Ok(Baked { files, triangles, added: faces.len() - triangles, at_limit })
}

fn summary(scene: &Scene, baked: &Baked, reused: bool) -> Diagnostic {
    let [triangles, added] = [baked.triangles, baked.added].map(|count| HumanCount(count as u64));
    let message = format!(
        "baked {} of {} entities, adding {added} triangles to their {triangles}{}",
        scene.models.iter().filter(|model| model.is_baked).count(),
        scene.entities,
        if reused { " (from the cache)" } else { "" },
    );
    let note = Diagnostic::note("baked", Place::File, message);
    match baked.at_limit {
        true => note.with_hint("that is the limit; a higher --bake-triangles gives finer light"),
        false => note,
    }
}
