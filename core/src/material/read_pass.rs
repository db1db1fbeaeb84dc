//! Reads a `pass` block.

use alloc::format;
use alloc::vec::Vec;

use glam::Vec4;

use super::words::{self, FIX, VERTEX_COLOR};
use super::{
    AlphaTest, Blend, BlendFactor, Compare, Fog, MAX_TEXTURE_UNITS, Mapping, Pass, TextureUnit,
    read_unit,
};
use crate::psp::units_drawn;
use crate::text::{Reader, ReferenceKind, Span, word_for};

/// Where the settings are that can be judged only once the pass is whole, since the last one wins.
#[derive(Default)]
struct Spans {
    factors: [Span; 2],
    equation: Option<Span>,
    coverage: Span,
    program: Span,
    units: Vec<Span>,
}

pub fn pass(reader: &mut Reader, material: Option<&str>) -> Pass {
    let at = reader.keyword_span();
    let (mut pass, mut spans) = (Pass::default(), Spans::default());
    while let Some(keyword) = reader.next_keyword(&words::PASS) {
        setting(reader, keyword, material, &mut pass, &mut spans);
    }
    if let (Some(at), None) = (spans.equation, pass.blend) {
        let why = "`blend_equation` has no effect without `scene_blend`";
        reader.warning("no-effect", at, why, "add `scene_blend one one`, or other factors");
    }
    if let Some(blend) = pass.blend {
        review_blend(reader, blend, spans.factors);
    }
    if pass.alpha_to_coverage {
        let why = "the PSP has no MSAA, and ignores `alpha_to_coverage`";
        reader.psp_warning("psp-alpha-to-coverage", spans.coverage, why, "cut out by `alpha_test`");
    }
    review_for_psp(reader, &pass, at, &spans.units);
    if let Some(program) = &pass.gpu_program {
        reader.refer(ReferenceKind::GpuProgram, program, spans.program, material);
        let (why, hint) = ("the PSP runs no programs", "it uses the pass's other settings instead");
        reader.psp_warning("psp-gpu-program", spans.program, why, hint);
    }
    pass
}

fn review_for_psp(reader: &mut Reader, pass: &Pass, at: Span, units: &[Span]) {
    let tests_alpha = pass.alpha_test.resolved().0 != Compare::Always;
    if let Some(&left_out) = units.get(units_drawn(pass)) {
        let is_sky = |unit: &TextureUnit| unit.resolved_mapping() == Mapping::Sky;
        let (cause, hint) = match pass.blend {
            _ if pass.texture_units.iter().any(is_sky) => {
                ("a sky is drawn by itself", "give the sky a material of its own")
            }
            Some(_) => {
                ("the pass is blended", "give the unit a pass of its own, or merge the textures")
            }
            None if pass.depth_check && pass.depth_write => {
                ("`alpha_test` needs its alpha", "say `colour` in the unit's `colour_op`")
            }
            None => ("the pass skips the depth buffer", "turn `depth_check` and `depth_write` on"),
        };
        let why = format!("the PSP leaves out the texture units from here on, because {cause}");
        reader.psp_warning("psp-texture-units", left_out, &why, hint);
    }
    let uses_alpha = tests_alpha || pass.blend.is_some();
    if pass.lighting && pass.tracking.ambient && !pass.tracking.diffuse && uses_alpha {
        let why = "with `ambient vertexcolour`, the PSP multiplies alpha by that of the vertices";
        reader.psp_warning("psp-vertex-alpha", at, why, "keep the vertices opaque");
    }
    let colors = [pass.ambient, pass.diffuse, pass.emissive, pass.specular];
    if colors.iter().any(|color| color.min_element() < 0.0 || color.max_element() > 1.0) {
        let why = "the PSP keeps each colour between 0 and 1";
        reader.psp_warning("psp-colour-range", at, why, "add a second pass to go brighter");
    }
}

fn setting(
    reader: &mut Reader,
    keyword: &str,
    material: Option<&str>,
    pass: &mut Pass,
    spans: &mut Spans,
) -> Option<()> {
    match keyword {
        "lighting" => reader.switch(&mut pass.lighting),
        "ambient" if reader.accept(VERTEX_COLOR) => pass.tracking.ambient = true,
        "ambient" => pass.ambient = reader.color()?,
        "diffuse" if reader.accept(VERTEX_COLOR) => pass.tracking.diffuse = true,
        "diffuse" => pass.diffuse = reader.color()?,
        "emissive" if reader.accept(VERTEX_COLOR) => {
            pass.tracking.emissive = true;
            let why = "`emissive vertexcolour` does not change the picture";
            let hint = "an unlit pass shows vertex colours as they are";
            reader.note("emissive-vertex-colour", reader.statement(), why, hint);
        }
        "emissive" => pass.emissive = reader.color()?,
        "specular" if reader.accept(VERTEX_COLOR) => {
            pass.tracking.specular = true;
            pass.shininess = *reader.numbers(&[0, 1], "an optional shininess")?.first()?;
        }
        "specular" => (pass.specular, pass.shininess) = specular(reader)?,
        "fog_override" => pass.fog = fog(reader, pass.fog)?,
        "scene_blend" => {
            let (blend, factors) = blend(reader)?;
            (pass.blend, spans.factors) = (Some(blend), factors);
        }
        "blend_equation" => {
            pass.blend_equation = reader.choice(words::EQUATIONS, pass.blend_equation)?;
            spans.equation = Some(reader.statement());
        }
        "alpha_test" => pass.alpha_test = alpha_test(reader)?,
        "alpha_to_coverage" => {
            reader.switch(&mut pass.alpha_to_coverage);
            spans.coverage = reader.statement();
        }
        "cull_hardware" => pass.cull = reader.choice(words::CULLS, pass.cull)?,
        "depth_check" => reader.switch(&mut pass.depth_check),
        "depth_write" => reader.switch(&mut pass.depth_write),
        "gpu_program" => (pass.gpu_program, spans.program) = (reader.name(), reader.last()),
        "texture_unit" => {
            let (at, count) = (reader.keyword_span(), pass.texture_units.len() + 1);
            reader.within_limit(count, MAX_TEXTURE_UNITS, "texture units in a pass");
            pass.texture_units.push(reader.block(|reader| read_unit::unit(reader, material))?);
            spans.units.push(at);
        }
        // `roughness` and `metallic`, which the Blender add-on writes into every pass.
        _ => reader.skip_numbers(),
    }
    Some(())
}

