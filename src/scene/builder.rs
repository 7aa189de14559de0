//! Gathers meshes, materials and objects, and groups the objects into as few draws as their surfaces allow.

mod framing;

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{Affine3A, DAffine3, DVec3, Quat, Vec3};

use super::patterns::Pattern;
use super::{
    AlphaMode, Batch, Bounds, Detail, Fit, FullAlpha, GROUND_RADIUS, Geometry, Image, Instance, LayerFactors, Map,
    MapSet, Material, Sampling, Scene, SceneTexture, Slot, Spin, SurfaceKind, Topology, shapes,
};

#[derive(Clone, Copy, Debug)]
pub struct MeshId(u32);

#[derive(Clone, Copy, Debug)]
pub struct MaterialId(u32);

struct Mesh {
    indices: Range<u32>,
    vertices_end: usize,
    bounds: Bounds,
    /// The mesh's share of a [`SurfaceKind`].
    surface: SurfaceKind,
    /// Its triangles may cover one another.
    overlaps: bool,
    /// Its vertex colours lower its alpha.
    fades: bool,
}

struct Object {
    mesh: u32,
    material: u32,
    model_from_object: DAffine3,
    spin: Option<Vec3>,
}

pub struct SceneBuilder {
    scene: Scene,
    meshes: Vec<Mesh>,
    /// Each with its index in `map_sets`.
    materials: Vec<(Material, u32)>,
    objects: Vec<Object>,
    bounds: Bounds,
    ground: MeshId,
}

impl Default for SceneBuilder {
    fn default() -> Self {
        let (meshes, materials, objects) = Default::default();
        let mut builder =
            Self { scene: Scene::default(), meshes, materials, objects, bounds: Bounds::EMPTY, ground: MeshId(0) };
        // The ground's vertices go first, so that a model with no textures needs no details.
        builder.ground = builder.mesh(&shapes::disc(GROUND_RADIUS, 2.5));
        builder.meshes[0].surface.ground = true;
        builder
    }
}

impl SceneBuilder {
    pub fn mesh(&mut self, geometry: &Geometry) -> MeshId {
        let scene = &mut self.scene;
        let indices = scene.append(geometry);
        scene.mesh_names.push(geometry.name.clone());
        let surface = SurfaceKind {
            detailed: geometry.has_colors,
            flat_shaded: geometry.normals.is_empty(),
            topology: geometry.topology,
            closed: geometry.is_closed(),
            ..Default::default()
        };
        self.meshes.push(Mesh {
            indices,
            vertices_end: scene.positions.len(),
            bounds: geometry.bounds(),
            surface,
            overlaps: geometry.topology == Topology::Triangles && !geometry.is_planar(),
            fades: geometry.fades(),
        });
        MeshId(self.meshes.len() as u32 - 1)
    }

    pub fn map(&mut self, slot: Slot, image: Image, sampling: Sampling) -> Map {
        let image = index_of(&mut self.scene.images, image);
        Map { texture: index_of(&mut self.scene.textures, SceneTexture { image, srgb: slot.holds_color() }), sampling }
    }

    pub fn image_of(&self, map: Map) -> Image {
        *self.scene.image_of(&self.scene.textures[map.texture as usize])
    }

    pub fn pattern_maps(&mut self, patterns: &[(Slot, Pattern)]) -> MapSet {
        let mut maps = MapSet::default();
        for &(slot, pattern) in patterns {
            maps[slot as usize] = Some(self.map(slot, pattern.image(), Sampling::default()));
        }
        maps
    }

    pub fn material(&mut self, material: Material) -> MaterialId {
        self.scene.factors.push(material.factors);
        self.materials.push((material, index_of(&mut self.scene.map_sets, material.maps)));
        MaterialId(self.materials.len() as u32 - 1)
    }

    pub fn map_set_count(&self) -> usize {
        self.scene.map_sets.len()
    }

    /// A double-sided cut-out.
    pub fn lattice(&mut self) -> MaterialId {
        let maps = self.pattern_maps(&[(Slot::BaseColor, Pattern::Lattice)]);
        let verdigris = Material::plain([0.02, 0.15, 0.14], 0.0, 0.45);
        self.material(Material { maps, alpha: AlphaMode::CutOut, double_sided: true, ..verdigris })
    }

    pub fn place(&mut self, mesh: MeshId, material: MaterialId, model_from_object: DAffine3) {
        self.bounds = self.bounds.union(self.meshes[mesh.0 as usize].bounds.transformed(&model_from_object));
        self.objects.push(Object { mesh: mesh.0, material: material.0, model_from_object, spin: None });
    }

