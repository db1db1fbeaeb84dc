//! A `sound` block.

use chrysalis_audio::Voice;
use chrysalis_core::level::Sound;

use super::form::Form;
use super::widgets::POSITIVE;
use crate::assets::Kind;

pub fn show(form: &mut Form, sound: &mut Sound, in_entity: bool) {
    form.asset("File", &mut sound.file, Kind::Sound);
    if in_entity {
        form.text("Name", &mut sound.name, "none");
        form.text("Marker", &mut sound.marker, "none: plays at the start");
        sound.looping &= sound.marker.is_none();
    }
    form.number("Volume", &mut sound.volume, 0.0..=1.0);
    form.number("Pitch", &mut sound.pitch, 0.01..=16.0);
    if sound.marker.is_none() {
        form.switch("Loop", &mut sound.looping);
    }
    if sound.looping {
        let before = sound.loop_points.as_ref().map_or([0; 2], |points| [points.start, points.end]);
        let mut points = before;
        form.pair("Loop frames", &mut points, 0..=1 << 24);
        if points != before {
            sound.loop_points = (points != [0; 2]).then(|| points[0]..points[1].max(points[0] + 1));
        }
    }
    form.switch("Stream", &mut sound.stream);
    form.text("Bus", &mut sound.bus, "the master");
    form.number("Priority", &mut sound.priority, -1_000_000..=1_000_000);
    form.switch("Spatial", &mut sound.spatial);
    if sound.spatial {
        form.vector("Position", &mut sound.position);
        form.pair("Range", &mut sound.range, POSITIVE);
        sound.range[1] = sound.range[1].max(sound.range[0]);
        form.switch("Muffle", &mut sound.muffle);
        form.number("Doppler", &mut sound.doppler, POSITIVE);
    } else {
        form.number("Pan", &mut sound.pan, -1.0..=1.0);
    }
    listen(form, sound);
}

/// A button that plays it once.
pub fn listen(form: &mut Form, sound: &Sound) {
    let playing =
        form.editor.panels.inspector.voice.filter(|&voice| form.world.get_entity(voice).is_ok());
    if playing.is_some() {
        form.ui.ctx().request_repaint();
    }
    if form.button(if playing.is_some() { "Stop the Sound" } else { "Listen" }) {
        let mut once = sound.clone();
        once.looping = false;
        match playing {
            Some(voice) => _ = form.world.despawn(voice),
            None => {
                form.editor.panels.inspector.voice = Some(form.world.spawn(Voice::from(&once)).id())
            }
        }
    }
}
