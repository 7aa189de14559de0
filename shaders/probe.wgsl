// Stands in for a fragment stage, to learn whether a primitive reaches a pixel at all. It never discards.
@fragment
fn reached() -> @location(0) vec4f {
    return vec4f(0.0);
}

@fragment
fn counted() -> @location(0) vec4f {
    return vec4f(1.0);
}
