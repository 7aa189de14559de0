//! Which of glTF's extensions are read, and which of the others a model can do without.

const SUPPORTED: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
    "KHR_texture_transform",
];

/// The beginnings of the names of those that only add to the look. Exporters list them as required all the same.
const ADDITIONS: &[&str] = &["EXT_lights_", "KHR_animation_pointer", "KHR_lights_", "KHR_materials_", "KHR_xmp"];

pub fn is_supported(name: &str) -> bool {
    SUPPORTED.contains(&name)
}

pub fn can_be_ignored(name: &str) -> bool {
    ADDITIONS.iter().any(|start| name.starts_with(start))
}
