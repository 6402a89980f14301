//! Reads the forms of a line, and `brace`, `spring` and `text`.

use std::sync::Arc;

use super::Arguments;
use super::options::{OptionId, option};
use super::shapes::{apart, span_of};
use crate::language::Result;
use crate::scene::Kind;
use crate::scene::marks::{Brace, Inscription, LineForm, Route, Spring};

pub fn line_form(arguments: &Arguments) -> Result<LineForm> {
    if arguments.options().next().is_none() {
        return Ok(LineForm::default());
    }
    let (is_smooth, tube) = (arguments.get(option::Smooth)?, arguments.optional(option::Tube)?);
    let refuse = |id: OptionId, other: &str, reason: &str| {
        arguments.option(id).map_or(Ok(()), |given| {
            Err(given.error(format!("`{}=` does not go with {other}", id.name())).hint(reason))
        })
    };
    if is_smooth {
        refuse(OptionId::Bend, "`smooth`", "each chooses the way between the points; keep one")?;
    }
    if tube.is_some() {
        let reason = "it is drawn as seen, and a tube is a solid";
        refuse(OptionId::Bend, "`tube=`", &format!("{reason}; `smooth` curves one"))?;
        refuse(OptionId::Marks, "`tube=`", reason)?;
    }
    let route = match arguments.optional(option::Bend)? {
        Some(angle) if angle != 0.0 => Route::Bent(angle),
        _ if is_smooth => Route::Smooth,
        _ => Route::Straight,
    };
    Ok(LineForm { route, tube, marks: arguments.get(option::Marks)? })
}

pub fn brace(arguments: &mut Arguments) -> Result<Kind> {
    Ok(Kind::Brace(Brace(Box::new(span_of(arguments, "a brace's two ends are the same point")?))))
}

pub fn spring(arguments: &mut Arguments) -> Result<Kind> {
    let from = arguments.point("two ends")?;
    Ok(Kind::Spring(Box::new(Spring {
        from,
        to: apart(arguments, "two ends", from, "this spring has no length: its ends coincide")?,
        turns: arguments.get(option::Turns)?,
        radius: arguments.optional(option::CoilRadius)?,
        tube: arguments.optional(option::Tube)?,
    })))
}

pub fn text(arguments: &mut Arguments) -> Result<Kind> {
    Ok(Kind::Inscription(Box::new(Inscription {
        center: arguments.point("a point")?,
        // The string may stand anywhere among the styles, and is read along with them.
        text: crate::scene::Text::new("", arguments.origin()),
        size: arguments.get(option::TextSize)?,
        outlines: Arc::default(),
    })))
}
