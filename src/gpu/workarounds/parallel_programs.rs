//! WebGL2 can compile several programs at once, but wgpu asks whether each has compiled before it starts on the next.
//!
//! So wgpu is run twice. The first time its questions get stand-in answers, and it drops a program that is still compiling.
//! The second time it is handed that program as a new one, and its calls to compile and link it do nothing.

use wasm_bindgen::prelude::*;
use web_sys::{WebGl2RenderingContext as Gl, WebGlProgram};

use super::intercept::with_stand_in;

pub struct StartedProgram {
    gl: Gl,
    program: WebGlProgram,
}

impl StartedProgram {
    /// `with_wgpu` must create one pipeline, which fails. `None` if wgpu has seen its stages before, and made no program.
    pub fn start(gl: &Gl, device: &wgpu::Device, with_wgpu: impl FnOnce()) -> Option<Self> {
        // Some browsers use their other threads only once a page has asked for this.
        _ = gl.get_extension("KHR_parallel_shader_compile");
        let _failure_is_ignored = device.push_error_scope(wgpu::ErrorFilter::Internal);
        let link_fails = || with_stand_in(gl, "getProgramParameter", false.into(), with_wgpu).1;
        let program = as_if_compiled(gl, || with_stand_in(gl, "getProgramInfoLog", "".into(), link_fails).0);
        Some(Self { gl: gl.clone(), program: program.dyn_into().ok()? })
    }

    /// `with_wgpu` must create the same pipeline. It waits for the program, and hears truly whether that has linked.
    pub fn finish<T>(self, with_wgpu: impl FnOnce() -> T) -> T {
        let Self { gl, program } = &self;
        let skip = JsValue::UNDEFINED;
        let reused = || with_stand_in(gl, "createProgram", program.into(), with_wgpu).0;
        let uncompiled = || as_if_compiled(gl, || with_stand_in(gl, "compileShader", skip.clone(), reused).0);
        let unattached = || with_stand_in(gl, "attachShader", skip.clone(), uncompiled).0;
        let (pipeline, linked) = with_stand_in(gl, "linkProgram", skip.clone(), unattached);
        // wgpu already had a program with these stages.
        if linked.is_undefined() {
            gl.delete_program(Some(program));
        }
        pipeline
    }
}

fn as_if_compiled<T>(gl: &Gl, call: impl FnOnce() -> T) -> T {
    with_stand_in(gl, "getShaderParameter", true.into(), || with_stand_in(gl, "getShaderInfoLog", "".into(), call).0).0
}
