//! Turns a sheet's visible fragments into bands of one colour each.
//!
//! Bands nest: the middle one is painted over the whole sheet, and each other one over all that is
//! further from the middle. Every band thus runs under the next, and no seam can open between them.

use super::ball_bands::ball_bands;
use super::region::{Mosaic, Region};
use super::tones::Tones;
use crate::base::color::{Colormap, HEAD_START};
use crate::base::geometry::convex::{self, Sidedness};
use crate::base::geometry::{Path, Ramp, Vec2};
use crate::base::parallel;
use crate::drawing::Paint;
use crate::model::{Coloring, Look};
use crate::paint::fit::{Precision, fit_rings};
use crate::paint::light::{NEUTRAL, shaded};
use crate::paint::tolerance::{FIT_FILL, FIT_SHADE};
use crate::scene::Shade;
use crate::visibility::{Fragment, Fragments, Projected, SheetKind};

/// The choices for how many bands span the whole range of light. Few, so that shapes share paints.
const BAND_COUNTS: [u32; 9] = [3, 4, 6, 8, 12, 16, 24, 36, 64];
/// Narrower bands than this, in pixels, add bytes and no smoothness.
const BAND_WIDTH: f64 = 2.2;

/// A thin tube would be left with so few that a printer shows their steps. It gets this many, unless
/// they would be narrower than this: three dots at 600 dpi.
const SMOOTH_IN_PRINT: f64 = 12.0;
const PRINTED_BAND_WIDTH: f64 = 0.48;

/// On a shape without strokes, each band spans this many.
const UNDERLAP: usize = 3;

/// How many fragments a thread takes at a time.
const RUN: usize = 1500;
/// A plateau at a level is in the band above it, whatever the rounding.
const STEP_HEAD_START: f64 = 1e-12;
/// A count of bands serves for up to this many times as many, since a little coarseness cannot be seen.
const COARSENESS: f64 = 1.2;
/// No one could see a band that is narrower than this many pixels.
const NARROWEST: f64 = 0.25;

/// A fragment's corners, and its tone.
type Toned<'a> = (&'a [Vec2], Ramp);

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
pub struct Banding<'a> {
    pub count: u32,
    fill: &'a Coloring,
    /// How far, in pixels, the edge of a band may stray where strokes cover its ends.
    leeway: f64,
}

impl<'a> Banding<'a> {
    /// For light that changes from brightest to darkest over about `span` pixels.
    pub fn of_light(fill: &'a Coloring, look: &Look, span: f64) -> Self {
        let finest = BAND_COUNTS[BAND_COUNTS.len() - 1];
        let wanted = (span / BAND_WIDTH).min(f64::from(finest) * 2.0 * look.opacity);
        let count = BAND_COUNTS.into_iter().find(|&count| f64::from(count) * COARSENESS >= wanted);
        Self::new(count.unwrap_or(finest), fill)
    }

    /// The same for a surface, which may be narrow and yet long enough to catch the eye.
    fn of_surface(fill: &'a Coloring, look: &Look, span: f64) -> Self {
        let least = (span / PRINTED_BAND_WIDTH).min(SMOOTH_IN_PRINT);
        let banding = Self::of_light(fill, look, span.max(least * BAND_WIDTH));
        let width = span / f64::from(banding.count);
        Self { leeway: (width / 4.0).clamp(FIT_FILL, FIT_SHADE), ..banding }
    }

    pub fn new(count: u32, fill: &'a Coloring) -> Self {
        Self { count, fill, leeway: FIT_SHADE }
    }

    pub fn paint(&self, band: u32) -> Paint {
        match self.fill {
            Coloring::Plain(paint) if band == self.band(NEUTRAL) => *paint,
            Coloring::Plain(paint) => {
                shaded(*paint, (f64::from(band) + 0.5) / f64::from(self.count))
            }
            Coloring::Mapped(map) => Paint::fixed(map.band(band)),
            Coloring::Stepped(steps) => Paint::fixed(steps.colors[band as usize]),
        }
    }

