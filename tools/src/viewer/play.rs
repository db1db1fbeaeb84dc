//! `chrysalis play`: a level or a mesh in a window, reloaded as its files change.

use std::panic::{self, AssertUnwindSafe};

use bevy::prelude::*;
use bevy::render::settings::WgpuSettings;
use bevy_chrysalis::audio::SoundPlugin;
use bevy_chrysalis::prelude::*;
use bevy_chrysalis::render::offscreen::largest_picture;
use chrysalis_core::{Diagnostic, Place};
use clap::Args;

use super::framing::{Scenery, Shot};
use super::orbit::{self, Orbit};
use super::{Subject, ViewOptions, quiet_log};
use crate::report::{Failed, Reporter};

const CONTROLS: &str = "Drag to orbit, right-drag to pan, wheel to zoom, W A S D Q E to fly (Shift: faster).\n\
                        F resets the view, P shows the PSP look, Esc quits.\n\
                        Click a clip or press Tab to play it, Space to pause.";

#[derive(Args)]
#[command(after_help = CONTROLS)]
pub struct Options {
    #[command(flatten)]
    view: ViewOptions,
}

#[derive(Component)]
struct ViewerCamera;

pub fn run(options: Options, reporter: &mut Reporter) -> Result<(), Failed> {
    let subject = Subject::open(options.view, false, reporter)?.with_bake(reporter)?;
    let file = &subject.options.file;
    let limit = largest_picture(&WgpuSettings::default())
        .map_err(|error| reporter.fail(file, "cannot-draw", error))?;
    let window = Window {
        title: format!("{} - Chrysalis", subject.path),
        resolution: subject.size().min(UVec2::splat(limit)).into(),
        ..default()
    };
    let plugins = DefaultPlugins
        .set(quiet_log())
        .set(subject.assets(true))
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .disable::<bevy::app::PanicHandlerPlugin>();

    // Bevy panics when it cannot reach a display, and offers no way to ask first.
    let mut app = subject.app();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let started = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(usual_hook);
    if let Err(payload) = started {
        let detail = payload.downcast_ref::<String>().map_or("", String::as_str);
        let cause = if detail.contains("event loop") { "there is no display" } else { detail };
        let error =
            Diagnostic::error("no-window", Place::File, format!("cannot open a window: {cause}"));
        return Err(reporter
            .refuse(file, &error.with_hint("`chrysalis render` draws to a PNG without one")));
    }

    app.add_plugins(subject.engine().set(SoundPlugin::default()))
        .insert_resource(subject.clone())
        .add_systems(Update, ((aim, orbit::steer).chain(), keys, print_problems));
    if !subject.is_level {
        app.add_plugins(super::clip_list::plugin);
    }
    let camera = subject.spawn(app.world_mut());
    app.world_mut().entity_mut(camera).insert(ViewerCamera);
    eprintln!("{CONTROLS}");
    if app.run().is_success() { Ok(()) } else { Err(Failed) }
}

/// Starts the camera once everything has loaded, and again on request.
fn aim(
    mut commands: Commands,
    camera: Single<(Entity, &View, Has<Orbit>), With<ViewerCamera>>,
    (subject, mut scenery): (Res<Subject>, Scenery),
    (loading, frames): (Res<Loading>, Res<bevy::diagnostic::FrameCount>),
    keys: Res<ButtonInput<KeyCode>>,
) {
    let (camera, current, aimed) = *camera;
    if if aimed { keys.just_pressed(KeyCode::KeyF) } else { frames.0 > 0 && loading.is_done() } {
        let Shot { view, transform, focus } = Shot::new(&subject, &mut scenery);
        let look = if aimed { current.look } else { view.look };
        let orbit = Orbit { distance: transform.translation.distance(focus) };
        commands.entity(camera).insert((view.with_look(look), transform, orbit));
    }
}

fn keys(
    keys: Res<ButtonInput<KeyCode>>,
    mut view: Single<&mut View, With<ViewerCamera>>,
    mut exit: MessageWriter<AppExit>,
) {
    if keys.just_pressed(KeyCode::Escape) {
        exit.write(AppExit::Success);
    }
    if keys.just_pressed(KeyCode::KeyP) {
        view.look = if view.look == Look::Psp { Look::Native } else { Look::Psp };
    }
}

fn print_problems(mut problems: MessageReader<Problem>, subject: Res<Subject>) {
    // A new one each time, since a file that was edited must be quoted as it is now.
    let mut reporter = Reporter::default();
    problems.read().for_each(|problem| subject.report(problem, &mut reporter));
}
