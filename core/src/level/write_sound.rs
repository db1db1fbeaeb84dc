//! Writes a `sound` block.

use super::Sound;
use super::write::switch;
use crate::text::Writer;

/// Writes what follows the word `sound`.
pub fn sound(out: &mut Writer, sound: &Sound, in_entity: bool) {
    let default = Sound::default();
    out.optional_name(sound.name.as_deref()).block(|out| {
        out.line("file").path(&sound.file);
        for (keyword, name) in [("marker", &sound.marker), ("bus", &sound.bus)] {
            name.iter().for_each(|name| _ = out.line(keyword).name(name));
        }
        out.changed("volume", [sound.volume], [default.volume]);
        out.changed("pan", [sound.pan], [default.pan]);
        out.changed("pitch", [sound.pitch], [default.pitch]);
        switch(out, "loop", sound.looping, default.looping);
        if let Some(points) = &sound.loop_points {
            out.line("loop_points").word(points.start).word(points.end);
        }
        switch(out, "stream", sound.stream, default.stream);
        if sound.priority != default.priority {
            out.line("priority").word(sound.priority);
        }
        let placed = (sound.position, sound.range) != (default.position, default.range);
        switch(out, "spatial", sound.spatial, placed || in_entity);
        out.changed("position", sound.position, default.position);
        out.changed("range", sound.range, default.range);
        switch(out, "muffle", sound.muffle, default.muffle);
        out.changed("doppler", [sound.doppler], [default.doppler]);
    });
}