    /// The tone where a band starts.
    pub fn start(&self, band: u32) -> f64 {
        match self.fill {
            Coloring::Stepped(steps) => steps.levels[band as usize - 1] - STEP_HEAD_START,
            _ => (f64::from(band) - HEAD_START) / f64::from(self.count),
        }
    }

    /// How many bands to take at a time across a fragment that has so many. Where a value jumps, nearly
    /// all of them crowd into a pixel or two.
    fn stride(&self, spanned: u32, tone: Ramp) -> u32 {
        if 2 * spanned < self.count || !matches!(self.fill, Coloring::Mapped(_)) {
            return 1;
        }
        let crowded = NARROWEST * tone.slope.length() * f64::from(self.count);
        (crowded as u32).clamp(1, self.count).next_power_of_two()
    }

    fn band(&self, tone: f64) -> u32 {
        match self.fill {
            Coloring::Stepped(steps) => {
                steps.levels.partition_point(|level| level - STEP_HEAD_START <= tone) as u32
            }
            _ => ((tone * f64::from(self.count) + HEAD_START) as u32).min(self.count - 1),
        }
    }
}

/// Collects the overlays on one side of a sheet's middle band, outermost first.
pub struct Nest<'a> {
    banding: Banding<'a>,
    middle: u32,
    stroked: bool,
    /// The rings of each band so far, where they will be needed.
    further: Vec<Vec<Vec<Vec2>>>,
    pub overlays: Vec<Overlay>,
}

impl<'a> Nest<'a> {
    pub fn new(banding: Banding<'a>, middle: u32, look: &Look) -> Self {
        Self {
            banding,
            middle,
            stroked: look.has_solid_edges(),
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
        let precision = match self.banding.fill {
            Coloring::Plain(_) if self.stroked => Precision::rough(self.banding.leeway),
            _ => Precision::curved(FIT_FILL),
        };
        let (count, darker) = (self.banding.count, band > self.middle);
        let turn = (count, darker, if darker { band } else { count - band });
        let path = fit_rings(&rings, precision);
        if !path.is_empty() {
            self.overlays.push(Overlay { turn, paint: self.banding.paint(band), path });
        }
    }
}

/// `own` are the fragments of one sheet at one depth, and `tones` those of every patch. A sheet
/// that `is_drowned` under others is not shaded.
pub fn paint(
    projected: &Projected,
    fragments: &Fragments,
    own: &[&Fragment],
    tones: &[Tones],
    is_drowned: bool,
) -> Painted {
    let first = projected.face(own[0].face);
    let (kind, look) = (projected.sheet(first).kind, projected.look(first));
    let Some(fill) = &look.fill else { return Painted::default() };
    let whole = || {
        let mut mosaic = Mosaic::new(own.len());
        own.iter().for_each(|fragment| mosaic.add_polygon(0, fragments.corners(fragment)));
        mosaic.into_regions().swap_remove(0)
    };
    if let &Coloring::Plain(paint) = fill
        && (is_drowned || matches!(look.shade, Shade::None | Shade::Hatch))
    {
        return Painted { bases: vec![(paint, whole())], overlays: Vec::new() };
    }
    if let SheetKind::Ball { ball, far_side } = kind {
        return ball_bands(
            projected,
            &projected.balls[ball as usize],
            far_side,
            whole(),
            fill,
            look,
        );
    }
    let tones = projected.sheet(first).patch.map_or(Tones::None, |patch| tones[patch as usize]);
    let runs = toned(projected, fragments, own, tones);
    let toned = || runs.iter().flatten().copied();
    let banding = match fill {
        Coloring::Mapped(_) => Banding::new(Colormap::BANDS, fill),
        Coloring::Stepped(steps) => Banding::new(steps.colors.len() as u32, fill),
        Coloring::Plain(_) => Banding::of_surface(fill, look, light_span(toned())),
    };
    let heavy = own.len() > RUN;
    let bands = slice(&runs, banding);
    let is_one_band = |(corners, tone): Toned| {
        let (least, greatest) = convex::range(corners, tone);
        banding.band(least) == banding.band(greatest)
    };
    // Bands can simply adjoin where they meet only under the strokes of edges.
    let is_stroked = kind == SheetKind::Polyhedron && look.has_solid_edges();
    if bands.len() == 1 || (is_stroked && toned().all(is_one_band)) {
        let bases = bands.into_iter().map(|band| (banding.paint(band.index), band.region));
        return Painted { bases: bases.collect(), overlays: Vec::new() };
    }
    nest(bands, banding, look, heavy)
}

/// The fragments of one sheet with their tones, in runs.
pub fn toned<'a>(
    projected: &Projected,
    fragments: &'a Fragments,
    own: &[&Fragment],
    tones: Tones,
) -> Vec<Vec<Toned<'a>>> {
    let tones = tones.on_sheet(projected.face(own[0].face), projected);
    let tone = |fragment: &Fragment| tones.across(projected.face(fragment.face), projected);
    parallel::map_runs(own.len(), RUN, |run| {
        own[run].iter().map(|fragment| (fragments.corners(fragment), tone(fragment))).collect()
    })
}

