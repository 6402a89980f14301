//! Checks the colour on top where lines, dots and arrowheads overlap. The nearer covers the farther;
//! at equal depth the later wins, except that axes and grids lose.

use crate::common::{Point, Rgb};
use crate::ink::{Comparison, WIDEST, describe};
use crate::lines::{Kind, LONGEST_REACH, Mark};
use crate::scene::{Fault, Scene};
use crate::sight::{Seen, Sight};

/// Lines that pass this many pixels apart are at different depths, even if curved.
const APART: f64 = 1.5;

/// Straight lines that pass this many pixels apart meet. So do curves at the second, whose marks
/// give only a chord.
const MEETING: [f64; 2] = [1e-4, 0.02];

/// Marks of one strand within this many pixels of each other in space are one pass of it.
const PASS: f64 = 8.0;

/// Lines whose pictures cross at an angle with a smaller sine than this overlap for so long that
/// their depths part.
const SHALLOW: f64 = 0.3;

/// No tie is looked for more than this many pixels along an overlap.
const LONGEST_OVERLAP: f64 = 50.0;

/// A line that shows for this many pixels is more than a point.
const STRETCH: f64 = 1.0;

pub fn faults<'a>(
    both: &'a Comparison,
    due: impl Iterator<Item = &'a Seen<'a>>,
) -> impl Iterator<Item = Fault> {
    // Only these are sure to ink their own places.
    let sure = due.filter(|seen| seen.mark.width / 2.0 > seen.mark.play + 0.2);
    sure.filter_map(|seen| wrong_on_top(both, seen))
}

fn wrong_on_top(both: &Comparison, seen: &Seen) -> Option<Fault> {
    let (scene, mark) = (both.scene, &seen.mark);
    let ink_of = |mark: &Mark| scene.bodies[mark.body].look.ink;
    let drawn = on_top(both, mark.place).filter(|&drawn| Some(drawn) != ink_of(mark))?;
    (*seen.glance() == Sight::Clear).then_some(())?;

    let near = both.marks.near(mark.place, WIDEST + LONGEST_REACH);
    let mut rivals: Vec<_> = (near.map(|(gap, other)| (gap, &other.mark)))
        .filter(|&(gap, other)| ink_of(other) == Some(drawn) && gap < girth(other) + other.reach())
        .collect();
    rivals.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut passes, pass) = (Vec::<&Mark>::new(), PASS * scene.camera.pixel_at(mark.point));
    for (_, rival) in rivals {
        let is_same = |kept: &&Mark| {
            kept.strand == rival.strand
                && kept.kind == rival.kind
                && kept.point.distance(rival.point) < pass
        };
        if !passes.iter().any(is_same) {
            passes.push(rival);
        }
    }
    // Ink with no line to account for it is another check's to find.
    let loser = passes.first()?;
    let kinds: Vec<_> =
        passes.iter().map(|rival| outranks(scene, mark, rival)).collect::<Option<_>>()?;
    let is_due = *seen.sight() == Sight::Clear
        && has_clear_length(both, mark)
        && !passes.iter().any(|rival| keeps_a_tie(both, mark, rival))
        && !may_be_in_a_ring(both, mark, drawn);
    is_due.then(|| Fault {
        kind: kinds[0],
        at: mark.place,
        detail: format!("{} should cover {}", describe(mark), describe(loser)),
    })
}

/// Lines that meet at a shallow angle overlap for a long way. That is one crossing, so the later may
/// stay on top while they are still within a few widths of each other.
fn keeps_a_tie(both: &Comparison, mark: &Mark, rival: &Mark) -> bool {
    let pixel = both.scene.camera.pixel_at(mark.point);
    let along = |line: &Mark| -> Vec<_> {
        let near = both.marks.near(mark.place, LONGEST_OVERLAP).map(|(_, other)| &other.mark);
        near.filter(|other| other.body == line.body).map(|other| other.point).collect()
    };
    let (own, theirs) = (along(mark), along(rival));
    let widths = 5.0 + climb(both.scene, mark) + climb(both.scene, rival);
    rank(both.scene, rival) > rank(both.scene, mark)
        && mark.point.distance(rival.point) < widths * (girth(mark) + girth(rival)) * pixel
        && own.iter().any(|a| theirs.iter().any(|b| a.distance(*b) < APART * pixel))
}

