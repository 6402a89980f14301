//! What is in a label's way, and what it costs to stand there anyway.

use super::gaps::Gaps;
use super::mask::{Mask, Raster};
use super::project::ProjectedLabel;
use super::spots::{COMPASS, DIRECTIONS, Preference, Request, Spot};
use crate::base::geometry::{Path, Rect, TurnedRect, Vec2};
use crate::drawing::{Area, AreaRole, Item, Mark, Paint, Stroke};

/// The cells that the masks of all frames share; past this they grow coarser than a pixel.
const CELLS: usize = 1 << 27;
/// The same for the cells that labels cover, each of which is searched at every spot.
const INKED_CELLS: f64 = 3e7;
/// Anything within this many pixels of a label's ink is in its way.
const CLEARANCE: f64 = 2.0;
/// A line this near runs into the ink, allowing for the size of a cell.
const TOUCHING: f64 = 1.4;
/// How far from the ink a broken line stops.
const GAP_MARGIN: f64 = 2.5;
/// Anything within this many ems more crowds it.
const ELBOW_ROOM: f64 = 0.2;
/// Points this few pixels apart read as one.
const SAME_POINT: f64 = 3.0;
/// A label is plainly its anchor's when every other point is this many times as far.
const PLAINLY_NEARER: f64 = 1.5;
/// A line is faint if it is no wider than this, and has no more contrast with the background.
const FAINT_WIDTH: f64 = 1.2;
const FAINT_CONTRAST: f64 = 3.0;

const COVERING: f64 = 40.0;
/// If something must be covered, only spots that cost less than this to begin with are tried.
const LAST_RESORT: f64 = 1.0;
const BREAKING: f64 = 7.0;
/// The lines by a face's centre are mostly its own outline, which is a worse thing to break.
const BREAKING_OUTLINE: f64 = 10.5;
const BREAKING_FAINT: f64 = 2.5;
/// For each line that is broken or close by, up to `MOST_LINES`.
const CROWDING: f64 = 1.2;
const MOST_LINES: f64 = 4.0;
/// For a line between the label and its anchor.
const FENCED_OFF: f64 = 3.2;
/// For a shape's label that stands wholly on another shape, with no leader to its own.
const STRAYING: f64 = 16.0;

/// Up and to the right: the direction that breaks ties.
const FAVOURITE: Vec2 = Vec2::new(0.6, -0.8);

pub struct Obstacles {
    /// Strokes, which can break round a label.
    lines: Mask,
    /// Thin, pale strokes such as a grid's, which break at little cost.
    faint: Mask,
    /// Dots, arrowheads, labels and leaders, which cannot.
    pub marks: Mask,
    /// Labels alone, which a leader should not cross.
    labels: Mask,
    /// Dots and vertices that a label could be taken to name.
    pub rivals: Mask,
    /// The silhouettes of faces and solids, filled or not.
    pub solids: Mask,
    walls: Option<Rect>,
}

impl Obstacles {
    /// Nothing yet, round the labels of one of so many frames.
    pub fn new(labels: &[ProjectedLabel], frames: usize, walls: Option<Rect>) -> Self {
        let requests = || labels.iter().map(|label| &label.request);
        let region = requests().map(Request::reach).fold(Rect::EMPTY, Rect::union);
        let ink: f64 = requests().map(|request| 4.0 * request.half.element_product()).sum();
        let finest = (ink * frames as f64 / INKED_CELLS).sqrt().max(1.0);
        let raster = Raster::new(region, finest, CELLS / frames);
        let [lines, faint, marks, labels, rivals, solids] =
            std::array::from_fn(|_| Mask::new(raster));
        Self { lines, faint, marks, labels, rivals, solids, walls }
    }

    /// If it `paints_over`, as `view flat` does, a face clears the ink that came before it.
    pub fn add_items(&mut self, items: &[Item], background: Paint, paints_over: bool) {
        for item in items {
            match &item.mark {
                Mark::Area(Area { fills, opacity: 1.0, role: AreaRole::Face }) if paints_over => {
                    fills.iter().for_each(|fill| self.cover(&fill.path));
                }
                Mark::Stroke(stroke) => {
                    let faint = is_faint(stroke, background);
                    let mask = if faint { &mut self.faint } else { &mut self.lines };
                    trace(&stroke.path, stroke.pen.width, mask);
                }
                Mark::Area(area) if area.role == AreaRole::Arrowheads => {
                    area.fills.iter().for_each(|fill| trace(&fill.path, 0.0, &mut self.marks));
                }
                Mark::Dots(dots) => {
                    for &center in &dots.centers {
                        self.marks.add_disc(center, dots.diameter / 2.0);
                        self.rivals.add_disc(center, 0.0);
                    }
                }
                Mark::Label(label) => self.marks.add_turned(&label.ink()),
                Mark::Area(_) => {}
            }
        }
    }

