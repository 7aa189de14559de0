//! The blend equation of the last fragment that was blended into a pixel.
//!
//! The three colours come from the pixel's history, and so from the GPU. Only the factors are worked out here.

use glam::{Vec3, Vec4};
use serde::Serialize;
use wgpu::BlendFactor;

use crate::base::names::Named;
use crate::inspector::history::History;
use crate::lessons::queries::{Query, answer, pixel_history, pointer_or_middle};
use crate::plan::FramePlan;

pub const QUERY: Query = Query {
    name: "equation",
    run: |bench, arguments| {
        answer(async move {
            let [x, y] = pointer_or_middle(&bench, arguments)?.pixel.map(f64::from);
            Ok(equation(&pixel_history(&bench, x, y).await?, &bench.shown_plan()))
        })
    },
};

/// Colours are red, green and blue, from 0 to 1.
#[derive(Serialize)]
struct Equation {
    source: Term,
    destination: Term,
    operation: &'static str,
    result: [f32; 3],
    /// How many fragments were blended into the pixel in all.
    layers: usize,
}

#[derive(Serialize)]
struct Term {
    color: [f32; 3],
    factor: &'static str,
    /// What the factor comes to. `None` for one that needs more than the history knows.
    weights: Option<[f32; 3]>,
}

/// `None` where nothing was blended.
fn equation(history: &History, plan: &FramePlan) -> Option<Equation> {
    let pipelines = plan.pipelines();
    let before_each = [history.before].into_iter().chain(history.entries.iter().map(|entry| entry.after));
    let written = history.entries.iter().zip(before_each).filter(|(entry, _)| entry.samples_passed != 0);
    let blended: Vec<_> = written
        .filter_map(|(entry, before)| {
            let blend = pipelines.iter().find(|it| it.label == entry.pipeline)?.target()?.blend?;
            Some((blend.color, entry.color?, before, entry.after))
        })
        .collect();

    let &(blend, source, destination, result) = blended.last()?;
    let source = Vec4::from(source.map(fraction));
    let destination = Vec3::from(destination.map(fraction));
    let term = |color: Vec3, factor: BlendFactor| Term {
        color: color.into(),
        factor: factor.name(),
        weights: weights(factor, source, destination).map(Into::into),
    };
    Some(Equation {
        source: term(source.truncate(), blend.src_factor),
        destination: term(destination, blend.dst_factor),
        operation: blend.operation.name(),
        result: result.map(fraction),
        layers: blended.len(),
    })
}

fn fraction(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}

fn weights(factor: BlendFactor, source: Vec4, destination: Vec3) -> Option<Vec3> {
    Some(match factor {
        BlendFactor::Zero => Vec3::ZERO,
        BlendFactor::One => Vec3::ONE,
        BlendFactor::Src => source.truncate(),
        BlendFactor::OneMinusSrc => 1.0 - source.truncate(),
        BlendFactor::SrcAlpha => Vec3::splat(source.w),
        BlendFactor::OneMinusSrcAlpha => Vec3::splat(1.0 - source.w),
        BlendFactor::Dst => destination,
        BlendFactor::OneMinusDst => 1.0 - destination,
        _ => return None,
    })
}
