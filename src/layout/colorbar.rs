//! The key to a colour map.

use super::axes::{TICK_FONT_SCALE, TickScale};
use crate::base::Fault;
use crate::base::color::Colormap;
use crate::base::geometry::{Path, Rect, Vec2};
use crate::drawing::{Area, AreaRole, Cap, Fill, Item, Mark, Paint, Palette, Pen, Stroke};
use crate::model::Look;
use crate::scene::{Colorbar, Interval, Scene, Style, Text};
use crate::shapes::{Plot, drawable};
use crate::text::Typesetter;

/// In pixels, as are the rest.
const WIDTH: f64 = 12.0;
const TICK_LENGTH: f64 = 3.5;
const LABEL_GAP: f64 = 3.5;
const HEADING_GAP: f64 = 6.0;
const RIM_WIDTH: f64 = 0.7;

/// The colour key of a scene that asks for one, about `height` pixels tall, and the box round it.
/// The caller moves it into place.
pub fn colorbar(
    scene: &Scene,
    plot: &Plot,
    height: f64,
    palette: &Palette,
    typesetter: &Typesetter,
) -> Result<Option<(Vec<Item>, Rect)>, Fault> {
    let Some(bar) = &scene.colorbar else { return Ok(None) };
    let (colormap, range) = subject(scene, bar, plot).map_err(|fault| fault.at(bar.origin))?;
    let font_size =
        Look::of_line(&Style { font_size: bar.font_size, ..Style::default() }, palette).font_size;
    let tick_size = font_size * TICK_FONT_SCALE;
    let (low, high) = range.ends();
    let scale = TickScale::round(low, high, (height / (2.0 * tick_size)).clamp(1.0, 7.0));
    let text = |source: &str| Text::new(source, bar.origin);
    let set = |text: &Text, size: f64| typesetter.label(text, size, palette.ink);

    let mut rim = Path::default();
    rim.push_polygon(strip(0.0, height));
    let mut labels = Vec::new();
    for (_, source) in &scale.ticks {
        labels.push(set(&text(source), tick_size)?);
    }
    // Minus signs hang in a column of their own, so that the digits line up.
    let width = |source: &str| Ok::<_, Fault>(set(&text(source), tick_size)?.bounds.size().x);
    let signed = scale.ticks.iter().any(|(_, source)| source.starts_with('−'));
    let indent = if signed { width("−0")? - width("0")? } else { 0.0 };
    for (label, (value, source)) in labels.iter_mut().zip(&scale.ticks) {
        let y = height * (range.end - value) / (range.end - range.start);
        rim.push_polyline([Vec2::new(WIDTH, y), Vec2::new(WIDTH + TICK_LENGTH, y)]);
        let x =
            WIDTH + TICK_LENGTH + LABEL_GAP + if source.starts_with('−') { 0.0 } else { indent };
        label.translate(Vec2::new(x - label.bounds.min.x, y - label.bounds.center().y));
    }
    let mut bounds = Rect::of(strip(0.0, height)).grown(RIM_WIDTH / 2.0);
    bounds = labels.iter().fold(bounds, |bounds, label| bounds.union(label.bounds));
    let note = scale.note.map(|note| (text(&format!("${note}$")), tick_size));
    let name = bar.label.clone().filter(|name| !name.source.is_empty());
    for (heading, size) in note.into_iter().chain(name.map(|name| (name, font_size))) {
        let mut label = set(&heading, size)?;
        let left = ((WIDTH - label.bounds.size().x) / 2.0).max(0.0);
        let foot = Vec2::new(label.bounds.min.x, label.bounds.max.y);
        label.translate(Vec2::new(left, bounds.min.y - HEADING_GAP) - foot);
        bounds = bounds.union(label.bounds);
        labels.push(label);
    }

    let pen = Pen {
        paint: palette.ink,
        opacity: 1.0,
        width: RIM_WIDTH,
        dash: Vec::new(),
        cap: Cap::Butt,
    };
    let marks = [bands(colormap, height), Mark::Stroke(Stroke { path: rim, pen })];
    let marks = marks.into_iter().chain(labels.into_iter().map(|label| Mark::Label(label.into())));
    Ok(Some((marks.map(|mark| Item { mark, group: None }).collect(), bounds)))
}

/// The map that the key explains, and the values at its bottom and top.
fn subject(scene: &Scene, bar: &Colorbar, plot: &Plot) -> Result<(Colormap, Interval), Fault> {
    let mut first = None;
    scene.each_shape(|shape| {
        first = first.or_else(|| Some(drawable(&shape.kind).traits().colors?.map))
    });
    bar.range.into_iter().try_for_each(Interval::check_length)?;
    let colormap = first.or(scene.sampled_colormap).ok_or_else(|| {
        Fault::new("this scene has no colour map for `colorbar` to show")
            .hint("give a surface `colormap=viridis`, or colour shapes with `colormap(viridis, t)`")
    })?;
    Ok((colormap, plot.colors.unwrap_or(Interval { start: 0.0, end: 1.0 })))
}

fn strip(top: f64, bottom: f64) -> [Vec2; 4] {
    [(0.0, top), (WIDTH, top), (WIDTH, bottom), (0.0, bottom)].map(Vec2::from)
}

/// Each band runs on under the next, so that no background shows between them.
fn bands(colormap: Colormap, height: f64) -> Mark {
    let level = |band: u32| height * (1.0 - f64::from(band) / f64::from(Colormap::BANDS));
    let fills = (0..Colormap::BANDS).map(|band| {
        let mut path = Path::default();
        path.push_polygon(strip((level(band + 1) - 1.5).max(0.0), level(band)));
        Fill { path, paint: Paint::fixed(colormap.band(band)) }
    });
    Mark::Area(Area { fills: fills.collect(), opacity: 1.0, role: AreaRole::Face })
}