    fn cover(&mut self, path: &Path) {
        { self.lines.raster }.scan_path(path, |row, columns| {
            for mask in [&mut self.lines, &mut self.faint, &mut self.marks, &mut self.rivals] {
                mask.erase(row, columns.clone());
            }
        });
    }

    pub fn add_label(&mut self, request: &Request, spot: &Spot) {
        // The margin keeps two labels from reading as one word.
        let margin = Vec2::new(0.15 * request.em, 0.5);
        let ink = request.box_at(spot.offset);
        self.marks.add_turned(&TurnedRect { half: ink.half + margin, ..ink });
        self.labels.add_turned(&ink.grown(1.5));
        if let Some([from, to]) = request.leader(spot) {
            self.marks.add_line(from, to, 0.0);
            // Where it had to cross an earlier label, it breaks.
            self.faint.add_line(from, to, 0.0);
        }
    }

    /// The middle of the widest opening among the lines and solids that meet at the anchor.
    pub fn open_direction(&self, request: &Request) -> Vec2 {
        let middle = request.anchor + request.home();
        let probe = |direction: Vec2| middle + direction * (request.dot + 10.0);
        let inked =
            COMPASS.map(probe).map(|at| self.lines.near(at, 1.0) || self.marks.near(at, 1.0));
        let covered = COMPASS.map(|direction| self.solids.near(probe(direction), 0.0));
        widest_opening(std::array::from_fn(|at| inked[at] || covered[at]))
            .or_else(|| widest_opening(inked))
            .unwrap_or(FAVOURITE)
    }

    /// Whether an arrowhead is drawn at a point if it `is_tip`, or else a line.
    pub fn has_ink_at(&self, point: Vec2, is_tip: bool) -> bool {
        let masks = if is_tip { &[&self.marks][..] } else { &[&self.lines, &self.faint] };
        masks.iter().any(|mask| mask.near(point, TOUCHING))
    }

    /// Moves a spot inside the walls.
    pub fn confine(&self, request: &Request, offset: Vec2) -> Vec2 {
        let Some(walls) = self.walls.filter(|_| request.is_movable()) else { return offset };
        let slack = (walls.size() / 2.0 - request.box_at(offset).extent() - 1.0).max(Vec2::ZERO);
        let middle = walls.center() - request.anchor;
        offset.clamp(middle - slack, middle + slack)
    }

    /// Whether a label here would cover something or break a line.
    pub fn blocks(&self, request: &Request, offset: Vec2) -> bool {
        let padded = request.box_at(offset).grown(CLEARANCE);
        [&self.marks, &self.lines, &self.faint].iter().any(|mask| mask.touches_turned(&padded))
    }

    /// Whether a label here would break a line that is not a faint one.
    pub fn breaks_a_line(&self, ink: &TurnedRect) -> bool {
        self.lines.touches_turned(&ink.grown(TOUCHING * self.lines.raster.cell))
    }

    /// Whether a label here would be within the walls, and clear of all but faint lines.
    pub fn is_clear(&self, ink: &TurnedRect) -> bool {
        let (padded, Rect { min, max }) =
            (ink.grown(CLEARANCE * self.lines.raster.cell), ink.bounds());
        self.walls.is_none_or(|walls| walls.contains(min) && walls.contains(max))
            && !(self.lines.touches_turned(&padded) || self.marks.touches_turned(&padded))
    }

    /// The gaps to leave round the labels that lines run into, if any do.
    pub fn gaps(&self, labels: &[TurnedRect]) -> Option<Gaps> {
        let raster = self.lines.raster;
        let mut gaps = None;
        for ink in labels {
            let near = ink.grown(TOUCHING * raster.cell);
            let gap = ink.grown(GAP_MARGIN.max(raster.cell));
            let breaks_all = self.breaks_a_line(ink);
            if breaks_all || self.faint.touches_turned(&near) {
                let gaps = gaps.get_or_insert_with(|| Gaps {
                    faint: Mask::new(raster),
                    bold: Mask::new(raster),
                });
                gaps.faint.add_turned(&gap);
                if breaks_all {
                    gaps.bold.add_turned(&gap);
                }
            }
        }
        gaps
    }

