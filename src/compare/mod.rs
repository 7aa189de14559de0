//! WebGPU against WebGL2: how two pictures differ, and whether a race between them was fair.

pub mod difference;
pub mod fairness;
