@group(1) @binding(0) var first: texture_2d<f32>;
@group(1) @binding(1) var second: texture_2d<f32>;

// The attachment that fills the picture, and whether the second is also shown small.
override large = 0;
override inset = true;

const SHRINK = 3;

@fragment
fn show(in: Fullscreen) -> @location(0) vec4f {
    let pixel = vec2i(in.pixel.xy);
    let size = vec2i(frame.viewport);
    let within = pixel - (size - size / SHRINK - size.y / 48);
    if inset && all(within >= vec2i(-1)) && all(within <= size / SHRINK) {
        if any(within < vec2i(0)) || any(within == size / SHRINK) {
            return vec4f(0.5, 0.5, 0.5, 1.0);
        }
        var sum = vec3f(0.0);
        for (var i = 0; i < SHRINK * SHRINK; i++) {
            sum += textureLoad(second, within * SHRINK + vec2i(i % SHRINK, i / SHRINK), 0).rgb;
        }
        return vec4f(sum / f32(SHRINK * SHRINK), 1.0);
    }
    return vec4f(select(textureLoad(first, pixel, 0), textureLoad(second, pixel, 0), large == 1).rgb, 1.0);
}
