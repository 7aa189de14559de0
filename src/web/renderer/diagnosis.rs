//! A diagnosis of the picture on show. naga is in a worker, so the page lends a way to call it.

use std::pin::Pin;
use std::rc::Rc;

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::figure::CanvasFigure;
use super::{promise, to_js};
use crate::base::message::Result;
use crate::gpu::Gpu;
use crate::inspector::diagnosis::{Host, Replayer, Scope, diagnose};
use crate::measure::Bench;
use crate::plan::{Draw, RenderPass};
use crate::sandbox;
use crate::wgsl::instrument::Request;

/// After this long no further draw is followed: when asked, and when only looking for draws that are hidden.
const TIME_LIMIT_MS: f64 = 60_000.0;
const CHECK_TIME_LIMIT_MS: f64 = 10_000.0;

#[wasm_bindgen]
extern "C" {
    /// `Session.diagnose` makes it.
    pub type Options;

    #[wasm_bindgen(method)]
    fn instrument(this: &Options, request: Vec<u8>) -> Promise;
    #[wasm_bindgen(method, js_name = isStale)]
    fn is_stale(this: &Options) -> bool;
    /// It is only a look for draws of the reader's own that do not show.
    #[wasm_bindgen(method, getter, js_name = isCheck)]
    fn is_check(this: &Options) -> bool;
}

struct Page {
    options: Options,
    gpu: Rc<Gpu>,
    deadline: f64,
}

impl Host for Page {
    fn instrument(&self, request: &Request) -> Pin<Box<dyn Future<Output = Option<String>>>> {
        let answer = self.options.instrument(postcard::to_vec(request).unwrap_or_default());
        Box::pin(async { JsFuture::from(answer).await.ok()?.as_string() })
    }

    fn is_out_of_time(&self) -> bool {
        self.gpu.clock.now() > self.deadline
    }

    fn is_stale(&self) -> bool {
        self.options.is_stale()
    }
}

impl CanvasFigure {
    pub(super) fn diagnose(&mut self, options: Options) -> Result<Promise> {
        let Bench { gpu, scene, settings, size, .. } = self.bench()?;
        let picture = &mut self.figure.picture;
        let (plan, layout, is_check) = (picture.camera_plan(), picture.lesson.page, options.is_check());
        // A fix is an edit of what is on show, which would undo whatever the reader has changed since.
        let offers_fixes = picture.is_current();
        let deadline = gpu.clock.now() + if is_check { CHECK_TIME_LIMIT_MS } else { TIME_LIMIT_MS };
        let page = Page { options, gpu: gpu.clone(), deadline };

        let is_readers = move |pass: &RenderPass, draw: &Draw| {
            pass.origin.is_some()
                || draw.as_direct().is_some_and(|(state, _)| state.pipeline.vertex.stage.text.is_some())
                || (layout.is_about_code && pass.name == layout.main_pass)
        };
        Ok(promise(async move {
            let includes = |pass: &RenderPass, draw: &Draw| !is_check || is_readers(pass, draw);
            let scope = Scope { includes: &includes, counts_those_that_show: !is_check };
            let mut diagnoses = diagnose(Replayer::new(&gpu, &scene, &plan, &settings, size, &page), scope).await?;
            for cause in diagnoses.iter_mut().filter_map(|diagnosis| diagnosis.cause.as_mut()) {
                cause.fix = cause
                    .fix
                    .take()
                    .filter(|_| offers_fixes)
                    .and_then(|(path, value)| sandbox::change(&settings, &path, value));
            }
            Ok(to_js(&diagnoses))
        }))
    }
}
