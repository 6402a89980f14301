//! The lines where bodies pass through one another.

use std::cell::LazyCell;
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::bridges::{LooseEnd, bridges};
use super::intersection::meet;
use super::touching::{Edges, has_stroked_edges, passes_through};
use crate::base::Fault;
use crate::base::chains::Chains;
use crate::base::geometry::box_tree::{Node, TreeBox};
use crate::base::geometry::convex::{self, ON_EDGE};
use crate::base::geometry::{Vec2, Vec3};
use crate::model::PartId;
use crate::visibility::Fragments;
use crate::visibility::budget::{Budget, FACING, KEEPING, TRUE_SAMPLE};
use crate::visibility::projected::{Face, Projected, Slant};
use crate::visibility::tolerance::{FLICKER, JOIN, joint};

/// A polyline in screen space.
pub struct Crossing {
    pub part: PartId,
    pub points: Vec<Vec3>,
}

impl Crossing {
    /// Whether it is a loop within a pixel, where one body barely grazes another. That would be a
    /// dot of ink round nothing.
    fn is_speck(&self) -> bool {
        let first = self.points[0];
        self.points.len() > 3
            && first.distance(self.points[self.points.len() - 1]) < JOIN
            && self.points.iter().all(|point| point.distance(first) < 1.0)
    }
}

#[derive(Clone, Copy)]
struct Meeting {
    part: PartId,
    bodies: [u32; 2],
    ends: [Vec3; 2],
    /// It runs along an edge of one face or both, so the bodies may only touch there.
    is_on_edge: bool,
    is_curved: bool,
    /// It was found from the true surfaces.
    is_glancing: bool,
}

pub fn crossings(
    projected: &Projected,
    fragments: &Fragments,
    budget: &Budget,
) -> Result<Vec<Crossing>, Fault> {
    let finder = Finder::new(projected, fragments);
    if !(0..finder.sizes.len() as u32).any(|body| finder.searches(body)) {
        return Ok(Vec::new());
    }
    let runs = projected.map_runs_of_faces(budget, |faces, budget| {
        let (mut meetings, mut steps) = (Vec::new(), 0);
        for face in faces {
            steps += finder.search(face, &mut meetings);
            budget.tally(&mut steps)?;
        }
        budget.spend(steps).map(|()| meetings)
    })?;
    let mut meetings: Vec<_> = runs.into_iter().flatten().collect();
    let mut seen = FxHashSet::default();
    // The faces on both sides of an edge may each find it.
    meetings.retain(|meeting| {
        let [a, b] = meeting.ends.map(|end| (joint(end.truncate()), end.z.round() as i64));
        !meeting.is_on_edge || seen.insert((meeting.bodies, a.min(b), a.max(b)))
    });
    close_breaks(&mut meetings);
    let edges = LazyCell::new(|| Edges::of(projected));
    let chains = chain(&meetings)
        .filter(|(crossing, is_curved)| !(*is_curved && edges.run_along(&crossing.points)))
        .filter(|(crossing, _)| !crossing.is_speck());
    Ok(chains.map(|(crossing, _)| crossing).collect())
}

struct Finder<'a> {
    projected: &'a Projected<'a>,
    fragments: &'a Fragments,
    /// How many faces each body has. The smaller of two bodies looks for the larger.
    sizes: Vec<u32>,
    largest: u32,
    /// For each face, false if it is known to be wholly hidden.
    may_show: Vec<bool>,
    /// Whether some crossings are drawn even where they are hidden.
    hidden_too: bool,
}

impl<'a> Finder<'a> {
    fn new(projected: &'a Projected, fragments: &'a Fragments) -> Self {
        let mut sizes = vec![0; projected.model.bodies.len() + projected.model.balls.len()];
        let mut may_show = Vec::with_capacity(projected.faces.len());
        for face in &projected.faces {
            sizes[projected.sheet(face).body as usize] += u32::from(takes_part(projected, face));
            may_show.push(!projected.is_filled(face) || face.fan.slant != Slant::Open);
        }
        fragments.list.iter().for_each(|fragment| may_show[fragment.face as usize] = true);
        let largest = (0..sizes.len() as u32).max_by_key(|&body| sizes[body as usize]).unwrap_or(0);
        Self {
            projected,
            fragments,
            sizes,
            largest,
            may_show,
            hidden_too: projected.shows_hidden_crossings,
        }
    }

