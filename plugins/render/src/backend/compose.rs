//! Turns WGSL into modules: the engine's own, and a user's program with what it imports.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::panic::AssertUnwindSafe;
use std::collections::HashMap;

use bevy::prelude::default;
use chrysalis_core::material::is_identifier;
use chrysalis_core::{Diagnostic, Place};
use chrysalis_material::Program;
use naga_oil::compose::preprocess::Preprocessor;
use naga_oil::compose::{
    ComposableModuleDescriptor, Composer, ComposerError, ComposerErrorInner, NagaModuleDescriptor,
    ShaderDefValue,
};
use wgpu::naga::{Module, Span};

/// Names that are defined, each with a number or none.
pub(super) type Macros = Vec<(String, Option<i32>)>;

/// What errors call a user's source.
const USER_FILE: &str = "program.wgsl";
/// naga_oil keeps the number of a module in the bits of a span above these.
const SPAN_BITS: u32 = 21;

/// A program, with the macros of its use.
#[derive(Clone)]
pub(super) struct UserSource {
    text: String,
    macros: Macros,
}

impl UserSource {
    pub(super) fn new(program: &Program, macros: &[(String, Option<i32>)]) -> Self {
        Self { text: program.source().into(), macros: [program.macros(), macros].concat() }
    }
}

/// What a program defines.
#[derive(Clone, Copy, Default)]
pub(super) struct Hooks {
    pub(super) vertex: bool,
    pub(super) fragment: bool,
    pub(super) emission: bool,
    pub(super) post: bool,
    parameters: bool,
}

impl Hooks {
    /// Declares `parameters`, if there is a type for them.
    pub(super) fn declaration(self, group: u32, binding: usize) -> String {
        match self.parameters {
            true => format!(
                "@group({group}) @binding({binding}) var<uniform> parameters: Parameters;\n"
            ),
            false => String::new(),
        }
    }
}

fn definitions(macros: Macros) -> HashMap<String, ShaderDefValue> {
    let value =
        |number: Option<i32>| number.map_or(ShaderDefValue::Bool(true), ShaderDefValue::Int);
    macros.into_iter().map(|(name, number)| (name, value(number))).collect()
}

/// The engine's own source has no directives but conditions, so it is spared naga_oil, which takes
/// several times as long as parsing does.
pub(super) fn built_in(source: &str, switches: Macros) -> Module {
    let holds = |condition: &str| match condition.split_once(' ') {
        Some((test, name)) => switches.iter().any(|(own, _)| own == name) == (test == "ifdef"),
        None => true,
    };
    // For each open condition: whether its branch is taken, and whether any has been.
    let (mut open, mut kept) = (Vec::<(bool, bool)>::new(), String::new());
    for line in source.split_inclusive('\n') {
        match line.strip_prefix('#').map(str::trim) {
            None if open.iter().all(|&(taken, _)| taken) => kept += line,
            None => {}
            Some("endif") => _ = open.pop(),
            Some(directive) => {
                let further = directive.strip_prefix("else");
                let earlier = further.and_then(|_| open.pop()).is_some_and(|(_, any)| any);
                let taken = !earlier && holds(further.unwrap_or(directive).trim());
                open.push((taken, taken || earlier));
            }
        }
    }
    wgpu::naga::front::wgsl::parse_str(&kept).unwrap_or_else(|error| {
        panic!("a built-in shader is invalid: {}", error.emit_to_string(&kept))
    })
}

pub(super) fn on_device(device: &wgpu::Device, module: Module) -> wgpu::ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("chrysalis"),
        source: wgpu::ShaderSource::Naga(Cow::Owned(module)),
    })
}

/// Runs `create`, and gives what the device has against it in place of Bevy's error handler.
pub(super) fn guarded<T>(
    device: &wgpu::Device,
    create: impl FnOnce() -> T,
) -> Result<T, Diagnostic> {
    let [outer, inner] = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation]
        .map(|kind| device.push_error_scope(kind));
    let made = create();
    let errors = [inner.pop(), outer.pop()].map(bevy::tasks::block_on);
    let Some(error) = errors.into_iter().flatten().next() else { return Ok(made) };
    let cause = error.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    Err(refusal(Place::File, format!("the device refuses the program: {cause}")))
}

fn refusal(place: Place, cause: impl Into<String>) -> Diagnostic {
    Diagnostic::error("bad-program", place, cause)
}

