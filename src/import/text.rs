//! From the bytes of a scene, table or mesh to its text.

use std::borrow::Cow;

pub use encoding_rs::{Encoding, UTF_8};

pub struct Decoded<'a> {
    /// Without a byte order mark, and with U+FFFD for each byte that made no sense.
    pub text: Cow<'a, str>,
    had_errors: bool,
}

/// A byte order mark, of UTF-8 or UTF-16, overrides `encoding`.
pub fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Decoded<'a> {
    let (text, _, had_errors) = encoding.decode(bytes);
    Decoded { text, had_errors }
}

impl Decoded<'_> {
    /// Where the file first fails to be text: at a byte that made no sense, or at a NUL.
    pub fn first_flaw(&self) -> Option<usize> {
        self.text.find(if self.had_errors { char::REPLACEMENT_CHARACTER } else { '\0' })
    }
}
