//! Lines whose colour follows a value, as a wire for each band of the map that they pass through.

use super::{Instance, ModelBuilder};
use crate::base::Fault;
use crate::base::color::Colormap;
use crate::base::geometry::Vec3;
use crate::base::geometry::nearest::off_segment;
use crate::drawing::{Cap, Paint};
use crate::model::{Course, Look, PartId, Wire};
use crate::scene::{Heads, Shape};
use crate::shapes::values::colormap_of;
use crate::view::Projection;

/// A line keeps one colour for this many times an arrowhead's length there, since a head on a
/// shorter wire would shrink.
const HEAD_ROOM: f64 = 1.6;
/// A dot of a dotted line is a dash this many pixels long.
const SHORTEST_DASH: f64 = 0.05;

/// A world point, and its place in the colour map.
pub type Tinted = (Vec3, f64);

/// One shape's lines, in one look but for their colours.
pub struct TintedLines<'a> {
    shape: &'a Shape,
    projection: &'a Projection,
    map: Colormap,
    /// Solid. Dashes are laid out here, so that they run on from one colour to the next.
    look: Look,
    dash: Vec<f64>,
    parts: [Option<PartId>; Colormap::BANDS as usize],
}

impl<'a> TintedLines<'a> {
    /// `None` if the shape has no values, or the author has named its lines' colour.
    pub fn new(instance: &Instance<'a>, mut look: Look) -> Option<Self> {
        let Instance { shape, context, .. } = *instance;
        let map = colormap_of(shape).filter(|_| shape.style.stroke.is_none())?;
        let pen = look.pen.as_mut()?;
        if pen.opacity < 1.0 && pen.dash.is_empty() {
            // Round ends would darken the line where they overlapped.
            pen.cap = Cap::Butt;
        }
        let (dash, parts) = (std::mem::take(&mut pen.dash), [None; _]);
        Some(Self { shape, projection: context.projection, map, look, dash, parts })
    }

    /// The part that has the colour of a place in the map.
    pub fn part(&mut self, place: f64, model: &mut ModelBuilder) -> PartId {
        let band = Colormap::band_at(place);
        *self.parts[band as usize].get_or_insert_with(|| {
            let mut look = self.look.clone();
            look.pen.iter_mut().for_each(|pen| pen.paint = Paint::fixed(self.map.band(band)));
            model.add_part(self.shape, look)
        })
    }

    pub fn add(
        &mut self,
        line: &[Tinted],
        course: Course,
        heads: Heads,
        model: &mut ModelBuilder,
    ) -> Result<(), Fault> {
        let track = Track::new(line, self.projection);
        let band = |at: &Tinted| Colormap::band_at(at.1);
        let changes: usize =
            line.windows(2).map(|s| band(&s[0]).abs_diff(band(&s[1])) as usize).sum();
        let period: f64 = self.dash.iter().sum();
        let dashes = if self.dash.is_empty() { 0.0 } else { track.length() / period };
        model.check_room(
            changes.saturating_add((dashes as usize).saturating_mul(self.dash.len())),
        )?;

        let mut start = 0.0;
        for Head { at, ends, middle } in track.heads(heads) {
            let (pixels, room) = (track.pixels_to(at), HEAD_ROOM * self.look.arrowhead().x);
            let reach = if middle.is_some() { room / 2.0 } else { room };
            let [from, to] = [-reach, reach].map(|by| track.after(pixels + by).max(start));
            self.add_stretch(&track, [start, from], course, model);
            let points = track.between([from, to]).into_iter().map(|at| at.0).collect();
            let wire = Wire::new(self.part(track.at(at).1, model), points, course);
            model.add_arrow(Wire {
                heads: ends,
                heads_along: middle.into_iter().collect(),
                ..wire
            });
            start = to;
        }
        self.add_stretch(&track, [start, track.end()], course, model);
        Ok(())
    }

    fn add_stretch(
        &mut self,
        track: &Track,
        ends: [f64; 2],
        course: Course,
        model: &mut ModelBuilder,
    ) {
        if ends[0] >= ends[1] {
            return;
        } else if self.dash.is_empty() {
            return self.add_solid(&track.between(ends), course, model);
        }
        let [mut pixels, last] = ends.map(|end| track.pixels_to(end));
        for &[on, off] in self.dash.clone().as_chunks().0.iter().cycle() {
            if pixels >= last {
                break;
            }
            let dash = [pixels, last.min(pixels + on.max(SHORTEST_DASH))].map(|at| track.after(at));
            self.add_solid(&track.between(dash), course, model);
            pixels += on + off;
        }
    }

