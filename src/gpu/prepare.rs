//! Creates what a frame's passes need: targets, pipelines, bind groups and bundles.

use std::rc::Rc;

use wgpu::{BindingResource, BufferUsages, LoadOp, Operations, StoreOp};

use super::draws::{BoundGroup, BoundState, Commands};
use super::frame::{AttachmentView, Color, Depth, Pass};
use super::pipelines::cached;
use super::{Frame, Gpu};
use crate::plan::uniforms::Uniforms;
use crate::plan::{
    BindGroup, Buffer, BufferData, DrawKind, DrawState, GroupContents, RenderPass, Resource, Size, Store, Target,
    Texture,
};

impl Frame {
    pub(crate) fn prepare(&mut self, gpu: &Gpu, pass: &RenderPass, later: &[RenderPass]) -> Pass {
        // A target that no later pass reads need never leave a tile-based GPU's fast memory.
        let store = |texture: &Texture, store: Store| {
            let is_unread = texture.target().is_some() && !later.iter().any(|pass| pass.reads(texture));
            if is_unread || store == Store::Discard { StoreOp::Discard } else { StoreOp::Store }
        };
        let colors = pass.colors.iter().map(|color| Color {
            view: self.view(gpu, &color.texture),
            resolve: color.resolve.as_ref().map(|texture| self.view(gpu, texture)),
            ops: operations(color.clear, store(&color.texture, color.store)),
        });
        let colors = colors.collect();
        let depth = pass.depth.as_ref().and_then(|depth| {
            let (texture, format) = (&Texture::Target(depth.target.clone()), depth.target.format);
            Some(Depth {
                view: self.view(gpu, texture)?,
                depth_ops: (format.has_depth_aspect() && depth.store != Store::ReadOnly)
                    .then(|| operations(depth.clear, store(texture, depth.store))),
                stencil_ops: (format.has_stencil_aspect() && depth.stencil_store != Store::ReadOnly)
                    .then(|| operations(depth.stencil_clear, store(texture, depth.stencil_store))),
            })
        });

        let mut groups = Vec::new();
        let mut commands = Vec::new();
        for draw in &pass.draws {
            match draw.kind {
                DrawKind::Direct { ref state, ref calls } => {
                    commands.push(Commands::Direct { state: self.bind(gpu, state, &mut groups), calls: calls.clone() });
                }
                DrawKind::Scene { ref states, order } if !states.is_empty() => {
                    let states =
                        states.iter().map(|(surface, state)| (*surface, self.bind(gpu, state, &mut groups))).collect();
                    if let (crate::plan::Order::Listed(list), Some(lists)) = (order, &mut self.lists) {
                        commands.push(lists.commands(gpu, states, list));
                        continue;
                    }
                    commands.push(Commands::for_scene(gpu, &self.scene, states, order));
                }
                DrawKind::Scene { .. } => {}
                DrawKind::Objects(ref objects) => {
                    let states = objects.states.iter().map(|state| self.bind(gpu, state, &mut groups)).collect();
                    commands.push(Commands::Objects(super::objects::ObjectCommands::new(
                        &self.scene.data,
                        objects,
                        states,
                    )));
                }
                DrawKind::Indirect { ref state, ref arguments, ref calls } => commands.push(Commands::Indirect {
                    state: self.bind(gpu, state, &mut groups),
                    arguments: self.storage(gpu, arguments),
                    calls: calls.clone(),
                }),
            }
        }
        Pass { name: pass.name.clone(), is_unlisted: pass.is_unlisted, colors, depth, commands, ..Default::default() }
    }

    pub(crate) fn bind<'a>(
        &mut self,
        gpu: &Gpu,
        state: &'a DrawState,
        known: &mut Vec<(&'a BindGroup, BoundGroup)>,
    ) -> BoundState {
        let pipeline = gpu.pipelines.borrow_mut().get(&gpu.device, &state.pipeline);
        if !self.pipelines.iter().any(|used| Rc::ptr_eq(used, &pipeline)) {
            self.pipelines.push(pipeline.clone());
        }
        let mut groups = Vec::new();
        for (group, index) in state.groups.iter().zip(0..) {
            let mut create = |layout: wgpu::BindGroupLayout| match &group.contents {
                GroupContents::Of(_) => BoundGroup::Fixed(self.bind_group(gpu, group, &layout)),
                GroupContents::MaterialMaps(filtering) => {
                    // A map is a texture and a sampler.
                    let count = group.layout.as_ref().map_or(0, |layout| layout.entries.len() / 2);
                    BoundGroup::ByMaps(self.scene.map_groups(gpu, &layout, *filtering, count))
                }
            };
            let named =
                group.layout.as_ref().map(|layout| gpu.pipelines.borrow_mut().group_layout(&gpu.device, layout));
            groups.push(match named {
                Some(layout) => cached(known, group, || create(layout)),
                None => create(pipeline.raw.get_bind_group_layout(index)),
            });
        }
        let buffers = state.buffers.iter().map(|buffer| self.buffer(gpu, buffer, BufferUsages::VERTEX)).collect();
        let indices =
            state.indices.as_ref().map(|(buffer, format)| (self.buffer(gpu, buffer, BufferUsages::INDEX), *format));
        BoundState { pipeline, groups, buffers, indices, dynamic: state.dynamic }
    }

