// The pyramid is kept tile by tile, so that one workgroup makes all of a tile's levels.
// A texel of level 0 is 2 pixels wide, and one of the last level is the whole tile.
const TILE = 32u;
const TILE_FLOATS = 341u;
const TOP = 4u;

fn pyramid_index(viewport: vec2f, level: u32, texel: vec2u) -> u32 {
    let side = 16u >> level;
    let tile = texel >> vec2u(TOP - level);
    let within = texel & vec2u(side - 1u);
    let finer_levels = (1024u - 4u * side * side) / 3u;
    return (tile.y * ((u32(viewport.x) + TILE - 1u) / TILE) + tile.x) * TILE_FLOATS + finer_levels + within.y * side + within.x;
}
