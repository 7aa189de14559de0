// Joins the reader's module, so its names are ones that no reader would choose. Each vertex is drawn as a point on the
// texel of its own number, which then holds the bits of its position in clip space.
struct PipelineLabPoint {
    @builtin(position) texel: vec4f,
    @location(0) @interpolate(flat, either) clip: vec4f,
}

// `ndc` is the centre of the vertex's texel.
fn pipeline_lab_place(clip: vec4f, ndc: vec2f) -> PipelineLabPoint {
    return PipelineLabPoint(vec4f(ndc, 0.0, 1.0), clip);
}

@fragment
fn pipeline_lab_report(point: PipelineLabPoint) -> @location(0) vec4u {
    return bitcast<vec4u>(point.clip);
}
