//! What is drawn, as plain data that lives outside the device: the importer sends it from its worker as bytes.

pub mod bounds;
mod builder;
pub mod camera;
pub mod courtyard;
mod geometry;
pub mod hull;
mod layers;
pub mod lod;
mod material;
pub mod patterns;
pub mod shapes;
pub mod sorting;
pub mod sun;
pub mod transfer;
pub mod uniforms;

use std::ops::Range;

pub use builder::{MaterialId, MeshId, SceneBuilder, posed};
use bytemuck::{Pod, Zeroable, cast_slice};
pub use geometry::{Bounds, Detail, Geometry, renumber, snorm16};
use glam::{Affine3A, BVec3, DVec3, Mat3A, Vec3, Vec3A};
pub use layers::{LayerFactors, Layers};
pub use material::{
    AlphaMode, FULL_ALPHA, Factors, FullAlpha, Image, MATERIALS_PER_ROW, Map, MapSet, Material, Pixels, Sampling,
    SceneTexture, Slot, Wrap, linear_from_srgb,
};
use serde::{Deserialize, Serialize};
use sorting::Run;

use crate::base::capabilities::Capabilities;
use crate::base::message::{Message, Result};

/// In world units, where the model's radius is 1.
pub const GROUND_RADIUS: f32 = 4.0;

/// All meshes share one set of buffers. Indices are absolute, because WebGL2 has no base vertex.
#[derive(Default, Serialize, Deserialize)]
pub struct Scene {
    #[serde(skip)]
    pub positions: Vec<[f32; 3]>,
    #[serde(skip)]
    pub normals: Vec<[i16; 4]>,
    /// Ends after the last vertex that needs one.
    #[serde(skip)]
    pub details: Vec<Detail>,
    #[serde(skip)]
    pub indices: Vec<u32>,
    /// Grouped by batch.
    #[serde(skip)]
    pub instances: Vec<Instance>,
    #[serde(skip)]
    pub factors: Vec<Factors>,
    /// Of the materials that have layers. They follow `factors` in the material table.
    #[serde(skip)]
    pub layer_factors: Vec<LayerFactors>,
    /// Around each instance. The importer adds these.
    #[serde(skip)]
    pub spheres: Vec<bounds::BoundingSphere>,
    pub depth_complexity: bounds::DepthComplexity,
    /// The corners of a convex shape around the model, unless it is a crowd. The importer adds these too.
    pub hull: Vec<[f32; 3]>,
    /// Grouped by surface.
    pub batches: Vec<Batch>,
    pub map_sets: Vec<MapSet>,
    pub textures: Vec<SceneTexture>,
    pub images: Vec<Image>,
    pub spins: Vec<Spin>,
    pub fit: Fit,
    /// For telling the reader about a model. A lesson's own meshes have empty names.
    pub mesh_names: Vec<String>,
    pub mirrored_nodes: Vec<String>,
}

/// World space is the model centred and scaled to a radius of 1, so that `f32` serves any model, however far out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fit {
    /// In the model's units.
    pub center: [f64; 3],
    pub radius: f64,
    /// Half the size of the model's box, in world units.
    pub half_size: [f32; 3],
}

impl Fit {
    pub fn world_from_model(&self, point: DVec3) -> DVec3 {
        (point - DVec3::from(self.center)) / self.radius
    }

    pub fn ground_height(&self) -> f32 {
        -self.half_size[1] - 0.001
    }

    /// The eight corners of the model's box, in world units.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        let half_size = Vec3::from(self.half_size);
        let sides = (0..8).map(|corner| BVec3::from([1, 2, 4].map(|axis| corner & axis != 0)));
        sides.map(move |sides| Vec3::select(sides, half_size, -half_size))
    }
}

/// How many levels a texture has when it is halved down to one texel.
pub fn full_mip_levels([width, height]: [u32; 2]) -> u32 {
    width.max(height).max(1).ilog2() + 1
}

/// What decides an object's pipelines. Objects that differ in nothing here can share them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SurfaceKind {
    pub ground: bool,
    pub alpha: AlphaMode,
    /// It is blended, but its fragments of full alpha are drawn as a cut-out's are. See [`Self::solid_part`].
    pub partly_solid: bool,
    /// It is blended, and both of its sides may cover one pixel. So its back faces are drawn before its front faces.
    pub backs_first: bool,
    /// It reads textures or vertex colours.
    pub detailed: bool,
    pub normal_mapped: bool,
    /// The mesh has no normals.
    pub flat_shaded: bool,
    pub double_sided: bool,
    /// Its transform has a negative determinant, which reverses the winding.
    pub mirrored: bool,
    /// The mesh has no border, so every ray that enters it leaves through a back face.
    pub closed: bool,
    pub unlit: bool,
    pub topology: Topology,
    pub layers: Layers,
    /// It is glass that lets through most of the light, so it casts no shadow.
    pub clear: bool,
}

