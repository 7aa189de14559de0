// Draws one mip level from the level above. An sRGB texture is decoded when it is read and encoded when it is
// written, so colour is averaged in linear light while a data map is averaged as it is.
@group(0) @binding(0) var above: texture_2d<f32>;

// How much of each of three texels in a row lies under texel `index` of the smaller level.
// Halving an odd size leaves a texel over, so each new texel then covers a little more than two.
fn weights(index: u32, size: u32) -> vec3f {
    if size == 1u {
        return vec3f(1.0, 0.0, 0.0);
    }
    if size % 2u == 0u {
        return vec3f(0.5, 0.5, 0.0);
    }
    let halved = size / 2u;
    return vec3f(f32(halved - index), f32(halved), f32(index + 1u)) / f32(size);
}

@fragment
fn downsample(in: Fullscreen) -> @location(0) vec4f {
    let size = textureDimensions(above);
    let texel = vec2u(in.pixel.xy);
    let across = weights(texel.x, size.x);
    let down = weights(texel.y, size.y);
    var sum = vec4f(0.0);
    for (var y = 0u; y < 3u; y++) {
        for (var x = 0u; x < 3u; x++) {
            let weight = across[x] * down[y];
            if weight > 0.0 {
                sum += weight * textureLoad(above, texel * 2u + vec2u(x, y), 0);
            }
        }
    }
    return sum;
}
