//! One shape, as scene text and as exact geometry, and the blocks that change both alike.

use std::f64::consts::PI;
use std::rc::Rc;

use glam::DAffine3;

use crate::camera::Ray;
use crate::common::Rgb;
use crate::face::{EXACT, Face, Form, frame};
use crate::{Vec3, spell};

pub type Region = Rc<dyn Fn(Vec3) -> bool>;

/// Defined from 0 to 1.
pub type Path = Rc<dyn Fn(f64) -> Vec3>;

/// How far from a boundary its two sides are probed.
const PROBE: f64 = 1e-4;

pub const INK_WIDTH: f64 = 1.3;
pub const DOT_SIZE: f64 = 4.0;

#[derive(Clone)]
pub struct Edge {
    pub path: Path,
    pub curved: bool,
}

#[derive(Clone, Copy)]
pub struct Look {
    pub fill: Option<Rgb>,
    pub ink: Option<Rgb>,
    pub opacity: f64,
}

#[derive(Clone)]
pub struct Body {
    pub text: String,
    pub faces: Vec<Face>,
    pub edges: Vec<Edge>,
    pub dot: Option<Vec3>,
    pub look: Look,
    /// A solid's inside; for anything else, the space that cuts have left.
    pub region: Region,
    pub solid: bool,
    /// Whether only parts of the faces and edges are left.
    pub carved: bool,
}

pub fn hex(color: Option<Rgb>) -> String {
    color.map_or("none".into(), |[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}"))
}

impl Body {
    pub fn open(text: String, faces: Vec<Face>, edges: Vec<Edge>) -> Self {
        let look = Look { fill: None, ink: None, opacity: 1.0 };
        Self {
            text,
            faces,
            edges,
            dot: None,
            look,
            region: Rc::new(|_| true),
            solid: false,
            carved: false,
        }
    }

    pub fn enclosing(self, inside: impl Fn(Vec3) -> bool + 'static) -> Self {
        Self { region: Rc::new(inside), solid: true, ..self }
    }

    /// Comes before any block.
    pub fn painted(mut self, look: Look) -> Self {
        self.text += &if self.faces.is_empty() {
            format!(" {}", hex(look.ink))
        } else {
            format!(" fill={} stroke={}", hex(look.fill), hex(look.ink))
        };
        if look.opacity < 1.0 && !self.faces.is_empty() {
            self.text += &format!(" opacity={}", look.opacity);
        }
        self.faces.iter_mut().for_each(|face| face.fill = look.fill);
        Self { look, ..self }
    }

    /// Moves the geometry and leaves the text.
    pub fn placed(self, by: DAffine3) -> Self {
        let (region, back) = (self.region, by.inverse());
        let edges = self.edges.into_iter().map(|Edge { path, curved }| Edge {
            path: Rc::new(move |t| by.transform_point3(path(t))),
            curved,
        });
        Self {
            faces: self.faces.iter().map(|face| face.moved(by)).collect(),
            edges: edges.collect(),
            dot: self.dot.map(|dot| by.transform_point3(dot)),
            region: Rc::new(move |point| region(back.transform_point3(point))),
            ..self
        }
    }

    /// Puts the text in a block and leaves the geometry.
    pub fn within(self, head: &str) -> Self {
        Self { text: format!("{head} {{ {} }}", self.text), ..self }
    }

    pub fn translated(self, by: Vec3) -> Self {
        self.placed(DAffine3::from_translation(by)).within(&format!("translate {}", spell(by)))
    }

    pub fn rotated(self, axis: Vec3, degrees: f64) -> Self {
        let turn = DAffine3::from_axis_angle(axis.normalize(), degrees.to_radians());
        self.placed(turn).within(&format!("rotate {} {degrees}", spell(axis)))
    }

    pub fn scaled(self, by: Vec3) -> Self {
        self.placed(DAffine3::from_scale(by)).within(&format!("scale {}", spell(by)))
    }

    pub fn cut(mut self, through: Vec3, normal: Vec3, cap: Option<Rgb>) -> Self {
        let option = cap.map_or(String::new(), |_| format!(" cap={}", hex(cap)));
        if !self.faces.is_empty() {
            let mut plane = Face::new(Form::Plane, frame(through, normal.normalize(), 1.0));
            plane.fill = cap.or(self.look.fill);
            self.faces.push(plane);
        }
        let whole = self.region;
        let region =
            Rc::new(move |point: Vec3| (point - through).dot(normal) < 1e-8 && whole(point));
        Self { region, carved: true, ..self }.within(&format!(
            "cut {} normal={}{option}",
            spell(through),
            spell(normal)
        ))
    }

    /// `operation` is `union`, `difference` or `intersection`.
    pub fn combined(mut self, operation: &'static str, other: Self) -> Self {
        let (first, second) = (self.region, other.region);
        self.region = Rc::new(move |point| match operation {
            "union" => first(point) || second(point),
            "difference" => first(point) && !second(point),
            _ => first(point) && second(point),
        });
        self.faces.extend(other.faces);
        self.edges.extend(other.edges);
        Self { text: format!("{}; {}", self.text, other.text), carved: true, ..self }
            .within(operation)
    }

    /// The distances at which a ray passes through the surface, with the faces' indexes.
    pub fn meet(&self, ray: Ray) -> Vec<(f64, usize)> {
        let mut hits = Vec::new();
        for (index, face) in self.faces.iter().enumerate() {
            face.meet(ray, |distance| hits.push((distance, index)));
        }
        hits.sort_by(|a, b| a.0.total_cmp(&b.0));
        // Of flush faces, the later part's is on top.
        hits.dedup_by(|next, kept| {
            let is_flush = next.0 - kept.0 < EXACT;
            if is_flush {
                kept.1 = kept.1.max(next.1);
            }
            is_flush
        });
        if self.carved {
            hits.retain(|&(distance, face)| self.keeps(&self.faces[face], ray.at(distance)));
        }
        hits
    }

    /// Whether a point of one of the faces is left after carving.
    pub fn keeps(&self, face: &Face, point: Vec3) -> bool {
        if !self.solid {
            return !matches!(face.form, Form::Plane) && (self.region)(point);
        }
        !self.carved || {
            let step = face.normal(point) * EXACT;
            (self.region)(point + step) != (self.region)(point - step)
        }
    }

    /// Whether an edge is left at a point of a line: carving may remove it, or leave it flat.
    pub fn keeps_edge(&self, point: Vec3, tangent: Vec3) -> bool {
        if !(self.solid && self.carved) {
            return self.solid || (self.region)(point);
        }
        let tangent = tangent.normalize_or(Vec3::X);
        // A little way along, since the very end of a line may be a corner.
        let (point, (x, y)) = (point + tangent * PROBE * 0.3, tangent.any_orthonormal_pair());
        // Of two opposite probes, a flat surface has always just one inside.
        let inside = |step: u32| {
            let (sin, cos) = libm::sincos(0.0123 + PI * f64::from(step) / 30.0);
            let probe = (x * cos + y * sin) * PROBE;
            [point + probe, point - probe].map(&*self.region)
        };
        let probes: Vec<_> = (0..30).map(inside).collect();
        probes.iter().any(|[a, b]| a == b) && probes.iter().any(|&pair| pair != [probes[0][0]; 2])
    }
}
