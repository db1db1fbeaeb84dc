//! Opens a window, or says why there can be none.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use bevy::app::{PanicHandlerPlugin, PluginGroupBuilder};
use bevy::prelude::*;
use bevy::render::settings::WgpuSettings;
use bevy_chrysalis::render::offscreen::largest_picture;
use chrysalis_core::{Diagnostic, Place};

use crate::report::{Failed, Reporter};

/// Adds Bevy's `DefaultPlugins`, which are in `plugins`. An error is reported under `file`.
pub fn open(
    app: &mut App,
    plugins: PluginGroupBuilder,
    mut window: Window,
    file: &Path,
    reporter: &mut Reporter,
) -> Result<(), Failed> {
    let limit = largest_picture(&WgpuSettings::default())
        .map_err(|error| reporter.fail(file, "cannot-draw", error))?;
    window.resolution = window.physical_size().min(UVec2::splat(limit)).into();
    let plugins = plugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .disable::<PanicHandlerPlugin>();

    // Bevy panics when it cannot reach a display, and offers no way to ask first.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let started = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(usual_hook);
    started.map_err(|payload| {
        let detail = payload.downcast_ref::<String>().map_or("", String::as_str);
        let cause = if detail.contains("event loop") { "there is no display" } else { detail };
        let error =
            Diagnostic::error("no-window", Place::File, format!("cannot open a window: {cause}"));
        reporter.refuse(file, &error.with_hint("`chrysalis render` draws to a PNG without one"))
    })
}
