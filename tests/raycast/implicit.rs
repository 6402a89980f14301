//! Families of equations and regions. Each is a shape whose exact geometry is known, in other words.

use crate::body::{Body, Look};
use crate::dice::Dice;
use crate::plots::{self, Height, UNIT};
use crate::{Vec3, shapes, xyz};

/// Boxes that touch a shape of unit radius, and that leave it room.
const BOXES: [&str; 2] = ["x=-1..1 y=-1..1 z=-1..1", "x=-1.4..1.7 y=-1.5..1.5 z=-1.2..2"];

fn spelt(text: String, body: Body) -> Body {
    Body { text, ..body }
}

/// An inequality, and the solid within the unit cube where it holds.
fn inequality(dice: &mut Dice, kind: usize) -> (String, Body) {
    let (at, radius) = (dice.point(0.3), dice.number(0.4, 0.65));
    let [x, y, z] =
        [("x", at.x), ("y", at.y), ("z", at.z)].map(|(name, by)| format!("({name} - {by})"));
    match kind {
        0 => (format!("{x}^2 + {y}^2 + {z}^2 <= {radius}^2"), shapes::sphere(at, radius)),
        1 => {
            let ends = UNIT.map(|x| at.with_x(x));
            (format!("hypot({y}, {z}) <= {radius}"), shapes::cylinder(ends[0], ends[1], radius))
        }
        2 => {
            let text = format!("(hypot({x}, {y}) - 0.5)^2 + {z}^2 <= 0.15^2");
            (text, shapes::torus(at, 0.5, 0.15, Vec3::Z))
        }
        _ => {
            let text = format!("max(abs{x}, abs{y}, abs{z}) <= {radius}");
            (text, shapes::cuboid(at - radius, at + radius))
        }
    }
}

fn whole(dice: &mut Dice) -> Body {
    let (ranges, ball) = (dice.pick(&BOXES), shapes::sphere(Vec3::ZERO, 1.0));
    let (text, body) = match dice.below(8) {
        0 => (format!("surface x^2 + y^2 + z^2 == 1 {ranges}"), ball),
        1 => ("region spherical(r, a, b) r=0..1 a=0..pi b=0..tau".into(), ball),
        2 => (
            format!("region hypot(x, y) <= 1 - z and z >= 0 {ranges}"),
            shapes::cone(Vec3::ZERO, Vec3::Z, 1.0, 0.0),
        ),
        3 => (
            "region polar(r, a) + (0, 0, z) z=0..1 r=0..1 - z/2 a=0..tau".into(),
            shapes::cone(Vec3::ZERO, Vec3::Z, 1.0, 0.5),
        ),
        4 => (
            format!("region x >= 0 and y >= 0 and z >= 0 and x + y + z <= 1 {ranges}"),
            shapes::pyramid(&[Vec3::ZERO, Vec3::X, Vec3::Y], Vec3::Z),
        ),
        5 => (
            "surface z == x*y/2 x=-1..1 y=-1..1 z=-1..1".into(),
            Height::new("", |x, y| x * y / 2.0).graph([UNIT; 2], 0),
        ),
        6 => {
            ("region x^2 + y^2 <= 1 x=-1..1 y=-2..2".into(), shapes::disc(Vec3::ZERO, 1.0, Vec3::Z))
        }
        _ => (
            format!("surface (hypot(x, y) - 0.7)^2 + z^2 == 0.25^2 {ranges}"),
            shapes::torus(Vec3::ZERO, 0.7, 0.25, Vec3::Z),
        ),
    };
    spelt(text, body)
}

/// Whole shapes that pass through one another, turned and stretched.
pub fn equations(dice: &mut Dice) -> Vec<Body> {
    let count = 1 + dice.below(2);
    let mut part = |_| {
        let body = whole(dice).painted(dice.look());
        dice.transform()(body)
    };
    (0..count).map(&mut part).collect()
}

/// Two inequalities, joined.
pub fn regions(dice: &mut Dice) -> Vec<Body> {
    let kinds = [dice.pick(&[0, 1, 3]), dice.below(4)];
    let ([(first, a), (second, b)], look) = (kinds.map(|it| inequality(dice, it)), dice.look());
    let (word, operation) =
        dice.pick(&[("and", "intersection"), ("or", "union"), ("and not", "difference")]);
    let text = format!("region {first} {word} {second} {}", BOXES[0]);
    let text = Body::open(text, a.faces.clone(), vec![]).painted(look).text;
    let body = spelt(text, a.painted(look).combined(operation, b.painted(look)));
    vec![body.scaled(xyz(1.5, 1.5, 1.5))]
}

/// An equation and the plain shape that it coincides with, in either order.
pub fn solved_twice(dice: &mut Dice) -> Vec<Body> {
    let ball = shapes::sphere(Vec3::ZERO, 1.0);
    let (text, plain) = match dice.below(3) {
        0 => (format!("surface x^2 + y^2 + z^2 == 1 {}", dice.pick(&BOXES)), ball.clone()),
        1 => (format!("region hypot(x, y, z) <= 1 {}", BOXES[1]), plots::parametric_sphere(0)),
        _ => (
            format!("surface 1 == hypot(x, y, z) {}", BOXES[0]),
            shapes::cylinder(-Vec3::Z, Vec3::Z, 1.0),
        ),
    };
    let mut bodies =
        [spelt(text, ball), plain].map(|it| it.painted(Look { opacity: 1.0, ..dice.look() }));
    dice.shuffle(&mut bodies);
    bodies.into()
}
