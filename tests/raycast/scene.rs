//! A whole scene, and what a ray meets in it.

use crate::Vec3;
use crate::body::{Body, INK_WIDTH, hex};
use crate::camera::{Camera, NEAR, Ray};
use crate::common::{self, Point, Rgb};
use crate::face::{EXACT, Face};
use crate::{fills, ink};

pub const BACKGROUND: Rgb = [250, 245, 235];

/// How far, in pixels, facets may lie from a curved surface.
pub const FACETING: f64 = 0.35;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Hidden {
    None,
    Dashed,
    Solid,
}

#[derive(Clone)]
pub struct Scene {
    pub camera: Camera,
    pub hidden: Hidden,
    pub bodies: Vec<Body>,
}

/// The indexes of a body and of one of its faces.
pub type FaceId = (usize, usize);

#[derive(Clone, Copy)]
pub struct Hit {
    pub distance: f64,
    pub face: FaceId,
}

/// One place where a picture is wrong.
#[derive(Debug)]
pub struct Fault {
    pub kind: &'static str,
    pub at: Point,
    pub detail: String,
}

impl Scene {
    /// With exact colours.
    pub fn text(&self) -> String {
        self.text_with(&hex(Some(BACKGROUND)), "none")
    }

    pub fn text_with(&self, background: &str, shade: &str) -> String {
        let hidden = format!("{:?}", self.hidden).to_lowercase();
        let camera = self.camera.text(background);
        let head = format!("{camera}\nset shade={shade} hidden={hidden} width={INK_WIDTH}\n");
        self.bodies.iter().fold(head, |text, body| text + &body.text + "\n")
    }

    pub fn face(&self, (body, face): FaceId) -> &Face {
        &self.bodies[body].faces[face]
    }

    pub fn faces(&self) -> impl Iterator<Item = FaceId> {
        let bodies = self.bodies.iter().enumerate();
        bodies.flat_map(|(index, body)| (0..body.faces.len()).map(move |face| (index, face)))
    }

    pub fn is_opaque(&self, (body, _): FaceId) -> bool {
        self.bodies[body].look.opacity == 1.0
    }

    /// Nearest first; of faces in one place, the later statement first.
    pub fn cast(&self, ray: Ray) -> Vec<Hit> {
        let mut hits = Vec::new();
        for (index, body) in self.bodies.iter().enumerate() {
            let meetings = body.meet(ray).into_iter();
            hits.extend(meetings.map(|(distance, face)| Hit { distance, face: (index, face) }));
        }
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        for tie in hits.chunk_by_mut(|a, b| b.distance - a.distance < EXACT) {
            tie.sort_by_key(|hit| std::cmp::Reverse(hit.face));
        }
        hits
    }

    /// As far as the first opaque one.
    pub fn seen(&self, faces: impl IntoIterator<Item = FaceId>) -> Vec<FaceId> {
        let mut faces: Vec<_> = faces.into_iter().collect();
        faces.truncate(faces.iter().take_while(|&&face| !self.is_opaque(face)).count() + 1);
        faces
    }

    pub fn layers_at(&self, place: Point) -> Vec<FaceId> {
        self.seen(self.cast(self.camera.ray(place)).iter().map(|hit| hit.face))
    }

    /// The colour of `behind` through these faces.
    pub fn through(&self, layers: &[FaceId], behind: Rgb) -> Rgb {
        let layers = layers.iter().rev().map(|&face| {
            (self.face(face).fill.unwrap_or(BACKGROUND), self.bodies[face.0].look.opacity)
        });
        fills::composite(behind, layers)
    }

    /// Whether the ray meets something so near the eye that it may be clipped.
    pub fn is_clipped(&self, ray: Ray, hits: &[Hit]) -> bool {
        hits.first().is_some_and(|hit| self.camera.ahead(ray.at(hit.distance)) < NEAR)
    }

    /// The sines of the angles between surfaces on a ray that facets could put in either order.
    pub fn close_calls(&self, place: Point, with_hidden: bool) -> Vec<f64> {
        let ray = self.camera.ray(place);
        let mut hits = Vec::new();
        let mut limit = f64::INFINITY;
        if !with_hidden {
            let first = self.cast(ray).into_iter().find(|hit| self.is_opaque(hit.face));
            limit = first.map_or(limit, |hit| hit.distance + EXACT);
        }
        // Carved-away faces count too, since facets decide what is carved.
        for face in self.faces().map(|face| self.face(face)) {
            face.meet(ray, |distance| hits.push((distance, face)));
        }
        hits.sort_by(|a, b| a.0.total_cmp(&b.0));
        let play = |&(distance, face): &(f64, &Face)| self.play(face, ray, distance);
        let normal = |&(distance, face): &(f64, &Face)| -> Vec3 { face.normal(ray.at(distance)) };
        (hits.windows(2))
            .filter(|pair| pair[0].0 <= limit && !std::ptr::eq(pair[0].1, pair[1].1))
            .filter(|pair| pair[1].0 - pair[0].0 < play(&pair[0]) + play(&pair[1]))
            .map(|pair| normal(&pair[0]).cross(normal(&pair[1])).length())
            .collect()
    }

    /// How far along a ray facets could move a meeting with this face.
    pub fn play(&self, face: &Face, ray: Ray, distance: f64) -> f64 {
        if !face.is_curved() {
            return 0.0;
        }
        let point = ray.at(distance);
        FACETING * self.camera.pixel_at(point) / face.normal(point).dot(ray.along).abs().max(0.1)
    }

    /// Everything that is wrong with the pictures of this scene.
    pub fn faults(&self, with_rasters: bool) -> Vec<Fault> {
        let text = self.text();
        let figure = match scenec::compile(&text) {
            Ok(figure) => figure,
            Err(error) => {
                return vec![Fault { kind: "refused", at: [0.0; 2], detail: error.to_string() }];
            }
        };
        let picture = common::Picture::parse(&figure.svg());
        let mut faults = fills::in_svg(self, &picture);
        faults.extend(ink::faults(self, &picture));
        if with_rasters {
            faults.extend(fills::in_ppm(self, &figure, &picture));
            faults.extend(fills::leaks_when_shaded(self));
        }
        faults
    }

    /// The scene's text, headed by comments that say what is wrong with it.
    pub fn report(&self, faults: &[Fault]) -> String {
        let kinds = faults.chunk_by(|a, b| a.kind == b.kind).take(6).map(|run| {
            let (Fault { kind, at: [x, y], detail }, count) = (&run[run.len() / 2], run.len());
            format!("# {kind} at {count} places, such as ({x:.1}, {y:.1}): {detail}\n")
        });
        kinds.collect::<String>() + &self.text()
    }
}
