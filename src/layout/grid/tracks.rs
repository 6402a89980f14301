//! The widths of columns and the heights of rows.
//!
//! Each is a stretch that its panels' frames share, with room before and after it for the most that
//! any of them needs. That is what lines frames up, whatever their lettering.

use super::cells::Cell;
use crate::base::geometry::{Rect, Vec2};
use crate::layout::measure::Measured;
use crate::layout::surround::{Edge, Margins, Surround};

/// The proportions of a flat box that nothing else shapes.
const FLAT_RATIO: f64 = 4.0 / 3.0;
/// A column is as wide as its frames need to be of one height, within these proportions.
const NARROWEST: f64 = 0.5;
const WIDEST: f64 = 2.5;
/// Halving a range this often finds a size on any canvas to a small part of a pixel.
const HALVINGS: usize = 24;

/// A panel as the grid sees it.
pub struct Tile<'a> {
    pub cell: Cell,
    pub measured: &'a Measured,
    /// What is set in the shared stretches, in the view's units. It has a width and a height.
    pub aligned: Rect,
    /// It takes any proportions.
    pub stretches: bool,
    pub keys: Surround,
    pub titles: Surround,
}

impl Tile<'_> {
    /// The pixel where h = v = 0, with the panel in the middle of `slot`.
    pub fn zero(&self, scale: Vec2, slot: Rect) -> Vec2 {
        slot.center() - self.aligned.center() * scale
    }

    /// The heights of its row's headings and captions, of those kinds that it has itself.
    fn title_bands(&self, row: &Track) -> [f64; 2] {
        [(Edge::Top, 0), (Edge::Bottom, 1)]
            .map(|(edge, at)| if self.titles.has(edge) { row.titles[at] } else { 0.0 })
    }

    /// How far it reaches, with its keys, outside a slot of this size.
    fn overhang(&self, scale: Vec2, size: Vec2) -> Margins {
        let slot = Rect { min: Vec2::ZERO, max: size };
        let (ink, frame) = self.measured.placed(scale, self.zero(scale, slot));
        Margins::between(slot, self.keys.room(ink, frame).around(ink))
    }
}

/// How the scales of panels that keep their proportions are chosen.
#[derive(Clone, Copy)]
pub enum Scales {
    Own,
    /// One for all, at which this length in the view's units is as long as the grid's size.
    Shared(f64),
    /// Pixels to a unit.
    Fixed(f64),
}

/// A row or a column, in whole pixels.
#[derive(Clone, Copy, Default)]
struct Track {
    before: f64,
    length: f64,
    after: f64,
    /// The height of its tallest heading, and caption.
    titles: [f64; 2],
}

impl Track {
    fn total(&self) -> f64 {
        self.before + self.length + self.after
    }
}

pub struct Tracks {
    columns: Vec<Track>,
    rows: Vec<Track>,
    gap: f64,
    /// Of each tile.
    pub scales: Vec<Vec2>,
}

impl Tracks {
    pub fn size(&self) -> Vec2 {
        Vec2::from([&self.columns, &self.rows].map(|tracks| self.start(tracks) - self.gap))
    }

    /// How much of the width is for frames.
    pub fn frames_width(&self) -> f64 {
        self.columns.iter().map(|column| column.length).sum()
    }

    /// Where the track after these starts.
    fn start(&self, tracks: &[Track]) -> f64 {
        tracks.iter().map(|track| track.total() + self.gap).sum()
    }

    /// All of a cell, from the grid's top left corner.
    pub fn whole(&self, Cell { row, columns: [first, last] }: Cell) -> Rect {
        let min = Vec2::new(self.start(&self.columns[..first]), self.start(&self.rows[..row]));
        let end = Vec2::new(self.start(&self.columns[..=last]), self.start(&self.rows[..=row]));
        Rect { min, max: end - self.gap }
    }

    /// The part of it that is not for headings and captions.
    pub fn picture(&self, tile: &Tile) -> Rect {
        let (cell, [above, below]) = (tile.cell, tile.title_bands(&self.rows[tile.cell.row]));
        Margins { before: Vec2::Y * above, after: Vec2::Y * below }.inside(self.whole(cell))
    }

    /// The part that frames share.
    pub fn slot(&self, cell: Cell) -> Rect {
        let (row, [first, last]) = (self.rows[cell.row], cell.columns.map(|at| self.columns[at]));
        let (before, after) =
            (Vec2::new(first.before, row.before), Vec2::new(last.after, row.after));
        Margins { before, after }.inside(self.whole(cell))
    }

    /// The width of a cell, and of its slot.
    fn widths(&self, Cell { columns: [first, last], .. }: Cell) -> (f64, f64) {
        let whole = self.start(&self.columns[first..=last]) - self.gap;
        (whole, whole - self.columns[first].before - self.columns[last].after)
    }
}

pub struct Sizer<'a> {
    tiles: &'a [Tile<'a>],
    scales: Scales,
    gap: f64,
    /// The width of each column's frames over their height.
    ratios: Vec<f64>,
}

