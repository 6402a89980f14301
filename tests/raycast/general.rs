//! Random scenes, most of them with their shapes in general position.

use std::f64::consts::{PI, TAU};

use libm::{cos, sin};

use crate::body::{Body, Look};
use crate::convex::Convex;
use crate::dice::{Dice, FILLS};
use crate::plots::{self, Height, Profile, Turn, UNIT};
use crate::{Vec3, shapes, xyz};

/// Painted shapes, most of them transformed, with lines and dots among them.
fn heap(dice: &mut Dice, count: usize, shape: impl Fn(&mut Dice) -> Body) -> Vec<Body> {
    let mut bodies = dice.scribbles(|dice| dice.point(1.8));
    for _ in 0..count {
        let body = shape(dice);
        let body = dice.paint(body);
        bodies.push(if dice.chance(0.6) { dice.transform()(body) } else { body });
    }
    bodies
}

pub fn sheets(dice: &mut Dice) -> Vec<Body> {
    let count = 2 + dice.below(7);
    heap(dice, count, Dice::sheet)
}

pub fn polyhedra(dice: &mut Dice) -> Vec<Body> {
    let count = 2 + dice.below(3);
    heap(dice, count, |dice| if dice.chance(0.8) { dice.polyhedron() } else { dice.sheet() })
}

pub fn touching(dice: &mut Dice) -> Vec<Body> {
    let mut bodies = dice.scribbles(Dice::node);
    for _ in 0..3 + dice.below(5) {
        let [a, b, c] = [(); 3].map(|()| dice.node());
        let body = match dice.below(5) {
            0 => shapes::plane(a, dice.pick(&Vec3::AXES), dice.pick(&[1.0, 2.0])),
            1 if (b - a).cross(c - a) != Vec3::ZERO => shapes::polygon(&[a, b, c]),
            _ => dice.lattice_box(),
        };
        bodies.push(dice.paint(body));
    }
    // Ties must survive the rounding that a transform brings.
    if dice.chance(0.3) { bodies.into_iter().map(dice.transform()).collect() } else { bodies }
}

pub fn round_solids(dice: &mut Dice) -> Vec<Body> {
    let count = 1 + dice.below(3);
    let mut bodies = heap(dice, count, Dice::round_solid);
    let flat = match dice.below(4) {
        0 => dice.sheet(),
        1 => dice.polyhedron(),
        2 => shapes::disc(dice.point(0.6), dice.number(0.5, 1.4), dice.vector(1.0)),
        _ => return bodies,
    };
    let look = Look { fill: Some(FILLS[0]), ..dice.look() };
    bodies.push(flat.painted(look));
    bodies
}

/// A curve and a dot that lie in a curved surface.
pub fn curves_on_surfaces(dice: &mut Dice) -> Vec<Body> {
    dice.inked = true;
    let turns = 1.0 + dice.below(5) as f64;
    let spiral = |radius: &str, z: &str, profile: fn(f64) -> (f64, f64)| {
        let formula = format!("({radius}*cos({turns}*tau*t), {radius}*sin({turns}*tau*t), {z})");
        shapes::curve(&formula, move |t| {
            let (radius, z) = profile(t);
            xyz(radius * cos(turns * TAU * t), radius * sin(turns * TAU * t), z)
        })
    };
    let (low, high) = (Vec3::NEG_Z, Vec3::Z);
    let (surface, curve) = match dice.below(7) {
        0 => (shapes::sphere(Vec3::ZERO, 1.0), shapes::circle(Vec3::ZERO, 1.0, dice.vector(1.0))),
        1 => (
            shapes::sphere(Vec3::ZERO, 1.0),
            spiral("sin(pi*t)", "cos(pi*t)", |t| (sin(PI * t), cos(PI * t))),
        ),
        2 => (shapes::cylinder(low, high, 1.0), spiral("1", "2*t - 1", |t| (1.0, 2.0 * t - 1.0))),
        3 => (
            shapes::cone(low, high, 1.0, 0.0),
            spiral("(1 - t)", "2*t - 1", |t| (1.0 - t, 2.0 * t - 1.0)),
        ),
        4 => (
            shapes::torus(Vec3::ZERO, 1.0, 0.4, Vec3::Z),
            spiral("(1 + 0.4*cos(3*tau*t))", "0.4*sin(3*tau*t)", |t| {
                (1.0 + 0.4 * cos(3.0 * TAU * t), 0.4 * sin(3.0 * TAU * t))
            }),
        ),
        5 => (plots::hyperboloid(), shapes::line(&[xyz(1, -1, -1), xyz(1, 1, 1)])),
        _ => (
            plots::wave(0.5, 3.0, 2.0),
            shapes::curve("(2*t - 1, t - 0.5, 0.5*sin(6*t - 3)*cos(2*t - 1))", |t| {
                xyz(2.0 * t - 1.0, t - 0.5, 0.5 * sin(6.0 * t - 3.0) * cos(2.0 * t - 1.0))
            }),
        ),
    };
    let dot = shapes::dot((curve.edges[0].path)(dice.number(0.0, 1.0)));
    let bodies = [surface, curve, dot].map(|body| dice.paint(body));
    if dice.chance(0.5) { bodies.map(dice.transform()).into() } else { bodies.into() }
}

