//! Opens a back end, and fills in its table of capabilities.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use wgpu::{Backends, DownlevelFlags, Features, TextureFormat, TextureUsages};

use super::canvas::{SharedCanvas, SharedScreen};
use super::clock::BrowserClock;
use crate::base::capabilities::{Capabilities, Compression, TimerKind};
use crate::base::message::{Message, Result};
use crate::base::names::Named;
use crate::gpu::Gpu;
use crate::gpu::workarounds::{RawDevice, early_adapter, provoking_vertex, static_buffers, unlisted_limits};

/// One for each back end, shared by all figures of the page.
#[wasm_bindgen]
pub struct Device {
    pub(super) gpu: Rc<Gpu>,
    pub(super) instance: wgpu::Instance,
    /// A WebGL2 context belongs to one canvas, so every figure draws on this one.
    pub(super) shared_screen: Option<Rc<SharedScreen>>,
}

#[wasm_bindgen]
impl Device {
    /// It takes an `adapter` for WebGPU, or for WebGL2 a `canvas` that has its context already. `report` gets the text of
    /// each WebGL2 error.
    pub async fn open(
        adapter: Option<js_sys::Object>,
        canvas: Option<js_sys::Object>,
        prefers_bgra: bool,
        report: js_sys::Function,
    ) -> Result<Device> {
        let canvas = canvas.map(SharedCanvas::new);
        let webgl = canvas.is_some();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends: if webgl { Backends::GL } else { Backends::BROWSER_WEBGPU },
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let no_adapter = || Message::new(if webgl { "webgl2.missing" } else { "webgpu.noAdapter" });
        let surface = canvas.as_ref().map(|canvas| instance.create_surface(canvas.as_target()));
        let surface = surface.transpose().map_err(|_| no_adapter())?;
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: surface.as_ref(),
            ..Default::default()
        };
        let request = || instance.request_adapter(&options);
        let requested = adapter.map_or_else(request, |adapter| early_adapter::hand_over(&adapter, request));
        let adapter = requested.await.map_err(|_| no_adapter())?;

        let feature_of = |compression: Compression| compression.format().required_features();
        let compression = Compression::ALL.iter().copied().find(|&it| adapter.features().contains(feature_of(it)));
        let optional = Features::TIMESTAMP_QUERY | Features::DEPTH_CLIP_CONTROL | Features::INDIRECT_FIRST_INSTANCE;
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("pipeline-lab"),
            required_features: (adapter.features() & optional) | compression.map(feature_of).unwrap_or_default(),
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let refused =
            |error: wgpu::RequestDeviceError| Message::new("device.refused").text("reason", &error.to_string());
        let request = || adapter.request_device(&descriptor);
        let requested = if webgl { request() } else { unlisted_limits::leave_out(request) };
        let (device, queue) = requested.await.map_err(refused)?;

        let capabilities = Capabilities {
            max_texture_size: descriptor.required_limits.max_texture_dimension_2d,
            max_buffer_size: descriptor.required_limits.max_buffer_size,
            max_vertex_stride: descriptor.required_limits.max_vertex_buffer_array_stride,
            unclipped_depth: descriptor.required_features.contains(Features::DEPTH_CLIP_CONTROL),
            indirect_draws: descriptor.required_features.contains(Features::INDIRECT_FIRST_INSTANCE),
            compression,
            ..Default::default()
        };
        let raw = raw_device(&device);
        let mut gpu = Gpu::new(device, queue, capabilities, BrowserClock, raw);
        let mut shared_screen = None;
        if let Some(gl) = gpu.raw.webgl2() {
            static_buffers::hint(gl);
            let has_timer = matches!(gl.get_extension("EXT_disjoint_timer_query_webgl2"), Ok(Some(_)));
            let float_usages = adapter.get_texture_format_features(TextureFormat::R16Float).allowed_usages;
            gpu.capabilities = Capabilities {
                float_targets: float_usages.contains(TextureUsages::RENDER_ATTACHMENT),
                // wgpu reports a limit that desktop GL has, and WebGL does not.
                max_vertex_stride: 255,
                zero_stride: false,
                depth_bias_clamp: false,
                sample_mask: false,
                compute: false,
                indirect_draws: false,
                glsl: true,
                flat_takes_last: !provoking_vertex::select_first(gl),
                anisotropy: adapter.get_downlevel_capabilities().flags.contains(DownlevelFlags::ANISOTROPIC_FILTERING),
                timer: has_timer.then_some(TimerKind::WebGlExtension),
                needs_polling: true,
                ..capabilities
            };
            // By default, wgpu panics.
            let on_error = move |error: wgpu::Error| _ = report.call1(&JsValue::NULL, &error.to_string().into());
            gpu.device.on_uncaptured_error(std::sync::Arc::new(on_error));
            shared_screen = surface.zip(canvas).map(|(surface, canvas)| Rc::new(SharedScreen::new(surface, canvas)));
        } else {
            let has_timer = descriptor.required_features.contains(Features::TIMESTAMP_QUERY);
            gpu.capabilities.timer = has_timer.then_some(TimerKind::TimestampQueries);
            if prefers_bgra {
                gpu.capabilities.canvas_format = TextureFormat::Bgra8UnormSrgb;
            }
        }
        Ok(Self { gpu: Rc::new(gpu), instance, shared_screen })
    }

    /// The browser's own device or context: for its errors, its loss and its adapter's name.
    #[wasm_bindgen(unchecked_return_type = "GPUDevice | WebGL2RenderingContext")]
    pub fn raw(&self) -> JsValue {
        match &self.gpu.raw {
            RawDevice::WebGpu(device) => device.into(),
            RawDevice::WebGl2(gl) => gl.into(),
            RawDevice::Native => JsValue::UNDEFINED,
        }
    }

    /// What it can do. Each key is `feature.<key>` in the locale files.
    pub fn features(&self) -> JsValue {
        let can = self.gpu.capabilities;
        super::to_js(&serde_json::json!({
            "compute": can.compute,
            "indirectDraws": !can.glsl,
            "indirectFirstInstance": can.indirect_draws,
            "bundles": !can.glsl,
            "backgroundCompiles": !can.glsl,
            "gpuTimer": can.timer.is_some(),
            "sampleMask": can.sample_mask,
            "unclippedDepth": can.unclipped_depth,
            "depthBiasClamp": can.depth_bias_clamp,
            "linearInterpolation": !can.glsl,
            "flatTakesFirst": !can.flat_takes_last,
            "floatTargets": can.float_targets,
            "anisotropy": can.anisotropy,
            "compression": can.compression.map(Named::name),
            "maxTextureSize": can.max_texture_size,
            "maxVertexStride": can.max_vertex_stride,
        }))
    }

    #[wasm_bindgen(unchecked_return_type = "Promise<void>")]
    pub fn finish(&self) -> js_sys::Promise {
        let gpu = self.gpu.clone();
        super::promise(async move { gpu.finish().await.map(|()| JsValue::UNDEFINED) })
    }
}

fn raw_device(device: &wgpu::Device) -> RawDevice {
    #[cfg(feature = "webgl2")]
    if let Some(gl) = device.as_webgl_context() {
        return RawDevice::WebGl2(gl);
    }
    #[cfg(feature = "webgpu")]
    if let Some(device) = device.as_webgpu() {
        return RawDevice::WebGpu(JsValue::from(device).into());
    }
    RawDevice::Native
}
