//! The lines where bodies pass through one another.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::contact::{BOTH, Sides, meet};
use super::link::{Chains, joint};
use crate::base::geometry::{Vec2, Vec3};
use crate::base::{Fault, parallel};
use crate::model::PartId;
use crate::scene::Hidden;
use crate::visibility::convex;
use crate::visibility::effort::{Effort, PIECE};
use crate::visibility::fills::{Pieces, is_filled};
use crate::visibility::index::{Extent, Node};
use crate::visibility::stage::{Face, Stage};
use crate::visibility::tolerance::{FLICKER, ON_EDGE};

/// A polyline in screen space.
pub struct Crossing {
    pub part: PartId,
    pub points: Vec<Vec3>,
}

struct Contact {
    part: PartId,
    bodies: [u32; 2],
    ends: [Vec3; 2],
    sides: [Sides; 2],
}

pub fn crossings(stage: &Stage, pieces: &Pieces, effort: &Effort) -> Result<Vec<Crossing>, Fault> {
    let finder = Finder::new(stage, pieces);
    if !(0..finder.sizes.len() as u32).any(|body| finder.searches(body)) {
        return Ok(Vec::new());
    }
    let runs = parallel::map_runs(stage.faces.len(), stage.faces_per_run(), |faces| {
        let (mut contacts, mut steps) = (Vec::new(), 0);
        for face in faces {
            steps += finder.search(face as u32, &mut contacts);
            effort.tally(&mut steps)?;
        }
        effort.spend(steps).map(|()| contacts)
    });
    let mut contacts = Vec::new();
    for run in runs {
        contacts.extend(run?);
    }
    Ok(chain(passing_through(contacts)))
}

struct Finder<'a> {
    stage: &'a Stage<'a>,
    pieces: &'a Pieces,
    /// How many faces each body has. The smaller of two bodies looks for the larger.
    sizes: Vec<u32>,
    largest: u32,
    /// For each face, false if it is known to be wholly hidden.
    may_show: Vec<bool>,
    /// Whether some crossings are drawn even where they are hidden.
    hidden_too: bool,
}

impl<'a> Finder<'a> {
    fn new(stage: &'a Stage, pieces: &'a Pieces) -> Self {
        let mut sizes = vec![0; stage.model.bodies.len() + stage.model.balls.len()];
        let mut may_show = Vec::with_capacity(stage.faces.len());
        for face in &stage.faces {
            sizes[stage.sheet(face).body as usize] += u32::from(takes_part(stage, face));
            may_show.push(!is_filled(stage, face));
        }
        pieces.list.iter().for_each(|piece| may_show[piece.face as usize] = true);
        let largest = (0..sizes.len() as u32).max_by_key(|&body| sizes[body as usize]).unwrap_or(0);
        Self { stage, pieces, sizes, largest, may_show, hidden_too: stage.shows_hidden_crossings }
    }

    fn crosses_itself(&self, body: u32) -> bool {
        self.stage.model.bodies.get(body as usize).is_some_and(|body| body.crosses_itself)
    }

    fn searches(&self, body: u32) -> bool {
        self.sizes[body as usize] > 0 && (body != self.largest || self.crosses_itself(body))
    }

