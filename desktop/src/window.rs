//! Opens a window, or says why there can be none.

use std::panic::{self, AssertUnwindSafe};

use bevy::app::{PanicHandlerPlugin, PluginGroupBuilder};
use bevy::prelude::*;
use bevy::render::settings::WgpuSettings;
use chrysalis_core::{Diagnostic, Place};
use chrysalis_render::offscreen::largest_picture;

/// Every device that has OpenGL ES 3.0 can draw a picture of this side.
const SAFE_SIDE: u32 = 2048;

/// Adds Bevy's `DefaultPlugins`, which are in `plugins`.
#[doc(hidden)]
pub fn open_window(
    app: &mut App,
    plugins: PluginGroupBuilder,
    mut window: Window,
) -> Result<(), Diagnostic> {
    // Asking starts every graphics driver, which Bevy then does again.
    let ask_the_device = || {
        largest_picture(&WgpuSettings::default())
            .map_err(|error| Diagnostic::error("cannot-draw", Place::File, error.to_string()))
    };
    if cfg!(panic = "abort") || window.physical_size().max_element() > SAFE_SIDE {
        window.resolution = window.physical_size().min(UVec2::splat(ask_the_device()?)).into();
    }
    let plugins = plugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .disable::<PanicHandlerPlugin>();
    if cfg!(panic = "abort") {
        app.add_plugins(plugins);
        return Ok(());
    }

    // Bevy panics when it finds no device or no display, and offers no way to ask for a display.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let started = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(usual_hook);
    let Err(payload) = started else { return Ok(()) };
    ask_the_device()?;
    let detail = payload.downcast_ref::<String>().map(String::as_str);
    let detail = detail.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
    let cause = if detail.contains("event loop") { "there is no display" } else { detail };
    Err(Diagnostic::error("no-window", Place::File, format!("cannot open a window: {cause}")))
}
