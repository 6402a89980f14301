//! Reads the colours, styles and style options of a statement.

use super::given::Given;
use super::options::{Declared, OptionId, option};
use super::values::listed;
use super::{Arguments, StatementSpec};
use crate::language::Result;
use crate::language::value::{Cascade, Value};
use crate::scene::Style;

/// From a statement whose remaining arguments are all colours and styles.
pub fn read_styles(arguments: &mut Arguments) -> Result<Cascade> {
    read_styles_with(arguments, |arguments, other| Err(arguments.surplus(other)))
}

/// Named styles apply in order, then the colour and the options. `other` takes the rest.
pub fn read_styles_with<'a>(
    arguments: &mut Arguments<'a>,
    mut other: impl FnMut(&Arguments<'a>, Given<'a>) -> Result<()>,
) -> Result<Cascade> {
    let (mut cascade, mut own) = (Cascade::default(), Style::default());
    while let Some(given) = arguments.next() {
        match given.value {
            Value::Style(style) => cascade.add(style),
            Value::Color(_) => set_option(&mut own, OptionId::Color, given)?,
            _ => other(arguments, given)?,
        }
    }
    // One that varies is read with its shape. Here it only has to outrank inherited colours.
    let is_shape = arguments.statement().is_some_and(StatementSpec::is_shape);
    let varies = is_shape && (arguments.value_function().is_some() || listed(arguments).is_some());
    let mut value = varies.then_some(0.0);
    for (id, given) in arguments.options() {
        match id {
            OptionId::Value if !varies => value = Some(option::Value::read(given)?),
            OptionId::Legend => {
                own.legend = Some(option::Legend::read(given).and(arguments.text(given))?.into());
            }
            _ => set_option(&mut own, id, given)?,
        }
    }
    cascade.add(&Cascade::with_value(own, value));
    Ok(cascade)
}

fn set_option(style: &mut Style, id: OptionId, given: Given) -> Result<()> {
    match id {
        OptionId::Color if style.color.is_some() => {
            let fault = given.error("this is a second colour");
            return Err(fault.hint("for faces and edges apart, write `fill=` and `stroke=`"));
        }
        OptionId::Color => style.color = Some(option::Color::read(given)?),
        OptionId::Fill => style.fill = Some(option::Fill::read(given)?),
        OptionId::Stroke => style.stroke = Some(option::Stroke::read(given)?),
        OptionId::Opacity => style.opacity = Some(option::Opacity::read(given)?),
        OptionId::Width => style.width = Some(option::Width::read(given)?),
        OptionId::Size => style.size = Some(option::Size::read(given)?),
        OptionId::FontSize => style.font_size = Some(option::FontSize::read(given)?),
        OptionId::Marker => style.marker = Some(option::Marker::read(given)?),
        OptionId::Align => style.align = Some(option::Align::read(given)?),
        OptionId::Colormap => style.colormap = Some(option::Colormap::read(given)?),
        OptionId::FaceHatch => style.hatch = Some(option::FaceHatch::read(given)?),
        OptionId::Dash => style.dash = Some(option::Dash::read(given)?),
        OptionId::Gap => style.gap = Some(option::Gap::read(given)?),
        OptionId::HeadSize => style.head_size = Some(option::HeadSize::read(given)?),
        OptionId::Hidden => style.hidden = Some(option::Hidden::read(given)?),
        OptionId::Shade => style.shade = Some(option::Shade::read(given)?),
        OptionId::Shadow => style.shadow = Some(option::Shadow::read(given)?),
        OptionId::Spacing => style.spacing = Some(option::Spacing::read(given)?),
        OptionId::Crossings => style.crossings = Some(option::Crossings::read(given)?),
        _ => {}
    }
    Ok(())
}
