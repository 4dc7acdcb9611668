//! Unpacks the cells of a layer or a chunk, and never more than it should have.

use std::error::Error;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::ID_BITS;
use super::element::Element;

/// Returns the global id of each cell in `text`, which is packed as the layer's `data` says.
pub(super) fn unpack(data: &Element, text: &str, cells: usize) -> Result<Vec<u32>, Box<dyn Error>> {
    let text: String = text.split_ascii_whitespace().collect();
    let mut ids = match data.get("encoding").unwrap_or_default() {
        "" | "csv" => {
            text.split_terminator(',').take(cells + 1).map(str::parse).collect::<Result<_, _>>()?
        }
        "base64" => decompress(
            data.get("compression").unwrap_or_default(),
            &BASE64_STANDARD.decode(text)?,
            cells + 1,
        )?,
        other => return Err(format!("the encoding `{other}` is unknown").into()),
    };
    if ids.len() != cells {
        return Err(format!("it should have {cells} cells").into());
    }
    for id in &mut ids {
        *id &= ID_BITS;
    }
    Ok(ids)
}

fn decompress(compression: &str, packed: &[u8], most: usize) -> Result<Vec<u32>, Box<dyn Error>> {
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed)?),
        other => return Err(format!("the compression `{other}` is unknown").into()),
    };
    let mut bytes = Vec::new();
    reader.take(4 * most as u64).read_to_end(&mut bytes)?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
