//! All that reaches around wgpu to the browser's own objects. Each file says what wgpu lacks.

pub(super) mod async_pipelines;
pub mod early_adapter;
mod intercept;
mod lost_context;
mod out_of_memory;
pub mod provoking_vertex;
pub mod static_buffers;
pub(crate) mod timer_extension;
pub mod unlisted_limits;

use web_sys::WebGl2RenderingContext;

/// What lies under a `wgpu::Device`.
pub enum RawDevice {
    /// A `GPUDevice`.
    WebGpu(js_sys::Object),
    WebGl2(WebGl2RenderingContext),
    /// Outside a browser.
    Native,
}

impl RawDevice {
    pub fn webgl2(&self) -> Option<&WebGl2RenderingContext> {
        if let Self::WebGl2(gl) = self { Some(gl) } else { None }
    }
}
