//! Counts a draw's fragments. It is drawn once for each checkpoint that could take any, with the later ones switched
//! off, into a target where each sample adds one. The depth and stencil buffer is the frame's own, as the draw finds it.

use futures_util::future::try_join_all;
use wgpu::CompareFunction::Always;

use super::redraw::{Redraw, SHADER, WORDS_FORMAT, count_format};
use super::replay::{Action, Replayer};
use super::subject::Subject;
use crate::base::message::Result;
use crate::gpu::readback::read_pixels;
use crate::inspector::history::redraw::Checkpoint;
use crate::inspector::history::search::DrawCall;
use crate::passes::shared::{cleared, fullscreen_pass, fullscreen_state, source_group};
use crate::plan::pipeline::Stage;
use crate::plan::{DepthAttachment, RenderPass, Size, Store, Target, Texture};

/// The GPU adds up the counts in squares of this many pixels a side, so that little is read back.
const TILE: u32 = 16;
/// A 16-bit float stops here when 1 is added to it.
const FULL_COUNT: u32 = 2048;

/// The default is one that could not be measured.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tally {
    /// `None` if it could not be measured, or a pixel had more than can be counted.
    pub sum: Option<u64>,
    /// One whose samples were all counted.
    pub pixel: Option<[u32; 2]>,
}

impl Tally {
    pub fn is_zero(self) -> bool {
        self.sum == Some(0)
    }
}

/// The samples that are left at each point of the pipeline.
#[derive(Clone, Copy)]
pub struct Fragments {
    pub rasterized: Tally,
    pub shaded: Tally,
    pub unmasked: Tally,
    pub past_stencil: Tally,
    pub written: Tally,
}

/// What the depth and stencil buffer holds when counting starts.
#[derive(Clone, Copy, PartialEq)]
pub enum Buffer {
    /// What the frame has put there before the draw.
    AsFound,
    /// Anything, since nothing is tested against it.
    Unread,
    /// It is a spare one, which can be written to even where the frame's is read-only.
    Spare,
}

pub async fn fragments(replayer: &Replayer<'_>, subject: &Subject<'_>) -> Result<Fragments> {
    use Checkpoint::{Culling, DepthTest, FragmentStage, Multisample, StencilTest};
    let mut left = Tally { sum: (subject.submitted() == 0).then_some(0), pixel: None };
    let kinds: Vec<_> = subject.calls.chunk_by(|a, b| std::ptr::eq(a.state, b.state)).map(|run| &run[0]).collect();
    let counting = [Culling, FragmentStage, Multisample, StencilTest, DepthTest].map(async |checkpoint| {
        let may_change = !left.is_zero() && kinds.iter().any(|call| may_reject(call, checkpoint));
        if may_change { past(replayer, subject, checkpoint).await.map(Some) } else { Ok(None) }
    });
    let counted = try_join_all(counting).await?;
    let [rasterized, shaded, unmasked, past_stencil, written] = std::array::from_fn(|index| {
        left = counted[index].filter(|_| !left.is_zero()).unwrap_or(left);
        left
    });
    Ok(Fragments { rasterized, shaded, unmasked, past_stencil, written })
}

fn may_reject(call: &DrawCall, checkpoint: Checkpoint) -> bool {
    let (multisample, mut tests) = (call.state.pipeline.multisample, call.state.pipeline.depth_stencil.iter());
    match checkpoint {
        Checkpoint::Rasterizer | Checkpoint::Culling => true,
        Checkpoint::FragmentStage => call.stage_affects_tests(),
        Checkpoint::Multisample => multisample.alpha_to_coverage_enabled || multisample.mask as u32 != u32::MAX,
        Checkpoint::StencilTest => tests.any(|it| [it.stencil.front.compare, it.stencil.back.compare] != [Always; 2]),
        Checkpoint::DepthTest => tests.any(|it| it.depth_compare.is_some_and(|compare| compare != Always)),
    }
}

