//! Reads the colours, styles and style options of a statement.

use std::sync::Arc;

use super::arguments::Given;
use super::options::{DASHES, HIDDEN, SHADE};
use super::{Arguments, Key};
use crate::language::Result;
use crate::language::value::{Cascade, Value};
use crate::scene::{Dash, Style};

/// The most pixels that a width, dot, font or dash may measure.
const LARGEST: f64 = 10_000.0;
const MOST_DASH_LENGTHS: usize = 64;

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
            Value::Color(_) => set_option(&mut own, Key::Color, given)?,
            _ => other(arguments, given)?,
        }
    }
    for (key, given) in arguments.keyed() {
        set_option(&mut own, key, given)?;
    }
    cascade.add(&Cascade::single(own));
    Ok(cascade)
}

fn set_option(style: &mut Style, key: Key, given: Given) -> Result<()> {
    let pixels = |what, may_be_zero: bool| {
        let rule = if may_be_zero { "from 0 to 10000 px" } else { "above 0 and at most 10000 px" };
        given.number_that(what, rule, |n| n <= LARGEST && (n > 0.0 || may_be_zero && n == 0.0))
    };
    match key {
        Key::Color if style.color.is_some() => {
            let fault = given.error("this is a second colour");
            return Err(fault.hint("for faces and edges apart, write `fill=` and `stroke=`"));
        }
        Key::Color => style.color = Some(given.color()?),
        Key::Fill => style.fill = Some(given.ink()?),
        Key::Stroke => style.stroke = Some(given.ink()?),
        Key::Opacity => {
            let within = |opacity: f64| (-1e-9..=1.0 + 1e-9).contains(&opacity);
            let opacity = given.number_that("opacity", "from 0 to 1", within)?;
            style.opacity = Some(opacity.clamp(0.0, 1.0));
        }
        Key::Width => style.width = Some(pixels("a width", true)?),
        Key::Size => style.size = Some(pixels("a dot's size", true)?),
        Key::FontSize => style.font_size = Some(pixels("a font size", false)?),
        Key::Dash => style.dash = Some(dash(given)?),
        Key::Hidden => style.hidden = Some(given.choice(&HIDDEN)?),
        Key::Shade => style.shade = Some(given.choice(&SHADE)?),
        Key::Crossings => style.crossings = Some(given.boolean()?),
        _ => {}
    }
    Ok(())
}

fn dash(given: Given) -> Result<Dash> {
    let lengths = match given.value {
        Value::List(list) => list.items(),
        Value::Number(..) => std::slice::from_ref(given.value),
        Value::Point(_) => return Err(given.error("a dash pattern is a list, such as `[4, 2]`")),
        _ => {
            return Ok(match given.read(|value| value.word(DASHES))? {
                "dashed" => Dash::Dashed,
                "dotted" => Dash::Dotted,
                _ => Dash::Solid,
            });
        }
    };
    if lengths.is_empty() {
        return Ok(Dash::Solid);
    }
    let length = |item| given.with(item).not_negative("a dash's length");
    let mut lengths = lengths.iter().map(length).collect::<Result<Vec<_>>>()?;
    if lengths.len() > MOST_DASH_LENGTHS || !(0.1..=LARGEST).contains(&lengths.iter().sum()) {
        let rule =
            format!("up to {MOST_DASH_LENGTHS} lengths that add up to between 0.1 and {LARGEST}");
        return Err(given.error(format!("a dash pattern has {rule} px")));
    }
    if lengths.len() % 2 == 1 {
        lengths.extend_from_within(..);
    }
    Ok(Dash::Pattern(Arc::from(lengths)))
}
