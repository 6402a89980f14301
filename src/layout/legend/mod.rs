//! The legend, and where it stands: over a clear part of its picture, or else outside it.

mod cover;
mod swatch;
mod table;

use self::table::Table;
use super::key::Site;
use super::lettering::Letterer;
use super::page::Page;
use super::placement::Layout;
use super::surround::{Align, Edge, Piece, Surround};
use crate::base::Fault;
use crate::base::geometry::{Path, Rect, Vec2};
use crate::drawing::{Area, AreaRole, Cap, Fill, Item, Mark, Palette, Pen, Stroke};
use crate::layout::Shot;
use crate::model::Look;
use crate::scene::{self, Interval, Scene, Side};

/// In ems, as are the next: between a picture and a legend at its side, or over or under it.
const SIDE_GAP: f64 = 1.0;
const TOP_GAP: f64 = 0.6;
/// Between a legend's rim and its entries, and between that rim and the picture's frame.
const PADDING: f64 = 0.45;
const INSET: f64 = 0.5;
/// It covers what is this near, and is crowded by what is within the next.
const CLEARANCE: f64 = 0.2;
const ELBOW_ROOM: f64 = 1.5;
/// A column beside a short picture may still be this tall.
const LEAST_HEIGHT: f64 = 16.0;
/// The rim's width in pixels, and its share of the theme's ink.
const RIM_WIDTH: f64 = 0.6;
const RIM_STRENGTH: f64 = 0.3;

/// The places over a picture, best first.
const PLACES: [Side; 8] = {
    use Side::*;
    [AboveRight, AboveLeft, BelowRight, BelowLeft, Right, Left, Above, Below]
};

pub struct Legend {
    /// One for each frame.
    tables: Vec<Table>,
    em: f64,
    /// The author's `at=`.
    side: Option<Side>,
    position: Position,
}

#[derive(Clone, Copy)]
enum Position {
    Unknown,
    /// In so many rows, within this rim, which shows if there may be something behind it.
    Inside {
        rows: usize,
        rim: Rect,
        is_opaque: bool,
    },
    Outside(Side),
}

impl Legend {
    /// The legend to some `pictures`, each its frames and the range of its colours, if they have any
    /// entries. The statement, if there is one, is in `frames`.
    pub fn new(
        frames: &[Scene],
        pictures: &[(&[Scene], Option<Interval>)],
        width: f64,
        letterer: &Letterer,
    ) -> Result<Option<Self>, Fault> {
        let mut specs: Vec<_> = frames.iter().map(|_| Vec::new()).collect();
        for &(scenes, colors) in pictures {
            let mut frames = scenes.iter().zip(&mut specs);
            frames.try_for_each(|(scene, specs)| table::gather(scene, colors, specs))?;
        }
        let Some(first) = specs.iter().flatten().next() else { return Ok(None) };
        let statement = frames.iter().find_map(|scene| scene.legend.as_ref());
        let look =
            statement.map(|statement| letterer.look(&statement.style)).unwrap_or_else(|| {
                let font_size = letterer.look(&first.samples[0].shape.style).font_size;
                let plain = letterer.look(&scene::Style::default());
                Look { font_size: font_size * scene::Legend::FONT_SCALE, ..plain }
            });
        let table = |(scene, specs): (&Scene, &Vec<_>)| {
            let title = scene.legend.as_ref().and_then(|statement| statement.title.as_ref());
            Table::new(title, specs, &look, width, letterer)
        };
        let tables = frames.iter().zip(&specs).map(table).collect::<Result<_, _>>()?;
        let side = statement.and_then(|statement| statement.side);
        let mut legend = Self { tables, em: look.font_size, side, position: Position::Unknown };
        if statement.is_some_and(|statement| statement.is_outside) {
            legend.stand_outside(Side::Right);
        }
        Ok(Some(legend))
    }

    /// At the author's side, or else at this one.
    pub fn stand_outside(&mut self, usual: Side) {
        self.position =
            Position::Outside(self.side.filter(|&side| side != Side::Center).unwrap_or(usual));
    }

    fn most_rows(&self) -> usize {
        self.tables.iter().map(Table::len).max().unwrap_or(1)
    }

    fn size(&self, rows: usize) -> Vec2 {
        self.tables.iter().map(|table| table.size(rows)).fold(Vec2::ZERO, Vec2::max)
    }

    /// As few rows as fit `width`.
    fn rows_within_width(&self, width: f64) -> usize {
        (1..self.most_rows()).find(|&rows| self.size(rows).x <= width).unwrap_or(self.most_rows())
    }

    /// The rows of as few even columns as fit `height`.
    fn rows_within_height(&self, height: f64) -> usize {
        let mut choices = (1..=self.most_rows()).map(|columns| self.most_rows().div_ceil(columns));
        choices.find(|&rows| self.size(rows).y <= height).unwrap_or(1)
    }

    /// Chooses its place for this layout. Returns whether it has gone outside, and so needs room.
    pub fn place(
        &mut self,
        shots: &[Shot],
        layout: &Layout,
        page: &Page,
        letterer: &Letterer,
    ) -> Result<bool, Fault> {
        if matches!(self.position, Position::Outside(_)) {
            return Ok(false);
        }
        match self.position_inside(shots, layout, letterer)? {
            Some(position) => self.position = position,
            None => self.stand_outside(self.cheaper_side(layout, page)),
        }
        Ok(matches!(self.position, Position::Outside(_)))
    }