/// With a third colour in one place, two ties and a difference in depth can leave none on top.
fn may_be_in_a_ring(both: &Comparison, mark: &Mark, drawn: Rgb) -> bool {
    let ink_of = |mark: &Mark| both.scene.bodies[mark.body].look.ink;
    let near = both.marks.near(mark.place, WIDEST + girth(mark));
    let mut thirds = near.filter(|(gap, other)| {
        *gap < girth(&other.mark) + girth(mark)
            && ![ink_of(mark), Some(drawn)].contains(&ink_of(&other.mark))
            && *other.glance() != Sight::Blocked
    });
    thirds.any(|(_, third)| outranks(both.scene, mark, &third.mark).is_none())
}

/// A line that is hidden but for the point where it touches a surface has no ink that must show.
fn has_clear_length(both: &Comparison, mark: &Mark) -> bool {
    let mut along = both.marks.near(mark.place, 2.0 * STRETCH).filter(|(gap, other)| {
        *gap > STRETCH && other.mark.strand == mark.strand && other.mark.kind == mark.kind
    });
    mark.kind == Kind::Dot || along.any(|(_, other)| *other.sight() == Sight::Clear)
}

/// The colour of the last line, dot or arrowhead painted over a place.
fn on_top(both: &Comparison, place: Point) -> Option<Rgb> {
    let shapes = &both.coverage.picture.shapes;
    let strokes = both
        .inks
        .near(place, WIDEST)
        .filter(|(gap, ink)| *gap < ink.pen.width / 2.0 && !ink.is_gap);
    let last = strokes.map(|(_, ink)| ink.order).chain(both.coverage.heads_at(place)).max()?;
    shapes[last].stroke.or(shapes[last].fill)
}

/// How far its ink reaches to each side.
fn girth(mark: &Mark) -> f64 {
    if mark.kind == Kind::Head { mark.head().1 } else { mark.width / 2.0 }
}

/// At equal depth the greater is on top.
fn rank(scene: &Scene, mark: &Mark) -> (bool, usize) {
    (!scene.bodies[mark.body].yields, mark.body)
}

/// The depth that its line gains for each pixel on the canvas.
fn climb(scene: &Scene, mark: &Mark) -> f64 {
    let sight = scene.camera.towards(mark.point);
    mark.tangent.dot(sight).abs() / mark.tangent.cross(sight).length().max(1e-9)
}

/// If `a` must be on top of `b`, which is beside it on the canvas, the fault of its not being so.
fn outranks(scene: &Scene, a: &Mark, b: &Mark) -> Option<&'static str> {
    let (pixel, sight) = (scene.camera.pixel_at(a.point), scene.camera.towards(a.point));
    let offset = (b.point - a.point) / pixel;
    let common = a.tangent.cross(b.tangent);
    let is_skew = common.length() > 0.05;
    let miss = match (a.kind, b.kind) {
        _ if is_skew => offset.dot(common.normalize()).abs(),
        (Kind::Dot, Kind::Dot) => offset.length(),
        (Kind::Dot, _) => offset.cross(b.tangent).length(),
        _ => offset.cross(a.tangent).length(),
    };
    let slant = |mark: &Mark| mark.tangent.cross(sight).length();
    // The depth that a line gains, in pixels, across the overlap or along its head.
    let depth_across = |mark: &Mark| {
        let run = if mark.kind == Kind::Head { mark.head().0 } else { 0.0 };
        (girth(a) + girth(b) + run + 1.0) * climb(scene, mark)
    };
    if miss > APART {
        let is_nearer = offset.dot(sight) > APART + depth_across(a) + depth_across(b);
        return is_nearer.then_some("farther ink on top");
    }

    let is_curved = a.play + b.play > 0.0;
    let is_plain = if is_skew {
        common.dot(sight).abs() > SHALLOW * slant(a) * slant(b) && slant(a).min(slant(b)) > SHALLOW
    } else {
        is_curved || common.length() < 1e-9
    };
    let [first, second] = [a, b].map(|mark| rank(scene, mark));
    // A head is flat on the page, so has no one depth, and a crossing belongs to two statements.
    let wins = miss < MEETING[usize::from(is_curved)]
        && is_plain
        && offset.length() < if is_curved { girth(a) + girth(b) + 1.0 } else { PASS }
        && ![a.kind, b.kind].contains(&Kind::Head)
        && a.kind != Kind::Crossing
        && first.0
        && first > second;
    wins.then_some(if second.0 { "earlier ink on top" } else { "axes or grid on top" })
}