/// The distance over which light would run through its whole range, at the sheet's mean rate.
fn light_span<'a>(toned: impl Iterator<Item = Toned<'a>>) -> f64 {
    let (mut area, mut change) = (0.0, 0.0);
    for (corners, tone) in toned {
        let own_area = convex::area(corners);
        area += own_area;
        change += own_area * tone.slope.length();
    }
    if change > 0.0 { area / change } else { f64::INFINITY }
}

pub struct Band {
    pub index: u32,
    pub region: Region,
    area: f64,
}

/// Cuts runs of fragments along level lines. Gives the bands that have any, in order.
pub fn slice(runs: &[Vec<Toned>], banding: Banding) -> Vec<Band> {
    let sliced = parallel::map(runs.iter().collect(), true, |run| slice_run(run, banding));
    let mut parts: Vec<Band> = sliced.into_iter().flatten().collect();
    parts.sort_by_key(|band| band.index);
    parts.dedup_by(|part, band| {
        let is_same = part.index == band.index;
        if is_same {
            band.region.add(&part.region);
            band.area += part.area;
        }
        is_same
    });
    parallel::map(parts, runs.len() > 1, |mut band| {
        if runs.len() > 1 {
            band.region.cancel();
        }
        band
    })
}

fn slice_run(toned: &[Toned], banding: Banding) -> Vec<Band> {
    let mut mosaic = Mosaic::new(toned.len());
    // Each band's index, its number in the mosaic, and its area.
    let mut bands: Vec<(u32, usize, f64)> = Vec::new();
    let mut add = |index: u32, corners: &[Vec2]| {
        let at = bands.binary_search_by_key(&index, |band| band.0).unwrap_or_else(|at| {
            bands.insert(at, (index, bands.len(), 0.0));
            at
        });
        mosaic.add_polygon(bands[at].1, corners);
        bands[at].2 += convex::area(corners);
    };
    let (mut rest, mut above, mut below) = (Vec::new(), Vec::new(), Vec::new());
    for &(corners, tone) in toned {
        let (least, greatest) = convex::range(corners, tone);
        let (mut band, last) = (banding.band(least), banding.band(greatest));
        if band == last {
            add(band, corners);
            continue;
        }
        corners.clone_into(&mut rest);
        let stride = banding.stride(last - band, tone);
        while band < last {
            let next = (band + 1).next_multiple_of(stride).min(last);
            let level = tone - Ramp::level(banding.start(next));
            match convex::side(&rest, level) {
                Sidedness::Negative => break,
                Sidedness::Positive => {}
                Sidedness::Both => {
                    above.clear();
                    below.clear();
                    convex::split(&rest, level, &mut above, &mut below);
                    add(band, &below);
                    std::mem::swap(&mut rest, &mut above);
                }
            }
            band = next;
        }
        add(band, &rest);
    }
    let mut regions = mosaic.into_regions();
    let band =
        |(index, number, area)| Band { index, region: std::mem::take(&mut regions[number]), area };
    bands.into_iter().map(band).collect()
}

fn nest(mut bands: Vec<Band>, banding: Banding, look: &Look, heavy: bool) -> Painted {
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
        let mut nest = Nest::new(banding, middle, look);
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
    Painted { bases: vec![(banding.paint(middle), base)], overlays }
}
