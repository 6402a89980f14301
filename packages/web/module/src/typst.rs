//! The call that Typst's rule for `scene` blocks makes.

use scenec::blocks::{Block, Mistake};
use serde_json::json;

use crate::reply::{Failure, Reply};
use crate::request::Request;

/// Parts a block into its options and its scene.
pub fn block(request: &Request) -> Result<Reply, Failure> {
    let block = Block::parse(&[], request.text("text")?).map_err(|mistake| {
        let Mistake { line, message, hint, .. } = mistake;
        Failure::new(format!("{message}\n --> <scene>:{}\n  = help: {hint}", line.max(0) + 1))
    })?;
    let fields = json!({
        "scene": block.scene,
        "header_lines": block.header_lines,
        "file": block.file.map(|(name, _)| name),
        "caption": block.caption,
        "alt": block.alt,
        "name": block.name,
        "width": block.width.map(|width| width.without_pixels().to_string()),
        "shows_source": block.shows_source,
    });
    Ok(fields.into())
}
