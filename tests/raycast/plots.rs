//! Surfaces, solids of revolution and tubes, each with its exact geometry.

use std::f64::consts::{PI, TAU};
use std::rc::Rc;

use glam::{DAffine3, DMat3};

use crate::body::{Body, Edge, Role};
use crate::face::{Face, frame};
use crate::form::{EXACT, Form, part_way};
use crate::shapes::{self, bent};
use crate::{Range, Vec3, spell, xyz};

pub const UNIT: Range = [-1.0, 1.0];

/// A range of angles, in eighths of a turn.
#[derive(Clone, Copy)]
pub struct Turn(pub i32, pub i32);

impl Turn {
    pub const WHOLE: Self = Self(0, 8);

    fn radians(self) -> Range {
        [self.0, self.1].map(|eighths| f64::from(eighths) * PI / 4.0)
    }

    fn text(self) -> String {
        format!("{}*pi/4..{}*pi/4", self.0, self.1)
    }

    fn is_whole(self) -> bool {
        self.1 - self.0 == 8
    }

    /// Whether it takes in the direction (x, y).
    fn holds(self, x: f64, y: f64) -> bool {
        let [start, end] = self.radians();
        self.is_whole()
            || (libm::atan2(y, x) - start + EXACT).rem_euclid(TAU) < end - start + 2.0 * EXACT
    }
}

fn spell_range([low, high]: Range) -> String {
    format!("{low}..{high}")
}

fn polar(radius: f64, angle: f64, z: f64) -> Vec3 {
    let (sin, cos) = libm::sincos(angle);
    xyz(radius * cos, radius * sin, z)
}

/// The borders and the `lines=` of a surface, given each parameter's range and whether it closes.
fn net(
    point: impl Fn(f64, f64) -> Vec3 + Clone + 'static,
    parameters: [(Range, bool); 2],
    lines: u32,
) -> Vec<Edge> {
    let mut edges = Vec::new();
    for (axis, (range, closes)) in parameters.into_iter().enumerate() {
        let parts = if closes { lines } else { lines.max(2) - 1 };
        for part in 0..parts + u32::from(!closes) {
            let (point, at) = (point.clone(), part_way(range, f64::from(part) / f64::from(parts)));
            let path = move |t: f64| {
                let along = part_way(parameters[1 - axis].0, t);
                if axis == 0 { point(at, along) } else { point(along, at) }
            };
            let is_pole = path(0.0).distance(path(0.4)) < EXACT;
            let role = if closes || part % parts != 0 { Role::Ruling } else { Role::Drawn };
            edges.extend((!is_pole).then(|| Edge { role, ..bent(path) }));
        }
    }
    edges
}

/// A formula of x and y.
#[derive(Clone)]
pub struct Height {
    text: String,
    at: Rc<dyn Fn(f64, f64) -> f64>,
}

impl Height {
    pub fn new(text: &str, at: impl Fn(f64, f64) -> f64 + 'static) -> Self {
        Self { text: text.into(), at: Rc::new(at) }
    }

    pub fn wave(height: f64, a: f64, b: f64) -> Self {
        let text = format!("{height}*sin({a}*x)*cos({b}*y)");
        Self::new(&text, move |x, y| height * libm::sin(a * x) * libm::cos(b * y))
    }

    pub fn bowl() -> Self {
        Self::new("x^2 + y^2", |x, y| x * x + y * y)
    }

    pub fn times(self, factor: f64) -> Self {
        Self::new(&format!("{factor}*({})", self.text), move |x, y| factor * (self.at)(x, y))
    }

    pub fn plus(self, rise: f64) -> Self {
        Self::new(&format!("{rise} + ({})", self.text), move |x, y| rise + (self.at)(x, y))
    }

    fn face(&self, ranges: [Range; 2]) -> Face {
        Face::unit(Form::Graph { height: self.at.clone(), ranges })
    }

    pub fn graph(&self, ranges: [Range; 2], lines: u32) -> Body {
        let ([x, y], at) = (ranges.map(spell_range), self.at.clone());
        let edges = net(move |x, y| xyz(x, y, at(x, y)), ranges.map(|range| (range, false)), lines);
        let text = format!("surface {} x={x} y={y} lines={lines}", self.text);
        Body::open(text, vec![self.face(ranges)], edges)
    }
}

