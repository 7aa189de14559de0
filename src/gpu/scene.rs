//! A scene's buffers and textures on the device.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use bytemuck::Zeroable;
use wgpu::{AddressMode, BindingResource, BufferUsages, FilterMode, MipmapFilterMode, TextureFormat};

use super::Gpu;
use super::memory::{Buffer, Texture};
use super::pipelines::cached;
use crate::plan::{BufferContents, BufferData, Filtering, RenderPass, Stream};
use crate::scene::{Factors, MATERIALS_PER_ROW, MapSet, Pixels, Sampling, Scene, Slot, Wrap};

/// A bind group for each of the scene's sets of maps.
pub type MapGroups = Rc<[wgpu::BindGroup]>;

pub struct GpuScene {
    pub data: Rc<Scene>,
    /// By [`Stream`], and then the indices. The instances are the list that every scene pass reads.
    pub(crate) buffers: [Buffer; 5],
    lessons_own: RefCell<Vec<(BufferData, Rc<Buffer>)>>,
    pub(crate) material_table: Texture,
    instance_table: std::cell::OnceCell<Texture>,
    pub(crate) textures: Vec<Texture>,
    /// What a missing map reads: white, and a normal that points straight out.
    blanks: [Texture; 2],
    map_groups: RefCell<Vec<((Filtering, usize), MapGroups)>>,
    pub levels: std::cell::OnceCell<super::lists::GpuLevels>,
    posed_at: Cell<f64>,
    /// The setup passes whose results the textures hold.
    pub done_setup: RefCell<Vec<RenderPass>>,
}

impl GpuScene {
    /// A lesson's own scene, which is small enough to upload at once.
    pub fn new(gpu: &Gpu, data: Rc<Scene>) -> Self {
        let mut scene = Self::allocate(gpu, data);
        scene.add_textures(gpu, usize::MAX);
        scene.uploads(gpu).for_each(drop);
        scene
    }

    /// It has no textures yet, and its buffers are left for [`Self::uploads`] to fill.
    pub fn allocate(gpu: &Gpu, data: Rc<Scene>) -> Self {
        let mut factors = data.factors.clone();
        factors.extend_from_slice(bytemuck::cast_slice(&data.layer_factors));
        factors.resize(factors.len().next_multiple_of(MATERIALS_PER_ROW), Factors::zeroed());
        let table_size = [MATERIALS_PER_ROW * 4, factors.len() / MATERIALS_PER_ROW].map(|side| side as u32);
        let table = bytemuck::cast_slice(&factors);
        let blank = |texel: [u8; 4]| Texture::holding(gpu, "blank", [1, 1], TextureFormat::Rgba8Unorm, &texel);
        Self {
            buffers: gpu.scene_buffers(data.buffers().map(<[u8]>::len)),
            material_table: Texture::holding(gpu, "materials", table_size, TextureFormat::Rgba32Float, table),
            textures: Vec::new(),
            blanks: [blank([255; 4]), blank([128, 128, 255, 255])],
            instance_table: Default::default(),
            lessons_own: Default::default(),
            map_groups: Default::default(),
            levels: Default::default(),
            posed_at: Cell::new(0.0),
            done_setup: Default::default(),
            data,
        }
    }

    /// Adds some of those that it lacks, empty. Gives whether it now has all.
    pub fn add_textures(&mut self, gpu: &Gpu, most: usize) -> bool {
        for texture in self.data.textures[self.textures.len()..].iter().take(most) {
            let image = self.data.image_of(texture);
            let (format, levels) = (self.data.format_of(texture), self.data.mip_levels(texture));
            self.textures.push(Texture::with_mips(gpu, [image.width, image.height], format, levels));
        }
        self.textures.len() == self.data.textures.len()
    }

    /// Each step uploads one piece, and gives the bytes that went to buffers.
    /// A model's images are left to the page, which decodes them, and mips to the mipmap pass.
    pub fn uploads(&self, gpu: &Gpu) -> impl Iterator<Item = usize> {
        let buffers = self.buffers.iter().zip(self.data.buffers());
        let pieces = buffers.flat_map(move |(buffer, bytes)| buffer.write_in_pieces(gpu, bytes));
        pieces.chain(self.textures.iter().zip(&self.data.textures).map(move |(texture, map)| {
            if let Pixels::Generated(pattern) = self.data.image_of(map).pixels {
                texture.write(gpu, &pattern.pixels());
            }
            0
        }))
    }

    pub(crate) fn stream(&self, stream: Stream) -> &Buffer {
        &self.buffers[stream as usize]
    }

    pub(crate) fn indices(&self) -> &Buffer {
        let [.., indices] = &self.buffers;
        indices
    }

    pub(crate) fn own_buffer(&self, gpu: &Gpu, data: &BufferData, usage: BufferUsages) -> Rc<Buffer> {
        let mut known = self.lessons_own.borrow_mut();
        // There is no end to the contents that can be made at run time, so those go when no frame uses them.
        known.retain(|(data, buffer)| {
            matches!(data.contents, BufferContents::FromScene(_)) || Rc::strong_count(buffer) > 1
        });
        let usage = usage | data.extra_usage | BufferUsages::COPY_DST;
        let create = || match data.contents {
            BufferContents::Zeros(length) => Buffer::new(gpu, &data.name, length, usage),
            _ => Buffer::holding(gpu, &data.name, &data.bytes(&self.data), usage),
        };
        cached(&mut known, data.clone(), || Rc::new(create()))
    }

