//! Reads the values that the Python package passes with `--data`.
//!
//! The file is a line of JSON, which pairs names with values, and then the little-endian doubles that
//! those take in turn.
//! `packages/python/scenec/_data.py` writes it.

use std::path::Path;

use scenec::Data;
use serde_json::Value as Json;

use super::report::Failure;

pub fn read(path: &Path) -> Result<Vec<(String, Data)>, Failure> {
    let bytes = std::fs::read(path).map_err(|error| Failure::cannot("read", path, error))?;
    parse(&bytes)
        .ok_or_else(|| Failure::cannot("read", path, "it is not the Python package's data"))
}

fn parse(bytes: &[u8]) -> Option<Vec<(String, Data)>> {
    let (json, doubles) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
    let (entries, mut doubles) =
        (serde_json::from_slice::<Vec<(String, Json)>>(json).ok()?, doubles.as_chunks().0);
    entries.into_iter().map(|(name, json)| Some((name, value(&json, &mut doubles)?))).collect()
}

fn value(json: &Json, doubles: &mut &[[u8; 8]]) -> Option<Data> {
    let mut each = |items: &Json| -> Option<Box<[Data]>> {
        items.as_array()?.iter().map(|it| value(it, doubles)).collect()
    };
    Some(match json {
        Json::Null => Data::Missing,
        Json::Bool(truth) => Data::Bool(*truth),
        Json::String(text) => Data::Text(text.as_str().into()),
        Json::Array(_) => Data::List(each(json)?),
        _ if let Some(parts) = json.get("tuple") => Data::Tuple(each(parts)?),
        _ if let Some(columns) = json.get("columns") => {
            let column = |pair: &Json| match (value(&pair[0], doubles)?, value(&pair[1], doubles)?)
            {
                (header, Data::List(cells) | Data::Tuple(cells)) => Some((header, cells.into())),
                _ => None,
            };
            Data::Table(columns.as_array()?.iter().map(column).collect::<Option<_>>()?)
        }
        _ => {
            let kind = match json["kind"].as_str()? {
                "date" => Data::Date,
                "time" => Data::Time,
                "bool" => |it: f64| if it.is_nan() { Data::Missing } else { Data::Bool(it != 0.0) },
                _ => Data::Number,
            };
            array(json["shape"].as_array()?, kind, doubles)?
        }
    })
}

fn array(shape: &[Json], kind: fn(f64) -> Data, doubles: &mut &[[u8; 8]]) -> Option<Data> {
    let Some((count, inner)) = shape.split_first() else {
        return Some(kind(f64::from_le_bytes(*doubles.split_off_first()?)));
    };
    let items = (0..count.as_u64()?).map(|_| array(inner, kind, doubles));
    Some(Data::List(items.collect::<Option<_>>()?))
}