pub fn surfaces(dice: &mut Dice) -> Vec<Body> {
    let mut bodies = heap(dice, 1, |dice| match dice.below(6) {
        0 => plots::hyperboloid(),
        1 => plots::torus_patch(dice.number(0.2, 0.5), [Turn::WHOLE; 2], 0),
        2 => plots::parametric_sphere(0),
        _ => plots::wave(dice.number(0.2, 0.6), dice.number(1.0, 5.0), dice.number(0.0, 4.0)),
    });
    let other = match dice.below(4) {
        0 => dice.sheet(),
        1 => dice.solid(),
        2 => plots::wave(0.4, 2.0, 3.0),
        _ => return bodies,
    };
    bodies.push(dice.paint(other).translated(dice.point(0.3)));
    bodies
}

pub fn cuts(dice: &mut Dice) -> Vec<Body> {
    let count = 1 + dice.below(2);
    let mut bodies = heap(dice, count, |dice| match dice.below(8) {
        0 => dice.sheet(),
        1 => plots::wave(0.4, 3.0, 2.0),
        _ => dice.solid(),
    });
    for depth in 0..1 + dice.below(3) {
        let (through, normal) = (dice.point(0.4), dice.vector(1.0));
        let cap = dice.chance(0.5).then_some(FILLS[(7 + depth) % 8]);
        let cut = |body: Body| {
            // How `cap=` combines with `fill=none` and `opacity=` is left open.
            let cap = cap.filter(|_| body.look.fill.is_some() && body.look.opacity == 1.0);
            body.cut(through, normal, cap)
        };
        bodies = bodies.into_iter().map(cut).collect();
    }
    bodies
}

pub const OPERATIONS: [&str; 4] = ["union", "difference", "difference", "intersection"];

pub fn booleans(dice: &mut Dice) -> Vec<Body> {
    let look = dice.look();
    let part = |dice: &mut Dice, index: usize| {
        let body = dice.solid().painted(Look { fill: look.fill.and(Some(FILLS[index])), ..look });
        if dice.chance(0.4) { dice.transform()(body) } else { body }
    };
    let mut whole = part(dice, 0);
    for index in 1..2 + dice.below(2) {
        whole = whole.combined(dice.pick(&OPERATIONS), part(dice, index));
    }
    if dice.chance(0.25) && look.fill.is_some() && look.opacity == 1.0 {
        whole = whole.cut(dice.point(0.3), dice.vector(1.0), Some(FILLS[5]));
    }
    let count = dice.below(2);
    [vec![whole], heap(dice, count, Dice::sheet)].concat()
}

/// Booleans and cuts whose faces lie in one another's planes.
pub fn flush_booleans(dice: &mut Dice) -> Vec<Body> {
    let look = dice.look();
    let mut whole = shapes::cuboid(xyz(-1, -1, -0.5), xyz(1, 0.5, 0.5)).painted(look);
    for _ in 0..1 + dice.below(4) {
        let from = dice.node();
        let rod = shapes::cylinder(from, from + dice.pick(&Vec3::AXES), dice.number(0.15, 0.22));
        let part = if dice.chance(0.2) { rod } else { dice.lattice_box() };
        whole = whole.combined(dice.pick(&OPERATIONS[..2]), part.painted(look));
    }
    if dice.chance(0.3) {
        whole = whole.cut(dice.node(), dice.pick(&Vec3::AXES), None);
    }
    vec![if dice.chance(0.3) { dice.transform()(whole) } else { whole }]
}

/// One shape of a kind, which is sometimes cut or carved if it is a solid, and one of any other.
fn with_company(dice: &mut Dice, shape: impl Fn(&mut Dice) -> Body) -> Vec<Body> {
    let (look, body) = (dice.look(), shape(dice));
    let body = body.painted(look);
    let body = match dice.below(6) {
        0 => body.cut(dice.point(0.3), dice.vector(1.0), None),
        1 => body.combined(dice.pick(&OPERATIONS), dice.solid().painted(look)),
        _ => body,
    };
    let body = if dice.chance(0.5) { dice.transform()(body) } else { body };
    let count = dice.below(2);
    [vec![body], heap(dice, count, Dice::sheet_or_solid)].concat()
}

pub fn hulls(dice: &mut Dice) -> Vec<Body> {
    with_company(dice, |dice| dice.convex(|dice| dice.point(1.3)).hull())
}

pub fn meshes(dice: &mut Dice) -> Vec<Body> {
    with_company(dice, |dice| dice.convex(|dice| dice.point(1.3)).mesh())
}

