//! One shape, as scene text and as exact geometry, and the blocks that change both alike.

use std::rc::Rc;

use glam::DAffine3;

use crate::camera::Ray;
use crate::common::Rgb;
use crate::face::{Face, frame};
use crate::form::{Form, TIE};
use crate::scene::Hit;
use crate::{Vec3, spell};

pub type Region = Rc<dyn Fn(Vec3) -> bool>;

/// Defined from 0 to 1.
pub type Path = Rc<dyn Fn(f64) -> Vec3>;

/// How far from a line the faces beside it are looked for: well under a pixel, but far enough for
/// tangent surfaces to have parted by more than `TIE`.
const WING: f64 = 4e-3;
/// The same where no faces are tangent. Carving can leave a needle with faces this narrow.
const SHORT_WING: f64 = 2e-5;

/// The sine of 0.05°. A gentler bend is no edge.
const LEVEL: f64 = 8.7e-4;

pub const INK_WIDTH: f64 = 1.3;

/// No line has one of these widths.
pub const DOT_SIZES: [f64; 2] = [4.0, 8.0];

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A line, a border or a crease.
    Drawn,
    /// One of a surface's `lines=`.
    Ruling,
    /// The shaft of an arrow, whose head is at the end.
    Shaft,
    /// Between these faces of a smooth mesh, so drawn only where it is the outline.
    Fold([usize; 2]),
}

#[derive(Clone)]
pub struct Edge {
    pub path: Path,
    pub curved: bool,
    pub role: Role,
}

/// A face on one side of a line in it.
#[derive(Clone, Copy)]
pub struct Wing {
    pub direction: Vec3,
    /// A point of the face, a little way in that direction.
    pub tip: Vec3,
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
    /// Of its lines, or its dot.
    pub width: f64,
    /// Axes and grids lose to other lines at the same depth.
    pub yields: bool,
    /// The names and contents of the files that the text reads.
    pub files: Vec<(String, String)>,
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
            width: INK_WIDTH,
            yields: false,
            files: Vec::new(),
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

    /// Comes before any block.
    pub fn widened(self, width: f64) -> Self {
        let option = if self.dot.is_some() { "size" } else { "width" };
        Self { text: format!("{} {option}={width}", self.text), width, ..self }
    }

    /// Moves the geometry and leaves the text.
    pub fn placed(self, by: DAffine3) -> Self {
        let (region, back) = (self.region, by.inverse());
        let edges = self.edges.into_iter().map(|Edge { path, curved, role }| Edge {
            path: Rc::new(move |t| by.transform_point3(path(t))),
            curved,
            role,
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
            Rc::new(move |point: Vec3| (point - through).dot(normal) < TIE / 100.0 && whole(point));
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
        self.files.extend(other.files);
        Self { text: format!("{}; {}", self.text, other.text), carved: true, ..self }
            .within(operation)
    }

    /// Adds the places where a ray passes through the surface of this, the scene's `body`th.
    pub fn meet(&self, ray: &Ray, body: usize, hits: &mut Vec<Hit>) {
        let first = hits.len();
        for (index, face) in self.faces.iter().enumerate() {
            face.meet(ray, |distance| {
                // Of flush faces, the later part's is on top.
                match hits[first..].iter_mut().find(|hit| (hit.distance - distance).abs() < TIE) {
                    Some(flush) => flush.face.1 = index,
                    None if self.keeps(face, ray.at(distance)) => {
                        hits.push(Hit { distance, face: (body, index) });
                    }
                    None => {}
                }
            });
        }
    }

    /// Whether a point of one of the faces is left after carving.
    pub fn keeps(&self, face: &Face, point: Vec3) -> bool {
        if !self.carved {
            return true;
        }
        if !self.solid {
            return !matches!(face.form, Form::Plane) && (self.region)(point);
        }
        let step = face.normal(point) * TIE;
        (self.region)(point + step) != (self.region)(point - step)
    }

    /// What is left of one of the faces on each side of a line in it.
    pub fn wings(&self, face: &Face, point: Vec3, tangent: Vec3) -> [Option<Wing>; 2] {
        let across = face.normal(point).cross(tangent).try_normalize();
        let wings = |length: f64| {
            [1.0, -1.0].map(|side| {
                let direction = across? * side;
                let tip = face.foot(point + direction * length);
                (face.holds(tip) && self.keeps(face, tip)).then_some(Wing { direction, tip })
            })
        };
        let mut curved = self.faces.iter().filter(|face| face.is_curved());
        let may_be_tangent = curved.any(|curved| {
            curved.passes_through(point)
                && self.faces.iter().any(|other| {
                    !std::ptr::eq(curved, other)
                        && other.passes_through(point)
                        && other.normal(point).cross(curved.normal(point)).length() < 0.05
                })
        });
        wings(if self.carved && !may_be_tangent { SHORT_WING } else { WING })
    }

    /// Whether an edge is left at a point of a line: carving may remove it, or leave it smooth.
    pub fn keeps_edge(&self, point: Vec3, tangent: Vec3) -> bool {
        if !(self.solid && self.carved) {
            return self.solid || (self.region)(point);
        }
        // A face that the line only pierces here has no edge along it.
        let is_along =
            |face: &Face| face.normal(point).dot(tangent.normalize_or_zero()).abs() < 0.1;
        let faces = self.faces.iter().filter(|face| face.passes_through(point) && is_along(face));
        let wings = faces.flat_map(|face| self.wings(face, point, tangent)).flatten();
        let directions: Vec<_> = wings.map(|wing| wing.direction).collect();
        let Some(&first) = directions.first() else { return false };
        let is_smooth = directions.iter().all(|other| other.cross(first).length() < LEVEL)
            && directions.iter().any(|other| other.dot(first) < 0.0);
        !is_smooth
    }
}