/// Strips, fans and loops have become lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Topology {
    #[default]
    Triangles,
    Lines,
    Points,
}

impl Topology {
    pub fn corners(self) -> usize {
        3 - self as usize
    }
}

impl SurfaceKind {
    /// Triangles of the model itself, which is all that casts shadows and that the lessons with their own buffers draw.
    pub fn is_solid(self) -> bool {
        !self.ground && self.topology == Topology::Triangles
    }

    /// Whether what lies behind it can be seen, and so must be drawn before it.
    pub fn shows_through(self) -> bool {
        self.alpha == AlphaMode::Blend || self.layers.transmission
    }

    /// Exporters mark whole models as blended. Their fragments of full alpha must write depth, or far triangles would
    /// cover near ones. So those are drawn apart, as this kind of surface.
    pub fn solid_part(self) -> Option<Self> {
        self.partly_solid.then_some(Self { alpha: AlphaMode::CutOut, ..self })
    }

    /// Whether a pipeline for this kind draws the batch, or a part of it.
    pub fn draws(self, batch: &Batch) -> bool {
        self == batch.surface || Some(self) == batch.surface.solid_part()
    }

    /// A key that sorts the kinds into draw order. Floors and walls tend to be open meshes, and to lie behind closed
    /// ones, so they come later, when the depth test can skip more of them. The ground comes last.
    fn draw_order(self) -> impl Ord {
        let Self {
            ground,
            alpha,
            partly_solid,
            backs_first,
            detailed,
            normal_mapped,
            flat_shaded,
            double_sided,
            mirrored,
            closed,
            unlit,
            topology,
            layers,
            clear,
        } = self;
        (
            ground,
            alpha as u8,
            topology as u8,
            [!closed, detailed, normal_mapped, flat_shaded, double_sided, mirrored, unlit, partly_solid, backs_first],
            layers,
            clear,
        )
    }
}

/// One instanced draw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    pub surface: SurfaceKind,
    /// An index into `mesh_names`.
    pub mesh: u32,
    /// An index into `map_sets`.
    pub maps: u32,
    pub indices: Range<u32>,
    pub instances: Range<u32>,
    /// Of the mesh's box, in its own space.
    pub center: [f32; 3],
}

impl Batch {
    /// Whether its triangles and instances may come in another order, and so be simplified and culled.
    pub fn is_reorderable(&self) -> bool {
        !self.surface.shows_through() && self.surface.topology == Topology::Triangles
    }

    /// Whether it is too cheap to be worth more than one draw.
    pub fn is_small(&self) -> bool {
        self.indices.len() / 3 * self.instances.len() < 4096
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Instance {
    /// The rows of `world_from_object`.
    pub rows: [[f32; 4]; 3],
    /// An index into `factors`.
    pub material: u32,
}

impl Instance {
    pub fn new(world_from_object: Affine3A, material: u32) -> Self {
        let columns = world_from_object.to_cols_array_2d();
        Self { rows: [0, 1, 2].map(|row| columns.map(|column| column[row])), material }
    }

    pub fn world_from_object(&self) -> Affine3A {
        Affine3A::from_cols_array_2d(&[0, 1, 2, 3].map(|column| self.rows.map(|row| row[column])))
    }
}

/// In world space, with its front counter-clockwise even if its instance is mirrored.
pub struct Triangle {
    pub vertices: [usize; 3],
    pub positions: [Vec3A; 3],
    pub material: u32,
}

/// An instance that turns about its own origin as `time` passes.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Spin {
    pub instance: u32,
    /// The axis in world space, scaled by radians a second.
    pub velocity: [f32; 3],
}

impl Scene {
    /// Adds a mesh's vertices and indices, and gives where the indices are.
    pub fn append(&mut self, geometry: &Geometry) -> Range<u32> {
        let (first_vertex, first_index) = (self.positions.len(), self.indices.len() as u32);
        self.positions.extend_from_slice(&geometry.positions);
        self.normals.extend_from_slice(&geometry.normals);
        self.normals.resize(self.positions.len(), [0; 4]);
        if !geometry.details.is_empty() {
            self.details.resize(first_vertex, Detail::default());
            self.details.extend_from_slice(&geometry.details);
        }
        self.indices.extend(geometry.indices.iter().map(|index| index + first_vertex as u32));
        first_index..self.indices.len() as u32
    }

    /// Each kind once, in draw order.
    pub fn surfaces(&self) -> impl Iterator<Item = SurfaceKind> {
        self.batches.chunk_by(|a, b| a.surface == b.surface).map(|batches| batches[0].surface)
    }

