//! A whole scene, and what a ray meets in it.

use std::path::Path;

use scenec::{Compiler, Figure, FileError, Files, Source};

use crate::body::{Body, INK_WIDTH, hex};
use crate::camera::{Camera, NEAR, Ray};
use crate::common::{Picture, Point, Rgb};
use crate::coverage::Coverage;
use crate::face::{Ball, Face};
use crate::form::{EXACT, TIE};
use crate::{Vec3, fills, ink};

pub const BACKGROUND: Rgb = [250, 245, 235];

/// How far, in pixels, facets may lie from a curved surface.
pub const FACETING: f64 = 0.35;

/// Each check stops after this many faults, since confirming one takes many rays.
pub const ENOUGH_FAULTS: usize = 40;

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
    /// Round each body's faces.
    balls: Vec<Ball>,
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

struct MeshFiles(Vec<(String, String)>);

impl Files for MeshFiles {
    fn read(&self, path: &Path, _: u64) -> Result<Vec<u8>, FileError> {
        let file = self.0.iter().find(|(name, _)| path.ends_with(name));
        file.map(|(_, contents)| contents.clone().into()).ok_or(FileError::Unavailable)
    }
}

impl Scene {
    pub fn new(camera: Camera, hidden: Hidden, bodies: Vec<Body>) -> Self {
        let ball = |body: &Body| Ball::around(body.faces.iter().map(|face| face.ball));
        Self { camera, hidden, balls: bodies.iter().map(ball).collect(), bodies }
    }

    /// The names and contents of the files that the text reads.
    pub fn files(&self) -> Vec<(String, String)> {
        self.bodies.iter().flat_map(|body| body.files.clone()).collect()
    }

    pub fn compile(&self, text: &str) -> Result<Figure, scenec::Error> {
        Compiler::new().files(&MeshFiles(self.files())).compile(Source::new("<scene>", text))
    }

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

    pub fn faces_through(&self, point: Vec3) -> Vec<FaceId> {
        let near = (0..self.bodies.len()).filter(|&body| self.balls[body].is_near(point, EXACT));
        let faces =
            near.flat_map(|body| (0..self.bodies[body].faces.len()).map(move |f| (body, f)));
        faces.filter(|&face| self.face(face).passes_through(point)).collect()
    }

    pub fn is_opaque(&self, (body, _): FaceId) -> bool {
        self.bodies[body].look.opacity == 1.0
    }

    /// Nearest first; of faces in one place, the later statement first.
    pub fn cast(&self, ray: Ray) -> Vec<Hit> {
        let mut hits = Vec::new();
        for (index, ball) in self.balls.iter().enumerate() {
            if ball.is_on(&ray) {
                self.bodies[index].meet(&ray, index, &mut hits);
            }
        }
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        for tie in hits.chunk_by_mut(|a, b| b.distance - a.distance < TIE) {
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
        let figure = match self.compile(&self.text()) {
            Ok(figure) => figure,
            Err(error) => {
                let detail = error.diagnostics()[0].message.clone();
                return vec![Fault { kind: "refused", at: [0.0; 2], detail }];
            }
        };
        let picture = Picture::parse(&figure.svg());
        let coverage = Coverage::new(&picture);
        let mut faults = fills::in_svg(self, &coverage);
        faults.extend(ink::faults(self, &coverage));
        if with_rasters {
            faults.extend(fills::in_ppm(self, &figure, &coverage));
            faults.extend(fills::leaks_when_shaded(self, &coverage));
        }
        faults.sort_by_key(|fault| fault.kind);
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