    pub(crate) fn bind_group(
        &mut self,
        gpu: &Gpu,
        group: &BindGroup,
        layout: &wgpu::BindGroupLayout,
    ) -> wgpu::BindGroup {
        enum Owned {
            Buffer(wgpu::Buffer),
            TextureView(wgpu::TextureView),
            Sampler(wgpu::Sampler),
        }
        let owned = group.resources().iter().map(|resource| match *resource {
            Resource::FrameUniforms => Owned::Buffer(self.uniforms.0.clone()),
            Resource::InstanceTable => Owned::TextureView(self.scene.instance_table(gpu).view.clone()),
            Resource::Bytes(ref bytes) => Owned::Buffer(
                self.own_uniforms(gpu, &Uniforms { name: "uniforms".into(), bytes: bytes.clone(), feeds: Vec::new() }),
            ),
            Resource::Uniforms(ref uniforms) => Owned::Buffer(self.own_uniforms(gpu, uniforms)),
            Resource::UniformData(ref data) => {
                Owned::Buffer(self.buffer(gpu, &Buffer::Data(data.clone()), BufferUsages::UNIFORM))
            }
            Resource::Sampler(_, ref descriptor) => Owned::Sampler(gpu.device.create_sampler(descriptor)),
            Resource::Storage(ref data) => Owned::Buffer(self.storage(gpu, data)),
            Resource::LinearSampler => {
                let filtering = crate::plan::Filtering { mipmaps: true, linear: None, anisotropy: 1 };
                Owned::Sampler(super::scene::sampler(gpu, Default::default(), filtering))
            }
            Resource::Visibility(part) => {
                Owned::Buffer(self.lists.as_mut().expect("its plan has a visibility").part(gpu, part))
            }
            Resource::MaterialTable => Owned::TextureView(self.scene.material_table.view.clone()),
            // A shader can read depth or stencil, but not both.
            Resource::Texture(Texture::Target(ref target)) if target.format.is_combined_depth_stencil_format() => {
                let depth_only =
                    wgpu::TextureViewDescriptor { aspect: wgpu::TextureAspect::DepthOnly, ..Default::default() };
                Owned::TextureView(self.target(gpu, target.clone()).raw.create_view(&depth_only))
            }
            Resource::Texture(ref texture) => {
                Owned::TextureView(self.view(gpu, texture).expect("a pass cannot read the output"))
            }
            Resource::NearestSampler => Owned::Sampler(gpu.nearest_sampler.clone()),
            Resource::ShadowSampler => Owned::Sampler(gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some("shadow"),
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::LessEqual),
                ..Default::default()
            })),
        });
        let owned: Vec<_> = owned.collect();
        let borrowed = owned.iter().map(|resource| match resource {
            Owned::Buffer(buffer) => buffer.as_entire_binding(),
            Owned::TextureView(view) => BindingResource::TextureView(view),
            Owned::Sampler(sampler) => BindingResource::Sampler(sampler),
        });
        match &group.layout {
            Some(named) => {
                gpu.bind_group(&group.name, layout, named.raw_entries().iter().map(|it| it.binding).zip(borrowed))
            }
            None => gpu.bind_group(&group.name, layout, (0..).zip(borrowed)),
        }
    }

    pub(super) fn buffer(&mut self, gpu: &Gpu, buffer: &Buffer, usage: BufferUsages) -> wgpu::Buffer {
        match buffer {
            Buffer::Scene(stream) => self.scene.stream(*stream).0.clone(),
            Buffer::SceneIndices => self.scene.indices().0.clone(),
            Buffer::Data(data) => self.own_buffers.push_mut(self.scene.own_buffer(gpu, data, usage)).0.clone(),
        }
    }

    pub(crate) fn storage(&mut self, gpu: &Gpu, data: &BufferData) -> wgpu::Buffer {
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_SRC;
        self.buffer(gpu, &Buffer::Data(data.clone()), usage)
    }

    fn own_uniforms(&mut self, gpu: &Gpu, uniforms: &Uniforms) -> wgpu::Buffer {
        if let Some((_, buffer)) = self.own_uniforms.iter().find(|(known, _)| known == uniforms) {
            return buffer.0.clone();
        }
        let buffer = super::memory::Buffer::holding(gpu, &uniforms.name, &uniforms.bytes, BufferUsages::UNIFORM);
        self.own_uniforms.push_mut((uniforms.clone(), buffer)).1.0.clone()
    }

    fn view(&mut self, gpu: &Gpu, texture: &Texture) -> AttachmentView {
        match *texture {
            Texture::Output => None,
            Texture::Target(ref target) => Some(self.target(gpu, target.clone()).view.clone()),
            Texture::Level(ref target, level) => {
                let texture = self.target(gpu, target.clone());
                if level < texture.raw.mip_level_count() {
                    return Some(texture.level(level));
                }
                // A plan serves a picture of any size. Where that is too small for a level, a lone texel stands in.
                let name = format!("{} {level}", target.name).into();
                self.view(gpu, &Texture::Target(Target::new(name, Size::Fixed([1, 1]), target.format, 1)))
            }
            Texture::Scene { index, level } => {
                let texture = &self.scene.textures[index as usize];
                Some(level.map_or_else(|| texture.view.clone(), |level| texture.level(level)))
            }
        }
    }
}

fn operations<T>(clear: Option<T>, store: StoreOp) -> Operations<T> {
    Operations { load: clear.map_or(LoadOp::Load, LoadOp::Clear), store }
}