    /// The batches that pass the filter.
    pub fn runs(&self, filter: impl Fn(&Batch) -> bool) -> Vec<Run> {
        let listed = self.batches.iter().zip(0..).filter(|(batch, _)| filter(batch));
        listed.map(|(batch, index)| Run { batch: index, instances: batch.instances.clone() }).collect()
    }

    /// Of the model, counting instances.
    pub fn triangle_count(&self) -> usize {
        self.batches
            .iter()
            .filter(|batch| batch.surface.is_solid())
            .map(|batch| batch.indices.len() / 3 * batch.instances.len())
            .sum()
    }

    pub fn indices_of(&self, batch: &Batch) -> &[u32] {
        &self.indices[batch.indices.start as usize..batch.indices.end as usize]
    }

    /// Of every instance, at rest.
    pub fn world_triangles(&self, batch: &Batch) -> impl Iterator<Item = Triangle> {
        let order = if batch.surface.mirrored { [0, 2, 1] } else { [0, 1, 2] };
        let indices = self.indices_of(batch);
        self.instances[batch.instances.start as usize..batch.instances.end as usize].iter().flat_map(move |instance| {
            let world_from_object = instance.world_from_object();
            indices.as_chunks::<3>().0.iter().map(move |triangle| {
                let vertices = order.map(|corner| triangle[corner] as usize);
                let positions =
                    vertices.map(|vertex| world_from_object.transform_point3a(self.positions[vertex].into()));
                Triangle { vertices, positions, material: instance.material }
            })
        })
    }

    pub fn image_of(&self, texture: &SceneTexture) -> &Image {
        &self.images[texture.image as usize]
    }

    pub fn mip_levels(&self, texture: &SceneTexture) -> u32 {
        match *self.image_of(texture) {
            Image { pixels: Pixels::FileWithMips { levels, .. }, .. } => levels,
            Image { width, height, .. } => full_mip_levels([width, height]),
        }
    }

    pub fn format_of(&self, texture: &SceneTexture) -> wgpu::TextureFormat {
        match self.image_of(texture).pixels.compression() {
            Some(compression) if texture.srgb => compression.format().add_srgb_suffix(),
            Some(compression) => compression.format(),
            None => texture.format(),
        }
    }

    pub fn spun(&self, spin: &Spin, time: f64) -> Instance {
        let at_rest = &self.instances[spin.instance as usize];
        let (axis, speed) = Vec3::from(spin.velocity).normalize_and_length();
        let angle = (time * f64::from(speed) / std::f64::consts::TAU).fract() as f32 * std::f32::consts::TAU;
        let mut transform = at_rest.world_from_object();
        transform.matrix3 = Mat3A::from_axis_angle(axis, angle) * transform.matrix3;
        Instance::new(transform, at_rest.material)
    }

    pub fn center_of(&self, batch: &Batch, instance: u32) -> Vec3A {
        self.instances[instance as usize].world_from_object().transform_point3a(batch.center.into())
    }

    /// Records what each of the model's image files was decoded to. Maps of one that could not be decoded are dropped.
    /// Returns true if any image is not as the importer expected.
    pub fn use_decoded_images(&mut self, files: &[Option<Image>]) -> bool {
        let decoded =
            |image: &Image| if let Pixels::File(file) = image.pixels { files[file as usize] } else { Some(*image) };
        let differs = self.images.iter().any(|image| decoded(image) != Some(*image));
        for map in self.map_sets.iter_mut().flatten() {
            *map =
                map.filter(|map| decoded(&self.images[self.textures[map.texture as usize].image as usize]).is_some());
        }
        for image in &mut self.images {
            *image = decoded(image).unwrap_or(Image { width: 1, height: 1, ..*image });
        }
        differs
    }

    /// The vertex buffers, in the order of `plan::Stream`, and then the indices.
    pub fn buffers(&self) -> [&[u8]; 5] {
        let Self { positions, instances, normals, details, indices, .. } = self;
        [cast_slice(positions), cast_slice(instances), cast_slice(normals), cast_slice(details), cast_slice(indices)]
    }

    pub fn check_fits(&self, device: &Capabilities) -> Result<()> {
        if self.buffers().iter().any(|block| block.len() as u64 > device.max_buffer_size) {
            return Err(Message::new("limit.buffer").number("max", (device.max_buffer_size >> 20) as f64));
        }
        let max_materials = device.max_texture_size as usize * MATERIALS_PER_ROW;
        if self.factors.len() + self.layer_factors.len() * LayerFactors::TABLE_ENTRIES > max_materials {
            return Err(Message::new("limit.materials").number("max", max_materials as f64));
        }
        Ok(())
    }
}
