//! The files that come with a request.
//!
//! The module cannot fetch a file. A reply lists those that were `missing`, and the host calls
//! again with them added.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use scenec::{FileError, Files};
use serde_json::{Value, json};

use crate::reply::Reply;

/// A file's bytes, or why the host could not read it.
type Content<'a> = Result<&'a [u8], Refusal>;

enum Refusal {
    TooLarge,
    Other(String),
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    None,
    /// The request holds all the files that there are.
    Listed,
    /// The host can fetch more.
    Open,
}

pub struct Supplied<'a> {
    access: Access,
    contents: BTreeMap<PathBuf, Content<'a>>,
    /// Each path that was asked for, with the most bytes that it may have.
    asked: Mutex<BTreeMap<PathBuf, u64>>,
}

impl<'a> Supplied<'a> {
    /// `files` lists each `path` with the `length` of its part of `bytes`, or with an `error`, or
    /// as `too_large`. With `more_files`, the host can fetch others.
    pub fn new(fields: &Value, mut bytes: &'a [u8]) -> Option<Self> {
        let access = match (&fields["files"], fields["more_files"] == true) {
            (_, true) => Access::Open,
            (Value::Null, _) => Access::None,
            _ => Access::Listed,
        };
        let mut supplied = Self { access, contents: BTreeMap::new(), asked: Mutex::default() };
        for file in fields["files"].as_array().into_iter().flatten() {
            let content = match file["error"].as_str() {
                Some(error) => Err(Refusal::Other(error.into())),
                None if file["too_large"] == true => Err(Refusal::TooLarge),
                None => Ok(bytes.split_off(..usize::try_from(file["length"].as_u64()?).ok()?)?),
            };
            supplied.contents.insert(supplied.key(Path::new(file["path"].as_str()?)), content);
        }
        Some(supplied)
    }

    /// Adds the paths that were `read`, and those of them that the host has yet to fetch.
    pub fn report(&self, reply: &mut Reply) {
        let asked = self.asked.lock().unwrap_or_else(PoisonError::into_inner);
        reply.fields["read"] = asked.keys().map(|path| path.to_string_lossy()).collect();
        if self.access == Access::Open {
            reply.fields["missing"] = (asked.iter())
                .filter(|(path, _)| !self.contents.contains_key(*path))
                .map(|(path, limit)| json!({ "path": path.to_string_lossy(), "limit": limit }))
                .collect();
        }
    }

    /// A list has no links, so `a/../b` is `b` there. Only the host knows what it is on a disk.
    fn key(&self, path: &Path) -> PathBuf {
        let mut key = PathBuf::new();
        for part in path.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir
                    if self.access == Access::Listed && key.file_name().is_some() =>
                {
                    key.pop();
                }
                _ => key.push(part),
            }
        }
        key
    }
}

impl Files for Supplied<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        if self.access == Access::None {
            return Err(FileError::Unavailable);
        }
        let key = self.key(path);
        let content = self.contents.get(&key);
        let mut asked = self.asked.lock().unwrap_or_else(PoisonError::into_inner);
        asked.entry(key).and_modify(|most| *most = limit.max(*most)).or_insert(limit);
        match content {
            Some(Ok(bytes)) if bytes.len() as u64 <= limit => Ok(bytes.to_vec()),
            Some(Ok(_) | Err(Refusal::TooLarge)) => Err(FileError::TooLarge { limit }),
            Some(Err(Refusal::Other(error))) => Err(io::Error::other(error.as_str()).into()),
            None => Err(io::Error::new(io::ErrorKind::NotFound, "there is no such file").into()),
        }
    }
}