    pub(crate) fn instance_table(&self, gpu: &Gpu) -> &Texture {
        const PER_ROW: usize = 512;
        self.instance_table.get_or_init(|| {
            let texels = |it: &crate::scene::Instance| [it.rows[0], it.rows[1], it.rows[2], [it.material as f32; 4]];
            let mut table: Vec<_> = self.data.instances.iter().map(texels).collect();
            table.resize(table.len().next_multiple_of(PER_ROW), Zeroable::zeroed());
            let size = [4 * PER_ROW, table.len() / PER_ROW].map(|side| side as u32);
            Texture::holding(gpu, "instances", size, TextureFormat::Rgba32Float, bytemuck::cast_slice(&table))
        })
    }

    /// Rewrites the instances that move.
    pub(crate) fn pose(&self, gpu: &Gpu, time: f64) {
        if self.posed_at.replace(time) != time {
            for spin in &self.data.spins {
                self.stream(Stream::Instances).write(gpu, spin.instance, &[self.data.spun(spin, time)]);
            }
        }
    }

    /// Each binds the first `count` maps of its set.
    pub(crate) fn map_groups(
        &self,
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        filtering: Filtering,
        count: usize,
    ) -> MapGroups {
        let create_all = || {
            let mut known_samplers = Vec::new();
            let create = |maps: &MapSet| {
                let samplers = maps.map(|map| {
                    let sampling = map.map(|map| map.sampling).unwrap_or_default();
                    cached(&mut known_samplers, sampling, || sampler(gpu, sampling, filtering))
                });
                let mut resources = Vec::new();
                for (slot, (map, sampler)) in maps.iter().zip(&samplers).enumerate().take(count) {
                    let is_normal = slot == Slot::Normal as usize || slot == Slot::ClearcoatNormal as usize;
                    let blank = &self.blanks[usize::from(is_normal)];
                    let texture = map.map_or(blank, |map| &self.textures[map.texture as usize]);
                    resources.extend([BindingResource::TextureView(&texture.view), BindingResource::Sampler(sampler)]);
                }
                gpu.bind_group("maps", layout, (0..).zip(resources))
            };
            self.data.map_sets.iter().map(create).collect()
        };
        cached(&mut self.map_groups.borrow_mut(), (filtering, count), create_all)
    }

    pub(crate) fn bytes(&self) -> u64 {
        let lessons_own = self.lessons_own.borrow();
        let buffers = self.buffers.iter().chain(lessons_own.iter().map(|(_, buffer)| &**buffer));
        let textures = self.textures.iter().chain(&self.blanks).chain([&self.material_table]).map(Texture::bytes);
        let textures = textures.chain(self.instance_table.get().map(Texture::bytes));
        let buffers = buffers.chain(self.levels.get().into_iter().flat_map(|levels| &levels.buffers));
        buffers.map(|buffer| buffer.0.size()).chain(textures).sum()
    }
}

impl Gpu {
    /// Empty ones, of these sizes, in the order of [`Scene::buffers`].
    pub fn scene_buffers(&self, sizes: [usize; 5]) -> [Buffer; 5] {
        let vertex = BufferUsages::VERTEX;
        let labels = ["positions", "instances", "normals", "details", "indices"];
        let usages = [vertex, self.list_usage(), vertex, vertex, BufferUsages::INDEX];
        std::array::from_fn(|index| {
            Buffer::new(self, labels[index], sizes[index], usages[index] | BufferUsages::COPY_DST)
        })
    }

    /// Of a list of instances, which may be copied, and where there are compute passes, read and written by them.
    pub(crate) fn list_usage(&self) -> BufferUsages {
        let storage = if self.capabilities.compute { BufferUsages::STORAGE } else { BufferUsages::empty() };
        BufferUsages::VERTEX | BufferUsages::COPY_SRC | BufferUsages::COPY_DST | storage
    }

    /// Each resource comes with its binding's number.
    pub(crate) fn bind_group<'a>(
        &self,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        resources: impl Iterator<Item = (u32, BindingResource<'a>)>,
    ) -> wgpu::BindGroup {
        let entries = resources.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout,
            entries: &entries.collect::<Vec<_>>(),
        })
    }
}

pub(crate) fn sampler(gpu: &Gpu, mut sampling: Sampling, filtering: Filtering) -> wgpu::Sampler {
    if let Some([linear_mag, linear_min, linear_mip]) = filtering.linear {
        sampling = Sampling { linear_mag, linear_min, linear_mip: Some(linear_mip), ..sampling };
    }
    let filter = |linear| if linear { FilterMode::Linear } else { FilterMode::Nearest };
    let [address_mode_u, address_mode_v] = sampling.wrap.map(|wrap| match wrap {
        Wrap::Repeat => AddressMode::Repeat,
        Wrap::Mirror => AddressMode::MirrorRepeat,
        Wrap::Clamp => AddressMode::ClampToEdge,
    });
    let (mipmap_filter, lod_max_clamp) = match sampling.linear_mip.filter(|_| filtering.mipmaps) {
        Some(true) => (MipmapFilterMode::Linear, 32.0),
        Some(false) => (MipmapFilterMode::Nearest, 32.0),
        None if filtering.anisotropy > 1 => (MipmapFilterMode::Linear, 0.0),
        // This rounds to level 0. A clamp of 0 would also make every sample count as magnified.
        None => (MipmapFilterMode::Nearest, 0.25),
    };
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        label: Some("map"),
        address_mode_u,
        address_mode_v,
        mag_filter: filter(sampling.linear_mag),
        min_filter: filter(sampling.linear_min),
        mipmap_filter,
        lod_max_clamp,
        anisotropy_clamp: filtering.anisotropy,
        ..Default::default()
    })
}
