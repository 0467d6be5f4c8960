//! Decodes a layer's tile numbers, unpacking no more than its size allows.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::document::Data;
use crate::map::{Builder, Cells};
use crate::message::quote;

const RESAVE: &str = "save the map again from Tiled";

impl Data {
    pub(super) fn is_blank(&self) -> bool {
        let (Self::Csv(text) | Self::Base64(text)) = self;
        text.trim().is_empty()
    }

    /// Exactly `cells` tile numbers.
    pub(super) fn decode(&self, compression: &str, cells: usize) -> Result<Cells, String> {
        let tiles = match self {
            Self::Csv(text) => from_csv(text, cells),
            Self::Base64(text) => from_base64(text, compression, cells),
        }?;
        match tiles.len() {
            found if found < cells => {
                Err(format!("it holds {found} tiles, but its size needs {cells}; {RESAVE}"))
            }
            found if found > cells => {
                Err(format!("it holds more than the {cells} tiles that its size needs; {RESAVE}"))
            }
            _ => Ok(tiles),
        }
    }
}

fn from_csv(text: &str, cells: usize) -> Result<Cells, String> {
    let fields = text.split([',', '\n']).map(str::trim).filter(|field| !field.is_empty());
    let number = |field: &str| {
        // Some exporters write flipped tiles as negative numbers.
        let whole = field.strip_suffix(".0").unwrap_or(field);
        let number = whole.parse().or_else(|_| whole.parse().map(i32::cast_unsigned));
        number.map_err(|_| format!("{} is not a tile number; {RESAVE}", quote(field)))
    };
    Cells::gather(fields.take(cells + 1).map(number), cells)
}

fn from_base64(text: &str, compression: &str, cells: usize) -> Result<Cells, String> {
    let letters: Vec<_> = text.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=').collect();
    let packed = STANDARD_NO_PAD
        .decode(letters)
        .map_err(|error| format!("its base64 is broken ({error}); {RESAVE}"))?;
    let packed = packed.as_slice();
    let broken =
        |error: &dyn std::fmt::Display| format!("its {compression} data is broken ({error}); {RESAVE}");
    let mut reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(|error| broken(&error))?),
        other => return Err(format!("the compression {} is not zlib, gzip or zstd; {RESAVE}", quote(other))),
    };
    // It stops soon after `cells` tiles, however many there are.
    let mut tiles = Builder::new(cells + 1);
    let mut block = Vec::new();
    while tiles.cells.len() <= cells {
        let wanted = (4 * (cells + 1 - tiles.cells.len())).min(1 << 16);
        block.clear();
        if reader.by_ref().take(wanted as u64).read_to_end(&mut block).map_err(|error| broken(&error))? == 0 {
            break;
        }
        for run in block.as_chunks().0.chunk_by(<[u8; 4]>::eq) {
            tiles.push_many(u32::from_le_bytes(run[0]), run.len())?;
        }
    }
    Ok(tiles.cells)
}