    fn add_solid(&mut self, line: &[Tinted], course: Course, model: &mut ModelBuilder) {
        let bands = f64::from(Colormap::BANDS);
        let (mut points, mut band) = (vec![line[0].0], Colormap::band_at(line[0].1));
        let mut finish = |mut points: Vec<Vec3>, band: u32| {
            points.dedup();
            if points.len() > 1 {
                let part = self.part((f64::from(band) + 0.5) / bands, model);
                model.add_wire(part, points, course);
            }
        };
        for &[(from, start), (to, end)] in line.array_windows() {
            let last = Colormap::band_at(end);
            while band != last {
                let next = if last > band { band + 1 } else { band - 1 };
                let share = (f64::from(band.max(next)) / bands - start) / (end - start);
                let boundary = from.lerp(to, share.clamp(0.0, 1.0));
                points.push(boundary);
                finish(std::mem::replace(&mut points, vec![boundary]), band);
                band = next;
            }
            points.push(to);
        }
        finish(points, band);
    }
}

struct Head {
    at: f64,
    ends: [bool; 2],
    /// Of a head along the line.
    middle: Option<Vec3>,
}

/// A line measured on the canvas. Its points are at the whole numbers along it.
struct Track<'a> {
    line: &'a [Tinted],
    /// From its start to each point.
    pixels: Vec<f64>,
}

impl<'a> Track<'a> {
    fn new(line: &'a [Tinted], projection: &Projection) -> Self {
        let mut pixels = vec![0.0];
        for &[(from, _), (to, _)] in line.array_windows() {
            let ends = projection.pixel(from).zip(projection.pixel(to));
            pixels.push(pixels[pixels.len() - 1] + ends.map_or(0.0, |(a, b)| a.distance(b)));
        }
        Self { line, pixels }
    }

    fn end(&self) -> f64 {
        (self.line.len() - 1) as f64
    }

    fn length(&self) -> f64 {
        self.pixels[self.line.len() - 1]
    }

    /// A segment, and a share of the way along it.
    fn locate(&self, at: f64) -> (usize, f64) {
        let segment = (at as usize).min(self.line.len() - 2);
        (segment, at - segment as f64)
    }

    fn at(&self, at: f64) -> Tinted {
        let (segment, share) = self.locate(at);
        let [from, to] = [self.line[segment], self.line[segment + 1]];
        (
            from.0.lerp(to.0, share),
            if share == 1.0 { to.1 } else { from.1 + (to.1 - from.1) * share },
        )
    }

    fn pixels_to(&self, at: f64) -> f64 {
        let (segment, share) = self.locate(at);
        self.pixels[segment] + (self.pixels[segment + 1] - self.pixels[segment]) * share
    }

    /// The place this many pixels from the start, or the nearer end.
    fn after(&self, pixels: f64) -> f64 {
        match self.pixels.partition_point(|&passed| passed <= pixels) {
            0 => 0.0,
            next if next == self.pixels.len() => self.end(),
            next => {
                let [from, to] = [self.pixels[next - 1], self.pixels[next]];
                (next - 1) as f64 + (pixels - from) / (to - from)
            }
        }
    }

    fn between(&self, [from, to]: [f64; 2]) -> Vec<Tinted> {
        let inner = self.line.get(from as usize + 1..to.ceil() as usize).unwrap_or_default();
        [&[self.at(from)], inner, &[self.at(to)]].concat()
    }

    /// In order along it.
    fn heads(&self, heads: Heads) -> Vec<Head> {
        let points: Vec<Vec3> = self.line.iter().map(|at| at.0).collect();
        let along = heads.places(&points).into_iter().filter_map(|middle| {
            let off = |&at: &usize| off_segment(middle, [points[at], points[at + 1]]);
            let segment = (0..points.len() - 1).min_by(|a, b| off(a).total_cmp(&off(b)))?;
            let [from, to] = [points[segment], points[segment + 1]];
            let share = (from.distance(middle) / from.distance(to)).min(1.0);
            Some(Head { at: segment as f64 + share, ends: [false; 2], middle: Some(middle) })
        });
        let at_end = |end: usize, at: f64| {
            heads.ends[end].then_some(Head { at, ends: [end == 0, end == 1], middle: None })
        };
        at_end(0, 0.0).into_iter().chain(along).chain(at_end(1, self.end())).collect()
    }
}
