//! The shader modules of the passes, each as the `.wgsl` files that it is made of. WGSL has no `#include`.

#[derive(Debug)]
pub struct Shader {
    pub name: &'static str,
    pub parts: &'static [&'static str],
    /// A fragment entry point that returns 1, for counting the fragments of a direct draw.
    pub counter: Option<&'static str>,
    /// Whether the fragment stage that it gives the scene's surfaces writes `frag_depth`.
    pub writes_depth: bool,
    /// The locations that each vertex entry point reads as floats, where a student can edit the buffers that feed it.
    pub float_inputs: &'static [(&'static str, &'static [u32])],
}

impl Shader {
    pub const fn new(name: &'static str, parts: &'static [&'static str]) -> Self {
        Self { name, parts, counter: None, writes_depth: false, float_inputs: &[] }
    }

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
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name, ".wgsl"))
    };
}
pub(crate) use wgsl;

pub static FRAME: &str = wgsl!("shared/frame");
pub static INSTANCE: &str = wgsl!("shared/instance");
pub static MATERIAL: &str = wgsl!("shared/material");
pub static CUT_OUT: &str = wgsl!("shared/cut_out");
pub static SURFACE: &str = wgsl!("shared/surface");
pub static DAYLIGHT: &str = wgsl!("shared/daylight");
pub static CASTING: &str = wgsl!("shadow");
pub static SUNLIT: &str = wgsl!("shared/sunlit");
pub static LIGHTING: &str = wgsl!("forward");
pub static FULLSCREEN: &str = wgsl!("shared/fullscreen");
pub static DEPTH_GREY: &str = wgsl!("shared/depth_grey");
pub static DISPLAY: &str = wgsl!("shared/display");

pub static SHADOW: Shader = Shader::new("shadow", &[FRAME, INSTANCE, MATERIAL, CUT_OUT, CASTING]);
pub static PREPASS: Shader = Shader::new("prepass", &[FRAME, INSTANCE, MATERIAL, CUT_OUT, wgsl!("prepass")]);
pub static FORWARD: Shader = Shader::new("forward", &[FRAME, INSTANCE, MATERIAL, SURFACE, DAYLIGHT, SUNLIT, LIGHTING]);
/// The same, for materials with layers and for glass. It is apart so that other models need not compile it.
pub static LAYERED: Shader = Shader::new(
    "layered",
    &[
        FRAME,
        INSTANCE,
        MATERIAL,
        SURFACE,
        DAYLIGHT,
        SUNLIT,
        LIGHTING,
        wgsl!("shared/layers"),
        wgsl!("shared/thin_film"),
        wgsl!("layered"),
        wgsl!("glass"),
    ],
);
pub static SKY: Shader = Shader::new("sky", &[FRAME, FULLSCREEN, DAYLIGHT, wgsl!("sky")]);
pub static MIPMAP: Shader = Shader::new("mipmap", &[FULLSCREEN, wgsl!("mipmap")]);
pub static VIEWS: Shader =
    Shader::new("views", &[FRAME, INSTANCE, MATERIAL, SURFACE, DISPLAY, DEPTH_GREY, wgsl!("views")]);
pub static SHOW: Shader = Shader::new("show", &[FRAME, FULLSCREEN, DISPLAY, DEPTH_GREY, wgsl!("show")]);
pub static COUNT: Shader = Shader::new("count", &[wgsl!("count")]);
