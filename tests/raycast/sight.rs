//! What lies between the eye and a point of a line.

use std::cell::OnceCell;

use crate::camera::NEAR;
use crate::common::Point;
use crate::fills::around;
use crate::lines::Mark;
use crate::scene::{FaceId, Scene};

/// A ray that grazes a surface at a point may seem to meet it this far in front.
const GRAZE: f64 = 2e-3;

/// A ray half a pixel inside an outline meets the surface up to this many pixels in front of it.
const CHORD: f64 = 14.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Sight {
    Clear,
    /// Behind these translucent faces, nearest first.
    Veiled(Vec<FaceId>),
    Blocked,
    /// Too near a change to say.
    Unsure,
}

/// A point of a line, with what rays find of it once they are asked.
pub struct Seen<'a> {
    pub mark: Mark,
    scene: &'a Scene,
    /// The faces that it lies in.
    own: OnceCell<Vec<FaceId>>,
    glance: OnceCell<Sight>,
    is_steady: OnceCell<bool>,
}

impl<'a> Seen<'a> {
    pub fn new(scene: &'a Scene, mark: Mark) -> Self {
        let (own, glance, is_steady) = Default::default();
        Self { mark, scene, own, glance, is_steady }
    }

    fn own(&self) -> &[FaceId] {
        self.own.get_or_init(|| self.scene.faces_through(self.mark.point))
    }

    /// What the one ray through it finds.
    pub fn glance(&self) -> &Sight {
        self.glance
            .get_or_init(|| along(self.scene, &self.mark, self.mark.place, self.own(), GRAZE))
    }

    /// The glance, if the rays round about agree with it.
    pub fn sight(&self) -> &Sight {
        let (scene, mark, own, glance) = (self.scene, &self.mark, self.own(), self.glance());
        let is_steady = self.is_steady.get_or_init(|| {
            let ray = scene.camera.ray(mark.place);
            let depth = mark.point.distance(ray.from);
            // Those rays meet the point's own surface too: tell that from its other folds.
            let folds = scene.cast(ray).into_iter().filter(|hit| own.contains(&hit.face));
            let folds = folds.map(|hit| depth - hit.distance).filter(|&gap| gap > GRAZE);
            let longest = CHORD * scene.camera.pixel_at(mark.point);
            let chord = folds.fold(longest, |least, gap| least.min(gap / 2.0));
            around(mark.place, 0.5, 6).all(|place| along(scene, mark, place, own, chord) == *glance)
        });
        if *is_steady { glance } else { &Sight::Unsure }
    }
}

/// The sight along one ray, on which the mark's own curved faces count only beyond `chord`.
fn along(scene: &Scene, mark: &Mark, place: Point, own: &[FaceId], chord: f64) -> Sight {
    let ray = scene.camera.ray(place);
    let (hits, depth) = (scene.cast(ray), (mark.point - ray.from).dot(ray.along));
    if scene.is_clipped(ray, &hits) || scene.camera.ahead(mark.point) < NEAR {
        return Sight::Unsure;
    }
    let mut veils = Vec::new();
    for hit in hits {
        let (face, gap) = (scene.face(hit.face), depth - hit.distance);
        if own.contains(&hit.face) {
            if !face.is_curved() || gap < chord {
                continue;
            }
        } else {
            let slope = face.normal(ray.at(hit.distance)).dot(ray.along).abs().max(0.1);
            let own_play = mark.play * scene.camera.pixel_at(mark.point) / slope;
            // A line that could be lying in the true surface is given the benefit of the doubt.
            if gap.abs() < 2.0 * scene.play(face, ray, hit.distance) + own_play + 1e-4 {
                return Sight::Unsure;
            }
        }
        if gap > 0.0 && scene.is_opaque(hit.face) {
            return Sight::Blocked;
        }
        veils.extend((gap > 0.0).then_some(hit.face));
    }
    if veils.is_empty() { Sight::Clear } else { Sight::Veiled(veils) }
}
