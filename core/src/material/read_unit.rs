//! Reads a `texture_unit` block.

use alloc::format;

use super::{Address, ColorMode, ColorOp, Filter, Mapping, TextureUnit, words};
use crate::text::{Reader, ReferenceKind, Span};

/// Where the settings are that can be judged only once the unit is whole, since the last one wins.
struct Spans {
    texture: Option<Span>,
    addressing: Span,
    mapping: Span,
}

pub fn unit(
    reader: &mut Reader,
    material: Option<&str>,
    inherited: Option<TextureUnit>,
) -> TextureUnit {
    let at = reader.keyword_span();
    let mut spans = Spans { texture: inherited.as_ref().map(|_| at), addressing: at, mapping: at };
    let mut unit = inherited.unwrap_or_default();
    while let Some(keyword) = reader.next_keyword(&words::UNIT) {
        setting(reader, keyword, &mut unit, &mut spans);
    }
    let Some(texture_at) = spans.texture else {
        let hint = "add `texture PATH` or `cubic_texture PATH`";
        reader.error("missing-field", at, "this `texture_unit` has no texture", hint);
        return unit;
    };
    if unit.rendered {
        let why = "the PSP draws no view into a texture, so this one is black";
        reader.psp_warning(
            "psp-render-texture",
            texture_at,
            why,
            "give the material an `alternative psp`",
        );
    } else if !unit.texture.is_empty() {
        let kind = if unit.cubic { ReferenceKind::CubeTexture } else { ReferenceKind::Texture };
        reader.refer(kind, &unit.texture, texture_at, material);
    }
    if unit.mapping != Mapping::Uv && unit.mapping != unit.resolved_mapping() {
        let needed = if unit.cubic { "texture" } else { "cubic_texture" };
        let why = format!("`{}` needs a `{needed}`", reader.show(spans.mapping));
        let hint = "`spherical` is for flat textures; `reflection` and `sky` are for cube maps";
        reader.warning("no-effect", spans.mapping, &why, hint);
    }
    if unit.resolved_mapping() == Mapping::Reflection {
        let why = "the PSP has no cube maps, so this reflection does not turn with the camera";
        let hint = "it is drawn as a sphere map of the cube, seen along -Z";
        reader.psp_warning("psp-cube-map", texture_at, why, hint);
    }
    if !unit.cubic && unit.address.contains(&Address::Border) {
        let why = "the PSP has no `border` addressing, and clamps instead";
        let hint = "paint a white edge into the texture, and use `clamp`";
        reader.psp_warning("psp-addressing", spans.addressing, why, hint);
    }
    unit
}

fn setting(
    reader: &mut Reader,
    keyword: &str,
    unit: &mut TextureUnit,
    spans: &mut Spans,
) -> Option<()> {
    match keyword {
        "texture" | "cubic_texture" => {
            (unit.cubic, unit.rendered) = (keyword == "cubic_texture", false);
            unit.texture = reader.path().unwrap_or_default();
            spans.texture = Some(reader.last());
        }
        "render_texture" => {
            (unit.cubic, unit.rendered) = (false, true);
            unit.texture = reader.name().unwrap_or_default();
            spans.texture = Some(reader.last());
        }
        "emissive_texture" => reader.switch(&mut unit.emissive),
        "colour_op" => {
            let mode = reader.choice(words::COLOR_MODES, ColorMode::Modulate)?;
            let alpha = reader.optional_choice(words::USES_ALPHA, false).unwrap_or(false);
            unit.color_op = Some(ColorOp { mode, alpha });
        }
        "filtering" => {
            for filter in [&mut unit.min_filter, &mut unit.mag_filter, &mut unit.mip_filter] {
                *filter = reader.choice(words::FILTERS, Filter::None)?;
            }
        }
        "addressing" => {
            let u = reader.choice(words::ADDRESSES, Address::Repeat)?;
            unit.address = [u, reader.optional_choice(words::ADDRESSES, u).unwrap_or(u)];
            spans.addressing = reader.statement();
        }
        "scroll" => unit.scroll = reader.array::<2>("u v")?.into(),
        "scale" => unit.scale = reader.array::<2>("u v")?.into(),
        "scroll_anim" => unit.scroll_speed = reader.array::<2>("u v, for each second")?.into(),
        "rotate" => unit.rotation = reader.real("degrees")?,
        "rotate_anim" => unit.rotation_speed = reader.real("turns a second")?,
        "env_map" => {
            unit.mapping = reader.choice(words::MAPPINGS, unit.mapping)?;
            spans.mapping = reader.statement();
        }
        _ => {}
    }
    Some(())
}
