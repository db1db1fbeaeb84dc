//! Render pipelines, made when first needed and kept.
//!
//! They are made at once and not in the background, so that no frame lacks a model.

use core::mem::offset_of;

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use chrysalis_core::material::{Cull, MAX_TEXTURE_UNITS, Pass};
use chrysalis_core::mesh::{Influences, Vertex};
use wgpu::{ShaderStages, TextureSampleType, VertexFormat};

use super::blend::Blending;
use super::gpu::{Gpu, UNIFORM, texture_binding};
use super::shader::Features;
use crate::Variant;

/// All of a pass that goes into a pipeline.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    features: Features,
    blend: Option<wgpu::BlendState>,
    cull: Cull,
    depth_check: bool,
    depth_write: bool,
    alpha_to_coverage: bool,
}

/// Stands for a pass's state. It is much quicker to hash.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct StateId(u32);

/// What a pipeline draws into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Target {
    pub(super) format: wgpu::TextureFormat,
    pub(super) samples: u32,
    /// Whether it holds linear light, and not display-encoded values.
    pub(super) linear: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PipelineKey {
    pub(super) state: StateId,
    pub(super) target: Target,
    pub(super) topology: wgpu::PrimitiveTopology,
    pub(super) variant: Variant,
}

pub(super) struct Pipelines {
    pub(super) view_layout: wgpu::BindGroupLayout,
    pub(super) morph_layout: wgpu::BindGroupLayout,
    pub(super) picture_layout: wgpu::BindGroupLayout,
    /// By whether each texture unit is a cube.
    pass_layouts: HashMap<[Option<bool>; MAX_TEXTURE_UNITS], wgpu::BindGroupLayout>,
    states: Vec<(State, wgpu::BindGroupLayout)>,
    state_ids: HashMap<State, StateId>,
    shaders: HashMap<(Features, bool, Variant), wgpu::ShaderModule>,
    pipelines: Vec<wgpu::RenderPipeline>,
    pipeline_ids: HashMap<PipelineKey, u32>,
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let table = texture_binding(TextureSampleType::Uint, false);
        let picture = texture_binding(TextureSampleType::Float { filterable: false }, false);
        Self {
            view_layout: gpu.layout(
                [UNIFORM, table, table, table].map(|ty| (ShaderStages::VERTEX_FRAGMENT, ty)),
            ),
            morph_layout: gpu.layout([(ShaderStages::VERTEX, table)]),
            picture_layout: gpu.layout([(ShaderStages::FRAGMENT, picture)]),
            pass_layouts: default(),
            states: default(),
            state_ids: default(),
            shaders: default(),
            pipelines: default(),
            pipeline_ids: default(),
        }
    }

    pub(super) fn state(
        &mut self,
        gpu: &Gpu,
        features: Features,
        pass: &Pass,
        blending: &Blending,
    ) -> StateId {
        let Pass { cull, depth_check, depth_write, alpha_to_coverage, .. } = *pass;
        let state = State {
            features,
            blend: blending.state,
            cull,
            depth_check,
            depth_write,
            alpha_to_coverage,
        };
        *self.state_ids.entry(state).or_insert_with(|| {
            let cubes = features.units.map(|unit| unit.map(|unit| unit.is_cube()));
            let layout = self.pass_layouts.entry(cubes).or_insert_with(|| {
                let units = cubes.into_iter().flatten().flat_map(|cube| {
                    let texture =
                        texture_binding(TextureSampleType::Float { filterable: true }, cube);
                    [texture, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)]
                });
                let surface = (ShaderStages::VERTEX_FRAGMENT, UNIFORM);
                gpu.layout(
                    [surface].into_iter().chain(units.map(|ty| (ShaderStages::FRAGMENT, ty))),
                )
            });
            self.states.push((state, layout.clone()));
            StateId(self.states.len() as u32 - 1)
        })
    }

    pub(super) fn pass_layout(&self, state: StateId) -> &wgpu::BindGroupLayout {
        &self.states[state.0 as usize].1
    }

    /// The index of a pipeline, for [`get`](Self::get).
    pub(super) fn find(&mut self, gpu: &Gpu, key: PipelineKey) -> u32 {
        if let Some(&index) = self.pipeline_ids.get(&key) {
            return index;
        }
        let (pipeline, index) = (self.create(&gpu.device, key), self.pipelines.len() as u32);
        self.pipelines.push(pipeline);
        self.pipeline_ids.insert(key, index);
        index
    }

    pub(super) fn get(&self, index: u32) -> &wgpu::RenderPipeline {
        &self.pipelines[index as usize]
    }

    fn create(&mut self, device: &wgpu::Device, key: PipelineKey) -> wgpu::RenderPipeline {
        let (state, pass_layout) = &self.states[key.state.0 as usize];
        let Target { format, samples, linear } = key.target;
        let module = &*self
            .shaders
            .entry((state.features, linear, Variant { mirrored: false, ..key.variant }))
            .or_insert_with(|| state.features.compile(device, linear, key.variant));
        let groups = [
            Some(&self.view_layout),
            Some(pass_layout),
            key.variant.morphed.then_some(&self.morph_layout),
            state.features.difference.then_some(&self.picture_layout),
        ];
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups,
            ..default()
        });
        // To Bevy, the alpha of a camera's own target is how much of the pixel is covered.
        let blend = state.blend.map(|blend| match linear {
            true => wgpu::BlendState { alpha: wgpu::BlendComponent::OVER, ..blend },
            false => blend,
        });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("chrysalis_pass"),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: default(),
                buffers: &BUFFERS[..2 + usize::from(key.variant.skinned)],
            },
            primitive: wgpu::PrimitiveState {
                topology: key.topology,
                front_face: if key.variant.mirrored {
                    wgpu::FrontFace::Cw
                } else {
                    wgpu::FrontFace::Ccw
                },
                cull_mode: match state.cull {
                    Cull::None => None,
                    Cull::Clockwise => Some(wgpu::Face::Back),
                    Cull::Anticlockwise => Some(wgpu::Face::Front),
                },
                ..default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: CORE_3D_DEPTH_FORMAT,
                depth_write_enabled: Some(state.depth_write),
                // Bevy's depth is reversed.
                depth_compare: Some(match state.depth_check {
                    true => wgpu::CompareFunction::GreaterEqual,
                    false => wgpu::CompareFunction::Always,
                }),
                stencil: default(),
                bias: default(),
            }),
            multisample: wgpu::MultisampleState {
                count: samples,
                alpha_to_coverage_enabled: state.alpha_to_coverage && samples > 1,
                ..default()
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

const fn attribute(
    shader_location: u32,
    offset: usize,
    format: VertexFormat,
) -> wgpu::VertexAttribute {
    wgpu::VertexAttribute { format, offset: offset as u64, shader_location }
}

/// The vertices, each instance's slot among the objects, and for a skinned mesh its weights.
const BUFFERS: [wgpu::VertexBufferLayout; 3] = [
    wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &[
            attribute(0, offset_of!(Vertex, uv), VertexFormat::Float32x2),
            attribute(1, offset_of!(Vertex, color), VertexFormat::Unorm8x4),
            attribute(2, offset_of!(Vertex, normal), VertexFormat::Float32x3),
            attribute(3, offset_of!(Vertex, position), VertexFormat::Float32x3),
        ],
    },
    wgpu::VertexBufferLayout {
        array_stride: size_of::<u32>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &[attribute(4, 0, VertexFormat::Uint32)],
    },
    wgpu::VertexBufferLayout {
        array_stride: size_of::<Influences>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &[
            attribute(5, offset_of!(Influences, bones), VertexFormat::Uint16x4),
            attribute(6, offset_of!(Influences, weights), VertexFormat::Float32x4),
        ],
    },
];
