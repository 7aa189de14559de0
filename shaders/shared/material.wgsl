// A glTF material. Its factors are a row of a table, so objects that differ only in them share one draw.
// The twin of this struct is `Factors` in src/scene/material.rs.
struct Factors {
    base_color: vec3f,
    metallic: f32,
    emissive: vec3f,
    roughness: f32,
    alpha: f32,
    alpha_cutoff: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    // Bit n is set where map n reads the second set of texture coordinates.
    second_uv_maps: u32,
    // The entry of the table at which its layers begin, if it has any.
    layers: u32,
}

// Set for a blended surface that is drawn twice: its fragments of full alpha as a cut-out, and then the rest.
override partly_solid = false;
// The twin of `FULL_ALPHA` in src/scene/material.rs.
const FULL_ALPHA = 0.99;

const BASE_COLOR = 0u;
const METALLIC_ROUGHNESS = 1u;
const NORMAL = 2u;
const OCCLUSION = 3u;
const EMISSIVE = 4u;

// A texture, because WebGL2 has no storage buffers: 256 materials to a row, four texels each.
@group(0) @binding(1) var material_table: texture_2d<f32>;

@group(1) @binding(0) var base_color_map: texture_2d<f32>;
@group(1) @binding(1) var base_color_sampler: sampler;
@group(1) @binding(2) var metallic_roughness_map: texture_2d<f32>;
@group(1) @binding(3) var metallic_roughness_sampler: sampler;
@group(1) @binding(4) var tangent_normal_map: texture_2d<f32>;
@group(1) @binding(5) var tangent_normal_sampler: sampler;
@group(1) @binding(6) var occlusion_map: texture_2d<f32>;
@group(1) @binding(7) var occlusion_sampler: sampler;
@group(1) @binding(8) var emissive_map: texture_2d<f32>;
@group(1) @binding(9) var emissive_sampler: sampler;

fn table_place(entry: u32) -> vec2u {
    return vec2u((entry % 256u) * 4u, entry / 256u);
}

fn load_factors(material: u32) -> Factors {
    let at = table_place(material);
    let a = textureLoad(material_table, at, 0);
    let b = textureLoad(material_table, at + vec2u(1u, 0u), 0);
    let c = textureLoad(material_table, at + vec2u(2u, 0u), 0);
    let d = textureLoad(material_table, at + vec2u(3u, 0u), 0);
    return Factors(a.rgb, a.a, b.rgb, b.a, c.x, c.y, c.z, c.w, u32(d.x), u32(d.y));
}

fn uv_of(map: u32, factors: Factors, uvs: vec4f) -> vec2f {
    return select(uvs.xy, uvs.zw, ((factors.second_uv_maps >> map) & 1u) == 1u);
}

fn is_hole(alpha: f32, factors: Factors) -> bool {
    return alpha < select(factors.alpha_cutoff, FULL_ALPHA, partly_solid);
}

fn mapped_base_color(factors: Factors, uvs: vec4f, vertex_color: vec4f) -> vec4f {
    let texel = textureSample(base_color_map, base_color_sampler, uv_of(BASE_COLOR, factors, uvs));
    return vec4f(factors.base_color, factors.alpha) * vertex_color * texel;
}
