//! `file:` URIs and paths.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const IN_NAME: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const IN_PATH: &AsciiSet = &IN_NAME.remove(b'/').remove(b':');

pub fn path(uri: &str) -> Option<PathBuf> {
    let decoded = percent_decode_str(uri.strip_prefix("file:")?).decode_utf8_lossy();
    let local = ["///", "//localhost/"].iter().find_map(|host| decoded.strip_prefix(host));
    Some(match local {
        // A path on Windows starts with its drive.
        Some(rest) if cfg!(windows) => rest.into(),
        Some(rest) => Path::new("/").join(rest),
        None => decoded.as_ref().into(),
    })
}

pub fn of(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let has_host = cfg!(windows) && path.starts_with("//");
    let path = utf8_percent_encode(path.trim_start_matches('/'), IN_PATH);
    format!("file://{}{path}", if has_host { "" } else { "/" })
}

/// A file name that stands for a document that is no file.
pub fn as_name(uri: &str) -> String {
    utf8_percent_encode(uri.trim_start_matches("untitled:"), IN_NAME).to_string()
}
