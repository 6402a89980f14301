//! Which parts of what the eye sees the light does not.

mod casters;
mod receivers;
mod sieve;
mod umbra;

use std::collections::BTreeMap;

pub use umbra::{Exposure, Umbra};

use self::casters::{Casters, light_space};
use self::receivers::Receivers;
use self::sieve::{Receiver, Sieve};
use super::budget::Budget;
use super::faces::{Effect, Fragments, Rule};
use super::projected::{Face, Projected, Role};
use super::screen::lower;
use crate::base::Fault;
use crate::base::geometry::{Affine, Vec2, Vec3, convex};
use crate::model::{Ground, Look};

#[derive(Default)]
pub struct Shadows {
    /// By sheet, for those that have any.
    pub sheets: BTreeMap<u32, Unlit>,
    /// Unless it is engraved, it runs on beneath the faces whose fills cover it.
    pub ground: Umbra,
}

/// What is seen of a sheet, and gets no light.
#[derive(Default)]
pub struct Unlit {
    /// Faces the light, with something in the way.
    pub cast: Umbra,
    /// Faces away. It is found only where the sheet's own shading would not show that.
    pub turned: Umbra,
}

struct Hide;

impl Rule for Hide {
    const EFFECT: Effect = Effect::Remove;
}

impl Shadows {
    /// `filled` are the fragments of the filled faces.
    pub fn new(projected: &Projected, filled: &Fragments, budget: &Budget) -> Result<Self, Fault> {
        let (lighting, camera) = (&projected.model.lighting, &projected.screen.projection.camera);
        if !lighting.casts_shadows {
            return Ok(Self::default());
        }
        let toward = lighting.toward(camera);
        let to_light = light_space(projected, toward);
        let casters = &Casters::of(projected, &to_light);
        let takes = |face: &Face| {
            projected.sheet(face).role == Role::Opaque && projected.look(face).has_shadows()
        };
        let unfilled = Fragments::carved(projected, budget, |carver, (), id| {
            let face = projected.face(id);
            let is_wanted = takes(face) && !projected.is_filled(face);
            carver.start(id, is_wanted.then(|| projected.corners(face)));
            if is_wanted { carver.carve(&projected.opaque, &mut Hide) } else { Ok(()) }
        })?;

        let mut shadows = Self::default();
        let runs = projected.map_runs_of_faces(budget, |faces, budget| {
            let (sieve, found) = (Sieve::new(casters, budget), BTreeMap::new());
            let mut receivers = Receivers { projected, casters, to_light, toward, sieve, found };
            let mut seen = Vec::new();
            for id in faces.filter(|&id| takes(projected.face(id))) {
                seen.clear();
                seen.extend(filled.of_face(id).chain(unfilled.of_face(id)));
                if !seen.is_empty() {
                    receivers.add(projected.face(id), &seen)?;
                }
            }
            receivers.sieve.finish().map(|()| receivers.found)
        })?;
        for run in runs {
            for (sheet, Unlit { cast, turned }) in run {
                let whole = shadows.sheets.entry(sheet).or_default();
                whole.cast.append(cast);
                whole.turned.append(turned);
            }
        }
        if let Some(ground) = lighting.ground_seen_by(camera) {
            shadows.ground = on_ground(ground, projected, casters, &to_light, budget)?;
        }
        Ok(shadows)
    }
}

fn on_ground(
    ground: &Ground,
    projected: &Projected,
    casters: &Casters,
    to_light: &Affine,
    budget: &Budget,
) -> Result<Umbra, Fault> {
    let (screen, mut umbra) = (projected.screen, Umbra::default());
    let lifted = ground.corners.iter().map(|&at| (screen.lift(at), 0.0)).collect();
    let mut outline: Vec<Vec2> =
        screen.clip_polygon(lifted).iter().map(|it| lower(it.0).truncate()).collect();
    if convex::area(&outline) < 0.0 {
        outline.reverse();
    }
    let points = [0, 1, 2].map(|nth| ground.corners[nth]);
    let places = points.map(|at| to_light.transform_point3(at));
    let receiver = Receiver::through(screen, points, places, Vec3::ZERO);
    let Some((mut receiver, _)) = receiver.filter(|_| outline.len() > 2) else { return Ok(umbra) };
    receiver.is_lowest = true;

    let mut sieve = Sieve::new(casters, budget);
    let is_engraved = projected.model.has_engraved_ground();
    let must_cut = |look: &Look| is_engraved || !look.is_filled() || look.is_bare();
    let covers = Casters::on_screen(projected, must_cut);
    let mut seen = Sieve::new(&covers, budget);
    seen.sift(Receiver::SCREEN, &outline)?;
    for piece in seen.lit() {
        if sieve.sift(receiver, piece)? {
            umbra.add(piece, Exposure::Shaded);
            sieve.lit().for_each(|lit| umbra.add(lit, Exposure::Lit));
        }
    }
    sieve.finish().and(seen.finish()).map(|()| umbra)
}
