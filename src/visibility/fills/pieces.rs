//! The visible pieces of every filled face.

use std::ops::Range;

use super::carve::{Carver, Effect, Rule};
use crate::base::geometry::Vec2;
use crate::base::{Fault, parallel};
use crate::visibility::effort::{Effort, PIECE};
use crate::visibility::stage::{Face, Role, Stage};

/// Convex pieces, in the order of their faces.
#[derive(Default)]
pub struct Pieces {
    pub list: Vec<Piece>,
    corners: Vec<Vec2>,
}

pub struct Piece {
    pub face: u32,
    /// How many translucent faces that are tangled with its own lie in front of it.
    pub depth: u32,
    corners: Range<usize>,
}

struct Hide<'a> {
    stage: &'a Stage<'a>,
    is_solid_ball: bool,
}

impl Rule for Hide<'_> {
    const EFFECT: Effect = Effect::Remove;

    fn applies_to(&self, cover: &Face) -> bool {
        !(self.is_solid_ball && self.stage.sheet(cover).slender)
    }
}

pub fn is_filled(stage: &Stage, face: &Face) -> bool {
    let look = stage.look(face);
    look.coat.is_some() && look.opacity > 0.0 && stage.sheet(face).role != Role::Back
}

impl Pieces {
    /// What the opaque faces leave of each filled face.
    pub fn visible(stage: &Stage, effort: &Effort) -> Result<Self, Fault> {
        if stage.sheets.iter().all(|sheet| stage.model.look(sheet.part).coat.is_none()) {
            return Ok(Self::default());
        }
        Self::carved(stage, effort, |carver, id| {
            let face = stage.face(id);
            carver.start(id, is_filled(stage, face).then(|| stage.corners(face)));
            let is_solid_ball =
                stage.ball(face).is_some() && stage.sheet(face).role == Role::Opaque;
            carver.carve(&stage.opaque, &mut Hide { stage, is_solid_ball })
        })
    }

    /// The fragments that `carve` leaves of each face in turn.
    pub fn carved(
        stage: &Stage,
        effort: &Effort,
        carve: impl Fn(&mut Carver, u32) -> Result<(), Fault> + Sync,
    ) -> Result<Self, Fault> {
        let runs = parallel::map_runs(stage.faces.len(), stage.faces_per_run(), |faces| {
            let (mut carver, mut pieces, mut steps) =
                (Carver::new(stage, effort), Self::default(), 0);
            for face in faces.map(|face| face as u32) {
                carve(&mut carver, face)?;
                for (corners, depth) in carver.fragments() {
                    pieces.push(face, depth, corners);
                    steps += PIECE;
                }
                effort.tally(&mut steps)?;
            }
            carver.finish().and(effort.spend(steps)).map(|()| pieces)
        });
        let mut all = Self::default();
        for run in runs {
            let run = run?;
            for piece in &run.list {
                all.push(piece.face, piece.depth, run.corners(piece));
            }
        }
        Ok(all)
    }

    fn push(&mut self, face: u32, depth: u32, corners: &[Vec2]) {
        let start = self.corners.len();
        self.corners.extend_from_slice(corners);
        self.list.push(Piece { face, depth, corners: start..self.corners.len() });
    }

    pub fn corners(&self, piece: &Piece) -> &[Vec2] {
        &self.corners[piece.corners.clone()]
    }

    pub fn of_face(&self, face: u32) -> impl Iterator<Item = &[Vec2]> + Clone {
        let first = self.list.partition_point(|piece| piece.face < face);
        let own = self.list[first..].iter().take_while(move |piece| piece.face == face);
        own.map(|piece| self.corners(piece))
    }
}
