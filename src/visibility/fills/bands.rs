//! Turns a sheet's visible pieces into bands of one colour each.
//!
//! Bands nest: the middle one is painted over the whole sheet, and each other one over all that is
//! further from the middle. Every band thus runs under the next, and no seam can open between them.

use super::ball_bands::ball_bands;
use super::pieces::{Piece, Pieces};
use super::region::Region;
use crate::base::color::Colormap;
use crate::base::geometry::{Path, Vec2};
use crate::base::parallel;
use crate::drawing::Paint;
use crate::model::{Coat, Look};
use crate::scene::Shade;
use crate::visibility::convex::{self, Side};
use crate::visibility::fit::{Precision, fit_rings};
use crate::visibility::light::shaded;
use crate::visibility::screen::Ramp;
use crate::visibility::stage::{Form, Stage};
use crate::visibility::tolerance::{FIT_FILL, FIT_SHADE};

/// The choices for how many bands span the whole range of light. Few, so that shapes share paints.
const BAND_COUNTS: [u32; 9] = [3, 4, 6, 8, 12, 16, 24, 36, 64];
/// Narrower bands than this, in pixels, add bytes and no smoothness.
const BAND_WIDTH: f64 = 2.2;

/// On a shape without strokes, each band spans this many.
const UNDERLAP: usize = 3;

/// A sheet's fills.
#[derive(Default)]
pub struct Painted {
    /// Regions that do not overlap and together cover the sheet.
    pub bases: Vec<(Paint, Region)>,
    pub overlays: Vec<Overlay>,
}

pub struct Overlay {
    /// Overlays are painted in this order, which is the same for all sheets with as many bands.
    pub turn: (u32, bool, u32),
    pub paint: Paint,
    pub path: Path,
}

/// Maps tones to bands and their paints.
#[derive(Clone, Copy)]
pub struct Scale {
    pub count: u32,
    coat: Coat,
}

impl Scale {
    /// For light that changes from brightest to darkest over about `span` pixels.
    pub fn of_light(coat: Coat, look: &Look, span: f64) -> Self {
        let finest = BAND_COUNTS[BAND_COUNTS.len() - 1];
        let wanted = (span / BAND_WIDTH).min(f64::from(finest) * 2.0 * look.opacity);
        let count = BAND_COUNTS.into_iter().find(|&count| f64::from(count) * 1.2 >= wanted);
        Self { count: count.unwrap_or(finest), coat }
    }

    pub fn paint(&self, band: u32) -> Paint {
        match self.coat {
            Coat::Plain(paint) => shaded(paint, (f64::from(band) + 0.5) / f64::from(self.count)),
            Coat::Mapped(map) => Paint::fixed(map.band(band)),
        }
    }

    /// The tone where a band starts, nudged so that a plateau at a round value is not on the line.
    pub fn start(&self, band: u32) -> f64 {
        (f64::from(band) - 1e-7) / f64::from(self.count)
    }

    fn band(&self, tone: f64) -> u32 {
        ((tone * f64::from(self.count) + 1e-7) as u32).min(self.count - 1)
    }
}

/// Collects the overlays on one side of a sheet's middle band, outermost first.
pub struct Nest {
    scale: Scale,
    middle: u32,
    stroked: bool,
    /// The rings of each band so far, where they will be needed.
    further: Vec<Vec<Vec<Vec2>>>,
    pub overlays: Vec<Overlay>,
}

impl Nest {
    pub fn new(scale: Scale, middle: u32, look: &Look) -> Self {
        Self {
            scale,
            middle,
            stroked: has_solid_edges(look),
            further: Vec::new(),
            overlays: Vec::new(),
        }
    }

    /// `rings` go round the band and all that is further from the middle.
    pub fn add(&mut self, band: u32, mut rings: Vec<Vec<Vec2>>) {
        if !self.stroked {
            // Dozens of fills that end on one bare edge would make it jagged, so each stops soon.
            self.further.push(rings.clone());
            if let Some(hollow) = self.further.iter().nth_back(UNDERLAP) {
                let mut region = Region::default();
                hollow.iter().for_each(|ring| region.add_polygon(&ring[1..]));
                region.reverse();
                rings.iter().for_each(|ring| region.add_polygon(&ring[1..]));
                region.cancel();
                rings = region.rings();
            }
        }
        let precision = match self.scale.coat {
            Coat::Plain(_) if self.stroked => Precision::rough(FIT_SHADE),
            _ => Precision::curved(FIT_FILL),
        };
        let (count, darker) = (self.scale.count, band > self.middle);
        let turn = (count, darker, if darker { band } else { count - band });
        let path = fit_rings(&rings, precision);
        if !path.is_empty() {
            self.overlays.push(Overlay { turn, paint: self.scale.paint(band), path });
        }
    }
}

