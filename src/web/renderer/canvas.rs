//! Gets a frame onto a figure's canvas.
//!
//! A WebGPU device draws straight into any number of canvases. A WebGL2 context has just one, and a page gets about
//! 16 contexts, so there each frame is drawn on a canvas that all figures share, and passed on to the figure's own.

use std::cell::Cell;
use std::rc::Rc;

use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageBitmapRenderingContext, OffscreenCanvas};
use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
use wgpu::{SurfaceTarget, TextureUsages};

use super::device::Device;
use crate::base::message::{Message, Result};
use crate::base::settings::Settings;
use crate::gpu::{Frame, Gpu};

/// A figure's canvas.
pub struct Canvas {
    element: HtmlCanvasElement,
    route: Route,
}

enum Route {
    Direct(Screen),
    /// With the element's own context, which receives the picture.
    Through(Rc<SharedScreen>, js_sys::Object),
}

impl Canvas {
    pub fn new(device: &Device, element: HtmlCanvasElement) -> Result<Self> {
        let route = match device.shared_screen.clone() {
            Some(shared) => {
                let receiver = element.get_context(shared.canvas.receiving_context()).ok().flatten();
                receiver.map(|receiver| Route::Through(shared, receiver))
            }
            None => {
                let surface = device.instance.create_surface(SurfaceTarget::Canvas(element.clone()));
                surface.ok().map(|surface| Route::Direct(Screen::new(surface)))
            }
        };
        Ok(Self { element, route: route.ok_or_else(|| Message::new("device.noCanvas"))? })
    }

    /// Gives back the memory of its picture.
    pub fn empty(&self, gpu: &Gpu) {
        match &self.route {
            Route::Direct(screen) => screen.resize(gpu, [1, 1]),
            Route::Through(_, receiver) => match receiver.dyn_ref::<ImageBitmapRenderingContext>() {
                Some(bitmaps) => bitmaps.transfer_from_image_bitmap(&JsValue::NULL.unchecked_into()),
                None => self.resize_element([1, 1]),
            },
        }
    }

    /// WebGL2 compiles a shader to present with. A canvas of the page's is left alone, since it would go blank.
    pub fn prepare(&self, gpu: &Gpu, size: [u32; 2]) {
        if let Route::Through(shared, _) = &self.route {
            shared.screen.resize(gpu, size);
        }
    }

    pub fn present(&self, gpu: &Gpu, frame: &mut Frame, settings: &Settings) {
        match &self.route {
            Route::Direct(screen) => screen.present(gpu, frame, settings),
            Route::Through(shared, receiver) => {
                shared.screen.present(gpu, frame, settings);
                self.resize_element(frame.size);
                shared.canvas.pass_to(receiver);
            }
        }
    }

    fn resize_element(&self, size: [u32; 2]) {
        // Setting a size clears a canvas, even if it is the same size.
        if [self.element.width(), self.element.height()] != size {
            self.element.set_width(size[0]);
            self.element.set_height(size[1]);
        }
    }
}

/// The canvas of the WebGL2 context. `www/runtime/devices.js` chooses its kind.
pub enum SharedCanvas {
    /// Its picture is copied with `drawImage`, which works in every browser.
    Ordinary(HtmlCanvasElement),
    /// Its picture is handed over as a bitmap, which in Chromium copies nothing.
    Offscreen(OffscreenCanvas),
}

impl SharedCanvas {
    pub fn new(canvas: js_sys::Object) -> Self {
        canvas.dyn_into().map_or_else(|other| Self::Offscreen(other.unchecked_into()), Self::Ordinary)
    }

    pub fn as_target(&self) -> SurfaceTarget<'static> {
        match self {
            Self::Ordinary(canvas) => SurfaceTarget::Canvas(canvas.clone()),
            Self::Offscreen(canvas) => SurfaceTarget::OffscreenCanvas(canvas.clone()),
        }
    }

    fn receiving_context(&self) -> &'static str {
        match self {
            Self::Ordinary(_) => "2d",
            Self::Offscreen(_) => "bitmaprenderer",
        }
    }

    /// It fails only if the context is lost, and then the figure draws again on a new one.
    fn pass_to(&self, receiver: &js_sys::Object) {
        _ = match self {
            Self::Ordinary(canvas) => {
                let receiver: &CanvasRenderingContext2d = receiver.unchecked_ref();
                // Then the browser can drop a picture that was never shown, and need not paint it first.
                receiver.clear_rect(0.0, 0.0, canvas.width().into(), canvas.height().into());
                receiver.draw_image_with_html_canvas_element(canvas, 0.0, 0.0)
            }
            Self::Offscreen(canvas) => {
                let receiver: &ImageBitmapRenderingContext = receiver.unchecked_ref();
                canvas.transfer_to_image_bitmap().map(|bitmap| receiver.transfer_from_image_bitmap(&bitmap))
            }
        };
    }
}

pub struct SharedScreen {
    screen: Screen,
    canvas: SharedCanvas,
}

impl SharedScreen {
    pub fn new(surface: wgpu::Surface<'static>, canvas: SharedCanvas) -> Self {
        Self { screen: Screen::new(surface), canvas }
    }
}

/// A surface that takes the size of each frame.
struct Screen {
    surface: wgpu::Surface<'static>,
    size: Cell<[u32; 2]>,
}

impl Screen {
    fn new(surface: wgpu::Surface<'static>) -> Self {
        Self { surface, size: Cell::default() }
    }

    fn present(&self, gpu: &Gpu, frame: &mut Frame, settings: &Settings) {
        self.resize(gpu, frame.size);
        if let Success(texture) | Suboptimal(texture) = self.surface.get_current_texture() {
            frame.draw_onto(gpu, settings, &texture.texture);
            gpu.queue.present(texture);
        }
    }

    fn resize(&self, gpu: &Gpu, size: [u32; 2]) {
        if self.size.replace(size) == size {
            return;
        }
        // A WebGPU canvas has no sRGB format, but takes a copy from one, and can be viewed as one.
        let srgb = gpu.capabilities.canvas_format;
        let (format, usage, view_formats) = match gpu.raw.webgl2() {
            Some(_) => (srgb, TextureUsages::RENDER_ATTACHMENT, vec![]),
            None => (srgb.remove_srgb_suffix(), TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_DST, vec![srgb]),
        };
        let configuration = wgpu::SurfaceConfiguration {
            usage,
            format,
            color_space: Default::default(),
            width: size[0],
            height: size[1],
            present_mode: wgpu::PresentMode::Fifo,
            desired_maximum_frame_latency: 2,
            alpha_mode: wgpu::CompositeAlphaMode::Opaque,
            view_formats,
        };
        self.surface.configure(&gpu.device, &configuration);
    }
}