    fn crosses_itself(&self, body: u32) -> bool {
        self.projected.model.bodies.get(body as usize).is_some_and(|body| body.crosses_itself)
    }

    fn searches(&self, body: u32) -> bool {
        self.sizes[body as usize] > 0 && (body != self.largest || self.crosses_itself(body))
    }

    /// Adds the face's meetings, and returns the steps taken.
    fn search(&self, id: u32, meetings: &mut Vec<Meeting>) -> u64 {
        let projected = self.projected;
        let face = projected.face(id);
        let body = projected.sheet(face).body;
        if !self.searches(body)
            || !takes_part(projected, face)
            || !(self.hidden_too || self.may_show[id as usize])
        {
            return 0;
        }
        let carved = projected.is_filled(face) && !self.hidden_too && face.fan.slant == Slant::Open;
        // A crossing is placed by the true surfaces, so it may be just beside the face.
        let stray = if face.reach > 0.0 { 2.0 * f64::from(face.slack) } else { 0.0 };
        let boxed = |corners| (corners, face.extent_of(corners).inset(-stray));
        let shown: Vec<(&[Vec2], TreeBox)> = match carved {
            true => self.fragments.of_face(id).map(boxed).collect(),
            false => vec![boxed(projected.corners(face))],
        };
        let reach = shown.iter().fold(TreeBox::EMPTY, |reach, fragment| reach.union(fragment.1));
        let wants = |node: &Node| match shown.len() {
            ..=16 => shown.iter().fold(0, |bits, fragment| bits | node.meets(&fragment.1)),
            _ => node.meets(&reach),
        };
        let rank = |body: u32| (self.sizes[body as usize], body);
        let mut steps = 0;
        let mut visit = |other_id: u32| {
            let other = projected.face(other_id);
            let other_body = projected.sheet(other).body;
            let own_pair = match other_body == body {
                true => {
                    other_id > id
                        && self.crosses_itself(body)
                        && !self.share_one_corner(face, other)
                }
                false => rank(other_body) > rank(body),
            };
            if !own_pair || !takes_part(projected, other) {
                return;
            }
            steps += 2 + shown.len() as u64 / 2;
            let tolerance = other.depth_tolerance() + f64::from(face.reach + other.reach);
            let reaches_plane = |(fragment, _): &(&[Vec2], TreeBox)| {
                let (least, greatest) = convex::range(fragment, face.nearness - other.nearness);
                least <= tolerance && greatest >= -tolerance
            };
            if face.is_ball()
                || other.is_ball()
                || projected.are_grazed(face, other)
                || shown.iter().any(reaches_plane)
            {
                let before = meetings.len();
                steps += self.add_meetings([id, other_id], meetings);
                steps += KEEPING * (meetings.len() - before) as u64;
            }
        };
        let indexes = [&projected.opaque, &projected.translucent, &projected.backs];
        indexes
            .iter()
            .map(|index| {
                index.each(wants, |id| {
                    visit(id);
                    ControlFlow::Continue(())
                })
            })
            .sum::<u64>()
            + steps
    }

    fn share_one_corner(&self, a: &Face, b: &Face) -> bool {
        let others = self.projected.corners(b);
        let is_shared = |at: &&Vec2| others.iter().any(|other| at.abs_diff_eq(*other, ON_EDGE));
        self.projected.corners(a).iter().filter(is_shared).count() == 1
    }