pub fn wave(height: f64, a: f64, b: f64) -> Body {
    Height::wave(height, a, b).graph([UNIT; 2], 0)
}

/// A height field with a straight crease along x = `at`.
pub fn valley(at: f64, slope: f64) -> Body {
    let wall = move |side: f64| move |x: f64, y: f64| side * slope * (x - at) + 0.25 * y * y;
    let whole = move |x, y| wall(if x < at { -1.0 } else { 1.0 })(x, y);
    let text = format!("{slope}*abs(x - ({at})) + 0.25*y^2");
    let mut body = Height::new(&text, whole).graph([UNIT; 2], 0);
    let halves = [(-1.0, [-1.0, at]), (1.0, [at, 1.0])];
    body.faces = halves.map(|(side, x)| Height::new("", wall(side)).face([x, UNIT])).into();
    body.edges.push(bent(move |t| xyz(at, 2.0 * t - 1.0, whole(at, 2.0 * t - 1.0))));
    body
}

/// A height field with a round crease, of a radius below 1.
pub fn dome(radius: f64) -> Body {
    let cap = move |x: f64, y: f64| radius * radius - x * x - y * y;
    let text = format!("max(0, {radius}^2 - x^2 - y^2)");
    let mut body = Height::new(&text, move |x, y| cap(x, y).max(0.0)).graph([UNIT; 2], 0);
    body.faces = vec![
        Height::new("", cap).face([UNIT; 2]).trimmed(move |p| cap(p.x, p.y) > -EXACT),
        Height::new("", |_, _| 0.0).face([UNIT; 2]).trimmed(move |p| cap(p.x, p.y) < EXACT),
    ];
    body.edges.push(shapes::ring(radius, 0.0));
    body
}

/// A radius as a formula of z, for z within ±1.
#[derive(Clone, Copy)]
pub struct Profile {
    text: &'static str,
    square: fn(f64) -> f64,
    is_quadric: bool,
}

impl Profile {
    pub const CYLINDER: Self = Self::quadric("1", |_| 1.0);
    pub const CONE: Self = Self::quadric("(1 - z)/2", |z| (1.0 - z) * (1.0 - z) / 4.0);
    pub const SPHERE: Self = Self::quadric("sqrt(1 - z^2)", |z| 1.0 - z * z);
    pub const PARABOLOID: Self = Self::quadric("sqrt(1 + z)", |z| 1.0 + z);
    pub const HYPERBOLOID: Self = Self::quadric("hypot(1, z)", |z| 1.0 + z * z);
    pub const VASE: Self = Self {
        text: "0.75 + 0.25*sin(3*z)",
        square: |z| {
            let radius = 0.75 + 0.25 * libm::sin(3.0 * z);
            radius * radius
        },
        is_quadric: false,
    };
    pub const ALL: [Self; 6] =
        [Self::CYLINDER, Self::CONE, Self::SPHERE, Self::PARABOLOID, Self::HYPERBOLOID, Self::VASE];

    const fn quadric(text: &'static str, square: fn(f64) -> f64) -> Self {
        Self { text, square, is_quadric: true }
    }

    pub fn radius(self, z: f64) -> f64 {
        (self.square)(z).max(0.0).sqrt()
    }

    fn wall(self, text: String, turn: Turn, heights: Range, lines: u32) -> Body {
        let form =
            Form::Lathe { square: Rc::new(self.square), heights, is_quadric: self.is_quadric };
        let parameters = [(turn.radians(), turn.is_whole()), (heights, false)];
        let edges = net(move |u, z| polar(self.radius(z), u, z), parameters, lines);
        Body::open(text, vec![Face::unit(form).trimmed(move |p| turn.holds(p.x, p.y))], edges)
    }

    /// A parametric surface.
    pub fn patch(self, turn: Turn, heights: Range, lines: u32) -> Body {
        let (r, u, v) = (self.text.replace('z', "v"), turn.text(), spell_range(heights));
        let text = format!("surface (({r})*cos(u), ({r})*sin(u), v) u={u} v={v} lines={lines}");
        self.wall(text, turn, heights, lines)
    }

