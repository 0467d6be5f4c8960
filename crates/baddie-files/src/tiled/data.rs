//! Decodes a layer's tile numbers, unpacking no more than its size allows.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::document::Data;
use crate::message::quote;

impl Data {
    pub(super) fn is_blank(&self) -> bool {
        let (Self::Csv(text) | Self::Base64(text)) = self;
        text.trim().is_empty()
    }

    /// Exactly `cells` tile numbers.
    pub(super) fn decode(&self, compression: &str, cells: usize) -> Result<Vec<u32>, String> {
        let tiles = match self {
            Self::Csv(text) => from_csv(text, cells),
            Self::Base64(text) => from_base64(text, compression, cells),
        };
        let checked = tiles.and_then(|tiles| match tiles.len() {
            found if found < cells => Err(format!("it holds {found} tiles, but its size needs {cells}")),
            found if found > cells => {
                Err(format!("it holds more than the {cells} tiles that its size needs"))
            }
            _ => Ok(tiles),
        });
        checked.map_err(|cause| format!("{cause}; save the map again from Tiled"))
    }
}

fn from_csv(text: &str, cells: usize) -> Result<Vec<u32>, String> {
    let fields = text.split([',', '\n']).map(str::trim).filter(|field| !field.is_empty());
    let number = |field: &str| {
        // Some exporters write flipped tiles as negative numbers.
        let whole = field.strip_suffix(".0").unwrap_or(field);
        let number = whole.parse().or_else(|_| whole.parse().map(i32::cast_unsigned));
        number.map_err(|_| format!("{} is not a tile number", quote(field)))
    };
    fields.take(cells + 1).map(number).collect()
}

fn from_base64(text: &str, compression: &str, cells: usize) -> Result<Vec<u32>, String> {
    let letters: Vec<_> = text.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=').collect();
    let packed =
        STANDARD_NO_PAD.decode(letters).map_err(|error| format!("its base64 is broken ({error})"))?;
    let packed = packed.as_slice();
    let tiles = match compression {
        "" => read_tiles(packed, cells),
        "zlib" => read_tiles(ZlibDecoder::new(packed), cells),
        "gzip" => read_tiles(GzDecoder::new(packed), cells),
        "zstd" => {
            StreamingDecoder::new(packed).map_err(io::Error::other).and_then(|zstd| read_tiles(zstd, cells))
        }
        other => return Err(format!("the compression {} is not zlib, gzip or zstd", quote(other))),
    };
    tiles.map_err(|error| format!("its {compression} data is broken ({error})"))
}

/// Stops soon after `cells` tiles, however many there are.
fn read_tiles(mut reader: impl Read, cells: usize) -> io::Result<Vec<u32>> {
    let (mut tiles, mut block) = (Vec::new(), Vec::new());
    while tiles.len() <= cells && reader.by_ref().take(1 << 16).read_to_end(&mut block)? > 0 {
        tiles.extend(block.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        block.clear();
    }
    Ok(tiles)
}
