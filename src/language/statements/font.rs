//! Reads `font`.

use std::sync::Arc;

use super::options::option;
use super::{Arguments, SceneBuilder};
use crate::base::{Fault, limits};
use crate::language::Result;
use crate::language::loader::Loader;
use crate::language::value::Value;
use crate::scene::{Family, FontFile};

pub fn font(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    let fonts = &mut builder.figure().fonts;
    if let Some(family) = arguments.next_if(|value| matches!(value, Value::Word(_))) {
        let is_sans = family.read(|value| value.word(&["serif", "sans"]))? == "sans";
        fonts.family = if is_sans { Family::Sans } else { Family::Serif };
        return arguments.options().next().map_or(Ok(()), |(option, given)| {
            let fault = given.error(format!("`{}=` chooses within a font file", option.name()));
            Err(fault.hint("for heavier text, write `set bold`"))
        });
    }
    let named = arguments
        .next_is(|value| value.characters().is_some_and(|name| !name.contains(['.', '/', '\\'])));
    let (bytes, origin) = arguments.file(Loader::font).map_err(|fault| match named {
        true => fault.hint("`font` takes `sans`, `serif` or a file; it does not look up names"),
        false => fault,
    })?;
    let index = arguments.optional(option::FontIndex)?;
    let weight = arguments.optional(option::Weight)?.map(|weight| weight as f32);
    let is_same = |known: &FontFile| {
        Arc::ptr_eq(&known.bytes, &bytes) && (known.index, known.weight) == (index, weight)
    };
    if !fonts.files.iter().any(is_same) {
        if fonts.files.len() == limits::FONTS {
            return Err(Fault::limit("this is", format!("{} fonts", limits::FONTS)));
        }
        fonts.files.push(FontFile { bytes, index, weight, origin });
    }
    Ok(())
}
