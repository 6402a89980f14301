//! Reads the canvas, the light, the animation, and the rest that a scene has one of.

use super::given::Given;
use super::options::{Count, Direction, OptionType, option};
use super::{ArgumentKind, Arguments, SceneBuilder};
use crate::base::Fault;
use crate::base::geometry::Bounds;
use crate::base::limits::CANVAS_SIDE;
use crate::language::Result;
use crate::language::value::{Range, Unit, Value};
use crate::scene::{Background, Canvas, Fit, Ink, Shadows};

pub fn only_once<T>(place: &mut Option<T>, value: T, keyword: &str) -> Result<()> {
    match place.replace(value) {
        Some(_) => Err(Fault::new(format!("a scene has only one `{keyword}`"))),
        None => Ok(()),
    }
}

pub fn title(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    only_once(&mut builder.figure().title, arguments.require("a string")?.string()?.into(), "title")
}

pub fn describe(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    let text = arguments.require("a string")?.string()?;
    only_once(&mut builder.figure().description, text.into(), "describe")
}

pub fn bounds(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    let corners = [arguments.point("two corners")?, arguments.point("two corners")?];
    let bounds = Bounds::of(corners).transformed(&builder.scope.transform);
    only_once(&mut builder.scene.bounds, bounds, "bounds")
}

/// A later one replaces it, so that a figure can relight its house style.
pub fn light(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    let kind = Direction { what: "the direction of the light", takes_axis: false };
    let toward = arguments.read("the direction toward the light", kind)?;
    let toward = builder.scope.transform.transform_vector3(toward);
    builder.scene.light = (toward / toward.abs().max_element()).try_normalize();
    Ok(())
}

pub fn shadow(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    builder.scene.shadows = Some(match arguments.next() {
        None => Shadows::OnShapes,
        Some(given) if given.is_word("ground") => Shadows::OnGroundToo,
        Some(given) => {
            let fault = given.error("expected `ground`, or nothing");
            return Err(fault
                .hint("to exempt a shape, write `shadow=false` on it")
                .hint("where `ground` is a name of your own, write `shadow \"ground\"`"));
        }
    });
    Ok(())
}

/// Changes what it states of any earlier `canvas`. A size is one thing, so a width alone also takes
/// away an earlier height.
pub fn canvas(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    let mut canvas = builder.scene.canvas.clone();
    let mut side = || arguments.next_if(|value| matches!(value, Value::Number(..)));
    let sides = [side(), side()];
    if let [Some(width), height] = sides {
        (canvas.width, canvas.height) = (Some(pixels(width)?), height.map(pixels).transpose()?);
        canvas.is_on_paper =
            sides.iter().flatten().any(|side| matches!(side.value, Value::Number(_, Unit::Paper)));
    }
    canvas.margin = arguments.optional(option::Margin)?.or(canvas.margin);
    canvas.background = match arguments.optional(option::Background)? {
        None => canvas.background,
        Some(Ink::None) => Background::None,
        Some(Ink::Color(color)) => Background::Color(color),
    };
    canvas.fit = fit(arguments, canvas.fit, canvas.height.is_some())?;
    builder.scene.canvas = Canvas { origin: Some(arguments.origin()), ..canvas };
    Ok(())
}

/// A side of the canvas. Only one in a unit of paper may end part way through a pixel.
fn pixels(side: Given) -> Result<f64> {
    let pixels = side.read(Value::pixels)?;
    let is_on_paper = matches!(side.value, Value::Number(_, Unit::Paper)) && pixels >= 1.0;
    let counted = Value::from(if is_on_paper { pixels.round() } else { pixels });
    let whole =
        Count { things: "pixels", least: 1, most: CANVAS_SIDE }.read(side.with(&counted))?;
    Ok(if is_on_paper { pixels } else { whole.into() })
}

fn fit(arguments: &Arguments, earlier: Fit, is_sized: bool) -> Result<Fit> {
    let stretch = arguments.optional(option::Stretch)?;
    let scale = arguments.optional(option::Scale)?;
    let zero = arguments.optional(option::Origin)?;
    // What needs a height goes with it.
    let (earlier_scale, earlier_zero) = match earlier {
        Fit::Fixed { scale, zero } if stretch.is_none() => (Some(scale), zero.filter(|_| is_sized)),
        _ => (None, None),
    };
    let complaint = match (scale.or(earlier_scale), stretch) {
        (Some(_), Some(_)) => "`scale=` fixes the frame, so there is nothing for `fit=` to do",
        (None, _) if zero.is_some() => "`origin=` needs `scale=`",
        _ if !is_sized && (zero.is_some() || stretch == Some(true)) => {
            return Err(arguments.lacks("a width and a height for these options"));
        }
        (Some(scale), None) => return Ok(Fit::Fixed { scale, zero: zero.or(earlier_zero) }),
        (None, None) if earlier == Fit::Stretch && is_sized => return Ok(Fit::Stretch),
        (None, _) if arguments.get(option::Stretch)? => return Ok(Fit::Stretch),
        (None, _) => return Ok(Fit::Uniform),
    };
    Err(Fault::new(complaint))
}

pub struct Animation {
    pub frames: usize,
    pub fps: f64,
    start: f64,
    end: f64,
    unit: Unit,
}

impl Animation {
    pub fn time(&self, frame: usize) -> Value {
        let along = (self.end - self.start) * frame as f64 / self.frames as f64;
        Value::Number(self.start + along, self.unit)
    }

    pub fn describe(&self, frame: usize) -> String {
        let time = self.time(frame).brief().unwrap_or_default();
        format!("this happens first when the animation reaches {time}")
    }
}

pub fn animate(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    let range = arguments.find(ArgumentKind::Variable).ok_or_else(|| arguments.lacks("a range"))?;
    let &Range { start, end, unit, .. } = range.unbroken_range()?;
    let (frames, fps) = (arguments.get(option::Frames)? as usize, arguments.get(option::Fps)?);
    builder.animation = Some(Animation { frames, fps, start, end, unit });
    Ok(())
}
