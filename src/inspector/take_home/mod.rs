//! A frame plan as one HTML file of plain WebGPU, for a student to read and to build on.
//!
//! The passes are written first. Whatever they name is given a variable as it is met, and declared above them.

mod bindings;
mod camera;
mod controls;
mod data;
mod passes;
mod pipelines;
mod resources;

use controls::Control;
use resources::{DeclaredBuffer, DeclaredTexture};

use super::identifiers::Identifiers;
use super::javascript::{Js, indented, number};
use crate::base::names::Named;
use crate::base::settings::common::{PLAYING, TIME};
use crate::plan::uniforms::Word;
use crate::plan::{Context, FramePlan, RenderPass, Target};

/// The columns that a statement may fill before it is broken over lines.
const WIDTH: usize = 120;

/// `None` if the plan needs more of the renderer than direct draws and dispatches, such as the scene's materials.
pub fn page(context: Context, plan: &FramePlan) -> Option<String> {
    if plan.viewing.flip_y || !plan.setup.is_empty() {
        return None;
    }
    let mut writer = Writer::new(context);
    let passes = writer.passes(&plan.passes)?;
    let (script, attachments) = writer.script(plan, &passes);
    let ([width, height], head, form) = (context.size, include_str!("head.html"), writer.form());
    Some(format!(
        "{head}<canvas width=\"{width}\" height=\"{height}\"></canvas>\n{form}<output></output>\n\
         <script type=\"module\">\n{script}</script>\n{attachments}"
    ))
}

struct Writer<'a> {
    context: Context<'a>,
    identifiers: Identifiers,
    controls: Vec<Control<'a>>,
    buffers: Vec<DeclaredBuffer>,
    textures: Vec<DeclaredTexture>,
    /// Each comes after those that it names.
    objects: Vec<Object>,
    /// What the frame loop must work out, and the statements that write it into buffers.
    words: Vec<Word>,
    word_writes: Vec<String>,
    /// The target that the canvas's own texture stands in for.
    canvas: Option<Target>,
}

/// A WebGPU object that cannot be changed, only made again.
struct Object {
    kind: Kind,
    variable: String,
    /// The argument of the call that creates it.
    descriptor: Js,
    /// The indices of the controls that it depends on, and the function that creates it if there are any.
    controls: Vec<usize>,
    creator: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    ShaderModule,
    Sampler,
    BindGroupLayout,
    ComputePipeline,
    RenderPipeline,
    BindGroup,
}

impl Kind {
    /// The device's method, and the last word of a variable.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::ShaderModule => ("createShaderModule", "module"),
            Self::Sampler => ("createSampler", "sampler"),
            Self::BindGroupLayout => ("createBindGroupLayout", "layout"),
            Self::ComputePipeline => ("createComputePipeline", "pipeline"),
            Self::RenderPipeline => ("createRenderPipeline", "pipeline"),
            Self::BindGroup => ("createBindGroup", "group"),
        }
    }
}

impl Object {
    fn declaration(&self) -> String {
        let (variable, (method, _)) = (&self.variable, self.kind.names());
        match &self.creator {
            Some(creator) => {
                let body = indented(&self.descriptor.print(&format!("return device.{method}("), WIDTH - 2));
                format!("function {creator}() {{\n{body});\n}}\nlet {variable} = {creator}();\n")
            }
            // Breaking it over lines would indent the WGSL.
            None if self.kind == Kind::ShaderModule => {
                format!("const {variable} = device.{method}({});\n", self.descriptor.one_line())
            }
            None => self.descriptor.print(&format!("const {variable} = device.{method}("), WIDTH) + ");\n",
        }
    }
}

impl<'a> Writer<'a> {
    fn new(context: Context<'a>) -> Self {
        let mut identifiers = Identifiers::default();
        let controls = controls::of(context.settings, &mut identifiers);
        Self {
            context,
            identifiers,
            controls,
            buffers: Vec::new(),
            textures: Vec::new(),
            objects: Vec::new(),
            words: Vec::new(),
            word_writes: Vec::new(),
            canvas: None,
        }
    }

    /// Returns its variable. Equal objects share one.
    fn declare(&mut self, kind: Kind, label: &str, descriptor: Js, controls: Vec<usize>) -> String {
        if let Some(known) = self.objects.iter().find(|it| it.kind == kind && it.descriptor == descriptor) {
            return known.variable.clone();
        }
        let mut name = |label: &str| self.identifiers.camel_case(label, kind.names().1);
        let (variable, creator) = (name(label), (!controls.is_empty()).then(|| name(&format!("create {label}"))));
        self.objects.push_mut(Object { kind, variable, descriptor, controls, creator }).variable.clone()
    }

    fn declarations(&self, kind: Kind) -> String {
        self.objects.iter().filter(|object| object.kind == kind).map(Object::declaration).collect()
    }

