//! Every shader module, as the `.wgsl` files that it is made of. WGSL has no `#include`.

#[derive(Debug)]
pub struct Shader {
    pub name: &'static str,
    parts: &'static [&'static str],
}

impl Shader {
    pub fn source(&self) -> String {
        self.parts.join("\n")
    }
}

impl PartialEq for Shader {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

macro_rules! wgsl {
    ($name:literal) => {
        include_str!(concat!("../../shaders/", $name, ".wgsl"))
    };
}

static FRAME: &str = wgsl!("shared/frame");
static INSTANCE: &str = wgsl!("shared/instance");
static MATERIAL: &str = wgsl!("shared/material");
static CUT_OUT: &str = wgsl!("shared/cut_out");
static SURFACE: &str = wgsl!("shared/surface");
static DAYLIGHT: &str = wgsl!("shared/daylight");
static FULLSCREEN: &str = wgsl!("shared/fullscreen");
static DISPLAY: &str = wgsl!("shared/display");

pub static SHADOW: Shader = Shader { name: "shadow", parts: &[FRAME, INSTANCE, MATERIAL, CUT_OUT, wgsl!("shadow")] };
pub static PREPASS: Shader = Shader { name: "prepass", parts: &[FRAME, INSTANCE, MATERIAL, CUT_OUT, wgsl!("prepass")] };
pub static FORWARD: Shader =
    Shader { name: "forward", parts: &[FRAME, INSTANCE, MATERIAL, SURFACE, DAYLIGHT, wgsl!("forward")] };
pub static SKY: Shader = Shader { name: "sky", parts: &[FRAME, FULLSCREEN, DAYLIGHT, wgsl!("sky")] };
pub static MIPMAP: Shader = Shader { name: "mipmap", parts: &[FULLSCREEN, wgsl!("mipmap")] };
pub static VIEWS: Shader =
    Shader { name: "views", parts: &[FRAME, INSTANCE, MATERIAL, SURFACE, DISPLAY, wgsl!("views")] };
pub static SHOW: Shader = Shader { name: "show", parts: &[FRAME, FULLSCREEN, DISPLAY, wgsl!("show")] };