    /// The spot, moved inside the walls and with its whole cost, unless that is `limit` or more.
    pub fn price(&self, request: &Request, spot: Spot, limit: f64) -> Option<Spot> {
        let offset = self.confine(request, spot.offset);
        let mut spot = Spot { offset, ..spot };
        let (ink, em) = (request.box_at(offset), request.em);
        let padded = ink.grown(CLEARANCE.max(self.lines.raster.cell));
        let mut add = |cost: f64| {
            spot.cost += cost;
            (spot.cost < limit).then_some(spot)
        };
        add(0.0)?;
        if self.marks.touches_turned(&padded) {
            add(COVERING).filter(|spot| spot.cost < COVERING + LAST_RESORT)?;
            add(COVERING * self.marks.area_in_turned(&padded) / padded.area())?;
        }
        if self.lines.touches_turned(&padded) {
            add(if matches!(request.preference, Preference::Center(_)) {
                BREAKING_OUTLINE
            } else {
                BREAKING
            })?;
        }
        if self.faint.touches_turned(&padded) {
            add(BREAKING_FAINT)?;
        }
        let mut surroundings = padded.grown(ELBOW_ROOM * em);
        // A label is meant to lie close along its own line.
        surroundings.center += request.away_from_own_line(offset) * ELBOW_ROOM * em;
        let lines_near = self.lines.area_in_turned(&surroundings) / (2.0 * em);
        let placed = add(CROWDING * lines_near.min(MOST_LINES))?;

        let (confusion, trespass) = match request.preference {
            Preference::Around => (7.5, 2.5),
            Preference::Beyond(_) => (2.0, 0.7),
            Preference::Beside { .. } => (2.0, 1.5),
            Preference::Inside(_) | Preference::Center(_) | Preference::Fixed(_) => (0.0, 0.0),
        };
        let share_on = |mask: &Mask| (mask.area_in_turned(&ink) / ink.area()).min(1.0);
        add(trespass * share_on(&self.solids))?;
        if let Some([from, to]) = request.leader(&placed) {
            let from = from.move_towards(to, CLEARANCE + 1.0);
            add(if crosses(&self.labels, from, to) { COVERING / 2.0 } else { 0.0 })?;
            add(if crosses(&self.marks, from, to) { COVERING / 4.0 } else { 0.0 })?;
            return add(if crosses(&self.lines, from, to) { 1.0 } else { 0.0 });
        }
        add(STRAYING * request.foreign.as_deref().map_or(0.0, share_on))?;
        add(if confusion > 0.0 && self.has_rival(request, offset) { confusion } else { 0.0 })?;
        add(if self.is_fenced_off(request, offset) { FENCED_OFF } else { 0.0 })
    }

    /// Whether some other point is about as near to the label as its anchor is.
    fn has_rival(&self, request: &Request, offset: Vec2) -> bool {
        let ink = request.box_at(offset);
        let reach = PLAINLY_NEARER * request.nearest_point(offset).distance(request.anchor);
        self.rivals.any(ink.bounds().grown(reach), |rival| {
            rival.distance_squared(request.anchor) > SAME_POINT * SAME_POINT
                && rival.distance_squared(ink.nearest(rival)) < reach * reach
        })
    }

    fn is_fenced_off(&self, request: &Request, offset: Vec2) -> bool {
        let (from, start) = match request.preference {
            Preference::Center(home) => (request.anchor + home, 2.0),
            Preference::Beside { .. } => return false,
            _ => (request.anchor, request.gap() - 1.0),
        };
        let ink = request.box_at(offset);
        let to = match request.preference {
            Preference::Center(_) => ink.center,
            _ => request.nearest_point(offset),
        };
        from.distance(to) > start + 1.0 && crosses(&self.lines, from.move_towards(to, start), to)
    }
}

pub fn is_faint(Stroke { pen, is_shading, .. }: &Stroke, background: Paint) -> bool {
    let seen = background.mix(pen.paint, pen.opacity);
    *is_shading
        || pen.width <= FAINT_WIDTH && seen.light.contrast(background.light) <= FAINT_CONTRAST
}

fn trace(path: &Path, width: f64, mask: &mut Mask) {
    path.flatten(0.2, |points, _| {
        points.windows(2).for_each(|ends| mask.add_line(ends[0], ends[1], width));
    });
}

fn crosses(mask: &Mask, from: Vec2, to: Vec2) -> bool {
    let steps = (from.distance(to) / mask.raster.cell).clamp(1.0, 200.0) as u32;
    mask.touches(Rect::of([from, to]).grown(mask.raster.cell))
        && (0..=steps).any(|step| mask.near(from.lerp(to, f64::from(step) / f64::from(steps)), 0.0))
}

/// The middle of the longest run of free directions, if some are free and some are not.
fn widest_opening(taken: [bool; DIRECTIONS]) -> Option<Vec2> {
    let free = |at: usize| !taken[at % DIRECTIONS];
    let openings = (1..=DIRECTIONS).filter(|&at| free(at) && !free(at - 1)).map(|start| {
        let width = (start..).take_while(|&at| free(at)).count();
        let middle = [width - 1, width].map(|twice| COMPASS[(start + twice / 2) % DIRECTIONS]);
        let middle = (middle[0] + middle[1]).normalize();
        (width as f64 + 1.2 * middle.dot(FAVOURITE), middle)
    });
    openings.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, middle)| middle)
}
