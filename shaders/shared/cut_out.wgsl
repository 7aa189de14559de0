// A depth-only pipeline needs a fragment stage for one reason: to punch the holes of a cut-out material.
struct CutOut {
    @builtin(position) @invariant clip: vec4f,
    @location(0) uvs: vec4f,
    @location(1) color: vec4f,
    @location(2) @interpolate(flat, either) material: u32,
}

fn punch_holes(in: CutOut) {
    let factors = load_factors(in.material);
    if is_hole(mapped_base_color(factors, in.uvs, in.color).a, factors) {
        discard;
    }
}

// It has no targets, and returns nothing.
@fragment
fn discard_holes(in: CutOut) {
    punch_holes(in);
}