    /// About x, y or z, which are axes 0, 1 and 2.
    pub fn revolve(self, axis: usize, heights: Range, lines: u32) -> Body {
        let name = ["x", "y", "z"][axis];
        let (radius, range) = (self.text.replace('z', name), spell_range(heights));
        let text = format!("revolve {radius} {name}={range} lines={lines}");
        let mut body = self.wall(text, Turn::WHOLE, heights, lines);
        for z in heights.into_iter().filter(|&z| self.radius(z) > 0.0) {
            body.faces.push(Face::new(Form::Disc, frame(Vec3::Z * z, Vec3::Z, self.radius(z))));
        }
        let [x, y, z] = [1, 2, 0].map(|step| Vec3::AXES[(axis + step) % 3]);
        body.enclosing(move |p| {
            (heights[0]..heights[1]).contains(&p.z) && p.x * p.x + p.y * p.y < (self.square)(p.z)
        })
        .placed(DAffine3::from_mat3(DMat3::from_cols(x, y, z)))
    }
}

/// A parametric surface with one join and two borders.
pub fn hyperboloid() -> Body {
    Profile::HYPERBOLOID.patch(Turn::WHOLE, UNIT, 0)
}

/// A parametric surface with a join and two poles.
pub fn parametric_sphere(lines: u32) -> Body {
    let formula = "(sin(v)*cos(u), sin(v)*sin(u), cos(v))";
    let point = |u, v| polar(libm::sin(v), u, libm::cos(v));
    let edges = net(point, [([0.0, TAU], true), ([0.0, PI], false)], lines);
    let text = format!("surface {formula} u=0..tau v=0..pi lines={lines}");
    Body::open(text, vec![Face::unit(Form::Sphere)], edges)
}

/// A parametric surface: this much of the ring, and this much of the way round its tube.
pub fn torus_patch(tube: f64, turns @ [ring, girth]: [Turn; 2], lines: u32) -> Body {
    let (r, [u, v]) = (format!("(1 + {tube}*cos(v))"), turns.map(Turn::text));
    let text = format!("surface ({r}*cos(u), {r}*sin(u), {tube}*sin(v)) u={u} v={v} lines={lines}");
    let point = move |u, v| polar(1.0 + tube * libm::cos(v), u, tube * libm::sin(v));
    let edges = net(point, turns.map(|turn| (turn.radians(), turn.is_whole())), lines);
    let face = Face::unit(Form::Torus { tube })
        .trimmed(move |p| ring.holds(p.x, p.y) && girth.holds(p.truncate().length() - 1.0, p.z));
    Body::open(text, vec![face], edges)
}

pub fn straight_tube(from: Vec3, to: Vec3, tube: f64) -> Body {
    let text = format!("curve lerp({}, {}, t) t=0..1 tube={tube}", spell(from), spell(to));
    Body { text, ..shapes::cylinder(from, to, tube) }
}

/// A tube round a helix of radius 1 that climbs by `rise` each radian, or round a circle.
pub fn coiled_tube(rise: f64, tube: f64, turn: Turn) -> Body {
    let text = format!("curve (cos(t), sin(t), {rise}*t) t={} tube={tube}", turn.text());
    let wall = if rise == 0.0 {
        Face::unit(Form::Torus { tube }).trimmed(move |p| turn.holds(p.x, p.y))
    } else {
        Face::unit(Form::Coil { rise, tube, turn: turn.radians() })
    };
    let mut body = Body::open(text, vec![wall.clone()], vec![]);
    let ends =
        turn.radians().into_iter().zip([-1.0, 1.0]).filter(|_| rise != 0.0 || !turn.is_whole());
    let ends: Vec<_> = ends
        .map(|(t, way)| (polar(1.0, t, rise * t), polar(1.0, t + PI / 2.0, rise) * way))
        .collect();
    for &(center, outward) in &ends {
        let end = shapes::disc(center, tube, outward);
        body.faces.extend(end.faces);
        body.edges.extend(end.edges);
    }
    body.enclosing(move |point| {
        // The wall's own borders are tolerant, and the inside's must be exact.
        let is_past = |&(center, outward): &(Vec3, Vec3)| {
            point.distance(center) < 1.01 * tube && (point - center).dot(outward) > 0.0
        };
        wall.level(point) < 0.0 && wall.holds(point) && !ends.iter().any(is_past)
    })
}