pub async fn past(replayer: &Replayer<'_>, subject: &Subject<'_>, checkpoint: Checkpoint) -> Result<Tally> {
    let Some(redrawn) = replayer.redraw(&subject.calls, Redraw::CountPast(checkpoint)).await else {
        return Ok(Tally::default());
    };
    let buffer = if checkpoint >= Checkpoint::StencilTest { Buffer::AsFound } else { Buffer::Unread };
    count(replayer, subject, buffer, &|pass| redrawn.record(pass)).await
}

/// Adds up what `record` draws in place of the subject.
pub async fn count(
    replayer: &Replayer<'_>,
    subject: &Subject<'_>,
    buffer: Buffer,
    record: &dyn Fn(&mut wgpu::RenderPass),
) -> Result<Tally> {
    let (gpu, place) = (replayer.gpu, subject.place);
    replayer.check_wanted()?;
    if !gpu.capabilities.float_targets {
        return Ok(Tally::default());
    }
    let tiles = Target::new("tiles".into(), Size::Fixed(subject.size.map(|it| it.div_ceil(TILE))), WORDS_FORMAT, 1);
    let passes = passes(subject, buffer);
    let [start, counting, tallying] =
        [0, 1, 2].map(|it| replayer.frame.borrow_mut().prepare(gpu, &passes[it], &passes[it + 1..]));
    let (output, tiles) = (replayer.output(), replayer.frame.borrow_mut().target(gpu, tiles));

    replayer.run(place.pass, &|_| Action::Keep);
    gpu.submit(|encoder| {
        let earlier = |other| if buffer == Buffer::AsFound && other < place { Action::Keep } else { Action::Skip };
        replayer.record(&mut start.begin(encoder, Some(&output.view), None), place.pass, &earlier);
        record(&mut counting.begin(encoder, None, None));
        replayer.frame.borrow().encode(encoder, &[tallying], Some(&tiles.view), None);
    });

    let tiles: Vec<[u32; 4]> = bytemuck::pod_collect_to_vec(&read_pixels(gpu, tiles).await?);
    let is_exact = tiles.iter().all(|&[_, most, ..]| most < FULL_COUNT);
    let pixels: Vec<_> = tiles.iter().filter(|&&[.., x, _]| x > 0).map(|&[.., x, y]| [x - 1, y - 1]).collect();
    Ok(Tally {
        sum: is_exact.then(|| tiles.iter().map(|&[sum, ..]| u64::from(sum)).sum()),
        pixel: pixels.get(pixels.len() / 2).copied(),
    })
}

/// The subject's own pass, up to the subject; the one that counts; and the one that adds up the counts.
fn passes(subject: &Subject, buffer: Buffer) -> [RenderPass; 3] {
    let kept = |store| if store == Store::Discard { Store::Keep } else { store };
    let stored = subject.pass.depth.clone().map(|depth| DepthAttachment {
        store: kept(depth.store),
        stencil_store: kept(depth.stencil_store),
        ..depth
    });
    let found = stored.clone().map(|depth| match buffer {
        Buffer::Spare => DepthAttachment::cleared(Target { name: "spare depth".into(), ..depth.target }),
        _ => DepthAttachment { clear: None, stencil_clear: None, ..depth },
    });
    let samples = subject.sample_count();
    let counts = Target::new("counts".into(), Size::Fixed(subject.size), count_format(samples), samples);
    let counts = cleared(counts, [0; 3]);
    let tally = Stage::new(&SHADER, "tally").with("sample_count", samples);
    let tally = fullscreen_state(tally, vec![source_group(counts.resolved().clone())], WORDS_FORMAT);

    let pass = |colors, depth| RenderPass { name: SHADER.name.into(), colors, depth, ..Default::default() };
    [
        pass(subject.pass.colors.clone(), stored),
        pass(vec![counts], found),
        fullscreen_pass(SHADER.name, tally, Texture::Output),
    ]
}
