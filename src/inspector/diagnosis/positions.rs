//! Reads back where a draw's vertex stage puts each vertex, and assembles primitives from those.
//!
//! WebGL2 has no storage buffers, so each vertex is drawn as a point on a texel of its own, its slot. The stage can tell
//! vertices apart only by their numbers, which each call starts anew, so the viewport moves each call to rows of its own.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use glam::{DVec4, Vec4};
use wgpu::{BufferUsages, IndexFormat, PrimitiveTopology};

use super::primitives::Census;
use super::redraw::{Redraw, SHADER, WORDS_FORMAT};
use super::replay::{Action, Replayer};
use super::subject::Subject;
use crate::base::message::Result;
use crate::gpu::draws::{BoundState, Recorder};
use crate::gpu::memory::Texture as GpuTexture;
use crate::gpu::read_storage;
use crate::gpu::readback::read_pixels;
use crate::inspector::history::search::DrawCall;
use crate::plan::{Buffer, Call, ColorAttachment, DrawState, RenderPass, Size, Target, Texture};
use crate::wgsl::instrument::{COLUMNS, ROWS};

/// A draw that has more primitives, or needs more rows of slots, is not sorted.
const MAX_PRIMITIVES: u64 = 1_000_000;
const MAX_ROWS: u32 = 4 * ROWS;
const SLOTS: u32 = COLUMNS * ROWS;

/// Some of the instances of one call.
struct Run<'a> {
    call: &'a DrawCall<'a>,
    arguments: Call,
    /// The index of each of its elements, if it is indexed.
    indices: Option<&'a [u32]>,
    /// From one instance's slots to the next's.
    stride: u32,
    /// Its first row among the slots, as the stage numbers them, and how many it takes.
    first_row: u32,
    rows: u32,
}

/// `None` for a draw that is too large, whose indices only the GPU has, or whose stage cannot be rewritten.
pub async fn census(replayer: &Replayer<'_>, subject: &Subject<'_>) -> Result<Option<Census>> {
    if subject.submitted() > MAX_PRIMITIVES || subject.calls.iter().any(|call| call.list.is_some()) {
        return Ok(None);
    }
    let Some(indices) = indices(replayer, subject).await? else { return Ok(None) };
    let Some(runs) = runs(&subject.calls, &indices) else { return Ok(None) };

    let (mut census, mut bound) = (Census::default(), Vec::<((*const DrawState, u32), Rc<BoundState>)>::new());
    let mut runs = runs.iter().peekable();
    while runs.peek().is_some() {
        // As many as one target holds.
        let (mut batch, mut height) = (Vec::new(), 0);
        while let Some(run) = runs.next_if(|run| height + run.rows <= ROWS) {
            let key = (std::ptr::from_ref(run.call.state), run.stride);
            let state = match bound.iter().find(|(known, _)| *known == key) {
                Some((_, state)) => state.clone(),
                None => match replayer.bind(run.call, Redraw::Positions { stride: run.stride }).await {
                    Some(state) => bound.push_mut((key, Rc::new(state))).1.clone(),
                    None => return Ok(None),
                },
            };
            batch.push((run, state, height));
            height += run.rows;
        }
        let texels = capture(replayer, subject, &batch, height).await?;
        for (run, _, top) in batch {
            run.assemble(&texels.as_chunks().0[(top * COLUMNS) as usize..], &mut census);
        }
    }
    Ok(Some(census))
}

/// The index buffer that all of the subject's calls share.
async fn indices<'a>(replayer: &Replayer<'a>, subject: &Subject<'_>) -> Result<Option<Cow<'a, [u32]>>> {
    let Some((Buffer::Data(data), format)) = &subject.state().indices else {
        return Ok(Some(Cow::Borrowed(&replayer.scene.data.indices)));
    };
    let bytes = if data.extra_usage.contains(BufferUsages::STORAGE) {
        // A compute pass may have written them.
        if !replayer.frame.borrow_mut().storage(replayer.gpu, data).usage().contains(BufferUsages::COPY_SRC) {
            return Ok(None);
        }
        replayer.run(subject.place.pass, &|_| Action::Keep);
        let reading = read_storage(replayer.gpu, &mut replayer.frame.borrow_mut(), data);
        reading.await?
    } else {
        data.bytes(&replayer.scene.data)
    };
    Ok(Some(match format {
        IndexFormat::Uint16 => bytes.as_chunks().0.iter().map(|&it| u16::from_le_bytes(it).into()).collect(),
        IndexFormat::Uint32 => bytes.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)).collect(),
    }))
}

