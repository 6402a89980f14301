//! The ZIP archive that a 3MF file is.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::rc::Rc;

use miniz_oxide::inflate::decompress_to_vec_with_limit;
use percent_encoding::percent_decode_str;
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

use crate::base::Fault;
use crate::base::limits::DATA_FILE_BYTES;
use crate::base::wording::escaped;

/// A path within the archive, in one spelling: names that differ in case or escapes are the same.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct PartName(Rc<str>);

impl From<&str> for PartName {
    fn from(path: &str) -> Self {
        let path = path.replace("&amp;", "&").replace('\\', "/");
        let path = percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy();
        Self(path.to_ascii_lowercase().into())
    }
}

impl Deref for PartName {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// Where a part is, and how it is packed.
struct Entry {
    place: rawzip::ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
    size: u64,
    checksum: u32,
}

pub struct Archive<'a> {
    zip: ZipSliceArchive<&'a [u8]>,
    entries: BTreeMap<PartName, Entry>,
    /// How many more bytes may be unpacked.
    room: u64,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Fault> {
        let zip = ZipArchive::from_slice(bytes).map_err(|_| match bytes.starts_with(b"PK") {
            true => super::super::cut_short("its ZIP archive does not end"),
            false => Fault::new("it is not a ZIP archive, as a 3MF file is"),
        })?;
        let entry = |record: ZipFileHeaderRecord| {
            let name = PartName::from(&*String::from_utf8_lossy(record.file_path().as_ref()));
            let entry = Entry {
                place: record.wayfinder(),
                method: record.compression_method(),
                is_encrypted: record.flags().is_encrypted(),
                size: record.uncompressed_size_hint(),
                checksum: record.crc32(),
            };
            (name, entry)
        };
        let entries = zip.entries().map(|record| record.map(entry)).collect::<Result<_, _>>();
        Ok(Self {
            entries: entries.map_err(|_| damaged("its list of parts"))?,
            zip,
            room: DATA_FILE_BYTES,
        })
    }

    pub fn has(&self, name: &PartName) -> bool {
        self.entries.contains_key(name)
    }

    /// A part is refused by the size that it declares, and never grows past that.
    pub fn unpack(&mut self, name: &PartName) -> Result<Cow<'_, [u8]>, Fault> {
        let quoted = format!("`{}`", escaped(name));
        let entry =
            self.entries.get(name).ok_or_else(|| Fault::new(format!("it has no part {quoted}")))?;
        self.room = self.room.checked_sub(entry.size).ok_or_else(|| {
            Fault::limit("unpacked, it is", format_args!("{} MiB", DATA_FILE_BYTES >> 20))
        })?;
        let packed = self.zip.get_entry(entry.place).map_err(|_| damaged(&quoted))?.data();
        let bytes = match entry.method {
            _ if entry.is_encrypted => return Err(Fault::new("it is encrypted")),
            CompressionMethod::STORE => Some(Cow::from(packed)),
            CompressionMethod::DEFLATE => {
                decompress_to_vec_with_limit(packed, entry.size as usize).ok().map(Cow::from)
            }
            other => {
                return Err(Fault::new(format!(
                    "{quoted} is packed by method {other}, which 3MF forbids"
                ))
                .hint("save it again from the program that made it"));
            }
        };
        let is_whole =
            |it: &Cow<[u8]>| it.len() as u64 == entry.size && rawzip::crc32(it) == entry.checksum;
        bytes.filter(is_whole).ok_or_else(|| damaged(&quoted))
    }
}

fn damaged(what: &str) -> Fault {
    Fault::new(format!("{what} is damaged")).hint("export or copy the file again")
}