    fn position_inside(
        &self,
        shots: &[Shot],
        layout: &Layout,
        letterer: &Letterer,
    ) -> Result<Option<Position>, Fault> {
        let em = self.em;
        let is_framed = layout.is_square_on || !layout.fitted;
        let (region, padding) = match is_framed {
            true => (layout.frame.grown(-INSET * em), PADDING * em),
            false => (layout.ink, 0.0),
        };
        let cover = cover::cover(shots, layout, region, letterer.typesetter)?;
        // In a frame, the author's place is taken whatever it covers. Round a solid, it may be outside.
        let insists = self.side.is_some_and(|side| is_framed || side == Side::Center);
        let room = region.size() - 2.0 * padding;
        for rows in [self.rows_within_height(room.y), self.rows_within_width(room.x)] {
            let size = (self.size(rows) + 2.0 * padding).ceil();
            if size.cmpgt(region.size()).any() {
                continue;
            }
            let rim = |side: &Side| {
                let min =
                    (region.min + (region.size() - size) * (side.direction() + 1.0) / 2.0).round();
                Rect { min, max: min + size }
            };
            let sides = self.side.as_ref().map_or(&PLACES[..], std::slice::from_ref);
            let clear = sides
                .iter()
                .map(rim)
                .filter(|rim| insists || !cover.touches(rim.grown(CLEARANCE * em)));
            let crowding = |rim: &Rect| cover.area(rim.grown(ELBOW_ROOM * em));
            if let Some(rim) = clear.min_by(|a, b| crowding(a).total_cmp(&crowding(b))) {
                let is_opaque = is_framed || insists;
                let rim =
                    if is_opaque && !is_framed { rim.grown((PADDING * em).round()) } else { rim };
                return Ok(Some(Position::Inside { rows, rim, is_opaque }));
            }
        }
        Ok(None)
    }

    /// The side at which it takes the smaller share of the picture.
    fn cheaper_side(&self, layout: &Layout, page: &Page) -> Side {
        let margin = if layout.cell.is_none() { page.margin } else { 0.0 };
        let ink = layout.ink.size();
        let room = layout.walls.map_or(ink, |walls| walls.grown(-margin).size().max(ink));
        let column = self.size(self.rows_within_height(room.y)).x + SIDE_GAP * self.em;
        let row = self.size(self.rows_within_width(room.x)).y + TOP_GAP * self.em;
        let loss = (Vec2::new(column, row) - (room - ink)).max(Vec2::ZERO) / ink.max(Vec2::ONE);
        let [beside, above] = [0, 1].map(|axis| page.side(axis).map_or(0.0, |_| loss[axis]));
        if page.side(0).is_some() && above <= beside { Side::Above } else { Side::Right }
    }

    /// Adds it if it stands outside.
    pub fn add_to(&self, surround: &mut Surround, site: &Site) {
        let Position::Outside(side) = self.position else { return };
        let (edge, align) = match side {
            Side::Above | Side::Center => (Edge::Top, Align::Middle),
            Side::Below => (Edge::Bottom, Align::Middle),
            Side::Left => (Edge::Left, Align::Middle),
            Side::Right => (Edge::Right, Align::Middle),
            Side::AboveLeft => (Edge::Left, Align::Start),
            Side::AboveRight => (Edge::Right, Align::Start),
            Side::BelowLeft => (Edge::Left, Align::End),
            Side::BelowRight => (Edge::Right, Align::End),
        };
        let (length, least) = (site.limit[edge.along()], LEAST_HEIGHT * self.em);
        let length = if length.is_finite() { length } else { site.frame[edge.along()].max(least) };
        let (rows, gap) = match edge {
            Edge::Top | Edge::Bottom => (self.rows_within_width(length), TOP_GAP),
            Edge::Left | Edge::Right => (self.rows_within_height(length), SIDE_GAP),
        };
        let corner = (self.size(rows) / -2.0).round();
        let frames = self.tables.iter().map(|table| moved(table.items(rows), corner)).collect();
        surround.add(Piece::new(frames, edge, gap * self.em, align));
    }

    /// A frame's marks, if it stands over the picture.
    pub fn inside(&self, frame: usize, palette: &Palette) -> Vec<Item> {
        let (Position::Inside { rows, rim, is_opaque }, table) =
            (self.position, &self.tables[frame])
        else {
            return Vec::new();
        };
        let entries = moved(table.items(rows), (rim.center() - self.size(rows) / 2.0).round());
        let background = (is_opaque && table.len() > 0).then(|| background(rim, palette));
        background.into_iter().flatten().chain(entries).collect()
    }
}

fn moved(mut items: Vec<Item>, by: Vec2) -> Vec<Item> {
    items.iter_mut().for_each(|item| item.mark.translate(by));
    items
}

fn background(rect: Rect, palette: &Palette) -> [Item; 2] {
    let path = Path::rect(rect);
    let fills = vec![Fill { path: path.clone(), paint: palette.background }];
    let paint = palette.background.mix(palette.ink, RIM_STRENGTH);
    let pen = Pen { paint, opacity: 1.0, width: RIM_WIDTH, dash: Vec::new(), cap: Cap::Butt };
    [
        Mark::Area(Area { fills, opacity: 1.0, role: AreaRole::Face }),
        Mark::Stroke(Stroke::line(path, pen)),
    ]
    .map(|mark| Item { mark, group: None })
}
