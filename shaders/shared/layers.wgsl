// What glTF's extensions add to a material. The twin of these flags is `Layers` in src/scene/layers.rs.
override has_specular = false;
override has_glossiness = false;
override has_iridescence = false;
override has_sheen = false;
override has_clearcoat = false;
override has_clearcoat_normal_map = false;
override has_transmission = false;
override pooled_maps = 0;

@group(1) @binding(10) var clearcoat_normal_map: texture_2d<f32>;
@group(1) @binding(11) var clearcoat_normal_sampler: sampler;
// A stage may bind only 16 textures, so the layers' ten other maps share a pool. The material says which is where.
@group(1) @binding(12) var pool_map_1: texture_2d<f32>;
@group(1) @binding(13) var pool_sampler_1: sampler;
@group(1) @binding(14) var pool_map_2: texture_2d<f32>;
@group(1) @binding(15) var pool_sampler_2: sampler;
@group(1) @binding(16) var pool_map_3: texture_2d<f32>;
@group(1) @binding(17) var pool_sampler_3: sampler;
@group(1) @binding(18) var pool_map_4: texture_2d<f32>;
@group(1) @binding(19) var pool_sampler_4: sampler;
@group(1) @binding(20) var pool_map_5: texture_2d<f32>;
@group(1) @binding(21) var pool_sampler_5: sampler;
@group(1) @binding(22) var pool_map_6: texture_2d<f32>;
@group(1) @binding(23) var pool_sampler_6: sampler;

// The pool's maps follow it.
const CLEARCOAT_NORMAL = 5u;

// What makes a surface iridescent.
struct Film {
    strength: f32,
    ior: f32,
    // In nanometres.
    thickness: f32,
}

// The layers under one fragment. `LayerFactors` in src/scene/layers.rs explains the fields.
struct Layers {
    specular_color: vec3f,
    specular: f32,
    sheen_color: vec3f,
    sheen_roughness: f32,
    clearcoat: f32,
    clearcoat_roughness: f32,
    clearcoat_normal: vec3f,
    glossiness: f32,
    absorption: vec3f,
    thickness: f32,
    transmission: f32,
    ior: f32,
    film: Film,
}

// White comes first, for a slot that has no map.
fn sample_pool(factors: Factors, uvs: vec4f) -> array<vec4f, 7> {
    var texels: array<vec4f, 7>;
    texels[0] = vec4f(1.0);
    if pooled_maps >= 1 { texels[1] = textureSample(pool_map_1, pool_sampler_1, uv_of(CLEARCOAT_NORMAL + 1u, factors, uvs)); }
    if pooled_maps >= 2 { texels[2] = textureSample(pool_map_2, pool_sampler_2, uv_of(CLEARCOAT_NORMAL + 2u, factors, uvs)); }
    if pooled_maps >= 3 { texels[3] = textureSample(pool_map_3, pool_sampler_3, uv_of(CLEARCOAT_NORMAL + 3u, factors, uvs)); }
    if pooled_maps >= 4 { texels[4] = textureSample(pool_map_4, pool_sampler_4, uv_of(CLEARCOAT_NORMAL + 4u, factors, uvs)); }
    if pooled_maps >= 5 { texels[5] = textureSample(pool_map_5, pool_sampler_5, uv_of(CLEARCOAT_NORMAL + 5u, factors, uvs)); }
    if pooled_maps >= 6 { texels[6] = textureSample(pool_map_6, pool_sampler_6, uv_of(CLEARCOAT_NORMAL + 6u, factors, uvs)); }
    return texels;
}

// One of the eight texels of a `LayerFactors`, whose two entries may lie in different rows of the table.
fn layer_texel(factors: Factors, index: u32) -> vec4f {
    return textureLoad(material_table, table_place(factors.layers + index / 4u) + vec2u(index % 4u, 0u), 0);
}

fn read_layers(in: Varyings, surface: Surface, front_facing: bool) -> Layers {
    let factors = load_factors(in.material);
    let specular = layer_texel(factors, 0u);
    let sheen = layer_texel(factors, 1u);
    let coat = layer_texel(factors, 2u);
    let volume = layer_texel(factors, 3u);
    let glass_and_film = layer_texel(factors, 4u);
    // The pool places of the film's two maps, and then the range of its thickness.
    var film = vec4f(0.0);
    if has_iridescence {
        film = layer_texel(factors, 7u);
    }
    var layers = Layers(
        specular.rgb, specular.a, sheen.rgb, sheen.a, coat.x, coat.y, surface.smooth_normal, coat.w,
        volume.rgb, volume.a * in.scale, glass_and_film.x, glass_and_film.y, Film(glass_and_film.z, glass_and_film.w, film.w),
    );
    if pooled_maps > 0 {
        var texels = sample_pool(factors, in.uvs);
        // In the order of `Slot` in src/scene/material.rs.
        let first = vec4u(layer_texel(factors, 5u));
        let second = vec4u(layer_texel(factors, 6u));
        layers.specular_color *= texels[first.x].rgb;
        layers.glossiness *= texels[first.x].a;
        layers.specular *= texels[first.y].a;
        layers.sheen_color *= texels[first.z].rgb;
        layers.sheen_roughness *= texels[first.w].a;
        layers.clearcoat *= texels[second.x].r;
        layers.clearcoat_roughness *= texels[second.y].g;
        layers.transmission *= texels[second.z].r;
        layers.thickness *= texels[second.w].g;
        layers.film.strength *= texels[u32(film.x)].r;
        layers.film.thickness = mix(film.z, film.w, texels[u32(film.y)].g);
    }
    if has_clearcoat_normal_map {
        let uv = uv_of(CLEARCOAT_NORMAL, factors, in.uvs);
        let texel = textureSample(clearcoat_normal_map, clearcoat_normal_sampler, uv);
        let side = seen_side(front_facing);
        layers.clearcoat_normal = mapped_normal(in, surface.smooth_normal * side, texel, uv, coat.z) * side;
    }
    return layers;
}
