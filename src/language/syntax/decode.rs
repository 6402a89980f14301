//! From bytes to text.

use std::sync::Arc;

use crate::language::diagnostic::Problem;

/// The text without its byte order mark. If it is not a scene's text, the part before the trouble
/// and what the trouble is.
pub fn decode(bytes: &[u8]) -> Result<Arc<str>, (Arc<str>, Problem)> {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let resave = "save it as UTF-8";
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, _, ..] | [_, 0, ..] = bytes {
        let problem = Problem::new("this file is UTF-16 or binary, not UTF-8 text").hint(resave);
        return Err(("".into(), problem));
    }
    let text = std::str::from_utf8(bytes).map_err(|error| {
        let (valid, rest) = bytes.split_at(error.valid_up_to());
        let message = format!("this file is not UTF-8: it has the byte 0x{:02X} here", rest[0]);
        (String::from_utf8_lossy(valid).into(), Problem::new(message).hint(resave))
    })?;
    let ends_a_line = |at: usize| !matches!(bytes.get(at + 1), None | Some(b'\n' | b'\r'));
    match text.match_indices('\r').find(|&(at, _)| ends_a_line(at)) {
        None => Ok(text.into()),
        Some((at, _)) => {
            let problem = Problem::new("this line ends in a carriage return alone")
                .hint("save the file with LF or CRLF line endings");
            Err((text[..at].into(), problem))
        }
    }
}