    /// The first face is the one that searches. Returns the steps taken.
    fn add_meetings(&self, ids: [u32; 2], meetings: &mut Vec<Meeting>) -> u64 {
        let projected = self.projected;
        let [a, b] = ids.map(|id| projected.face(id));
        let [first, second] = [a, b].map(|face| projected.sheet(face));
        let order = |part: PartId| (projected.model.part(part).order, part);
        let part = order(first.part).max(order(second.part)).1;
        let [a_shows, b_shows] =
            ids.map(|id| self.may_show[id as usize] || projected.model.look(part).shows_hidden());
        // Along an edge of both, a crossing has this face hiding the other right up to it.
        if !a_shows || (!b_shows && (a.is_ball() || b.is_ball())) {
            return 0;
        }
        let (bodies, is_curved) = ([first.body, second.body], a.reach + b.reach > 0.0);
        let mut add = |ends, is_on_edge, is_glancing| {
            meetings.push(Meeting { part, bodies, ends, is_on_edge, is_curved, is_glancing });
        };
        if let Some(division) = projected.crossings_face_on(ids) {
            for chord in &division.crossings {
                add(chord.ends, chord.along_edge.is_some(), true);
            }
            return FACING + TRUE_SAMPLE * division.samples;
        }
        let mut steps = 0;
        meet(projected, a, b, |ends, on_edges| {
            let is_on_edge = on_edges != [false; 2];
            let is_stroked =
                |index: usize| on_edges[index] && has_stroked_edges(projected, [a, b][index]);
            if is_on_edge
                && !(0..2).any(is_stroked)
                && passes_through(projected, bodies, ends, &mut steps)
                || !is_on_edge && b_shows
            {
                add(ends, is_on_edge, false);
            }
        });
        steps
    }
}

fn takes_part(projected: &Projected, face: &Face) -> bool {
    let look = projected.look(face);
    let far_half = matches!(projected.ball(face), Some((_, true)));
    look.draws_crossings() && !far_half
}

fn close_breaks(meetings: &mut Vec<Meeting>) {
    if !meetings.iter().any(|meeting| meeting.is_glancing) {
        return;
    }
    let mut ends = Vec::new();
    for (chain, stretches) in link(meetings).iter().enumerate() {
        let ends_of = |&end: &u32| meetings[end as usize / 2].ends;
        let length = stretches.iter().map(ends_of).map(|[from, to]| from.distance(to)).sum();
        let pair = [stretches[0], stretches[stretches.len() - 1] ^ 1].map(|end| {
            let stretch = end as usize / 2;
            let Meeting { bodies, ends, .. } = meetings[stretch];
            LooseEnd { bodies, at: ends[end as usize % 2], chain, length, stretch }
        });
        if meetings[pair[0].stretch].is_curved && pair[0].at.distance(pair[1].at) > JOIN {
            ends.extend(pair);
        }
    }
    for [from, to] in bridges(&mut ends) {
        if meetings[from.stretch].is_glancing || meetings[to.stretch].is_glancing {
            meetings.push(Meeting { ends: [from.at, to.at], ..meetings[from.stretch] });
        }
    }
}

fn link(meetings: &[Meeting]) -> Chains {
    let point = |end: u32| meetings[end as usize / 2].ends[end as usize % 2];
    let joints = meetings.iter().map(|meeting| {
        meeting.ends.map(|end| (joint(end.truncate()), meeting.bodies, meeting.part))
    });
    let heading = |end: u32| (point(end) - point(end ^ 1)).normalize_or_zero();
    Chains::link(joints, |a, b| {
        (point(a).distance(point(b)) < FLICKER).then(|| -heading(a).dot(heading(b)))
    })
}

/// Each with whether a curved surface has a part in it.
fn chain(meetings: &[Meeting]) -> impl Iterator<Item = (Crossing, bool)> {
    let point = |end: u32| meetings[end as usize / 2].ends[end as usize % 2];
    let chains = link(meetings);
    let crossing = |chain: &[u32]| {
        let first = &meetings[chain[0] as usize / 2];
        (
            Crossing { part: first.part, points: Chains::joints(chain).map(point).collect() },
            first.is_curved,
        )
    };
    chains.iter().map(crossing).collect::<Vec<_>>().into_iter()
}
