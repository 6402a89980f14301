//! Reads the label that follows a statement's own arguments, and the options that place it.

use super::Arguments;
use super::options::option;
use super::style::read_styles_with;
use crate::base::Fault;
use crate::language::Result;
use crate::language::value::{Cascade, Value};
use crate::scene::{Kind, Placement, Text, Turn};

pub fn placement(arguments: &Arguments) -> Result<Placement> {
    if arguments.options().next().is_none() {
        return Ok(Placement::default());
    }
    let turn = match (arguments.optional(option::Rotate)?, arguments.get(option::Sloped)?) {
        (Some(_), true) => {
            let fault = Fault::new("a label cannot have both `sloped` and `rotate=`");
            return Err(fault.hint("`sloped` follows the line, and `rotate=` is a fixed angle"));
        }
        (Some(angle), false) => Turn::By(angle),
        (None, true) => Turn::Sloped,
        (None, false) => Turn::None,
    };
    Ok(Placement {
        side: arguments.optional(option::At)?,
        offset: arguments.optional(option::Offset)?,
        along: arguments.optional(option::Along)?,
        turn,
    })
}

/// The style and the label that follow a statement's own arguments.
pub fn style_and_label(
    arguments: &mut Arguments,
    kind: Option<&Kind>,
) -> Result<(Cascade, Option<Text>)> {
    let mut label = None;
    let cascade = read_styles_with(arguments, |arguments, given| {
        let is_string = given.value.characters().is_some() || arguments.is_column(given);
        match kind {
            Some(Kind::Axes(_)) if is_string => {
                return Err(given
                    .error("axes have no one label")
                    .hint("write `labels=[\"x\", \"y\"]`"));
            }
            Some(Kind::Label(_) | Kind::Dimension(_) | Kind::Inscription(_)) if label.is_none() => {
            }
            _ if !is_string => {
                let fault = arguments.surplus(given);
                return Err(match given.value {
                    Value::Number(..) => fault.hint("for a number as a label, write `str(…)`"),
                    _ => fault,
                });
            }
            _ if label.is_some() => {
                return Err(given.error("this is a second label").hint("`+` joins two strings"));
            }
            _ => {}
        }
        label = Some(arguments.text(given)?);
        Ok(())
    })?;
    Ok((cascade, label))
}

/// The same for a statement that is no one shape, on which an empty label is none.
pub fn style_and_caption(arguments: &mut Arguments) -> Result<(Cascade, Option<Text>)> {
    let (cascade, label) = style_and_label(arguments, None)?;
    Ok((cascade, label.filter(|text| !text.source.is_empty())))
}