fn specular(reader: &mut Reader) -> Option<(Vec4, f32)> {
    let numbers = reader.numbers(&[4, 5], "r g b, optionally a, and then the shininess")?;
    let last = numbers.len() - 1;
    if last == 3 && numbers[last] > 0.0 && numbers[last] <= 1.0 {
        let why = "this looks like an alpha, but the last number of `specular` is the shininess";
        reader.warning("odd-value", reader.last(), why, "give all five: r g b a shininess");
    }
    Some((reader.color_in(&numbers, 0..last)?, numbers[last]))
}

fn fog(reader: &mut Reader, current: Option<Fog>) -> Option<Option<Fog>> {
    if reader.accept("false") || reader.accept("off") {
        // Fog is often switched off by changing only the first word.
        reader.skip_numbers();
        return Some(None);
    }
    if !reader.accept("true") && !reader.accept("on") {
        reader.choice(&[("true", true), ("false", false)], current.is_some());
        reader.skip_numbers();
        return None;
    }
    let numbers = reader.numbers(&[5], "r g b start end")?;
    let (color, start, end) = (reader.color_in(&numbers, 0..3)?.truncate(), numbers[3], numbers[4]);
    if end <= start {
        let (why, hint) = ("the fog does not end after it starts", "the order is r g b start end");
        reader.warning("odd-value", reader.last(), why, hint);
    }
    Some(Some(Fog { color, start, end }))
}

fn blend(reader: &mut Reader) -> Option<(Blend, [Span; 2])> {
    let mut factor = || Some((reader.choice(words::FACTORS, BlendFactor::One)?, reader.last()));
    let ((source, source_at), (destination, destination_at)) = (factor()?, factor()?);
    let mut factors = [source, destination];
    let fixed = factors.iter().filter(|&&factor| factor == FIX).count();
    let numbers = reader.numbers(&[3 * fixed], "r g b for each factor that is `fix`")?;
    for (n, factor) in factors.iter_mut().filter(|factor| **factor == FIX).enumerate() {
        *factor = BlendFactor::Fix(reader.color_in(&numbers, 3 * n..3 * n + 3)?.truncate());
    }
    let [source, destination] = factors;
    Some((Blend { source, destination }, [source_at, destination_at]))
}

fn alpha_test(reader: &mut Reader) -> Option<AlphaTest> {
    let compare = reader.choice(words::COMPARISONS, Compare::Always)?;
    let counts: &[usize] = match compare {
        Compare::Always | Compare::Never => &[0, 1],
        _ => &[1],
    };
    let numbers = reader.numbers(counts, "a comparison and a reference from 0 to 1")?;
    let reference = numbers.first().copied().unwrap_or(0.0);
    if !(0.0..=1.0).contains(&reference) {
        let why = format!("the reference {reference} is outside the range of alpha");
        reader.warning("odd-value", reader.last(), &why, "alpha runs from 0 to 1, not to 255");
    }
    Some(AlphaTest { compare, reference })
}

fn review_blend(reader: &mut Reader, blend: Blend, [source_at, destination_at]: [Span; 2]) {
    use BlendFactor::{DestAlpha, OneMinusDestAlpha, OneMinusDestColor, OneMinusSrcColor};
    let meant = blend.resolved();
    for (factor, meant, at, one_minus_itself) in [
        (blend.source, meant.source, source_at, OneMinusSrcColor),
        (blend.destination, meant.destination, destination_at, OneMinusDestColor),
    ] {
        if factor != meant {
            let word = word_for(words::FACTORS, meant);
            let why = format!("`{}` means the other colour here, as on the PSP", reader.show(at));
            reader.note("other-colour", at, &why, &format!("`{word}` says the same plainly"));
        } else if factor == one_minus_itself {
            let why = "the PSP cannot multiply a colour by 1 minus itself";
            reader.psp_warning("psp-blend-factor", at, why, "it uses 1 minus the other colour");
        } else if matches!(factor, DestAlpha | OneMinusDestAlpha) {
            let why = "on the PSP, the alpha of the screen is the stencil";
            reader.psp_warning("psp-dest-alpha", at, why, "blend by the source's alpha");
        }
    }
}
