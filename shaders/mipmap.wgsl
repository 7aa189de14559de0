// Draws one mip level from the level above. An sRGB texture is decoded when it is read and encoded when it is
// written, so colour is averaged in linear light while a data map is averaged as it is.
@group(0) @binding(0) var above: texture_2d<f32>;

// How much of each of three texels in a row lies under texel `index` of the smaller level.
// Halving an odd size leaves a texel over, so each new texel then covers a little more than two.
fn weights(index: u32, size: u32) -> vec3f {
    if size % 2u == 0u || size == 1u {
        return vec3f(0.5, 0.5, 0.0);
    }
    let halved = size / 2u;
    return vec3f(f32(halved - index), f32(halved), f32(index + 1u)) / f32(size);
}

fn mean_of_row(first: vec2u, across: vec3f, last: vec2u) -> vec4f {
    var sum = across.x * textureLoad(above, min(first, last), 0);
    sum += across.y * textureLoad(above, min(first + vec2u(1u, 0u), last), 0);
    if across.z > 0.0 {
        sum += across.z * textureLoad(above, min(first + vec2u(2u, 0u), last), 0);
    }
    return sum;
}

@fragment
fn downsample(in: Fullscreen) -> @location(0) vec4f {
    let size = textureDimensions(above);
    let texel = vec2u(in.pixel.xy);
    let across = weights(texel.x, size.x);
    let down = weights(texel.y, size.y);
    var sum = down.x * mean_of_row(texel * 2u, across, size - 1u);
    sum += down.y * mean_of_row(texel * 2u + vec2u(0u, 1u), across, size - 1u);
    if down.z > 0.0 {
        sum += down.z * mean_of_row(texel * 2u + vec2u(0u, 2u), across, size - 1u);
    }
    return sum;
}
