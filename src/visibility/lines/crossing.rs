//! The lines where bodies pass through one another.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::intersection::{BOTH, Sides, meet};
use crate::base::chains::Chains;
use crate::base::geometry::box_tree::{Node, TreeBox};
use crate::base::geometry::convex::{self, ON_EDGE};
use crate::base::geometry::{Vec2, Vec3};
use crate::base::{Fault, parallel};
use crate::model::PartId;
use crate::visibility::Fragments;
use crate::visibility::budget::{Budget, KEEPING};
use crate::visibility::projected::{Face, Projected};
use crate::visibility::tolerance::{FLICKER, joint};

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

pub fn crossings(
    projected: &Projected,
    fragments: &Fragments,
    budget: &Budget,
) -> Result<Vec<Crossing>, Fault> {
    let finder = Finder::new(projected, fragments);
    if !(0..finder.sizes.len() as u32).any(|body| finder.searches(body)) {
        return Ok(Vec::new());
    }
    let runs = parallel::map_runs(projected.faces.len(), projected.faces_per_run(), |faces| {
        let (mut contacts, mut steps) = (Vec::new(), 0);
        for face in faces {
            steps += finder.search(face as u32, &mut contacts);
            budget.tally(&mut steps)?;
        }
        budget.spend(steps).map(|()| contacts)
    });
    let mut contacts = Vec::new();
    for run in runs {
        contacts.extend(run?);
    }
    Ok(chain(passing_through(contacts)))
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
            may_show.push(!projected.is_filled(face));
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

    /// Adds the face's contacts, and returns the steps taken.
    fn search(&self, id: u32, contacts: &mut Vec<Contact>) -> u64 {
        let projected = self.projected;
        let face = projected.face(id);
        let body = projected.sheet(face).body;
        if !self.searches(body)
            || !takes_part(projected, face)
            || !(self.hidden_too || self.may_show[id as usize])
        {
            return 0;
        }
        let carved = projected.is_filled(face) && !self.hidden_too;
        let shown: Vec<(&[Vec2], TreeBox)> = match carved {
            true => self
                .fragments
                .of_face(id)
                .map(|fragment| (fragment, face.extent_of(fragment)))
                .collect(),
            false => vec![(projected.corners(face), face.extent_of(projected.corners(face)))],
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
            if !own_pair
                || !takes_part(projected, other)
                || !(self.hidden_too || self.may_show[other_id as usize])
            {
                return;
            }
            steps += 2 + shown.len() as u64 / 2;
            let tolerance = other.depth_tolerance();
            let reaches_plane = |(fragment, _): &(&[Vec2], TreeBox)| {
                let (least, greatest) = convex::range(fragment, face.nearness - other.nearness);
                least <= tolerance && greatest >= -tolerance
            };
            let curved = projected.ball(face).or(projected.ball(other)).is_some();
            if curved || shown.iter().any(reaches_plane) {
                let before = contacts.len();
                self.add_contacts([id, other_id], contacts);
                steps += KEEPING * (contacts.len() - before) as u64;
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

    fn add_contacts(&self, ids: [u32; 2], contacts: &mut Vec<Contact>) {
        let projected = self.projected;
        let [a, b] = ids.map(|id| projected.face(id));
        let [first, second] = [a, b].map(|face| projected.sheet(face));
        let order = |part: PartId| (projected.model.part(part).order, part);
        let part = order(first.part).max(order(second.part)).1;
        let shows = ids.iter().all(|&id| self.may_show[id as usize]);
        if shows || projected.model.look(part).shows_hidden() {
            let bodies = [first.body, second.body];
            meet(projected, a, b, |ends, sides| {
                contacts.push(Contact { part, bodies, ends, sides })
            });
        }
    }
}

fn takes_part(projected: &Projected, face: &Face) -> bool {
    let look = projected.look(face);
    let far_half = matches!(projected.ball(face), Some((_, true)));
    look.draws_crossings() && !far_half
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
        points: Chains::joints(chain).map(point).collect(),
    });
    crossings.collect()
}
