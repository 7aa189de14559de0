//! Buffers and textures, each with the usages that the frame puts it to and no others.

use wgpu::{BufferUsages, TextureUsages};

use super::data::{Attachments, Element, Layout};
use super::{WIDTH, Writer, flags};
use crate::base::names::Named;
use crate::inspector::javascript::Js;
use crate::plan::uniforms::{Feed, Scalar, Uniforms, Word};
use crate::plan::{BufferContents, BufferData, Size, Target, Texture};

pub struct DeclaredBuffer {
    data: BufferData,
    /// Uniforms are equal only if the same things feed them.
    feeds: Vec<(u32, Feed)>,
    variable: String,
    size: usize,
    /// Without the zeros at its end, which a new buffer has anyway.
    bytes: Vec<u8>,
    usage: BufferUsages,
    layout: Layout,
}

pub struct DeclaredTexture {
    target: Target,
    variable: String,
    usage: TextureUsages,
}

/// Four numbers to a line, as a `vec4f` has.
pub const VECTORS: Layout = Layout { element: None, bytes_to_a_line: 16 };

impl DeclaredBuffer {
    pub fn declaration(&self, attachments: &mut Attachments) -> String {
        let Self { variable, bytes, .. } = self;
        let is_written = !bytes.is_empty() || !self.feeds.is_empty();
        let usage = if is_written { self.usage | BufferUsages::COPY_DST } else { self.usage };
        let descriptor = Js::object([
            ("label", Js::text(&self.data.name)),
            ("size", Js::code(self.size)),
            ("usage", flags("GPUBufferUsage", usage.iter_names())),
        ]);
        let mut code = descriptor.print(&format!("const {variable} = device.createBuffer("), WIDTH) + ");\n";
        for array in attachments.arrays(variable, bytes, self.layout).iter().filter(|_| !bytes.is_empty()) {
            code += &(array.after(&format!("device.queue.writeBuffer({variable}, {}, ", array.offset)) + ");\n");
        }
        code
    }
}

impl DeclaredTexture {
    pub fn declaration(&self, output_size: [u32; 2], attachments: &mut Attachments) -> String {
        let Self { variable, target, .. } = self;
        let texels = target.texels.as_deref().filter(|texels| !texels.is_empty());
        let usage = if texels.is_some() { self.usage | TextureUsages::COPY_DST } else { self.usage };
        let size = match target.size {
            Size::OfOutput => "[canvas.width, canvas.height]".into(),
            Size::Fixed(size) => format!("{size:?}"),
        };
        let mut fields = vec![
            ("label", Js::text(&target.name)),
            ("size", Js::code(&size)),
            ("format", Js::text(target.format.name())),
        ];
        let counts = [("sampleCount", target.samples), ("mipLevelCount", target.mip_levels)];
        fields.extend(counts.into_iter().filter(|(_, count)| *count > 1).map(|(key, count)| (key, Js::code(count))));
        fields.push(("usage", flags("GPUTextureUsage", usage.iter_names())));
        let mut code = Js::object(fields).print(&format!("const {variable} = device.createTexture("), WIDTH) + ");\n";
        if let Some(texels) = texels {
            let bytes_per_row = texels.len() / target.size.given(output_size)[1] as usize;
            let layout = Layout { element: Some(Element::Uint8), bytes_to_a_line: bytes_per_row.min(16) };
            for array in attachments.arrays(variable, texels, layout) {
                code += &array.after(&format!("device.queue.writeTexture({{ texture: {variable} }}, "));
                code += &format!(", {{ bytesPerRow: {bytes_per_row} }}, {size});\n");
            }
        }
        code
    }
}