    /// Places an object that turns about its own origin, by `velocity` radians a second. A sorted draw sees it at rest.
    pub fn place_spinning(&mut self, mesh: MeshId, material: MaterialId, model_from_object: DAffine3, velocity: Vec3) {
        let at_rest = self.meshes[mesh.0 as usize].bounds.transformed(&model_from_object);
        let pivot = model_from_object.translation;
        let reach = ((at_rest.center() - pivot).abs() + at_rest.half_size()).length();
        self.bounds = self.bounds.union(Bounds::around(pivot, DVec3::splat(reach)));
        self.objects.push(Object { mesh: mesh.0, material: material.0, model_from_object, spin: Some(velocity) });
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The scene must have an object of some size.
    pub fn finish(mut self) -> Scene {
        let (center, radius) = (self.bounds.center(), self.bounds.half_size().length());
        let half_size = (self.bounds.half_size() / radius).as_vec3().into();
        self.scene.fit = Fit { center: center.into(), radius, half_size };
        self.add_ground();
        self.add_layer_factors();

        // The dearest change of state sorts first: pipeline, then textures, then mesh.
        let mut batches = BTreeMap::<_, Vec<usize>>::new();
        for (index, object) in self.objects.iter().enumerate() {
            let (_, maps) = self.materials[object.material as usize];
            batches.entry((self.surface(object).draw_order(), maps, object.mesh)).or_default().push(index);
        }
        for objects in batches.values() {
            self.add_batch(objects);
        }
        self.scene
    }

    fn add_ground(&mut self) {
        let maps = self.pattern_maps(&[(Slot::BaseColor, Pattern::Paving), (Slot::Normal, Pattern::PavingRelief)]);
        let material = self.material(Material { maps, ..Material::plain([1.0; 3], 0.0, 0.75) }).0;
        let Fit { center, radius, .. } = self.scene.fit;
        let model_from_object = DAffine3 {
            matrix3: glam::DMat3::IDENTITY * radius,
            translation: DVec3::from(center) + DVec3::Y * f64::from(self.scene.fit.ground_height()) * radius,
        };
        self.objects.push(Object { mesh: self.ground.0, material, model_from_object, spin: None });
    }

    fn add_layer_factors(&mut self) {
        let Scene { factors, layer_factors, fit, .. } = &mut self.scene;
        for (index, (material, _)) in self.materials.iter().enumerate().filter(|(_, (it, _))| it.layers.any()) {
            factors[index].layers = (factors.len() + layer_factors.len() * LayerFactors::TABLE_ENTRIES) as f32;
            // From the model's units to the world's.
            let absorption = material.layer_factors.absorption.map(|it| (f64::from(it) * fit.radius).min(1e30) as f32);
            layer_factors.push(LayerFactors { absorption, ..material.layer_factors });
        }
    }

    fn surface(&self, object: &Object) -> SurfaceKind {
        let Mesh { surface: of_mesh, overlaps, fades, .. } = self.meshes[object.mesh as usize];
        let (material, _) = &self.materials[object.material as usize];
        let alpha = match (material.alpha, material.full_alpha) {
            (AlphaMode::Blend, FullAlpha::Everywhere) if !fades => AlphaMode::Opaque,
            _ => material.alpha,
        };
        // Points and lines have no face to take a normal from.
        let unlit = material.unlit || (of_mesh.flat_shaded && of_mesh.topology != Topology::Triangles);
        SurfaceKind {
            alpha,
            partly_solid: alpha == AlphaMode::Blend && material.full_alpha != FullAlpha::Nowhere,
            backs_first: alpha == AlphaMode::Blend && material.double_sided && overlaps,
            detailed: of_mesh.detailed || alpha != AlphaMode::Opaque || material.maps != MapSet::default(),
            normal_mapped: material.maps[Slot::Normal as usize].is_some(),
            double_sided: material.double_sided,
            unlit,
            layers: if unlit { Default::default() } else { material.layers },
            clear: material.clear,
            mirrored: object.model_from_object.matrix3.determinant() < 0.0,
            ..of_mesh
        }
    }

    fn add_batch(&mut self, indices: &[usize]) {
        let objects = indices.iter().map(|&index| &self.objects[index]);
        let first = &self.objects[indices[0]];
        let (surface, mesh) = (self.surface(first), &self.meshes[first.mesh as usize]);
        let scene = &mut self.scene;
        if surface.detailed && scene.details.len() < mesh.vertices_end {
            scene.details.resize(mesh.vertices_end, Detail::default());
        }
        let first_instance = scene.instances.len() as u32;
        for object in objects {
            if let Some(velocity) = object.spin {
                scene.spins.push(Spin { instance: scene.instances.len() as u32, velocity: velocity.into() });
            }
            let world_from_object = DAffine3 {
                matrix3: object.model_from_object.matrix3 / scene.fit.radius,
                translation: scene.fit.world_from_model(object.model_from_object.translation),
            };
            scene.instances.push(Instance::new(world_from_object.as_affine3a(), object.material));
        }
        scene.batches.push(Batch {
            surface,
            mesh: first.mesh,
            maps: self.materials[first.material as usize].1,
            indices: mesh.indices.clone(),
            instances: first_instance..scene.instances.len() as u32,
            center: mesh.bounds.center().as_vec3().into(),
        });
    }
}

pub fn posed(scale: Vec3, rotation: Quat, position: Vec3) -> DAffine3 {
    Affine3A::from_scale_rotation_translation(scale, rotation, position).as_daffine3()
}

/// Adds `item` unless the list has it.
fn index_of<T: PartialEq>(list: &mut Vec<T>, item: T) -> u32 {
    let index = list.iter().position(|other| *other == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    });
    index as u32
}
