//! Each example is a shader and a frame of one name, in `shaders/lessons/sandbox/`.

use crate::lessons::framed::texts;
use crate::lessons::{Experiment, Feature};

/// It needs no `inviting`: a frame's own controls never end an experiment.
macro_rules! example {
    ($id:literal) => {
        Experiment::new($id, || texts!(concat!("sandbox/", $id)))
    };
}

/// From the simplest on.
pub const EXAMPLES: &[Experiment] = &[
    example!("triangle"),
    example!("model"),
    example!("instancing"),
    example!("premultiplied"),
    example!("outline"),
    example!("multisample"),
    example!("blur"),
    example!("targets"),
    example!("mipmaps"),
    example!("shadow"),
    example!("prepass"),
    example!("reversed"),
    example!("compute").needing(Feature::Compute),
];
