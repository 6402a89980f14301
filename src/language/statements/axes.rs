//! Reads `axes` and `axis`.

use super::given::Given;
use super::options::{AXIS, Declared, Number, OptionType, Rule, option};
use super::plots::extents;
use super::{Arguments, SceneBuilder};
use crate::base::Fault;
use crate::language::Result;
use crate::language::value::{Range, Value};
use crate::scene::{Axes, AxisSettings, Interval, Kind, Text, Ticks, Title};

pub fn axes(arguments: &mut Arguments) -> Result<Kind> {
    const LENGTH: Number = Number("the length of the axes", Rule::Positive);
    let length = arguments.next_if(|value| matches!(value, Value::Number(..)));
    let (ticks, has_grid) = (arguments.optional(option::Ticks)?, arguments.optional(option::Grid)?);
    let mut each = extents(arguments)?.map(|range| AxisSettings {
        range,
        ticks: ticks.clone(),
        has_grid,
        ..AxisSettings::default()
    });
    if let Some(given) = arguments.option(option::Labels::ID) {
        let items = option::Labels::read(given)?;
        for (nth, axis) in each.iter_mut().enumerate() {
            let text = match items.get(nth) {
                Some(item) => arguments.text(given.with(item))?,
                None => Text::new("", arguments.origin_of(given)),
            };
            axis.title = Some(Title { text, names_tip: true });
        }
    }
    Ok(Kind::Axes(Box::new(Axes {
        boxed: arguments.get(option::Box)?,
        length: length.map(|given| LENGTH.read(given)).transpose()?,
        each,
    })))
}

/// Changes what it states of any earlier `axis` for the same one.
pub fn axis(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    let first = arguments.require("`x`, `y` or `z`")?;
    let axis = AXIS.read(first).map_err(|fault| {
        fault.or_hint("name the axis first, as in `axis x \"Time (s)\"`; `axes` draws all of them")
    })? as usize;
    let mut own = AxisSettings {
        is_log: arguments.optional(option::Log)?,
        is_reversed: arguments.optional(option::Reversed)?,
        ticks: arguments.optional(option::AxisTicks)?,
        labels: tick_labels(arguments)?,
        has_grid: arguments.optional(option::Grid)?,
        origin: Some(arguments.origin()),
        ..AxisSettings::default()
    };
    while let Some(given) = arguments.next() {
        match given.value {
            Value::Word("none") => own.is_hidden = Some(true),
            Value::Range(range) if own.range.is_none() => {
                own.range = Some(rising(given)?);
                own.is_reversed = Some(own.is_reversed() || range.end < range.start);
            }
            Value::Text(_) | Value::Cell(..) if own.title.is_none() => {
                own.title = Some(Title { text: arguments.text(given)?, names_tip: false });
            }
            Value::Number(..) => {
                return Err(arguments.surplus(given).hint("a range is written `0..10`"));
            }
            _ => return Err(arguments.surplus(given)),
        }
        builder.scene.dating[axis] = builder.scene.dating[axis].max(given.value.dating());
    }
    // To letter an axis brings it back after an earlier `none`.
    if own.title.is_some() || own.ticks.is_some() || own.labels.is_some() {
        own.is_hidden.get_or_insert(false);
    }
    if own.labels.as_ref().is_some_and(|labels| !labels.is_empty())
        && matches!(own.ticks, Some(Ticks::Auto | Ticks::None))
    {
        return Err(Fault::new("`labels=` needs to know where its ticks are")
            .hint("give `ticks=` a list or a range, or leave it out for 0, 1, 2 …"));
    }
    builder.scene.axis[axis] = own.over(&builder.scene.axis[axis]);
    Ok(())
}

/// A range that may be written either way round.
fn rising(given: Given) -> Result<Interval> {
    let range = given.unbroken_range()?;
    let (start, end) = (range.start.min(range.end), range.start.max(range.end));
    Interval { start, end }.check_length().map_err(|fault| fault.at(given.span))?;
    given.with(&Value::Range(Range { start, end, ..*range }.into())).interval()
}

fn tick_labels(arguments: &Arguments) -> Result<Option<Vec<Text>>> {
    let Some(given) = arguments.option(option::TickLabels::ID) else {
        return Ok(None);
    };
    let items = option::TickLabels::read(given)?;
    items.iter().map(|item| arguments.text(given.with(item))).collect::<Result<_>>().map(Some)
}
