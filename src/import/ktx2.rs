//! The header of a KTX2 image. The crate in `transcoder/` reads the rest, once the device's formats are known.

use bytemuck::{Pod, Zeroable, pod_read_unaligned};

const IDENTIFIER: &[u8; 12] = b"\xabKTX 20\xbb\r\n\x1a\n";
/// UASTC takes this much for 4 × 4 texels, and ETC1S takes less.
const BLOCK_BYTES: u64 = 16;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Header {
    identifier: [u8; 12],
    /// 0 for Basis Universal, which is no format of a GPU's.
    vulkan_format: u32,
    type_size: u32,
    size: [u32; 2],
    depth: u32,
    layer_count: u32,
    face_count: u32,
    level_count: u32,
    supercompression: u32,
    /// Where the metadata is.
    index: [u32; 8],
}

/// One for each level follows the header.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Level {
    offset: u64,
    length: u64,
    unzipped_length: u64,
}

#[derive(Clone, Copy)]
pub struct Ktx2 {
    pub size: [u32; 2],
    pub has_mips: bool,
}

impl Ktx2 {
    /// `None` unless it is one whole 2D image of Basis Universal. The transcoder allocates what the header tells it to,
    /// so no level may claim more than its texels need.
    pub fn read(file: &[u8]) -> Option<Self> {
        let (header, rest) = file.split_at_checked(size_of::<Header>())?;
        let Header { identifier, vulkan_format, size, depth, layer_count, face_count, level_count, .. } =
            pod_read_unaligned(header);
        let is_one_image = depth == 0 && layer_count <= 1 && face_count == 1;
        let full_chain = size[0].max(size[1]).checked_ilog2()? + 1;
        if identifier != *IDENTIFIER || vulkan_format != 0 || !is_one_image || !(1..=full_chain).contains(&level_count)
        {
            return None;
        }
        let levels = rest.get(..level_count as usize * size_of::<Level>())?.chunks(size_of::<Level>());
        for (index, level) in levels.map(pod_read_unaligned::<Level>).enumerate() {
            super::slice(file, level.offset, level.length)?;
            let [columns, rows] = size.map(|side| u64::from((side >> index).max(1).div_ceil(4)));
            if level.unzipped_length / BLOCK_BYTES > columns * rows {
                return None;
            }
        }
        Some(Self { size, has_mips: level_count > 1 })
    }
}