impl Writer<'_> {
    /// Returns its variable, as the other methods here do.
    pub(super) fn buffer(&mut self, data: &BufferData, usage: BufferUsages, layout: Layout) -> String {
        self.fed_buffer(data, &[], usage, layout)
    }

    fn fed_buffer(&mut self, data: &BufferData, feeds: &[(u32, Feed)], usage: BufferUsages, layout: Layout) -> String {
        if let Some(known) = self.buffers.iter_mut().find(|known| known.data == *data && known.feeds == feeds) {
            known.usage |= usage;
            return known.variable.clone();
        }
        let (size, mut bytes) = match data.contents {
            BufferContents::Zeros(size) => (size, Vec::new()),
            _ => {
                let bytes = data.bytes(self.context.scene);
                (bytes.len(), bytes)
            }
        };
        // WebGPU writes whole words. A line is finished too, so that the last vertex is listed in full.
        let used = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        bytes.resize(used.next_multiple_of(layout.bytes_to_a_line.max(1)).min(size).next_multiple_of(4), 0);
        let (variable, size) = (self.identifiers.camel_case(&data.name, "buffer"), size.next_multiple_of(4));
        let buffer = DeclaredBuffer { data: data.clone(), feeds: feeds.into(), variable, size, bytes, usage, layout };
        self.buffers.push_mut(buffer).variable.clone()
    }

    pub(super) fn uniforms(&mut self, Uniforms { name, bytes, feeds }: &Uniforms) -> String {
        let mut bytes = bytes.clone();
        for (offset, feed) in feeds {
            if let Feed::Setting { key, component, scalar } = feed {
                let value = self.context.settings.as_number(key, *component);
                bytes[*offset as usize..][..4].copy_from_slice(&scalar.encode(value));
            }
        }
        let contents = BufferContents::Bytes(bytes.into());
        let data = BufferData { name: name.clone(), contents, extra_usage: BufferUsages::empty() };
        let known = self.buffers.len();
        let variable = self.fed_buffer(&data, feeds, BufferUsages::UNIFORM, VECTORS);
        if self.buffers.len() > known {
            feeds.iter().for_each(|(offset, feed)| self.feed(&variable, *offset, feed));
        }
        variable
    }

    fn feed(&mut self, buffer: &str, offset: u32, feed: &Feed) {
        let write = |element: Element, numbers: &str| {
            format!("device.queue.writeBuffer({buffer}, {offset}, new {}({numbers}));\n", element.array())
        };
        match feed {
            Feed::Word(word) => {
                let numbers = match word {
                    Word::Time => "[time]",
                    Word::Resolution => "[canvas.width, canvas.height]",
                    _ => word.name(),
                };
                self.word_writes.push(write(Element::Float32, numbers));
                if !self.words.contains(word) {
                    self.words.push(*word);
                }
            }
            // No lesson that can be taken home has a view from the side.
            Feed::Diagram { .. } => {}
            Feed::Setting { key, component, scalar } => {
                let Some(control) = self.controls.iter_mut().find(|it| it.declaration.key == *key) else { return };
                let value = control.read(*component);
                control.writes.push(match scalar {
                    Scalar::Float => write(Element::Float32, &format!("[{value}]")),
                    Scalar::Uint => write(Element::Uint32, &format!("[Math.round({value})]")),
                    Scalar::Sint => write(Element::Int32, &format!("[Math.round({value})]")),
                });
            }
        }
    }

    pub(super) fn texture(&mut self, target: &Target, usage: TextureUsages) -> String {
        if self.canvas.as_ref() == Some(target) {
            return "output".into();
        }
        if let Some(known) = self.textures.iter_mut().find(|known| known.target == *target) {
            known.usage |= usage;
            return known.variable.clone();
        }
        let variable = self.identifiers.camel_case(&target.name, "texture");
        self.textures.push_mut(DeclaredTexture { target: target.clone(), variable, usage }).variable.clone()
    }

    /// In a loop over mip levels, `looped` is the level that the variable `level` stands for.
    pub(super) fn view(&mut self, texture: &Texture, usage: TextureUsages, looped: Option<u32>) -> Option<Js> {
        let options = match texture {
            Texture::Scene { .. } => return None,
            Texture::Output => format!("{{ format: '{}' }}", self.context.capabilities.canvas_format.name()),
            // A shader can read depth or stencil, but not both.
            Texture::Target(it)
                if it.format.is_combined_depth_stencil_format() && usage == TextureUsages::TEXTURE_BINDING =>
            {
                "{ aspect: 'depth-only' }".into()
            }
            Texture::Target(_) => String::new(),
            Texture::Level(_, level) => {
                let level = match looped {
                    Some(drawn) if drawn == *level => "level".into(),
                    Some(_) => "level - 1".into(),
                    None => level.to_string(),
                };
                format!("{{ baseMipLevel: {level}, mipLevelCount: 1 }}")
            }
        };
        let variable = texture.target().map_or("output".into(), |target| self.texture(target, usage));
        Some(Js::Code(format!("{variable}.createView({options})")))
    }
}
