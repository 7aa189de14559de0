// White at the front of the model, and black at its back.
fn depth_grey(view_depth: f32) -> vec4f {
    let range = frame.model_depths;
    return as_shown(vec3f(saturate((range.y - view_depth) / (range.y - range.x))));
}
