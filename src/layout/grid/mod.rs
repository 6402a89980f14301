//! Fits a figure's panels to the canvas, with their frames in line.

mod cells;
mod tracks;

use self::cells::Cell;
use self::tracks::{Scales, Sizer, Tile, Tracks};
use super::artwork::Slot;
use super::extent::Extent;
use super::key::{Keys, Site};
use super::measure::{Built, Measured, NO_LENGTH, cameras, check_reach, overhang, typical_length};
use super::page::{FOV_ASPECT, Page};
use super::placement::{BLEED, Layout, check_size};
use super::surround::{Margins, Surround, settle};
use super::{Artwork, Frames, PictureSetup, axes};
use crate::base::geometry::{Rect, Vec2};
use crate::base::{Fault, Origin};
use crate::scene::{Fit, Scene, Style, View};
use crate::view::Projection;

/// The longest side of a panel's frame when the canvas has no size, so that two panels are about as
/// wide as a page's text.
const DEFAULT_SIDE: f64 = 260.0;
/// Frames of fewer pixels than this show nothing.
const LEAST_SIDE: f64 = 12.0;
/// In ems, as are the next: the usual gap between panels.
const GAP: f64 = 1.4;
/// The narrowest that a panel is of its own accord, without axes and with them, and what a colour
/// key adds to that.
const LEAST_WIDTH: f64 = 5.0;
const LEAST_PLOT_WIDTH: f64 = 12.0;
const KEY_WIDTH: f64 = 4.5;
/// Panels of their own accord take fewer columns than would leave their frames this share of the width.
const LEAST_SHARE: f64 = 0.45;
/// How often the keys of panels are sized, at most.
const KEY_TRIES: usize = 5;
/// A line has no breadth, and is taken to have this share of its length.
const THINNEST: f64 = 1e-3;

pub struct Grid<'a> {
    cells: Vec<Cell>,
    /// Unless `columns=` is stated, the panels to assign again.
    slots: Option<&'a [Slot]>,
    gap: f64,
    shares_scale: bool,
    /// Those that stand outside the panels.
    pub keys: Keys<'a>,
    whole: &'a [Scene],
    /// The statement to blame if the panels do not fit.
    origin: Origin,
}

/// What stands round all the panels.
#[derive(Default)]
pub struct Around {
    pub keys: Surround,
    pub heading: Surround,
    /// The error to give if this is the last try, and they do not fit the canvas.
    pub overflow: Option<Fault>,
    /// Their lettering leaves too little of the width for their frames.
    pub is_cramped: bool,
}

impl<'a> Grid<'a> {
    pub fn new(
        artwork: &'a Artwork,
        panels: &[Frames],
        keys: Keys<'a>,
        page: &Page,
    ) -> Result<Self, Fault> {
        let whole = &artwork.whole[0];
        if let Fit::Fixed { zero: Some(_), .. } = whole.canvas.fit {
            let fault = Fault::new("`origin=` cannot place several panels");
            return Err(Fault {
                origin: whole.canvas.origin,
                ..fault.hint("remove it, and keep `scale=`")
            });
        }
        let scenes = || panels.iter().map(|panel| &panel.scenes[0]);
        let em = scenes().find_map(font_size).unwrap_or(Style::FONT_SIZE);
        let gap = whole.arrangement.and_then(|it| it.gap).unwrap_or(GAP * em).round();
        let least_width = |scene: &Scene| {
            let picture =
                if axes::all_in(scene).is_empty() { LEAST_WIDTH } else { LEAST_PLOT_WIDTH };
            picture + if scene.colorbar.is_some() { KEY_WIDTH } else { 0.0 }
        };
        let step = scenes().map(least_width).fold(0.0, f64::max) * em + gap;
        let room = page.room() - Vec2::X * keys.colors.as_ref().map_or(0.0, |_| KEY_WIDTH * em);
        // More rows are no help on a canvas that is wider than it is tall.
        let room = if room.y < room.x { f64::INFINITY } else { (room.x + gap) / step };
        let stated = whole.arrangement.and_then(|it| it.columns);
        let cells = cells::assign(&artwork.panels, stated, room as usize)?;
        let origin = whole.canvas.origin.or(whole.arrangement.map(|it| it.origin));
        Ok(Self {
            slots: stated.is_none().then_some(&artwork.panels),
            cells,
            gap,
            shares_scale: whole.arrangement.is_some_and(|it| it.shares_scale),
            keys,
            whole: &artwork.whole,
            origin: origin.unwrap_or(artwork.panels[0].origin),
        })
    }

