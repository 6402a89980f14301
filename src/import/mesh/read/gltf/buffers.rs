//! A glTF file's bytes: in its GLB chunk, in `data:` addresses, or in files beside it.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::json::{Json, index, nth, required};
use crate::base::Fault;
use crate::base::limits::DATA_FILE_BYTES;
use crate::base::wording::escaped;
use crate::import::mesh::read::{Neighbors, cut_short};

/// Each buffer is loaded when it is first needed, so one that holds only an animation may be absent.
pub struct Buffers<'a> {
    json: &'a Json,
    chunk: Option<&'a [u8]>,
    neighbors: Neighbors<'a>,
    loaded: Vec<OnceCell<Result<Cow<'a, [u8]>, Fault>>>,
    /// Of the files read so far. Many buffers may name one file.
    size: Cell<u64>,
}

impl<'a> Buffers<'a> {
    pub fn new(json: &'a Json, chunk: Option<&'a [u8]>, neighbors: Neighbors<'a>) -> Self {
        let loaded = vec![OnceCell::new(); json["buffers"].as_array().map_or(0, Vec::len)];
        Self { json, chunk, neighbors, loaded, size: Cell::new(0) }
    }

    /// The bytes that `owner` gives by its `bufferView` and `byteOffset`, and their stride if it
    /// is stated.
    pub fn view(&self, owner: &Json) -> Result<(&[u8], Option<usize>), Fault> {
        let view = nth(self.json, "bufferViews", required(owner, "bufferView")?)?;
        let at = required(view, "buffer")?;
        let buffer = nth(self.json, "buffers", at)?;
        let bytes =
            self.loaded[at].get_or_init(|| self.load(buffer)).as_ref().map_err(Fault::clone)?;
        let (start, length) =
            (index(view, "byteOffset")?.unwrap_or(0), required(view, "byteLength")?);
        let viewed = bytes.get(start..).and_then(|rest| rest.get(..length)).ok_or_else(|| {
            let (held, end) = (bytes.len(), start as u64 + length as u64);
            cut_short(format_args!("buffer {at} holds {held} bytes, and {end} are needed"))
        })?;
        let offset = index(owner, "byteOffset")?.unwrap_or(0);
        let stride = index(view, "byteStride")?.filter(|&stride| stride > 0);
        Ok((viewed.get(offset..).unwrap_or_default(), stride))
    }

    fn load(&self, buffer: &Json) -> Result<Cow<'a, [u8]>, Fault> {
        let Some(address) = buffer["uri"].as_str() else {
            return self.chunk.map(Cow::from).ok_or_else(|| cut_short("a buffer has no data"));
        };
        if let Some(data) = address.strip_prefix("data:") {
            let digits = data.split_once(";base64,").map(|parts| parts.1.trim_end_matches('='));
            let bytes = digits.and_then(|digits| STANDARD_NO_PAD.decode(digits).ok());
            return bytes.map(Cow::from).ok_or_else(|| Fault::new("a buffer's data is not base64"));
        } else if address.contains("://") {
            let message = format!("a buffer is at `{}`, which is not fetched", escaped(address));
            return Err(Fault::new(message).hint("export the model as one .glb file"));
        }
        let bytes = (self.neighbors)(&percent_decode_str(address).decode_utf8_lossy())
            .map_err(|fault| fault.or_hint("a .gltf file needs its .bin files beside it"))?;
        self.size.set(self.size.get() + bytes.len() as u64);
        if self.size.get() > DATA_FILE_BYTES {
            return Err(Fault::limit(
                "its buffers are",
                format_args!("{} MiB", DATA_FILE_BYTES >> 20),
            ));
        }
        Ok(bytes.into())
    }
}