    /// Returns the script, and the elements after it that hold its bulky data.
    fn script(&mut self, plan: &FramePlan, passes: &str) -> (String, String) {
        let mut attachments = data::Attachments::default();
        let buffers: String = self.buffers.iter().map(|it| it.declaration(&mut attachments)).collect();
        let size = self.context.size;
        let textures: String = self.textures.iter().map(|it| it.declaration(size, &mut attachments)).collect();
        let pipelines = self.declarations(Kind::ComputePipeline) + &self.declarations(Kind::RenderPipeline);
        let sections = [
            ("The device, and the canvas that shows what it draws.", self.device(plan)),
            ("The page's controls.", self.inputs()),
            ("Shaders: the programs that the GPU runs.", self.declarations(Kind::ShaderModule)),
            ("Buffers are plain bytes. Each must say beforehand how it will be used.", buffers),
            ("Textures: images to draw into, or to read.", textures),
            ("A sampler says how a texture is read between and beyond its texels.", self.declarations(Kind::Sampler)),
            (
                "A layout says what kind of resource each @binding of a @group is.",
                self.declarations(Kind::BindGroupLayout),
            ),
            ("A pipeline fixes the shaders, and all the state around them.", pipelines),
            ("A bind group gives actual resources to a layout's bindings.", self.declarations(Kind::BindGroup)),
            ("A buffer can be written at any time. A pipeline or a sampler has to be made again.", self.listeners()),
            ("Each frame records its passes, and submits them together.", self.frame_loop(passes)),
            ("The camera orbits its target. Angles are in radians.", self.camera()),
            ("The bulky data is at the end of this file, in base64.", attachments.reader()),
        ];
        let present = sections.iter().filter(|(_, code)| !code.is_empty());
        let sections: Vec<_> = present.map(|(heading, code)| format!("// {heading}\n{code}")).collect();
        (sections.join("\n"), attachments.html)
    }

    fn device(&self, plan: &FramePlan) -> String {
        let may_unclip = plan.pipelines().iter().any(|pipeline| pipeline.primitive.unclipped_depth)
            || self.controls.iter().any(|control| control.declaration.key.ends_with(".unclippedDepth"));
        let features = may_unclip.then(|| {
            "  requiredFeatures: ['depth-clip-control'].filter((name) => adapter.features.has(name)),\n".into()
        });
        let limits: Vec<_> = raised_limits(plan).map(|name| format!("{name}: adapter.limits.{name}")).collect();
        let limits = (!limits.is_empty()).then(|| format!("  requiredLimits: {{ {} }},\n", limits.join(", ")));
        let required: String = features.into_iter().chain(limits).collect();
        let required = if required.is_empty() { required } else { format!("{{\n{required}}}") };
        // A canvas cannot have an sRGB format, but a view of it can.
        let view_formats = match self.canvas {
            Some(_) => String::new(),
            None => format!(", viewFormats: ['{}']", self.context.capabilities.canvas_format.name()),
        };
        format!(
            "const [canvas, problem] = document.querySelectorAll('canvas, output');\n\
             const adapter = await navigator.gpu?.requestAdapter();\n\
             if (!adapter) problem.value = 'This page needs a browser with WebGPU.';\n\
             const device = await adapter.requestDevice({required});\n\
             device.onuncapturederror = ({{ error }}) => (problem.value ||= error.message);\n\
             const context = canvas.getContext('webgpu');\n\
             context.configure({{ device, format: 'rgba8unorm'{view_formats} }});\n"
        )
    }

    fn has_clock(&self) -> bool {
        self.words.contains(&Word::Time)
    }

    fn is_playing(&self) -> bool {
        self.context.settings.get(PLAYING)
    }

    fn camera_words(&self) -> Vec<&'static str> {
        self.words.iter().filter(|word| !matches!(word, Word::Time | Word::Resolution)).map(|it| it.name()).collect()
    }

    fn camera(&self) -> String {
        if self.camera_words().is_empty() { String::new() } else { camera::script(self.context) }
    }

    fn frame_loop(&self, passes: &str) -> String {
        let (mut clock, mut parameter, mut body) = (String::new(), "", "requestAnimationFrame(frame);\n".to_owned());
        if self.has_clock() {
            clock = format!("let time = {};\nlet previous;\n", number(self.context.settings.get(TIME)));
            parameter = "now";
            body += "if (playing.checked) time += (now - (previous ?? now)) / 1000;\nprevious = now;\n";
        }
        if let words @ [_, ..] = &self.camera_words()[..] {
            body += &format!("const {{ {} }} = viewThrough(camera, canvas.width / canvas.height);\n", words.join(", "));
        }
        body += &self.word_writes.concat();
        body +=
            "const output = context.getCurrentTexture();\nconst encoder = device.createCommandEncoder();\nlet pass;\n";
        let body = indented(&format!("{body}\n{passes}\ndevice.queue.submit([encoder.finish()]);"));
        format!("{clock}function frame({parameter}) {{\n{body}\n}}\nrequestAnimationFrame(frame);\n")
    }
}

/// Such as `GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_DST`. wgpu's flags have WebGPU's names.
fn flags<T>(namespace: &str, names: impl Iterator<Item = (&'static str, T)>) -> Js {
    Js::Code(names.map(|(name, _)| format!("{namespace}.{name}")).collect::<Vec<_>>().join(" | "))
}

/// The limits that the plan may exceed on a device that asks for nothing. The lab's own asks for the most.
fn raised_limits(plan: &FramePlan) -> impl Iterator<Item = &'static str> {
    let usual = wgpu::Limits::defaults();
    let bytes = |pass: &RenderPass| pass.targets().filter_map(|it| it.format.target_pixel_byte_cost()).sum::<u32>();
    let has_wide_pixels = plan.passes.iter().any(|pass| bytes(pass) > usual.max_color_attachment_bytes_per_sample);
    let mut targets = plan.passes.iter().flat_map(RenderPass::targets);
    let has_long_side =
        targets.any(|it| it.size.given([1; 2]).iter().any(|side| *side > usual.max_texture_dimension_2d));
    let limits = [(has_wide_pixels, "maxColorAttachmentBytesPerSample"), (has_long_side, "maxTextureDimension2D")];
    limits.into_iter().filter_map(|(is_exceeded, name)| is_exceeded.then_some(name))
}