    /// Adds the face's contacts, and returns the steps taken.
    fn search(&self, id: u32, contacts: &mut Vec<Contact>) -> u64 {
        let stage = self.stage;
        let face = stage.face(id);
        let body = stage.sheet(face).body;
        if !self.searches(body)
            || !takes_part(stage, face)
            || !(self.hidden_too || self.may_show[id as usize])
        {
            return 0;
        }
        let carved = is_filled(stage, face) && !self.hidden_too;
        let shown: Vec<(&[Vec2], Extent)> = match carved {
            true => self.pieces.of_face(id).map(|piece| (piece, face.extent_of(piece))).collect(),
            false => vec![(stage.corners(face), face.extent_of(stage.corners(face)))],
        };
        let reach = shown.iter().fold(Extent::EMPTY, |reach, piece| reach.union(piece.1));
        let wants = |node: &Node| match shown.len() {
            ..=16 => shown.iter().fold(0, |bits, piece| bits | node.meets(&piece.1)),
            _ => node.meets(&reach),
        };
        let rank = |body: u32| (self.sizes[body as usize], body);
        let mut steps = 0;
        let mut visit = |other_id: u32| {
            let other = stage.face(other_id);
            let other_body = stage.sheet(other).body;
            let own_pair = match other_body == body {
                true => {
                    other_id > id
                        && self.crosses_itself(body)
                        && !self.share_one_corner(face, other)
                }
                false => rank(other_body) > rank(body),
            };
            if !own_pair
                || !takes_part(stage, other)
                || !(self.hidden_too || self.may_show[other_id as usize])
            {
                return;
            }
            steps += 2 + shown.len() as u64 / 2;
            let tolerance = other.depth_tolerance();
            let reaches_plane = |(piece, _): &(&[Vec2], Extent)| {
                let (least, greatest) = convex::range(piece, face.nearness - other.nearness);
                least <= tolerance && greatest >= -tolerance
            };
            let curved = stage.ball(face).or(stage.ball(other)).is_some();
            if curved || shown.iter().any(reaches_plane) {
                let before = contacts.len();
                self.add_contacts([id, other_id], contacts);
                steps += PIECE * (contacts.len() - before) as u64;
            }
        };
        let indexes = [&stage.opaque, &stage.veils, &stage.backs];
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
        let others = self.stage.corners(b);
        let is_shared = |at: &&Vec2| others.iter().any(|other| at.abs_diff_eq(*other, ON_EDGE));
        self.stage.corners(a).iter().filter(is_shared).count() == 1
    }

    fn add_contacts(&self, ids: [u32; 2], contacts: &mut Vec<Contact>) {
        let stage = self.stage;
        let [a, b] = ids.map(|id| stage.face(id));
        let [first, second] = [a, b].map(|face| stage.sheet(face));
        let order = |part: PartId| (stage.model.part(part).order, part);
        let part = order(first.part).max(order(second.part)).1;
        let shows = ids.iter().all(|&id| self.may_show[id as usize]);
        if shows || stage.model.look(part).hidden != Hidden::None {
            let bodies = [first.body, second.body];
            meet(stage, a, b, |ends, sides| contacts.push(Contact { part, bodies, ends, sides }));
        }
    }
}

fn takes_part(stage: &Stage, face: &Face) -> bool {
    let look = stage.look(face);
    let far_half = matches!(stage.ball(face), Some((_, true)));
    look.crossings && look.pen.is_some() && !far_half
}

/// A face with an edge in the other's plane only touches it, unless its neighbour across that edge
/// reaches the opposite side.
fn passing_through(contacts: Vec<Contact>) -> Vec<Contact> {
    let (mut through, touches): (Vec<_>, Vec<_>) =
        contacts.into_iter().partition(|contact| contact.sides == [BOTH; 2]);
    let mut reached: FxHashMap<_, [Sides; 2]> = FxHashMap::default();
    for touch in touches {
        let [a, b] = touch.ends.map(|end| joint(end.truncate()));
        let sides = reached
            .entry((
                touch.bodies,
                a.min(b),
                a.max(b),
                touch.ends[0].midpoint(touch.ends[1]).z.round() as i64,
            ))
            .or_default();
        let before =
            std::mem::replace(sides, [sides[0] | touch.sides[0], sides[1] | touch.sides[1]]);
        if *sides == [BOTH; 2] && before != *sides {
            through.push(touch);
        }
    }
    through
}

fn chain(contacts: Vec<Contact>) -> Vec<Crossing> {
    let point = |end: u32| contacts[end as usize / 2].ends[end as usize % 2];
    let joints = contacts.iter().map(|contact| {
        contact.ends.map(|end| (joint(end.truncate()), contact.bodies, contact.part))
    });
    let heading = |end: u32| (point(end) - point(end ^ 1)).normalize();
    let chains = Chains::link(joints, |a, b| {
        (point(a).distance(point(b)) < FLICKER).then(|| -heading(a).dot(heading(b)))
    });
    let crossings = chains.iter().map(|chain| Crossing {
        part: contacts[chain[0] as usize / 2].part,
        points: std::iter::once(point(chain[0]))
            .chain(chain.iter().map(|&end| point(end ^ 1)))
            .collect(),
    });
    crossings.collect()
}
