//! A pass's blending in wgpu's terms.

use bevy::prelude::*;
use chrysalis_core::material::{Blend, BlendEquation, BlendFactor, Pass};

/// What the device does, and what is left to the shader.
#[derive(Clone, Copy, Default)]
pub(super) struct Blending {
    pub(super) state: Option<wgpu::BlendState>,
    /// The device's one blend constant.
    pub(super) constant: Option<Vec3>,
    /// With two `fix` factors, the shader multiplies by the source's.
    pub(super) source_fix: Option<Vec3>,
    /// No device has the absolute difference: the shader reads a copy of the picture.
    pub(super) difference: bool,
}

impl Blending {
    pub(super) fn of(pass: &Pass) -> Self {
        let Some(Blend { source, destination }) = pass.blend.map(|blend| blend.resolved()) else {
            return Self::default();
        };
        let state = |source, destination, operation| {
            let component = wgpu::BlendComponent {
                src_factor: factor(source),
                dst_factor: factor(destination),
                operation,
            };
            Some(wgpu::BlendState { color: component, alpha: component })
        };
        let unweighted = |operation| Self {
            state: state(BlendFactor::One, BlendFactor::One, operation),
            ..default()
        };
        let operation = match pass.blend_equation {
            BlendEquation::Add => wgpu::BlendOperation::Add,
            BlendEquation::Subtract => wgpu::BlendOperation::Subtract,
            BlendEquation::ReverseSubtract => wgpu::BlendOperation::ReverseSubtract,
            BlendEquation::Min => return unweighted(wgpu::BlendOperation::Min),
            BlendEquation::Max => return unweighted(wgpu::BlendOperation::Max),
            BlendEquation::AbsoluteDifference => return Self { difference: true, ..default() },
        };
        let fix = |factor| match factor {
            BlendFactor::Fix(color) => Some(color.clamp(Vec3::ZERO, Vec3::ONE)),
            _ => None,
        };
        let source_fix = fix(destination).and(fix(source));
        Self {
            state: state(
                if source_fix.is_some() { BlendFactor::One } else { source },
                destination,
                operation,
            ),
            constant: fix(destination).or(fix(source)),
            source_fix,
            difference: false,
        }
    }
}

fn factor(factor: BlendFactor) -> wgpu::BlendFactor {
    match factor {
        BlendFactor::One => wgpu::BlendFactor::One,
        BlendFactor::Zero => wgpu::BlendFactor::Zero,
        BlendFactor::SrcColor => wgpu::BlendFactor::Src,
        BlendFactor::OneMinusSrcColor => wgpu::BlendFactor::OneMinusSrc,
        BlendFactor::DestColor => wgpu::BlendFactor::Dst,
        BlendFactor::OneMinusDestColor => wgpu::BlendFactor::OneMinusDst,
        BlendFactor::SrcAlpha => wgpu::BlendFactor::SrcAlpha,
        BlendFactor::OneMinusSrcAlpha => wgpu::BlendFactor::OneMinusSrcAlpha,
        BlendFactor::DestAlpha => wgpu::BlendFactor::DstAlpha,
        BlendFactor::OneMinusDestAlpha => wgpu::BlendFactor::OneMinusDstAlpha,
        BlendFactor::Fix(_) => wgpu::BlendFactor::Constant,
    }
}
