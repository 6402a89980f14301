//! The visible fragments of every filled face.

use std::ops::Range;

use super::carve::{Carver, Effect, Rule};
use crate::base::geometry::Vec2;
use crate::base::{Fault, parallel};
use crate::visibility::budget::{Budget, KEEPING};
use crate::visibility::projected::{Face, Projected, Role};

/// Convex fragments, in the order of their faces.
#[derive(Default)]
pub struct Fragments {
    pub list: Vec<Fragment>,
    corners: Vec<Vec2>,
}

pub struct Fragment {
    pub face: u32,
    /// How many translucent faces that are in its own sheet's level lie in front of it.
    pub depth: u32,
    corners: Range<usize>,
}

struct Hide<'a> {
    projected: &'a Projected<'a>,
    is_solid_ball: bool,
}

impl Rule for Hide<'_> {
    const EFFECT: Effect = Effect::Remove;

    fn applies_to(&self, cover: &Face) -> bool {
        !(self.is_solid_ball && self.projected.sheet(cover).slender)
    }
}

impl Fragments {
    /// What the opaque faces leave of each filled face.
    pub fn visible(projected: &Projected, budget: &Budget) -> Result<Self, Fault> {
        if projected.sheets.iter().all(|sheet| !projected.model.look(sheet.part).is_filled()) {
            return Ok(Self::default());
        }
        Self::carved(projected, budget, |carver, id| {
            let face = projected.face(id);
            carver.start(id, projected.is_filled(face).then(|| projected.corners(face)));
            let is_solid_ball = projected.ball(face).is_some()
                && projected.sheet(face).role == Role::Opaque
                && !projected.look(face).is_engraved();
            carver.carve(&projected.opaque, &mut Hide { projected, is_solid_ball })
        })
    }

    /// The fragments that `carve` leaves of each face in turn.
    pub fn carved(
        projected: &Projected,
        budget: &Budget,
        carve: impl Fn(&mut Carver, u32) -> Result<(), Fault> + Sync,
    ) -> Result<Self, Fault> {
        let runs = parallel::map_runs(projected.faces.len(), projected.faces_per_run(), |faces| {
            let (mut carver, mut fragments, mut steps) =
                (Carver::new(projected, budget), Self::default(), 0);
            for face in faces.map(|face| face as u32) {
                carve(&mut carver, face)?;
                for (corners, depth) in carver.remainders() {
                    fragments.push(face, depth, corners);
                    steps += KEEPING;
                }
                budget.tally(&mut steps)?;
            }
            carver.finish().and(budget.spend(steps)).map(|()| fragments)
        });
        let mut all = Self::default();
        for run in runs {
            let run = run?;
            for fragment in &run.list {
                all.push(fragment.face, fragment.depth, run.corners(fragment));
            }
        }
        Ok(all)
    }

    fn push(&mut self, face: u32, depth: u32, corners: &[Vec2]) {
        let start = self.corners.len();
        self.corners.extend_from_slice(corners);
        self.list.push(Fragment { face, depth, corners: start..self.corners.len() });
    }

    pub fn corners(&self, fragment: &Fragment) -> &[Vec2] {
        &self.corners[fragment.corners.clone()]
    }

    pub fn of_face(&self, face: u32) -> impl Iterator<Item = &[Vec2]> + Clone {
        let first = self.list.partition_point(|fragment| fragment.face < face);
        let own = self.list[first..].iter().take_while(move |fragment| fragment.face == face);
        own.map(|fragment| self.corners(fragment))
    }
}
