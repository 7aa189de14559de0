//! A uniform buffer that is partly fixed, and partly written in every frame. Changing what feeds it compiles nothing.

use glam::Mat4;
use serde::{Deserialize, Serialize};

use super::diagram::{Diagram, DiagramPart, Drawing};
use crate::base::names::choices;
use crate::base::settings::Settings;
use crate::base::settings::common::TIME;
use crate::base::text::Text;
use crate::scene::Fit;
use crate::scene::uniforms::FrameUniforms;

#[derive(Clone, Debug, PartialEq)]
pub struct Uniforms {
    pub name: Text,
    /// A multiple of 16, as WebGL2 requires.
    pub bytes: Vec<u8>,
    /// Each with its offset in bytes.
    pub feeds: Vec<(u32, Feed)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Feed {
    Word(Word),
    /// One number of a setting. Only a list has a component other than 0.
    Setting {
        key: Text,
        component: usize,
        scalar: Scalar,
    },
    /// A whole struct, for the view from the side.
    Diagram {
        diagram: Diagram,
        fit: Fit,
        part: DiagramPart,
    },
}

choices! {
    /// What the lab knows of each frame.
    pub enum Word {
        Time = "time",
        Resolution = "resolution",
        Eye = "eye",
        ClipFromWorld = "clipFromWorld",
        ViewFromWorld = "viewFromWorld",
        ClipFromView = "clipFromView",
    }
}

/// The kinds of number that a shader can have in a buffer, in an attribute or in a texture.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scalar {
    Float,
    Uint,
    Sint,
}

impl Scalar {
    pub fn wgsl_type(self) -> &'static str {
        match self {
            Self::Float => "f32",
            Self::Uint => "u32",
            Self::Sint => "i32",
        }
    }

    /// An integer takes the nearest value that it can hold.
    pub fn encode(self, number: f64) -> [u8; 4] {
        match self {
            Self::Float => (number as f32).to_le_bytes(),
            Self::Uint => (number.round() as u32).to_le_bytes(),
            Self::Sint => (number.round() as i32).to_le_bytes(),
        }
    }
}

impl Word {
    pub fn wgsl_type(self) -> &'static str {
        match self {
            Self::Time => "f32",
            Self::Resolution => "vec2<f32>",
            Self::Eye => "vec3<f32>",
            Self::ClipFromWorld | Self::ViewFromWorld | Self::ClipFromView => "mat4x4<f32>",
        }
    }
}

impl Uniforms {
    /// Sixteen bytes that start with one float.
    pub fn of_setting(key: &'static str) -> Self {
        let feed = Feed::Setting { key: key.into(), component: 0, scalar: Scalar::Float };
        Self { name: key.into(), bytes: vec![0; 16], feeds: vec![(0, feed)] }
    }

    /// Calls `write` with the offset and the present bytes of each feed.
    pub fn for_each_feed(&self, settings: &Settings, frame: &FrameUniforms, mut write: impl FnMut(u32, &[u8])) {
        for (offset, feed) in &self.feeds {
            let mut matrix = |matrix: Mat4| write(*offset, bytemuck::bytes_of(&matrix));
            match feed {
                Feed::Word(Word::ClipFromWorld) => matrix(frame.clip_from_world),
                Feed::Word(Word::ViewFromWorld) => matrix(frame.view_from_world(settings)),
                Feed::Word(Word::ClipFromView) => matrix(frame.clip_from_view(settings)),
                Feed::Word(Word::Time) => write(*offset, &Scalar::Float.encode(settings.get(TIME))),
                Feed::Word(Word::Resolution) => write(*offset, bytemuck::bytes_of(&frame.viewport)),
                Feed::Word(Word::Eye) => write(*offset, bytemuck::bytes_of(&frame.eye)),
                Feed::Diagram { diagram, fit, part } => {
                    Drawing::new(*diagram, settings, fit, frame).write(*part, |bytes| write(*offset, bytes));
                }
                Feed::Setting { key, component, scalar } => {
                    write(*offset, &scalar.encode(settings.as_number(key, *component)));
                }
            }
        }
    }
}