impl<'a> Sizer<'a> {
    pub fn new(tiles: &'a [Tile<'a>], scales: Scales, gap: f64) -> Self {
        let count = tiles.iter().map(|tile| tile.cell.columns[1] + 1).max().unwrap_or(0);
        let usual = if tiles.iter().any(|tile| tile.stretches) { FLAT_RATIO } else { 1.0 };
        let ratio = |column: usize| {
            let alone = tiles.iter().filter(|tile| tile.cell.columns == [column; 2]);
            let shown = alone.filter(|tile| !tile.measured.frame.is_empty());
            // Flat boxes are all of one size, whatever else is in their columns.
            if shown.clone().any(|tile| tile.stretches) {
                return FLAT_RATIO;
            }
            let ratios = shown.map(|tile| tile.aligned.size().x / tile.aligned.size().y);
            ratios.reduce(f64::max).unwrap_or(usual).clamp(NARROWEST, WIDEST)
        };
        Self { tiles, scales, gap, ratios: (0..count).map(ratio).collect() }
    }

    /// With the longest side of any frame about `side` pixels.
    pub fn natural(&self, side: f64) -> Tracks {
        let widest = match self.scales {
            Scales::Shared(_) if !self.tiles.iter().any(|tile| tile.stretches) => 1.0,
            _ => self.ratios.iter().copied().fold(1.0, f64::max),
        };
        self.at(Vec2::splat(side / widest))
    }

    /// The largest that fits `room`, whose height may be infinite, or else that of the `least` size.
    pub fn within(&self, room: Vec2, least: f64) -> Tracks {
        let most = if room.y.is_finite() { room.max_element() } else { room.x } / NARROWEST;
        let mut size = Vec2::splat(least);
        let ways = [Vec2::ONE, Vec2::X, Vec2::Y];
        for way in &ways[..if room.y.is_finite() { ways.len() } else { 1 }] {
            let mut step = *way * most;
            for _ in 0..HALVINGS {
                if self.at(size + step).size().cmple(room).all() {
                    size += step;
                }
                step /= 2.0;
            }
        }
        self.at(size)
    }

    /// With frames `size.y` tall, and as wide as they would be were they `size.x` tall.
    fn at(&self, size: Vec2) -> Tracks {
        let rows = self.tiles.last().map_or(0, |tile| tile.cell.row + 1);
        let mut tracks = Tracks {
            columns: vec![Track::default(); self.ratios.len()],
            rows: vec![Track::default(); rows],
            gap: self.gap,
            scales: vec![Vec2::ONE; self.tiles.len()],
        };
        self.size_columns(size, &mut tracks);
        self.size_rows(size, &mut tracks);
        tracks
    }

    fn size_columns(&self, size: Vec2, tracks: &mut Tracks) {
        let common = match self.scales {
            Scales::Own => None,
            Scales::Shared(length) => Some(size.min_element() / length),
            Scales::Fixed(scale) => Some(scale),
        };
        // A panel that spans columns takes in the room between them, so it is sized after the others.
        let tiles = || self.tiles.iter().enumerate();
        let alone = || tiles().filter(|(_, tile)| tile.cell.span() == 1);
        let spanning = || tiles().filter(|(_, tile)| tile.cell.span() > 1);
        for (_, tile) in alone().chain(spanning()) {
            let [first, last] = tile.cell.columns;
            let needed = common.filter(|_| !tile.stretches).map(|it| it * tile.aligned.size().x);
            let shortfall = needed.map(|needed| needed - tracks.widths(tile.cell).1);
            for (column, ratio) in
                tracks.columns[first..=last].iter_mut().zip(&self.ratios[first..])
            {
                column.length = column.length.max(match shortfall {
                    Some(short) => column.length + (short / tile.cell.span() as f64).ceil(),
                    None => (size.x * ratio).floor().max(1.0),
                });
            }
        }
        for (index, tile) in alone().chain(spanning()).chain(spanning()) {
            let width = tracks.widths(tile.cell).1;
            // It may be taller than its neighbours, but not in proportion, or it would dwarf them.
            let height = size.y * (tile.cell.span() as f64).sqrt();
            let filling = Vec2::new(width, height) / tile.aligned.size();
            tracks.scales[index] = match tile.stretches {
                true => filling,
                false => Vec2::splat(common.unwrap_or(filling.min_element())),
            };
            let overhang = tile.overhang(tracks.scales[index], Vec2::new(width, height));
            let [first, last] = tile.cell.columns;
            grow(&mut tracks.columns[first].before, overhang.before.x);
            grow(&mut tracks.columns[last].after, overhang.after.x);
        }
        for tile in self.tiles {
            let short = ((tile.titles.width() - tracks.widths(tile.cell).0) / 2.0).ceil().max(0.0);
            tracks.columns[tile.cell.columns[0]].before += short;
            tracks.columns[tile.cell.columns[1]].after += short;
        }
    }

    fn size_rows(&self, size: Vec2, tracks: &mut Tracks) {
        for (tile, scale) in self.tiles.iter().zip(&tracks.scales) {
            let (row, titles) = (&mut tracks.rows[tile.cell.row], tile.titles.thickness());
            let height = match tile.stretches {
                true => size.y.floor().max(1.0),
                false if tile.measured.frame.is_empty() => 0.0,
                false => tile.aligned.size().y * scale.y,
            };
            grow(&mut row.length, height);
            grow(&mut row.titles[0], titles.before.y);
            grow(&mut row.titles[1], titles.after.y);
        }
        for (index, tile) in self.tiles.iter().enumerate() {
            let slot = Vec2::new(tracks.widths(tile.cell).1, tracks.rows[tile.cell.row].length);
            if tile.stretches {
                tracks.scales[index] = slot / tile.aligned.size();
            }
            let overhang = tile.overhang(tracks.scales[index], slot);
            let row = &mut tracks.rows[tile.cell.row];
            let [above, below] = tile.title_bands(row);
            grow(&mut row.before, overhang.before.y + above);
            grow(&mut row.after, overhang.after.y + below);
        }
    }
}

/// Makes it a whole number of pixels that holds `needed`, give or take rounding.
fn grow(room: &mut f64, needed: f64) {
    *room = room.max((needed - 1e-6).ceil());
}
