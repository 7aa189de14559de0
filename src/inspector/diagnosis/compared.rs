//! Finds the numbers that a depth or stencil test compared, at the top sample of one pixel.
//!
//! As in a pixel's history, the buffer is never read. Sheets of rising value are tested against it, and counted.

use wgpu::{CompareFunction, DepthStencilState, PrimitiveTopology, StencilFaceState};

use super::counting::{Buffer, count};
use super::redraw::{Redraw, Redrawn, SHADER, counter};
use super::replay::Replayer;
use super::subject::Subject;
use crate::base::message::Result;
use crate::gpu::draws::{BoundState, Recorder};
use crate::inspector::history::redraw::switch_off_depth;
use crate::passes::shared::draw_state;
use crate::plan::Call;
use crate::plan::pipeline::{Stage, depth_test, samples};

/// Each round finds 10 bits of a depth.
const SHEETS: u32 = 1023;
const ROUNDS: u32 = 2;
const SHEET_VERTICES: u32 = 4;

/// The depth of the subject's last fragment at the pixel, and the one that the buffer held.
pub async fn depths(replayer: &Replayer<'_>, subject: &Subject<'_>, pixel: [u32; 2]) -> Result<Option<[f64; 2]>> {
    let Some(own) = replayer.redraw(&subject.calls, Redraw::OwnDepth).await else { return Ok(None) };
    let fragment = depth(replayer, subject, pixel, Buffer::Spare, &own).await?;
    let stored = depth(replayer, subject, pixel, Buffer::AsFound, &Redrawn(Vec::new())).await?;
    Ok(fragment.zip(stored).map(Into::into))
}

/// What the buffer holds once `first` has been drawn.
async fn depth(
    replayer: &Replayer<'_>,
    subject: &Subject<'_>,
    [x, y]: [u32; 2],
    buffer: Buffer,
    first: &Redrawn,
) -> Result<Option<f64>> {
    let Some(target) = subject.pass.depth_target() else { return Ok(None) };
    let sheets = sheets(replayer, subject, depth_test(target.format, CompareFunction::Less, false));
    // The depth is above `low`, by at most `gap`.
    let (mut low, mut gap) = (0.0, 1.0);
    for _ in 0..ROUNDS {
        let record = |pass: &mut wgpu::RenderPass| {
            first.record(pass);
            pass.set_viewport(x as f32, y as f32, 1.0, 1.0, low as f32, (low + gap) as f32);
            Recorder::new(pass).draw(&sheets, 0, &Call::new(0..SHEET_VERTICES, 0..SHEETS));
        };
        let Some(nearer) = count(replayer, subject, buffer, &record).await?.sum else { return Ok(None) };
        gap /= f64::from(SHEETS + 1);
        low += gap * nearer as f64;
    }
    Ok(Some(low + gap))
}

/// The stencil value that the subject found at the pixel.
pub async fn stencil(replayer: &Replayer<'_>, subject: &Subject<'_>, [x, y]: [u32; 2]) -> Result<Option<u64>> {
    let Some(target) = subject.pass.depth_target() else { return Ok(None) };
    let mut test = depth_test(target.format, CompareFunction::Always, false);
    switch_off_depth(&mut test, false);
    let is_below = StencilFaceState { compare: CompareFunction::Less, ..StencilFaceState::IGNORE };
    (test.stencil.front, test.stencil.back, test.stencil.write_mask) = (is_below, is_below, 0);
    let sheets = sheets(replayer, subject, test);
    let record = |pass: &mut wgpu::RenderPass| {
        pass.set_viewport(x as f32, y as f32, 1.0, 1.0, 0.0, 1.0);
        let mut recorder = Recorder::new(pass);
        for reference in 0..u8::MAX {
            recorder.encoder.set_stencil_reference(reference.into());
            recorder.draw(&sheets, 0, &Call::once(0..SHEET_VERTICES));
        }
    };
    Ok(count(replayer, subject, Buffer::AsFound, &record).await?.sum)
}

fn sheets(replayer: &Replayer, subject: &Subject, test: DepthStencilState) -> BoundState {
    let sample_count = subject.sample_count();
    let mut state =
        draw_state(SHADER.name, Stage::new(&SHADER, "sheet").with("sample_count", sample_count), vec![], &[]);
    state.pipeline.primitive.topology = PrimitiveTopology::TriangleStrip;
    state.pipeline.depth_stencil = Some(test);
    state.pipeline.multisample = samples(sample_count);
    state.pipeline.fragment = Some(counter(None, sample_count));
    replayer.frame.borrow_mut().bind(replayer.gpu, &state, &mut Vec::new())
}
