//! Runs the editor in Bevy's window, through bevy_egui.

mod activity;
mod input;

use std::time::Duration;

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::message::MessageCursor;
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use bevy::window::{
    CursorGrabMode, CursorOptions, PrimaryWindow, WindowCloseRequested, WindowEvent,
};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use bevy_egui::{
    EguiContext, EguiContextSettings, EguiFullOutput, EguiGlobalSettings, EguiInput, EguiPlugin,
    PrimaryEguiContext,
};

pub use activity::Activity;

use crate::actions::Action;
use crate::editor::Editor;
use crate::files::Leaving;
use crate::tasks::Waker;
use crate::ui::theme;

/// A gamepad's buttons do not wake a window, so they are looked at this often.
const PAD_INTERVAL: Duration = Duration::from_millis(200);
const IDLE_INTERVAL: Duration = Duration::from_secs(60);

#[derive(Resource)]
struct Host {
    editor: SyncCell<Editor>,
    screen: Entity,
    events: MessageCursor<WindowEvent>,
    input: input::Queue,
    is_styled: bool,
}

pub fn waker(world: &World) -> Waker {
    let Some(proxy) = world.get_resource::<EventLoopProxyWrapper>() else {
        return Waker::default();
    };
    let proxy = (**proxy).clone();
    Waker::new(move || _ = proxy.send_event(WinitUserEvent::WakeUp))
}

pub fn install(app: &mut App, editor: Editor) {
    if !app.is_plugin_added::<EguiPlugin>() {
        #[allow(clippy::needless_update, reason = "features of bevy_egui add fields")]
        app.add_plugins(EguiPlugin { bindless_mode_array_size: None, ..default() });
    }
    let mut global = app.world_mut().resource_mut::<EguiGlobalSettings>();
    global.auto_create_primary_context = false;
    let systems = &mut global.input_system_settings;
    systems.run_write_window_pointer_moved_messages = false;
    systems.run_write_pointer_button_messages = false;
    systems.run_write_mouse_wheel_messages_system = false;
    systems.run_write_keyboard_input_messages_system = false;
    let camera = Camera { order: 1, clear_color: Color::BLACK.into(), ..default() };
    let settings = EguiContextSettings { run_manually: true, ..default() };
    let screen = (Camera2d, camera, Msaa::Off, RenderLayers::none(), PrimaryEguiContext, settings);
    let screen = app.world_mut().spawn(screen).id();
    editor.activity.watch_shaders(app);
    let editor = SyncCell::new(editor);
    app.insert_resource(Host {
        editor,
        screen,
        events: default(),
        input: default(),
        is_styled: false,
    })
    .add_systems(Update, |world: &mut World| world.resource_scope(frame));
}

fn frame(world: &mut World, mut host: Mut<Host>) {
    let Host { editor, screen, events, input: queue, is_styled } = &mut *host;
    let editor = editor.get();
    // Taken before Bevy sees it, so that unsaved work can be asked about.
    if world.resource_mut::<Messages<WindowCloseRequested>>().drain().count() > 0 {
        editor.actions.push(Action::Leave(Leaving::Quit));
    }
    let mut parts = world.query::<(&mut EguiContext, &mut EguiInput)>();
    let Ok((mut ctx, mut input)) = parts.get_mut(world, *screen) else { return };
    let (ctx, mut input) = (ctx.get_mut().clone(), input.take());
    if !std::mem::replace(is_styled, true) {
        theme::apply(&ctx);
    }
    for event in Vec::from_iter(events.read(world.resource()).cloned()) {
        editor.play.iter_mut().for_each(|play| play.forward(&event, ctx.zoom_factor()));
        // A captured pointer still roams on some systems, and must not press what it is over.
        let is_captured = editor.play.as_ref().is_some_and(|play| play.captures_mouse());
        let presses =
            matches!(event, WindowEvent::MouseButtonInput(click) if click.state.is_pressed());
        if !(is_captured && (presses || matches!(event, WindowEvent::MouseWheel(_)))) {
            queue.push(&event, ctx.zoom_factor(), world);
        }
    }
    let has_more = queue.release(&mut input.events);
    let output = ctx.run_ui(input, |ui| {
        editor.frame(ui, world);
        if has_more {
            ui.ctx().request_repaint();
        }
    });
    world.entity_mut(*screen).insert(EguiFullOutput(Some(output)));

    let has_pad = world.query::<&Gamepad>().iter(world).next().is_some();
    let pace = UpdateMode::reactive_low_power(if has_pad { PAD_INTERVAL } else { IDLE_INTERVAL });
    let captures = editor.play.as_ref().is_some_and(|play| play.captures_mouse());
    // Only then is the mouse's own motion of any use.
    let focused_mode = if captures { UpdateMode::reactive(PAD_INTERVAL) } else { pace };
    world.insert_resource(WinitSettings { focused_mode, unfocused_mode: pace });
    let mut windows =
        world.query_filtered::<(&mut Window, &mut CursorOptions), With<PrimaryWindow>>();
    if let Ok((mut window, mut cursor)) = windows.single_mut(world) {
        let title = editor.title();
        if window.title != title {
            window.title = title;
        }
        if cursor.visible == captures {
            cursor.visible = !captures;
            cursor.grab_mode = if captures { CursorGrabMode::Locked } else { CursorGrabMode::None };
        }
    }
    if editor.quits {
        editor.tasks.keeper.finish();
        world.write_message(AppExit::Success);
    }
}
