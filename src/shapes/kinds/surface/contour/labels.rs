//! Writes each level line's value along it, where it runs straight and has room.

use rustc_hash::FxHashMap;

use crate::base::geometry::nearest::off_segment;
use crate::base::geometry::{Bounds, Rect, Vec2, Vec3};
use crate::model::{Anchor, Hint, Look};
use crate::scene::{Placement, Turn};
use crate::shapes::{Instance, ModelBuilder};

/// Of the shape's font size. Values are lettered as small as tick labels.
const FONT_SCALE: f64 = 0.75;
/// The width of a digit, and the height that a label keeps clear, in ems.
const DIGIT_WIDTH: f64 = 0.52;
const HEIGHT: f64 = 1.1;
/// In ems, between the middle line of a label and a border.
const BORDER_GAP: f64 = 0.7;
/// Lines are resampled this many ems apart.
const STEP: f64 = 0.25;
/// A line or a loop is labelled if it is this many times as long as its label, and again every so
/// many ems.
const LEAST_LENGTH: f64 = 2.0;
const LEAST_LOOP: f64 = 4.0;
const REPEAT: f64 = 70.0;
/// No label stands where its line bows by more than this many ems beneath it.
const MOST_BOW: f64 = 0.35;
/// Labels would rather be this many ems apart, and as far from the ends of their lines.
const ELBOW_ROOM: f64 = 6.0;
/// What counts against a place, beside each em of bow: being upright, each step of another line that
/// it breaks, and having no elbow room.
const UPRIGHT_COST: f64 = 0.15;
const BREAKING_COST: f64 = 0.1;
const CROWDING_COST: f64 = 0.4;
/// Past this many steps in all, lines lie too thick to be labelled any further.
const MOST_STEPS: f64 = 50_000.0;

#[derive(Clone, Copy)]
struct Step {
    /// On the canvas, in ems.
    seen: Vec2,
    point: Vec3,
    /// A label here would be clear of the contour's border and of the plot's.
    has_room: bool,
}

/// The middle of a label, from one end to the other, in ems.
type Span = [Vec2; 2];

/// Each of `lines` has world points, all with its level. They lie within `ground`, which is in the
/// shape's own coordinates.
pub fn add(
    lines: &[Vec<(Vec3, f64)>],
    ground: Bounds,
    instance: &Instance,
    model: &mut ModelBuilder,
) {
    let look = instance.line_look();
    let look = Look { font_size: FONT_SCALE * look.font_size, label_opacity: 1.0, ..look };
    let (room, from_world) = (room(ground, look.font_size, instance), instance.to_world.inverse());
    let has_room = |point: Vec3| room.contains(from_world.transform_point3(point).truncate());
    let mut budget = MOST_STEPS;
    let mut tracks: Vec<(Vec<Step>, f64)> = (lines.iter())
        .map(|line| (resampled(line, look.font_size, instance, &has_room, &mut budget), line[0].1))
        .collect();
    // Short lines have the fewest places to choose from.
    tracks.sort_by_key(|track| track.0.len());
    let mut page = Page::default();
    for (line, (steps, _)) in tracks.iter().enumerate() {
        steps.iter().for_each(|step| {
            page.lines.entry(cell(step.seen)).or_default().push((line, step.seen))
        });
    }
    let part = model.add_part(instance.shape, look);
    for (line, (steps, level)) in tracks.iter().enumerate() {
        let (text, width) = written(*level);
        let reach = (DIGIT_WIDTH * width as f64 / 2.0 / STEP).ceil() as usize + 1;
        let least = if is_loop(steps) { LEAST_LOOP } else { LEAST_LENGTH };
        if (steps.len() as f64) < least * 2.0 * reach as f64 {
            continue;
        }
        let count = (steps.len() as f64 * STEP / REPEAT).ceil() as usize;
        for share in 0..count {
            let places = steps.len() * share / count..steps.len() * (share + 1) / count;
            let costs = places.filter_map(|at| Some((page.cost(line, steps, at, reach)?, at)));
            let Some((_, at)) = costs.min_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
            let (from, to) = (steps[at - reach], steps[at + reach]);
            page.labels.push([from.seen, to.seen]);
            let turn = Turn::Along(to.point - from.point);
            model.add_anchors([Anchor {
                part,
                text: instance.text(&text),
                position: steps[at].point,
                hint: Hint::Over,
                placement: Placement { turn, ..Placement::default() },
                follows_shape: true,
            }]);
        }
    }
}

