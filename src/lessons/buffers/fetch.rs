//! What the GPU does before a vertex shader runs, done again on the CPU so that the page can show it.

use serde::Serialize;
use serde_json::Value as Json;
use wgpu::{VertexFormat, VertexStepMode};

use super::{INSTANCES, VERTEX_COUNT, buffers};
use crate::base::message::Result;
use crate::base::settings::inputs_of;
use crate::lessons::queries::parse;
use crate::measure::Bench;

/// How many numbers the shader takes at each location.
const COMPONENTS: [usize; 3] = [2, 3, 2];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FetchedBuffer {
    bytes: Vec<u8>,
    is_per_instance: bool,
    reads: Vec<Read>,
}

/// One attribute of one vertex, or of one instance.
#[derive(Serialize)]
struct Read {
    /// The number of that vertex or instance.
    reader: u32,
    location: u32,
    start: usize,
    end: usize,
    /// As the shader gets them. There are none past the end of the buffer, or where the format gives no floats.
    values: Option<Vec<f32>>,
}

/// It is of the `wanted` settings, and not of those on show, so that the reader can see why a layout is refused.
pub async fn explain(bench: Bench, wanted: Json) -> Result<Vec<FetchedBuffer>> {
    let settings = &bench.settings.with(&inputs_of(&parse(wanted)?))?;
    let mut fetched = Vec::new();
    for (layout, bytes) in buffers(settings) {
        let is_per_instance = layout.step_mode == VertexStepMode::Instance;
        let mut reads = Vec::new();
        for reader in 0..if is_per_instance { settings.get(INSTANCES) } else { VERTEX_COUNT } {
            for attribute in &layout.attributes {
                let start = (u64::from(reader) * layout.array_stride + attribute.offset) as usize;
                let (end, location) = (start + attribute.format.size() as usize, attribute.shader_location);
                let mut values = bytes.get(start..end).and_then(|bytes| decode(attribute.format, bytes));
                if let Some(values) = &mut values {
                    // Numbers that the shader has no use for are dropped. A y or a z that the format lacks is 0.
                    values.resize(COMPONENTS[location as usize], 0.0);
                }
                reads.push(Read { reader, location, start, end, values });
            }
        }
        fetched.push(FetchedBuffer { bytes: bytes.to_vec(), is_per_instance, reads });
    }
    Ok(fetched)
}

/// For the formats that the lesson offers.
fn decode(format: VertexFormat, bytes: &[u8]) -> Option<Vec<f32>> {
    use VertexFormat::{Float32, Float32x2, Snorm8x4, Unorm8x2, Unorm8x4};
    Some(match format {
        Float32 | Float32x2 => bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect(),
        Unorm8x2 | Unorm8x4 => bytes.iter().map(|&byte| f32::from(byte) / 255.0).collect(),
        Snorm8x4 => bytes.iter().map(|byte| (f32::from(byte.cast_signed()) / 127.0).max(-1.0)).collect(),
        _ => return None,
    })
}
