//! The key to a colour map.

use super::axes::{TickScale, tick_font_size};
use super::key::Site;
use super::lettering::{Letterer, is_symbol, item, shift, with_note};
use super::surround::{Align, Edge, Piece, Surround};
use crate::base::Fault;
use crate::base::color::Colormap;
use crate::base::geometry::{Path, Rect, Vec2};
use crate::drawing::{Area, AreaRole, Baseline, Cap, Fill, Item, Label, Mark, Paint, Pen, Stroke};
use crate::model::Look;
use crate::scene::{Colorbar, Interval, Scene, Side, Text};
use crate::shapes::colormap_of;

/// In ems, as are the next, so that the key keeps its proportions at any size of type.
const BREADTH: f64 = 0.65;
const GAP: f64 = 0.9;
const TITLE_GAP: f64 = 0.45;
/// The shortest bar that reads as a scale, and the longest that is of any use.
const LEAST_LENGTH: f64 = 5.0;
const MOST_LENGTH: f64 = 40.0;
/// A key that is wider than this share of the frame beside it leaves the data under half the room.
const GREEDY: f64 = 0.36;
/// The bar's length as a share of a frame that it cannot line up with.
const SHARE: f64 = 0.7;
/// An upright title that is this many times as long as the frame is broken into lines.
const LONGEST_TITLE: f64 = 1.4;
/// In pixels, as are the next.
const TICK_LENGTH: f64 = 3.0;
const LABEL_GAP: f64 = 2.5;
const RIM_WIDTH: f64 = 0.7;
/// Each band runs on this far under the next, so that no background shows between them.
const UNDERLAP: f64 = 1.5;
/// The least step between ticks, in the ems of their labels, up an upright bar.
const TICK_SPACING: f64 = 2.0;
const MOST_PARTS: f64 = 7.0;
/// More maps than this, side by side, would be too thin to read.
const MOST_MAPS: usize = 3;

pub struct ColorKey<'a> {
    /// The statement in each frame that has it, and the first of those.
    bars: Vec<Option<&'a Colorbar>>,
    first: &'a Colorbar,
    maps: Vec<Colormap>,
    range: Interval,
    edge: Edge,
}

impl<'a> ColorKey<'a> {
    /// The key that `frames` ask for, to the colours of the `explained` scenes, whose maps run over
    /// `range`.
    pub fn new<'s>(
        frames: &'a [Scene],
        explained: impl Iterator<Item = &'s Scene>,
        range: Option<Interval>,
    ) -> Result<Option<Self>, Fault> {
        let bars: Vec<_> = frames.iter().map(|scene| scene.colorbar.as_ref()).collect();
        let Some(&first) = bars.iter().flatten().next() else { return Ok(None) };
        let maps = maps_in(explained);
        if maps.is_empty() {
            let hint = "give a surface `colormap=viridis`, or any shape a `value=`";
            let fault = Fault::new("this scene has no colour map for `colorbar` to show");
            return Err(fault.hint(hint).at(first.origin));
        }
        let range = range.unwrap_or(Interval { start: 0.0, end: 1.0 });
        range.check_length().map_err(|fault| fault.at(first.origin))?;
        let edge = if first.side == Some(Side::Below) { Edge::Bottom } else { Edge::Right };
        Ok(Some(Self { bars, first, maps, range, edge }))
    }

    /// Goes beneath a `frame` if the `keys` at its right take too much of a `room` that has more
    /// height than width. Returns whether it has moved.
    pub fn make_way(&mut self, keys: &Surround, frame: Rect, room: Vec2) -> bool {
        let is_free = self.edge == Edge::Right && self.first.side.is_none();
        let moves =
            is_free && room.y > room.x && keys.thickness().after.x > GREEDY * frame.size().x;
        if moves {
            self.edge = Edge::Bottom;
        }
        moves
    }

    /// Adds the bar and, beyond it, the title.
    pub fn add_to(
        &self,
        surround: &mut Surround,
        site: &Site,
        letterer: &Letterer,
    ) -> Result<(), Fault> {
        let look = letterer.look(&self.first.style);
        let em = look.font_size;
        let edge = self.edge;
        let (frame, limit) = (site.frame[edge.along()], site.limit[edge.along()]);
        let (length, align) = match site.is_square_on && frame >= LEAST_LENGTH * em {
            true => (frame, Align::Flush),
            false => {
                let length =
                    (SHARE * frame).clamp(LEAST_LENGTH * em, MOST_LENGTH * em).min(SHARE * limit);
                ((length / 2.0).ceil() * 2.0, Align::Middle)
            }
        };
        let breadth = (BREADTH * em * (self.maps.len() as f64).sqrt()).round().max(1.0);
        let bar = Bar { edge, length, breadth, range: self.range };
        let (scale, labels) = self.ticks(&bar, &look, letterer)?;
        let mut marks: Vec<_> = bar.marks(&self.maps, &scale, letterer).into();
        marks.extend(labels.into_iter().map(item));

        let (mut bars, mut titles) =
            (vec![Vec::new(); self.bars.len()], vec![Vec::new(); self.bars.len()]);
        for (nth, statement) in self.bars.iter().enumerate() {
            let Some(Colorbar { label, origin, .. }) = statement else { continue };
            bars[nth].clone_from(&marks);
            let Some(text) = with_note(label.clone(), scale.note.as_deref(), *origin) else {
                continue;
            };
            let longest =
                if edge == Edge::Right { LONGEST_TITLE * frame.max(length) } else { limit };
            let mut title = letterer.set(&text, &look, longest.min(limit))?;
            let is_symbol = is_symbol(&text, title.size.x / em);
            if edge == Edge::Right && is_symbol && align != Align::Flush {
                // Over a bar that is shorter than its frame, a symbol takes no room at all.
                let foot = -length / 2.0 - TITLE_GAP * em - tick_font_size(em) / 2.0;
                let left = ((breadth - title.size.x) / 2.0).max(0.0);
                shift(&mut title, |ink| Vec2::new(left - ink.min.x, foot - ink.max.y));
                bars[nth].push(item(title));
                continue;
            }
            if edge == Edge::Right && !is_symbol {
                title.turn_to(Baseline::along(Vec2::Y));
            }
            shift(&mut title, |ink| -ink.center());
            titles[nth].push(item(title));
        }
        surround.add(Piece::new(bars, edge, GAP * em, align));
        surround.add(Piece::new(titles, edge, TITLE_GAP * em, Align::Middle));
        Ok(())
    }

    /// As many round values as have room for their labels, and those labels in place.
    fn ticks(
        &self,
        bar: &Bar,
        look: &Look,
        letterer: &Letterer,
    ) -> Result<(TickScale, Vec<Label>), Fault> {
        let look = Look { font_size: tick_font_size(look.font_size), ..look.clone() };
        let set = |source: &str| {
            letterer.set(&Text::new(source, self.first.origin), &look, f64::INFINITY)
        };
        let (low, high) = self.range.ends();
        let mut parts = (bar.length / (TICK_SPACING * look.font_size)).clamp(1.0, MOST_PARTS);
        loop {
            let scale = TickScale::round(low, high, parts);
            // Minus signs hang in a column of their own, so that the digits line up.
            let is_signed = scale.ticks.iter().any(|(_, source)| source.starts_with('−'));
            let sign = if is_signed { set("−0")?.size.x - set("0")?.size.x } else { 0.0 };
            let mut labels = Vec::new();
            for (value, source) in &scale.ticks {
                let mut label = set(source)?;
                let at = bar.point(bar.share(*value), bar.breadth + TICK_LENGTH + LABEL_GAP);
                let indent = if source.starts_with('−') { 0.0 } else { sign };
                shift(&mut label, |ink| match bar.edge {
                    Edge::Right => at - Vec2::new(ink.min.x - indent, ink.center().y),
                    _ => at - Vec2::new(ink.center().x, ink.min.y),
                });
                labels.push(label);
            }
            let clearance = if bar.edge == Edge::Right { 0.0 } else { 0.6 * look.font_size };
            let touch = |pair: &[Label]| pair[0].bounds.grown(clearance).overlaps(&pair[1].bounds);
            if parts <= 1.0 || !labels.windows(2).any(touch) {
                return Ok((scale, labels));
            }
            parts /= 1.5;
        }
    }
}