/// Compiles a program, which can import from `library` as `chrysalis`. `ending` gives the entry
/// points for what it defines, or says what it lacks.
pub(super) fn compose(
    program: &UserSource,
    library: &str,
    switches: Macros,
    ending: impl FnOnce(Hooks) -> Result<String, &'static str>,
) -> Result<(Module, Hooks), Diagnostic> {
    let taken = |name: &str| {
        library.lines().any(|line| line.starts_with('#') && line.ends_with(&format!("def {name}")))
    };
    if let Some((name, _)) =
        program.macros.iter().find(|(name, _)| !is_identifier(name) || taken(name))
    {
        let why = if is_identifier(name) { "the engine defines it" } else { "it is not a name" };
        return Err(refusal(Place::File, format!("{name:?} cannot be a macro: {why}")));
    }
    let shader_defs = definitions([&program.macros[..], &switches].concat());
    let attempt = || {
        let hooks = find_hooks(&program.text, &shader_defs);
        let ending = ending(hooks);
        let source = format!("{}\n{}", program.text, ending.as_deref().unwrap_or_default());
        let mut composer = Composer::default();
        let engine = ComposableModuleDescriptor {
            source: library,
            file_path: "chrysalis.wgsl",
            as_name: Some("chrysalis".into()),
            ..default()
        };
        let descriptor = NagaModuleDescriptor {
            source: &source,
            file_path: USER_FILE,
            shader_defs,
            ..default()
        };
        let module = match composer.add_composable_module(engine) {
            Ok(_) => composer.make_naga_module(descriptor),
            Err(error) => Err(error),
        };
        let module = module.map_err(|error| explain(&error, &composer, &program.text))?;
        ending.map_err(|lack| {
            refusal(Place::File, "the program has nothing to run").with_hint(lack)
        })?;
        match module.entry_points.len() {
            2 => Ok((module, hooks)),
            _ => Err(refusal(Place::File, "the program has an entry point of its own")
                .with_hint(PLAIN_FUNCTIONS)),
        }
    };
    // naga_oil unwraps in many places, and a typing error must not end the game.
    std::panic::catch_unwind(AssertUnwindSafe(attempt))
        .unwrap_or_else(|_| Err(refusal(Place::File, "the shader compiler failed on the program")))
}

const PLAIN_FUNCTIONS: &str = "it defines plain functions, without `@vertex`, `@fragment` or `@location`: \
    `fn fragment(in: Varyings) -> vec4<f32>`, `fn vertex(in: Vertex) -> Varyings`, \
    `fn emission(in: Varyings) -> vec3<f32>`, or for a whole picture `fn post(uv: vec2<f32>) -> vec4<f32>`";

/// What cannot be preprocessed is searched as it is, and its error comes later.
fn find_hooks(source: &str, definitions: &HashMap<String, ShaderDefValue>) -> Hooks {
    let preprocessor = Preprocessor::default();
    let active = preprocessor.get_preprocessor_metadata(source, true).ok().and_then(|about| {
        let all = definitions.clone().into_iter().chain(about.defines).collect();
        Some(preprocessor.preprocess(&about.cleaned_source, &all).ok()?.preprocessed_source)
    });
    let has = |words| Program::mentions(active.as_deref().unwrap_or(source), words);
    Hooks {
        vertex: has(&["fn", "vertex"]),
        fragment: has(&["fn", "fragment"]),
        emission: has(&["fn", "emission"]),
        post: has(&["fn", "post"]),
        parameters: has(&["struct", "Parameters"]),
    }
}

/// Preprocessing keeps lines where they are, but not columns. So the place is a whole line.
fn explain(error: &ComposerError, composer: &Composer, source: &str) -> Diagnostic {
    let report = error.emit_to_string(composer);
    let mut line = report
        .split_once(&format!("{USER_FILE}:"))
        .and_then(|(_, rest)| rest.split(':').next()?.parse().ok());
    let mut cause =
        report.lines().next().unwrap_or_default().trim_start_matches("error: ").to_string();
    let line_of = |span: Span| {
        let start =
            (span.to_range()?.start % (1 << SPAN_BITS)).checked_sub(error.source.offset())?;
        Some(error.source.source(composer).get(..start)?.matches('\n').count() + 1)
    };
    match &error.inner {
        // The report starts with the whole function. The last span and the last note are the nearest.
        ComposerErrorInner::ShaderValidationError(invalid) => {
            line = line.and(invalid.spans().filter_map(|(span, _)| line_of(*span)).last().or(line));
            let note =
                report.lines().filter_map(|line| line.trim_start().strip_prefix("= ")).next_back();
            cause = note.map_or(cause, String::from);
        }
        // The report puts a label that has no place on line 1.
        ComposerErrorInner::WgslParseError(unread) if line == Some(1) => {
            line = unread.labels().find_map(|(span, _)| line_of(span));
        }
        _ => {}
    }
    let mut offset = 0;
    for (number, text) in (1..).zip(source.split_inclusive('\n')) {
        if line == Some(number) {
            let indent = text.len() - text.trim_start().len();
            let span = offset + indent..offset + text.trim_end().len().max(indent);
            let column = text[..indent].chars().count() as u32 + 1;
            return refusal(Place::Text { span, line: number as u32, column }, cause);
        }
        offset += text.len();
    }
    // It is in the entry points, which call what the program defines.
    refusal(Place::File, cause).with_hint(PLAIN_FUNCTIONS)
}
