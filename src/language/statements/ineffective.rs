//! Warns of options that a statement accepts but that cannot change the picture.
//!
//! Only what is written on the statement itself counts. A style is meant to reach shapes that have
//! no use for some of it, and a computed `none` may be something else on the next call.

use super::{ArgumentKind, Arguments, OptionId, StatementSpec};
use crate::base::Fault;
use crate::scene::{Ink, Shade, Style};

pub fn warn_of_ineffective_options(statement: &StatementSpec, arguments: &mut Arguments) {
    let why = |(id, given)| Some((id, given, why_ineffective(id, statement, arguments)?));
    for (id, given, (reason, remedy)) in arguments.options().filter_map(why).collect::<Vec<_>>() {
        arguments.warnings.add(given.span, || {
            Fault::new(format!("`{}` has no effect {reason}", id.label())).hint(remedy)
        });
    }
}

/// `style` is a shape's whole style, with all that it inherits.
pub fn warn_of_unused_spacing(style: &Style, arguments: &mut Arguments) {
    let Some(given) = arguments.option(OptionId::Spacing) else { return };
    let is_computed = arguments.option(OptionId::Shade).is_some()
        && !OptionId::Shade.words().iter().any(|word| arguments.says(OptionId::Shade, word));
    if style.shade != Some(Shade::Hatch) && !is_computed {
        arguments.warnings.add(given.span, || {
            Fault::new("`spacing=` has no effect without `shade=hatch`")
                .hint("it is the distance between the strokes of an engraving")
        });
    }
}

/// `style` is the whole style of a shape that has faces and one value.
pub fn warn_of_covered_value(style: &Style, arguments: &mut Arguments) {
    let is_filled = matches!(style.fill, Some(Ink::Color(_))) && style.wire != Some(true);
    let value = arguments.option(OptionId::Fill).and(arguments.option(OptionId::Value));
    if let Some(given) = value.filter(|_| is_filled) {
        arguments.warnings.add(given.span, || {
            Fault::new("`value=` colours nothing beside `fill=`")
                .hint("a value picks the fill, so drop one of the two")
        });
    }
}

/// The end of the warning's sentence, and its hint.
fn why_ineffective(
    id: OptionId,
    statement: &StatementSpec,
    arguments: &Arguments,
) -> Option<(&'static str, &'static str)> {
    // `stroke=none` leaves the grid lines and contours of a surface.
    let strokes_all_lines = || statement.is_shape() && !statement.takes(OptionId::Contours);
    let is_tube = || arguments.option(OptionId::Tube).is_some();
    let has_text = || matches!(statement.name, "label" | "dimension");
    match id {
        OptionId::Width | OptionId::Dash | OptionId::Gap | OptionId::Hidden
            if arguments.says_none(OptionId::Stroke) && strokes_all_lines() =>
        {
            Some(("with `stroke=none`", "it styles the shape's lines, and none are drawn"))
        }
        OptionId::At | OptionId::Offset | OptionId::Rotate | OptionId::Sloped | OptionId::Along
            if !has_text() && !arguments.has_label() =>
        {
            Some(("without a label", "it places the label, which is a string among the arguments"))
        }
        OptionId::Sloped | OptionId::Along if is_tube() => Some((
            "with `tube=`",
            "a tube is a solid, and its label goes on it; `rotate=` turns that",
        )),
        OptionId::Heads if is_tube() && !arguments.says_none(id) => {
            Some(("with `tube=`", "a tube is a solid; a `cone` can be its head"))
        }
        OptionId::Marker if is_tube() && !arguments.says_none(id) => {
            Some(("with `tube=`", "a tube is a solid, and would hide them"))
        }
        OptionId::Samples if arguments.find(ArgumentKind::Variable).is_none() => {
            Some(("on a surface from a table", "the data fixes the samples"))
        }
        _ => None,
    }
}