    fn columns(&self) -> usize {
        self.cells.iter().map(|cell| cell.columns[1] + 1).max().unwrap_or(1)
    }

    /// Takes one column fewer, if that is allowed and would relieve the panels. Returns whether it has.
    pub fn shed_column(&mut self, around: &Around, page: &Page) -> Result<bool, Fault> {
        let helps = around.is_cramped && self.columns() > 1 && page.room().y > page.room().x;
        let Some(slots) = self.slots.filter(|_| helps) else { return Ok(false) };
        self.cells = cells::assign(slots, None, self.columns() - 1)?;
        Ok(true)
    }

    /// The nth panel's even share of `room`.
    pub fn share(&self, nth: usize, room: Vec2) -> Vec2 {
        let cell = self.cells[nth];
        let rows = self.cells.last().map_or(1, |cell| cell.row + 1);
        let parts = Vec2::new(cell.span() as f64 / self.columns() as f64, 1.0 / rows as f64);
        ((room + self.gap) * parts - self.gap).max(Vec2::splat(LEAST_SIDE))
    }

    /// A canvas about as large as the nth panel will be.
    pub fn likely_page(&self, nth: usize, page: &Page) -> Page {
        let cell = self.cells[nth];
        let share = self.share(nth, page.room());
        let width = if share.x.is_finite() { share.x } else { DEFAULT_SIDE * cell.span() as f64 };
        Page { size: [Some(width), Some(share.y).filter(|it| it.is_finite())], margin: 0.0 }
    }

    /// `guess` has the projections that each panel was built for.
    pub fn fit(
        &self,
        panels: &[PictureSetup],
        page: &Page,
        built: &[Built],
        guess: &[Vec<Projection>],
    ) -> Result<(Vec<Layout>, Around), Fault> {
        let measure = |nth: usize| measure(&panels[nth], built[nth], guess[nth][0].scale);
        let measured = (0..panels.len()).map(measure).collect::<Result<Vec<_>, _>>()?;
        let headings = self.whole.iter().map(|scene| scene.heading.as_ref());
        let heading = self.keys.letterer.titles(headings, [].into_iter(), page.room().x)?;
        let limit = page.room() - heading.thickness().total();

        let (tiles, tracks, keys, reserved) = settle(|reserved| {
            let room = limit - reserved.total();
            let (tiles, tracks) = self.arrange(panels, &measured, room)?;
            let frames = tiles.iter().map(|tile| tracks.slot(tile.cell));
            let frame = frames.fold(Rect::EMPTY, Rect::union);
            let is_square_on = measured.iter().all(|it| it.is_square_on);
            let keys = self.keys.surround(&Site { frame: frame.size(), is_square_on, limit })?;
            let needed = keys.room(Rect { min: Vec2::ZERO, max: tracks.size() }, frame);
            Ok::<_, Fault>(((tiles, tracks, keys, reserved), needed))
        })?;
        let taken = reserved.plus(heading.thickness());
        let overflow = self.check_fit(tracks.size() + taken.total(), page).err();

        let width = page.room().x;
        let spare = width - tracks.size().x - taken.total().x;
        let is_cramped = tracks.frames_width() + spare < LEAST_SHARE * width;

        let block = taken.around(Rect { min: Vec2::ZERO, max: tracks.size() });
        check_size(block)?;
        let corner = (page.edges(block).center() - block.center()).round();
        let place = |(nth, tile): (usize, Tile)| {
            let layout =
                self.place(tile, &tracks, (tracks.scales[nth], corner), &panels[nth], built[nth])?;
            check_reach(&panels[nth].frames.scenes[0], &built[nth].content, &layout.projections)?;
            Ok(layout)
        };
        Ok((
            tiles.into_iter().enumerate().map(place).collect::<Result<_, Fault>>()?,
            Around { keys, heading, overflow, is_cramped },
        ))
    }

