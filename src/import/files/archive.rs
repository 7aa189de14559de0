//! Lists the files of a `.zip`. The browser inflates those that the model asks for.

use rawzip::{CompressionMethod, ZipArchive};
use serde::Serialize;

use crate::base::message::{Message, Result};

#[derive(Debug, Serialize)]
pub struct Entry {
    pub name: String,
    /// Where its data starts and ends in the archive.
    pub span: (u64, u64),
    pub size: u64,
    /// What to put before and after deflated data to make a gzip stream of it, whose checksum the browser tests.
    pub gzip: Option<[Vec<u8>; 2]>,
    /// Why it cannot be read. That is no reason to refuse the other files.
    pub fault: Option<Message>,
}

const GZIP_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];

pub fn is_archive(file: &[u8]) -> bool {
    file.starts_with(b"PK\x03\x04") || is_end(file)
}

/// Of the record that ends an archive with no comment.
pub const END_BYTES: u32 = 22;

/// By its last [`END_BYTES`], an archive is still known if its first entry is damaged.
pub fn is_end(last_bytes: &[u8]) -> bool {
    last_bytes.starts_with(b"PK\x05\x06")
}

pub fn entries(file: &[u8]) -> Result<Vec<Entry>> {
    let damaged = |_| Message::new("zip.damaged");
    let archive = ZipArchive::from_slice(file).map_err(damaged)?;
    let (mut records, mut entries) = (archive.entries(), Vec::new());
    while let Some(record) = records.next_entry().map_err(damaged)? {
        if record.is_dir() {
            continue;
        }
        let name = String::from_utf8_lossy(record.file_path().as_bytes()).into_owned();
        let (method, size) = (record.compression_method(), record.uncompressed_size_hint());
        let is_plain = [CompressionMethod::STORE, CompressionMethod::DEFLATE].contains(&method);
        let span = if is_plain && !record.flags().is_encrypted() {
            archive.get_entry(record.wayfinder()).map(|entry| entry.compressed_data_range()).map_err(damaged)
        } else {
            Err(Message::new("zip.method").text("name", &name))
        };
        let trailer = [record.crc32(), size as u32].map(u32::to_le_bytes).concat();
        let gzip = (method == CompressionMethod::DEFLATE).then(|| [GZIP_HEADER.into(), trailer]);
        entries.push(Entry { name, span: span.clone().unwrap_or_default(), size, gzip, fault: span.err() });
    }
    Ok(entries)
}
