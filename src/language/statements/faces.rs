//! Decides whether a circle, an angle, a line or a curve has a face inside it.

use super::{Arguments, OptionId};
use crate::language::Result;
use crate::scene::{Hatch, Ink, Kind, Style};

/// Only the shape's `own` fill or hatching gives it one, or else being a boolean's operand.
pub fn settle_face(
    kind: &mut Kind,
    own: &mut Style,
    is_operand: bool,
    arguments: &Arguments,
) -> Result<()> {
    let is_hatched = matches!(own.hatch, Some(Hatch::At(_)));
    let is_inked = is_hatched || matches!(own.fill, Some(Ink::Color(_)));
    let (has_face, shape, remedy) = match kind {
        Kind::Angle(angle) => {
            angle.sector = is_inked;
            (is_inked, "", "")
        }
        Kind::Circle(circle) => {
            circle.disc = is_inked || is_operand || own.fill.is_some();
            (circle.disc, "a plain circle", "`fill=` makes it a disc")
        }
        Kind::Line(line) if line.form.tube.is_some() => return Ok(()),
        Kind::Spring(spring) if spring.tube.is_none() => {
            (false, "a plain spring", "`tube=` makes it a solid")
        }
        Kind::Line(line) if line.closed => {
            line.is_filled = is_inked || is_operand;
            (line.is_filled, "a line with no fill", "`fill=` makes it a face")
        }
        Kind::Line(_) => (false, "an open line", "`closed` gives it an inside"),
        Kind::Curve(curve) if curve.tube.is_none() => {
            curve.is_filled = is_inked || is_operand;
            (
                curve.is_filled,
                "a plain curve",
                "`fill=` fills a closed one, and `tube=` makes a solid",
            )
        }
        Kind::Implicit(curve) if curve.is_curve() && curve.tube.is_none() => {
            curve.is_filled = is_inked || is_operand;
            (curve.is_filled, "a plain curve", "`fill=` fills a closed one")
        }
        _ => return Ok(()),
    };
    if has_face {
        if is_hatched && !is_operand {
            own.fill.get_or_insert(Ink::None);
        }
        return Ok(());
    }
    let needs_face = |id| match id {
        OptionId::Fill | OptionId::FaceHatch => is_inked,
        _ => matches!(id, OptionId::Shade | OptionId::Spacing | OptionId::Crossings),
    };
    match arguments.options().find(|&(id, _)| needs_face(id)) {
        Some((id, given)) => {
            Err(given.error(format!("`{}=` does not fit {shape}", id.name())).hint(remedy))
        }
        None => Ok(()),
    }
}
