//! The game's own passes over a picture.

use alloc::format;
use alloc::string::String;

use bevy::prelude::*;
use chrysalis_asset::{Key, Library};
use chrysalis_core::Diagnostic;
use chrysalis_core::material::program_path;
use chrysalis_material::Program;

use super::stage::{LIBRARY, Route, Settings, Stage, Stages};
use crate::backend::compose::{Macros, UserSource, compose, guarded, on_device};
use crate::backend::gpu::Gpu;
use crate::backend::outbox::Outbox;
use crate::backend::parameters::{Layout, review};
use crate::backend::screen::{self, Output};
use crate::{PostPass, PostProcess};

/// The program of each pass of a [`PostProcess`], with the name that it was loaded by.
#[derive(Component, Default)]
pub(in crate::backend) struct PostPrograms(Vec<(String, Key<Program>)>);

pub(in crate::backend) fn load_programs(
    mut views: Query<(Option<&PostProcess>, &mut PostPrograms)>,
    mut library: ResMut<Library<Program>>,
) {
    for (post, mut programs) in &mut views {
        let names = || post.iter().flat_map(|post| &post.0).map(|pass| &pass.program);
        if !names().eq(programs.0.iter().map(|(name, _)| name)) {
            programs.0 = names()
                .map(|name| {
                    (name.clone(), library.load_for(&program_path(name), "a view's `PostProcess`"))
                })
                .collect();
        }
    }
}

/// A pass whose program compiles.
struct Compiled {
    pipeline: wgpu::RenderPipeline,
    layout: Layout,
    block: Vec<u8>,
    buffer: Option<wgpu::Buffer>,
    stage: Option<Stage>,
}

impl Compiled {
    fn new(gpu: &Gpu, stages: &Stages, source: &UserSource) -> Result<Self, Diagnostic> {
        let (module, _) = compose(
            source,
            &[screen::LIBRARY, LIBRARY].concat(),
            Vec::new(),
            |hooks| {
                let fragment = "@fragment fn fragment_stage(in: chrysalis::Corner) -> @location(0) vec4<f32> { return post(in.uv); }\n";
                match hooks.post {
                    true => Ok(hooks.declaration(0, 3)
                        + &screen::vertex_stage("chrysalis::")
                        + fragment),
                    false => Err(
                        "a program for a whole picture defines `fn post(uv: vec2<f32>) -> vec4<f32>`",
                    ),
                }
            },
        )?;
        let (layout, output) = (Layout::of(&module)?, Output::Color(stages.format.into(), 1));
        let create =
            || screen::pipeline(gpu, &on_device(&gpu.device, module), Some(&stages.layout), output);
        Ok(Self {
            pipeline: guarded(&gpu.device, create)?,
            layout,
            block: Vec::new(),
            buffer: None,
            stage: None,
        })
    }
}

#[derive(Default)]
struct Link {
    /// The revision of its program, which no other has, and its macros.
    source: (u64, Macros),
    /// Without one, the pass is left out.
    compiled: Option<Compiled>,
}

#[derive(Default)]
pub(in crate::backend) struct Chain(Vec<Link>);

impl Chain {
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(|link| link.compiled.is_none())
    }

    pub(super) fn stages(&self) -> impl Iterator<Item = &Stage> {
        self.0.iter().filter_map(|link| link.compiled.as_ref()?.stage.as_ref())
    }

    pub(in crate::backend) fn follow(
        &mut self,
        (gpu, stages): (&mut Gpu, &Stages),
        wanted: Option<(&PostProcess, &PostPrograms)>,
        library: &Library<Program>,
        outbox: &Outbox,
    ) {
        let (passes, keys) =
            wanted.map_or((&[][..], &[][..]), |(post, programs)| (&post.0, &programs.0));
        self.0.resize_with(passes.len().min(keys.len()), Link::default);
        for (link, (PostPass { macros, parameters, .. }, (name, key))) in
            self.0.iter_mut().zip(passes.iter().zip(keys))
        {
            let (path, revision) = (library.path(key).unwrap_or(name), library.revision_of(key));
            if link.source.0 != revision || link.source.1 != *macros {
                let compiled = library
                    .get(key)
                    .map(|program| Compiled::new(gpu, stages, &UserSource::new(program, macros)));
                let compiled = compiled
                    .and_then(|outcome| outcome.map_err(|why| outbox.report(path, why)).ok());
                *link = Link { source: (revision, macros.clone()), compiled };
            }
            let Some(Compiled { layout, block, buffer, .. }) = &mut link.compiled else { continue };
            for error in review(parameters, [&*layout].into_iter()) {
                outbox.report(&format!("the post-processing pass \"{name}\""), error);
            }
            if layout.size > 0 {
                block.clear();
                block.resize(layout.size, 0);
                layout.write(parameters, block);
                gpu.fill(buffer, wgpu::BufferUsages::UNIFORM, block);
            }
        }
    }

    /// Starts from the first of `pictures`, and gives the one that it ends in.
    pub(super) fn prepare<'a>(
        &mut self,
        gpu: &mut Gpu,
        stages: &Stages,
        pictures: &'a [wgpu::TextureView; 2],
        seconds: f32,
    ) -> &'a wgpu::TextureView {
        let [mut source, mut destination] = pictures.each_ref();
        for Compiled { pipeline, buffer, stage, .. } in
            self.0.iter_mut().flat_map(|link| &mut link.compiled)
        {
            let route = Route {
                pipeline: pipeline.clone(),
                source: source.clone(),
                destination: destination.clone(),
                blends: false,
                parameters: buffer.clone(),
            };
            Stage::fit(
                stage,
                gpu,
                stages,
                route,
                Settings::new(Settings::WHOLE, Vec2::ONE, seconds),
            );
            (source, destination) = (destination, source);
        }
        source
    }
}
