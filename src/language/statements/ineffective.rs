//! Warns of options that a statement accepts but that cannot change the picture.
//!
//! Only what is written on the statement itself counts. A style is meant to reach shapes that have
//! no use for some of it, and a computed `none` may be something else on the next call.

use super::{Action, Arguments, Key, StatementSpec};
use crate::base::Fault;

pub fn warn_of_ineffective_options(statement: &StatementSpec, arguments: &mut Arguments) {
    let why = |(key, given)| Some((key, given, why_ineffective(key, statement, arguments)?));
    for (key, given, (reason, remedy)) in arguments.keyed().filter_map(why).collect::<Vec<_>>() {
        arguments.warnings.add(given.span, || {
            Fault::new(format!("`{}=` has no effect {reason}", key.name())).hint(remedy)
        });
    }
}

/// The end of the warning's sentence, and its hint.
fn why_ineffective(
    key: Key,
    statement: &StatementSpec,
    arguments: &Arguments,
) -> Option<(&'static str, &'static str)> {
    // `stroke=none` leaves the grid lines and contours of a surface.
    let strokes_all_lines =
        matches!(statement.action, Action::Draw(_)) && !statement.takes(Key::Contours);
    let has_text = matches!(statement.name, "label" | "dimension");
    match key {
        Key::Width | Key::Dash | Key::Hidden
            if strokes_all_lines && arguments.says_none(Key::Stroke) =>
        {
            Some(("with `stroke=none`", "it styles the shape's lines, and none are drawn"))
        }
        Key::At | Key::Offset if !has_text && !arguments.has_label() => {
            Some(("without a label", "it places the label, which is a string among the arguments"))
        }
        Key::Samples if arguments.find(Key::Variable).is_none() => {
            Some(("on a surface from a table", "the data fixes the samples"))
        }
        _ => None,
    }
}