    /// The panels, each with its own keys, as large as fits `room`.
    fn arrange<'m>(
        &self,
        panels: &[PictureSetup],
        measured: &'m [Measured],
        room: Vec2,
    ) -> Result<(Vec<Tile<'m>>, Tracks), Fault> {
        let mut tiles = Vec::new();
        for (nth, (panel, &cell)) in panels.iter().zip(&self.cells).enumerate() {
            let stretches = panel.fills_its_room() || self.whole[0].canvas.fit == Fit::Stretch;
            let aligned = self.aligned(nth, measured);
            let (keys, titles) = (Surround::default(), panel.titles(self.share(nth, room).x)?);
            tiles.push(Tile { cell, measured: &measured[nth], aligned, stretches, keys, titles });
        }
        let rigid = tiles.iter().filter(|it| !it.stretches && !it.measured.frame.is_empty());
        let longest = rigid.map(|tile| tile.aligned.size().max_element()).reduce(f64::max);
        let scales = match (self.whole[0].canvas.fit, longest) {
            (Fit::Fixed { scale, .. }, _) => Scales::Fixed(scale),
            (_, Some(longest)) if self.shares_scale => Scales::Shared(longest),
            _ => Scales::Own,
        };
        let size = |tiles: &[Tile]| match Sizer::new(tiles, scales, self.gap) {
            sizer if room.x.is_finite() => sizer.within(room, LEAST_SIDE),
            sizer => sizer.natural(DEFAULT_SIDE),
        };
        // A key is sized to its frame and takes room from it. It is sized again for what it leaves,
        // and once more so that its ends are level with the frame's.
        let mut tracks = size(&tiles);
        for tries in 0..KEY_TRIES {
            let mut has_grown = false;
            for (nth, (tile, panel)) in tiles.iter_mut().zip(panels).enumerate() {
                let (ink, frame) = tile.measured.placed(tracks.scales[nth], Vec2::ZERO);
                let limit = self.share(nth, room) - tile.titles.thickness().total();
                let is_square_on = tile.measured.is_square_on;
                let before = tile.keys.room(ink, frame);
                tile.keys =
                    panel.keys.surround(&Site { frame: frame.size(), is_square_on, limit })?;
                let growth =
                    Margins::between(before.around(ink), tile.keys.room(ink, frame).around(ink));
                has_grown |= growth.before.max(growth.after).max_element() > 0.5;
                has_grown |= tries == 1 && !tile.keys.is_empty();
            }
            if !has_grown {
                break;
            }
            tracks = size(&tiles);
        }
        Ok((tiles, tracks))
    }

    /// What the nth panel centres in its cell. With one scale, the panels of a column that have the
    /// same direction across them are taken together, as are those of a row with the same upright
    /// or the same elevation.
    fn aligned(&self, nth: usize, measured: &[Measured]) -> Rect {
        let (own, cell) = (&measured[nth], self.cells[nth]);
        if own.frame.is_empty() {
            return Rect::of([-Vec2::ONE, Vec2::ONE]);
        }
        let mut aligned = own.frame;
        for (other, its) in measured.iter().zip(&self.cells).filter(|_| self.shares_scale) {
            let (ours, theirs) = (&own.cameras[0], &other.cameras[0]);
            let is_alike = ours.distance == theirs.distance && ours.target == theirs.target;
            let are_as_steep = ours.v.z > NO_LENGTH && (ours.v.z - theirs.v.z).abs() < NO_LENGTH;
            let in_line = [
                its.columns == cell.columns && ours.h.abs_diff_eq(theirs.h, NO_LENGTH),
                its.row == cell.row && (ours.v.abs_diff_eq(theirs.v, NO_LENGTH) || are_as_steep),
            ];
            for axis in (0..2).filter(|&axis| is_alike && in_line[axis]) {
                aligned.min[axis] = aligned.min[axis].min(other.frame.min[axis]);
                aligned.max[axis] = aligned.max[axis].max(other.frame.max[axis]);
            }
        }
        let (longer, typical) = (aligned.size().max_element(), typical_length(&own.framed));
        let least = match () {
            () if longer <= NO_LENGTH * typical => typical,
            () if own.is_square_on && aligned.size().min_element() > 0.0 => 0.0,
            () => THINNEST * longer,
        };
        let half = aligned.size().max(Vec2::splat(least)) / 2.0;
        Rect { min: aligned.center() - half, max: aligned.center() + half }
    }

    fn check_fit(&self, size: Vec2, page: &Page) -> Result<(), Fault> {
        let Some(axis) = (0..2).find(|&axis| size[axis] > page.room()[axis] + 1.0) else {
            return Ok(());
        };
        let (needed, side) = ((size[axis] + 2.0 * page.margin).ceil(), ["wide", "tall"][axis]);
        let fault = Fault::new(format!("the panels need a canvas at least {needed} px {side}"));
        let remedy = match self.whole[0].canvas.fit {
            Fit::Fixed { .. } => "enlarge the canvas, or lower `scale=`",
            _ => "enlarge the canvas, lower `fontsize=`, or change `layout columns=`",
        };
        Err(fault.hint(remedy).at(self.origin))
    }

    /// Puts a tile in its cell of a grid whose top left corner is at `corner`.
    fn place(
        &self,
        tile: Tile,
        tracks: &Tracks,
        (scale, corner): (Vec2, Vec2),
        panel: &PictureSetup,
        built: Built,
    ) -> Result<Layout, Fault> {
        let (measured, cell) = (tile.measured, tile.cell);
        let zero = tile.zero(scale, tracks.slot(cell).translated(corner));
        let room = tracks.picture(&tile).translated(corner);
        let mut projections = measured.projections(scale, zero)?;
        let reaches: Vec<_> = (projections.iter().enumerate())
            .filter_map(|(frame, it)| half_height(panel.frames.view(frame), it.camera.distance))
            .collect();
        projections.iter_mut().zip(&reaches).for_each(|(it, reach)| it.scale *= reaches[0] / reach);

        let mut layout =
            Layout::new(projections, measured.placed(scale, zero), tile.keys, tile.titles);
        (layout.is_square_on, layout.fitted) = (measured.is_square_on, !measured.exact);
        let walls = layout.clear_of(&layout.keys, room.grown(1.0), [true; 2]);
        // What `bounds` or `fov=` leaves out must not stray into the next panel.
        layout.window = match layout.fitted {
            true => walls.grown(BLEED + overhang(built.shots)),
            false => layout.ink.grown((self.gap / 4.0).min(BLEED)),
        };
        layout.walls = Some(walls);
        layout.cell = Some((cell.row, tracks.whole(cell).translated(corner)));
        Ok(layout)
    }
}

