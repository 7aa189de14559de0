//! Changes to the pipelines of one pass, by which a lesson's descriptor keys reach the pass that it is about.

use wgpu::FrontFace;

use crate::base::settings::Settings;
use crate::base::settings::common::{CULL_MODE, FRONT_FACE};
use crate::plan::{DrawKind, DrawState, FramePlan};
use crate::scene::SurfaceKind;

impl FramePlan {
    /// Calls `edit` for each surface that the named pass draws.
    pub fn edit_surfaces(&mut self, pass: &str, mut edit: impl FnMut(SurfaceKind, &mut DrawState)) {
        for draw in self.passes.iter_mut().filter(|each| each.name == pass).flat_map(|pass| &mut pass.draws) {
            if let DrawKind::Scene { states, .. } = &mut draw.kind {
                states.iter_mut().for_each(|(surface, state)| edit(*surface, state));
                // A surface's backs and fronts need only one draw once culling no longer tells them apart.
                states.dedup_by(|(surface, state), (last_surface, last)| {
                    surface == last_surface && (state == last || !state.pipeline.primitive.topology.is_triangles())
                });
            }
        }
    }

    /// Applies `primitive.frontFace` and `primitive.cullMode`. A mode that is not WebGPU's keeps the pass's own choice.
    pub fn edit_culling(&mut self, pass: &str, settings: &Settings) {
        self.edit_surfaces(pass, |_, state| {
            let primitive = &mut state.pipeline.primitive;
            if settings.get(FRONT_FACE) == FrontFace::Cw {
                primitive.front_face = reversed(primitive.front_face);
            }
            primitive.cull_mode = settings.get(CULL_MODE).face_or(primitive.cull_mode);
        });
    }
}

pub fn reversed(winding: FrontFace) -> FrontFace {
    if winding == FrontFace::Ccw { FrontFace::Cw } else { FrontFace::Ccw }
}