/// Whether strokes cover the edges of the shape's fills.
pub fn has_solid_edges(look: &Look) -> bool {
    look.pen.as_ref().is_some_and(|pen| pen.dash.is_empty() && pen.opacity >= 1.0)
}

/// `own` are the pieces of one sheet at one depth.
pub fn paint(stage: &Stage, pieces: &Pieces, own: &[&Piece]) -> Painted {
    let first = stage.face(own[0].face);
    let (form, look) = (stage.sheet(first).form, stage.look(first));
    let Some(coat) = look.coat else { return Painted::default() };
    let whole = || {
        let mut region = Region::default();
        own.iter().for_each(|piece| region.add_polygon(pieces.corners(piece)));
        region.cancel();
        region
    };
    let scale = match (coat, form) {
        (Coat::Plain(paint), _) if look.shade == Shade::None => {
            return Painted { bases: vec![(paint, whole())], overlays: Vec::new() };
        }
        (_, Form::Ball { ball, far_side }) => {
            return ball_bands(&stage.balls[ball as usize].shape, far_side, whole(), coat, look);
        }
        (Coat::Mapped(_), _) => Scale { count: Colormap::BANDS, coat },
        (Coat::Plain(_), _) => Scale::of_light(coat, look, light_span(stage, pieces, own)),
    };
    let heavy = own.len() > 4000;
    let bands = parallel::map(slice(stage, pieces, own, scale), heavy, |mut band: Band| {
        band.region.cancel();
        band
    });
    if bands.len() == 1 || (form == Form::Polyhedron && has_solid_edges(look)) {
        let bases = bands.into_iter().map(|band| (scale.paint(band.index), band.region));
        return Painted { bases: bases.collect(), overlays: Vec::new() };
    }
    nest(bands, scale, look, heavy)
}

/// The distance over which light would run through its whole range, at the sheet's mean rate.
fn light_span(stage: &Stage, pieces: &Pieces, own: &[&Piece]) -> f64 {
    let (mut area, mut change) = (0.0, 0.0);
    for piece in own {
        let own_area = convex::area(pieces.corners(piece));
        area += own_area;
        change += own_area * stage.face(piece.face).tone.slope.length();
    }
    if change > 0.0 { area / change } else { f64::INFINITY }
}

struct Band {
    index: u32,
    region: Region,
    area: f64,
}

/// Cuts the pieces along level lines. Gives the bands that have any, in order.
fn slice(stage: &Stage, pieces: &Pieces, own: &[&Piece], scale: Scale) -> Vec<Band> {
    let mut bands: Vec<Band> = Vec::new();
    let mut add = |index: u32, corners: &[Vec2]| {
        let at = bands.binary_search_by_key(&index, |band| band.index).unwrap_or_else(|at| {
            bands.insert(at, Band { index, region: Region::default(), area: 0.0 });
            at
        });
        bands[at].region.add_polygon(corners);
        bands[at].area += convex::area(corners);
    };
    let (mut rest, mut above, mut below) = (Vec::new(), Vec::new(), Vec::new());
    for piece in own {
        let (corners, tone) = (pieces.corners(piece), stage.face(piece.face).tone);
        let (least, greatest) = convex::range(corners, tone);
        let (mut band, last) = (scale.band(least), scale.band(greatest));
        corners.clone_into(&mut rest);
        while band < last {
            let level = tone - Ramp::level(scale.start(band + 1));
            match convex::side(&rest, level) {
                Side::Negative => break,
                Side::Positive => {}
                Side::Both => {
                    above.clear();
                    below.clear();
                    convex::split(&rest, level, &mut above, &mut below);
                    add(band, &below);
                    std::mem::swap(&mut rest, &mut above);
                }
            }
            band += 1;
        }
        add(band, &rest);
    }
    bands
}

fn nest(mut bands: Vec<Band>, scale: Scale, look: &Look, heavy: bool) -> Painted {
    let mut to_middle = bands.iter().map(|band| band.area).sum::<f64>() / 2.0;
    let middle = bands.iter().position(|band| {
        to_middle -= band.area;
        to_middle <= 0.0
    });
    let middle = middle.unwrap_or(0);
    let mut darker = bands.split_off(middle + 1);
    let Band { index: middle, region: mut base, .. } = bands.remove(middle);
    darker.reverse();

    let sides = parallel::map(vec![bands, darker], heavy, |outermost_first| {
        let mut sum = Region::default();
        let mut nest = Nest::new(scale, middle, look);
        for band in outermost_first {
            sum.add(&band.region);
            sum.cancel();
            nest.add(band.index, sum.rings());
        }
        (sum, nest.overlays)
    });
    let mut overlays = Vec::new();
    for (sum, side) in sides {
        base.add(&sum);
        overlays.extend(side);
    }
    base.cancel();
    Painted { bases: vec![(scale.paint(middle), base)], overlays }
}