/// Half the height, in the view's units, that a camera's `fov=` spans.
fn half_height(view: &View, distance: Option<f64>) -> Option<f64> {
    let View::Camera { fov, .. } = view else { return None };
    Some(distance? * libm::tan((*fov)? / 2.0))
}

fn measure(panel: &PictureSetup, built: Built, scale: Vec2) -> Result<Measured, Fault> {
    let cameras = cameras(panel, &built.content)?;
    if let Some(half) = half_height(panel.frames.view(0), cameras[0].distance) {
        let corner = Vec2::new(FOV_ASPECT, 1.0) * half;
        let frame = Rect { min: -corner, max: corner };
        let (extent, framed) = (Extent::of(frame), built.content);
        return Ok(Measured {
            cameras,
            extent,
            frame,
            is_square_on: false,
            framed,
            exact: true,
            may_snap: false,
        });
    }
    let mut measured = Measured::new(panel, built)?;
    measured.add_label_room(panel, built.shots, (scale, Vec2::ZERO))?;
    Ok(measured)
}

/// That of the first shape, which is the one in force unless the shape has its own.
fn font_size(scene: &Scene) -> Option<f64> {
    let mut first = None;
    scene.each_shape(|shape| _ = first.get_or_insert(shape.style.font_size));
    first?
}