/// The maps of the shapes, in order, or else those that `colormap()` sampled.
fn maps_in<'s>(scenes: impl Iterator<Item = &'s Scene>) -> Vec<Colormap> {
    let mut maps = Vec::new();
    let mut add = |map: Colormap| {
        if maps.len() < MOST_MAPS && !maps.contains(&map) {
            maps.push(map);
        }
    };
    for scene in scenes {
        let mut fallback = scene.sampled_colormap.clone();
        scene.each_shape(|shape| {
            if let Some(map) = colormap_of(shape) {
                add(map);
                fallback = None;
            }
        });
        fallback.into_iter().for_each(&mut add);
    }
    maps
}

/// The strip of colour, with its middle at zero along it.
struct Bar {
    edge: Edge,
    length: f64,
    breadth: f64,
    range: Interval,
}

impl Bar {
    fn share(&self, value: f64) -> f64 {
        (value - self.range.start) / (self.range.end - self.range.start)
    }

    /// The point a `share` of the way up or along it, and `across` pixels away from the picture.
    fn point(&self, share: f64, across: f64) -> Vec2 {
        let along = (share - 0.5) * self.length;
        if self.edge == Edge::Right { Vec2::new(across, -along) } else { Vec2::new(along, across) }
    }

    fn strip(&self, [start, end]: [f64; 2], [near, far]: [f64; 2]) -> Path {
        Path::rect(Rect::of([self.point(start, near), self.point(end, far)]))
    }

    /// The bands of each map side by side, and the rim with its ticks.
    fn marks(&self, maps: &[Colormap], scale: &TickScale, letterer: &Letterer) -> [Item; 2] {
        let level = |band: u32| f64::from(band) / f64::from(Colormap::BANDS);
        let fills = maps.iter().enumerate().flat_map(|(nth, map)| {
            let sides = [self.breadth * nth as f64 / maps.len() as f64, self.breadth];
            (0..Colormap::BANDS).map(move |band| {
                let ends = [level(band), (level(band + 1) + UNDERLAP / self.length).min(1.0)];
                Fill { path: self.strip(ends, sides), paint: Paint::fixed(map.band(band)) }
            })
        });
        let bands = Area { fills: fills.collect(), opacity: 1.0, role: AreaRole::Face };
        let mut path = self.strip([0.0, 1.0], [0.0, self.breadth]);
        for (value, _) in &scale.ticks {
            let ends = [self.breadth, self.breadth + TICK_LENGTH];
            path.push_polyline(ends.map(|across| self.point(self.share(*value), across)));
        }
        let paint = letterer.palette.ink;
        let pen = Pen { paint, opacity: 1.0, width: RIM_WIDTH, dash: Vec::new(), cap: Cap::Butt };
        [Mark::Area(bands), Mark::Stroke(Stroke::line(path, pen))]
            .map(|mark| Item { mark, group: None })
    }
}