/// A level to six figures, with a true minus sign, and about how many digits wide that is.
fn written(level: f64) -> (String, usize) {
    let rounded: f64 = format!("{level:.5e}").parse().unwrap_or(level);
    if rounded == 0.0 || (1e-4..1e6).contains(&rounded.abs()) {
        let plain = (rounded + 0.0).to_string();
        return (plain.replace('-', "−"), plain.len());
    }
    let scientific = format!("{rounded:e}");
    match scientific.split_once('e').unwrap_or_default() {
        ("1", exponent) => (format!("$10^{{{exponent}}}$"), scientific.len()),
        (digits, exponent) => {
            (format!("${digits}{{\\times}}10^{{{exponent}}}$"), scientific.len() + 2)
        }
    }
}

/// Where the middle line of a label may run, in the shape's own coordinates.
fn room(ground: Bounds, em: f64, instance: &Instance) -> Rect {
    let is_clipped = instance.context.plot.clip.is_some();
    let shown =
        instance.frame().filter(|_| is_clipped).map_or(ground, |it| it.intersection(ground));
    let per_unit = Vec2::from([Vec3::X, Vec3::Y].map(|way| instance.place_vector(way).length()));
    let pixel = instance.finest_pixel(&ground) / instance.context.coarseness;
    let margin = BORDER_GAP * em * pixel / per_unit;
    Rect { min: shown.min.truncate() + margin, max: shown.max.truncate() - margin }
}

fn resampled(
    line: &[(Vec3, f64)],
    em: f64,
    instance: &Instance,
    has_room: &dyn Fn(Vec3) -> bool,
    budget: &mut f64,
) -> Vec<Step> {
    let seen = |point: Vec3| Some((instance.context.projection.pixel(point)? / em, point));
    let (mut steps, mut ahead) = (Vec::new(), 0.0);
    for (from, to) in line.windows(2).filter_map(|ends| seen(ends[0].0).zip(seen(ends[1].0))) {
        let length = from.0.distance(to.0);
        *budget -= length / STEP;
        while ahead < length && *budget > 0.0 {
            let (seen, point) =
                (from.0.lerp(to.0, ahead / length), from.1.lerp(to.1, ahead / length));
            steps.push(Step { seen, point, has_room: has_room(point) });
            ahead += STEP;
        }
        ahead -= length;
    }
    steps
}

fn is_loop(steps: &[Step]) -> bool {
    matches!(steps, [first, .., last] if first.seen.distance(last.seen) < 2.0 * STEP)
}

fn cell(point: Vec2) -> [i64; 2] {
    point.floor().to_array().map(|ems| ems as i64)
}

fn off_span(point: Vec2, span: Span) -> f64 {
    off_segment(point.extend(0.0), span.map(|end| end.extend(0.0)))
}

#[derive(Default)]
struct Page {
    /// The steps in each square em, with the numbers of their lines.
    lines: FxHashMap<[i64; 2], Vec<(usize, Vec2)>>,
    labels: Vec<Span>,
}

impl Page {
    /// Of a label that covers `reach` steps each side of one. `None` if it cannot stand there.
    fn cost(&self, line: usize, steps: &[Step], at: usize, reach: usize) -> Option<f64> {
        let margin = reach + (HEIGHT / STEP) as usize;
        if at < margin || at + margin >= steps.len() {
            return None;
        }
        let covered = &steps[at - reach..=at + reach];
        let span = [covered[0].seen, covered[2 * reach].seen];
        let bow = covered.iter().map(|step| off_span(step.seen, span)).fold(0.0, f64::max);
        if bow > MOST_BOW || !covered.iter().all(|step| step.has_room) {
            return None;
        }
        let middle = steps[at].seen;
        let near = self.labels.iter().filter(|it| off_span(middle, **it) < 2.0 * ELBOW_ROOM);
        let apart = near.flat_map(|other| covered.iter().map(|step| off_span(step.seen, *other)));
        let apart = apart.fold(ELBOW_ROOM, f64::min);
        if apart < HEIGHT {
            return None;
        }
        let to_end =
            if is_loop(steps) { ELBOW_ROOM } else { STEP * at.min(steps.len() - at) as f64 };
        let crowding = 2.0 - (apart + to_end.min(ELBOW_ROOM)) / ELBOW_ROOM;
        let upright = (span[1] - span[0]).normalize_or_zero().y.abs();
        let broken = self.steps_under(span, line) as f64;
        Some(bow + UPRIGHT_COST * upright + BREAKING_COST * broken + CROWDING_COST * crowding)
    }

    /// How many steps of lines but `own` a label would cover.
    fn steps_under(&self, span: Span, own: usize) -> usize {
        let half = HEIGHT / 2.0;
        let (min, max) = (cell(span[0].min(span[1]) - half), cell(span[0].max(span[1]) + half));
        let cells = (min[0]..=max[0]).flat_map(|x| (min[1]..=max[1]).map(move |y| [x, y]));
        let steps = cells.filter_map(|cell| self.lines.get(&cell)).flatten();
        steps.filter(|&&(line, step)| line != own && off_span(step, span) < half).count()
    }
}
