//! Takes typed values from a glTF file's JSON. A property that is absent is `None`, or an empty list.

pub use serde_json::Value as Json;

use crate::base::Fault;
use crate::base::limits::MESH_JSON_VALUES;
use crate::import::mesh::read::{cut_short, text};

pub fn parse(bytes: &[u8]) -> Result<Json, Fault> {
    let text = text(bytes);
    // Each value takes far more memory than text. All but the first follow one of these marks.
    if text.bytes().filter(|byte| b",[{".contains(byte)).count() > MESH_JSON_VALUES {
        let millions = MESH_JSON_VALUES / 1_000_000;
        return Err(Fault::limit("its JSON is", format_args!("{millions} million values")));
    }
    // Some programs pad a GLB's JSON with zeros, not spaces.
    serde_json::from_str(text.trim_end_matches('\0')).map_err(|error| match error.is_eof() {
        true => cut_short("its JSON does not end"),
        false => Fault::new(format!("it is neither GLB nor JSON: {error}")),
    })
}

fn read<'a, T>(
    owner: &'a Json,
    key: &str,
    wanted: &str,
    convert: impl FnOnce(&'a Json) -> Option<T>,
) -> Result<Option<T>, Fault> {
    let wrong = || Fault::new(format!("`{key}` is not {wanted}"));
    Some(&owner[key]).filter(|it| !it.is_null()).map(|it| convert(it).ok_or_else(wrong)).transpose()
}

fn as_index(value: &Json) -> Option<usize> {
    let is_index = |it: &f64| it.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(it);
    value.as_f64().filter(is_index).map(|it| it as usize)
}

/// An index, count or offset. It fits 32 bits.
pub fn index(owner: &Json, key: &str) -> Result<Option<usize>, Fault> {
    read(owner, key, "a whole number of ordinary size", as_index)
}

pub fn required(owner: &Json, key: &str) -> Result<usize, Fault> {
    index(owner, key)?.ok_or_else(|| Fault::new(format!("`{key}` is missing")))
}

pub fn items<'a>(owner: &'a Json, key: &str) -> Result<&'a [Json], Fault> {
    Ok(read(owner, key, "a list", Json::as_array)?.map_or(&[], Vec::as_slice))
}

pub fn indices(owner: &Json, key: &str) -> Result<Vec<usize>, Fault> {
    let all = |list: &Json| list.as_array()?.iter().map(as_index).collect();
    Ok(read(owner, key, "a list of indices", all)?.unwrap_or_default())
}

pub fn numbers<const N: usize>(owner: &Json, key: &str) -> Result<Option<[f64; N]>, Fault> {
    read(owner, key, &format!("a list of {N} numbers"), |list| {
        list.as_array()?.iter().map(Json::as_f64).collect::<Option<Vec<_>>>()?.try_into().ok()
    })
}

pub fn nth<'a>(owner: &'a Json, key: &str, at: usize) -> Result<&'a Json, Fault> {
    let all = items(owner, key)?;
    let absent = || Fault::new(format!("`{key}` has no item {at}, as it holds {}", all.len()));
    all.get(at).ok_or_else(absent)
}