/// Meshes that are coarse, or have a spike, and no creases.
pub fn smooth_meshes(dice: &mut Dice) -> Vec<Body> {
    let mesh = |dice: &mut Dice| {
        let on_ball = |dice: &mut Dice| (dice.vector(1.0).normalize() * 1000.0).round() / 1000.0;
        let spike = if dice.chance(0.5) { 2.2 } else { 1.0 };
        let attempt = || {
            let mut points: Vec<_> = (0..8 + dice.below(12)).map(|_| on_ball(dice)).collect();
            points[0] *= spike;
            Convex::around(&points)
        };
        std::iter::repeat_with(attempt).flatten().next().unwrap().smooth_mesh()
    };
    let count = dice.below(2);
    [heap(dice, 1, mesh), heap(dice, count, Dice::sheet)].concat()
}

pub fn tubes(dice: &mut Dice) -> Vec<Body> {
    with_company(dice, |dice| {
        let (tube, start) = (dice.number(0.08, 0.28), -(dice.below(6) as i32));
        match dice.below(5) {
            0 => plots::straight_tube(dice.point(0.5) - 0.8, dice.point(0.5) + 0.8, tube),
            1 => plots::coiled_tube(0.0, tube, dice.turn()),
            _ => plots::coiled_tube(dice.number(0.12, 0.25), tube, Turn(start, start + 11)),
        }
    })
}

pub fn revolves(dice: &mut Dice) -> Vec<Body> {
    with_company(dice, |dice| {
        let heights = [dice.number(-0.95, -0.2), dice.number(0.2, 0.95)];
        let heights = if dice.chance(0.4) { UNIT } else { heights };
        dice.pick(&Profile::ALL).revolve(dice.below(3), heights, 0)
    })
}

/// Surfaces and solids of revolution with `lines=`.
pub fn grid_lines(dice: &mut Dice) -> Vec<Body> {
    dice.inked = true;
    let ruled = |dice: &mut Dice| {
        let (lines, profile) = (3 + dice.below(5) as u32, dice.pick(&Profile::ALL));
        match dice.below(6) {
            0 => plots::parametric_sphere(lines),
            1 => plots::torus_patch(dice.number(0.2, 0.5), [dice.turn(), dice.turn()], lines),
            2 => profile.patch(dice.turn(), [-0.8, 0.9], lines),
            // Four lines are the same whichever axis they start from.
            3 => profile.revolve(dice.below(3), UNIT, 4),
            _ => Height::wave(0.4, dice.number(1.0, 4.0), dice.number(0.0, 3.0))
                .graph([UNIT; 2], lines),
        }
    };
    let count = dice.below(2);
    [heap(dice, 1, ruled), heap(dice, count, Dice::sheet_or_solid)].concat()
}

/// Height fields whose formulas have `abs` or `max`.
pub fn creases(dice: &mut Dice) -> Vec<Body> {
    heap(dice, 1, |dice| match dice.below(4) {
        0 => plots::valley(0.0, dice.pick(&[-1.0, 0.5, 1.0])),
        1 => plots::valley(dice.number(-0.6, 0.6), dice.number(0.4, 1.0)),
        _ => plots::dome(dice.pick(&[0.5, 0.75, 0.83])),
    })
}

/// Lines, arrows and dots of several widths and colours, which cross in the picture.
pub fn strokes(dice: &mut Dice) -> Vec<Body> {
    let mut bodies = dice.strokes(|dice| dice.point(1.6), |dice| dice.vector(1.0));
    if dice.chance(0.3) {
        // An arrow's head is drawn whole or not at all, which rays cannot confirm.
        bodies.retain(|body| !body.text.starts_with("arrow"));
        let solid = dice.solid();
        bodies.insert(dice.below(bodies.len()), dice.paint(solid));
    }
    bodies
}

/// Enough small shapes, or large faces in a deep enough pile, to be drawn as a large figure is.
pub fn large(dice: &mut Dice) -> Vec<Body> {
    let (count, kind) = (60 + dice.below(140), dice.below(4));
    if kind == 0 {
        // Inked or translucent, a pile of panes is too fine a thicket for rays to judge.
        (dice.inked, dice.glass) = (false, 0.0);
    }
    let shape = |dice: &mut Dice| {
        let (at, size) = (dice.point(1.7), dice.number(0.08, 0.2));
        let body = match kind {
            0 => shapes::plane(dice.point(0.2).with_z(at.z), dice.point(0.1) + Vec3::Z, 3.0),
            1 => shapes::sphere(at, size),
            2 => shapes::cuboid(at, at + size * 2.0),
            _ => return dice.solid().painted(dice.look()).scaled(Vec3::splat(size)).translated(at),
        };
        dice.paint(body)
    };
    (0..count).map(|_| shape(dice)).collect()
}