/// Each fits in one target. `None` if they are too many.
fn runs<'a>(calls: &'a [DrawCall], indices: &'a [u32]) -> Option<Vec<Run<'a>>> {
    let (mut runs, mut rows) = (Vec::new(), 0);
    for call in calls {
        let (pipeline, Call { elements, instances, .. }) = (&call.state.pipeline, &call.arguments);
        if pipeline.primitives_from(elements.len() as u32) == 0 {
            continue;
        }
        let (indices, least, most) = match &call.state.indices {
            Some((_, format)) => {
                let own = indices.get(elements.start as usize..elements.end as usize)?;
                // Calls come parted at the restart values that the plan knows of, which leaves those that the GPU wrote.
                let restart = u32::MAX >> (32 - 8 * format.byte_size());
                let most = *own.iter().max().filter(|&&it| it != restart || !pipeline.primitive.topology.is_strip())?;
                (Some(own), *own.iter().min()?, most)
            }
            None => (None, elements.start, elements.end - 1),
        };
        // One row is spare, since a run seldom starts where a row does.
        let span = (most - least).checked_add(1).filter(|&span| span <= SLOTS - COLUMNS)?;
        // Each stride takes a pipeline, so they are kept to a few.
        let stride = if instances.len() > 1 { span.next_power_of_two() } else { 0 };
        for instances in pieces(instances, (SLOTS - COLUMNS).checked_div(stride).unwrap_or(1).max(1)) {
            let arguments = Call { instances, ..call.arguments.clone() };
            let first = slot(&arguments, stride, arguments.instances.start, least);
            let slots = first % COLUMNS + (arguments.instances.len() as u32 - 1) * stride + span;
            let (first_row, own_rows) = (first / COLUMNS, slots.div_ceil(COLUMNS));
            rows = Some(rows + own_rows).filter(|&rows| rows <= MAX_ROWS)?;
            runs.push(Run { call, arguments, indices, stride, first_row, rows: own_rows });
        }
    }
    Some(runs)
}

fn pieces(range: &Range<u32>, length: u32) -> impl Iterator<Item = Range<u32>> {
    range.clone().step_by(length as usize).map(move |start| start..range.end.min(start.saturating_add(length)))
}

/// As `shaders/diagnosis/slots.wgsl` works it out.
fn slot(call: &Call, stride: u32, instance: u32, index: u32) -> u32 {
    instance.wrapping_mul(stride).wrapping_add(index).wrapping_add_signed(call.base_vertex) % SLOTS
}

/// Draws each run, with its state, from the row that is given with it.
async fn capture(
    replayer: &Replayer<'_>,
    subject: &Subject<'_>,
    batch: &[(&Run<'_>, Rc<BoundState>, u32)],
    height: u32,
) -> Result<Vec<u8>> {
    let (gpu, size) = (replayer.gpu, [COLUMNS, height]);
    replayer.check_wanted()?;
    let slots = GpuTexture::target(gpu, &Target::new("slots".into(), Size::Fixed(size), WORDS_FORMAT, 1), size);
    let colors = vec![ColorAttachment::new(Texture::Output, Some(wgpu::Color::TRANSPARENT))];
    let pass = replayer.frame.borrow_mut().prepare(
        gpu,
        &RenderPass { name: SHADER.name.into(), colors, ..Default::default() },
        &[],
    );

    replayer.run(subject.place.pass, &|_| Action::Keep);
    gpu.submit(|encoder| {
        let mut pass = pass.begin(encoder, Some(&slots.view), None);
        let mut recorder = Recorder::new(&mut pass);
        for (run, state, top) in batch {
            recorder.encoder.set_scissor_rect(0, *top, COLUMNS, run.rows);
            // Slots that run past the last row go on from the first, and take a second draw.
            for lap in 0..(run.first_row + run.rows).div_ceil(ROWS) {
                let y = (top + lap * ROWS) as f32 - run.first_row as f32;
                recorder.encoder.set_viewport(0.0, y, COLUMNS as f32, ROWS as f32, 0.0, 1.0);
                recorder.draw(state, run.call.maps(), &run.arguments);
            }
        }
    });
    read_pixels(gpu, Rc::new(slots)).await
}

impl Run<'_> {
    /// `texels` start with its first row.
    fn assemble(&self, texels: &[[u8; size_of::<Vec4>()]], census: &mut Census) {
        let (pipeline, Call { elements, instances, .. }) = (&self.call.state.pipeline, &self.arguments);
        let (corner_count, step) = pipeline.assembly();
        let position = |instance, element: u32| {
            let index = self.indices.map_or(elements.start + element, |indices| indices[element as usize]);
            let texel =
                slot(&self.arguments, self.stride, instance, index).wrapping_sub(self.first_row * COLUMNS) % SLOTS;
            bytemuck::pod_read_unaligned::<Vec4>(&texels[texel as usize]).as_dvec4()
        };
        let mut corners = vec![DVec4::ZERO; corner_count as usize];
        for instance in instances.clone() {
            for primitive in 0..pipeline.primitives_from(elements.len() as u32) {
                corners.iter_mut().zip(primitive * step..).for_each(|(corner, at)| *corner = position(instance, at));
                // Every other triangle of a strip is turned over, so that all face the same way.
                if pipeline.primitive.topology == PrimitiveTopology::TriangleStrip && primitive % 2 == 1 {
                    corners.swap(0, 1);
                }
                census.add(&corners, &pipeline.primitive);
            }
        }
    }
}
