//! Random scenes in special position, as authors draw them: whole and half coordinates, shared axes
//! and radii, parts of one formula, and shapes that just touch.

use crate::body::{Body, Look};
use crate::convex::Convex;
use crate::dice::Dice;
use crate::general::OPERATIONS;
use crate::plots::{self, Height, Profile, UNIT};
use crate::shapes::{self, cone, cuboid, cylinder, plane, sphere, torus};
use crate::{Range, Vec3, xyz};

const ORIGIN: Vec3 = Vec3::ZERO;

/// In any order, and sometimes transformed, since ties must survive the rounding that brings.
fn arranged(dice: &mut Dice, mut bodies: Vec<Body>) -> Vec<Body> {
    dice.shuffle(&mut bodies);
    if dice.chance(0.3) { bodies.into_iter().map(dice.transform()).collect() } else { bodies }
}

fn painted(dice: &mut Dice, bodies: impl IntoIterator<Item = Body>) -> Vec<Body> {
    let bodies = bodies.into_iter().map(|body| dice.paint(body)).collect();
    arranged(dice, bodies)
}

/// A count for `lines=`, which are drawn even with `stroke=none`.
fn lines(dice: &mut Dice) -> u32 {
    if dice.inked && dice.chance(0.2) { 4 } else { 0 }
}

/// Keeps what is between two heights.
fn sliced(body: Body, [low, high]: Range) -> Body {
    let body = if high < 1.0 { body.cut(Vec3::Z * high, Vec3::Z, None) } else { body };
    if low > -1.0 { body.cut(Vec3::Z * low, Vec3::NEG_Z, None) } else { body }
}

/// A painted solid with the `index`th profile between these heights, said in one of several ways.
fn slice(dice: &mut Dice, index: usize, heights: Range, look: Look) -> Body {
    let profile = Profile::ALL[index];
    let ([low, high], [wide, narrow]) =
        (heights.map(|z| Vec3::Z * z), heights.map(|z| profile.radius(z)));
    let body = match (index, dice.below(5)) {
        (0, 0 | 1) => cylinder(low, high, 1.0).painted(look),
        (0, 2) => plots::straight_tube(low, high, 1.0).painted(look),
        (1, 0..3) => cone(low, high, wide, narrow).painted(look),
        (2, 0..3) => sliced(sphere(ORIGIN, 1.0).painted(look), heights),
        (_, 3) => sliced(profile.revolve(2, UNIT, 0).painted(look), heights),
        _ => profile.revolve(2, heights, 0).painted(look),
    };
    // Turned about its axis it is the same solid, with other facets.
    if dice.chance(0.3) { body.rotated(Vec3::Z, 40.0) } else { body }
}

/// Solids and surfaces that share part of one surface of revolution.
pub fn coincident(dice: &mut Dice) -> Vec<Body> {
    let (index, count) = (dice.pick(&[0, 0, 1, 1, 2, 2, 3, 4, 5]), dice.pick(&[2, 2, 3]));
    let part = |order: usize| {
        let (heights, look) = (if order == 0 { UNIT } else { dice.span() }, dice.look());
        match dice.below(8) {
            0 | 1 => Profile::ALL[index].patch(dice.turn(), heights, lines(dice)).painted(look),
            2 if index == 2 => plots::parametric_sphere(lines(dice)).painted(look),
            2 if index == 3 => {
                Height::bowl().plus(-1.0).graph([dice.span(), dice.span()], 0).painted(look)
            }
            3 => {
                let notch = cuboid(xyz(0, 0, -2), Vec3::splat(2.0)).painted(look);
                slice(dice, index, heights, look).combined("difference", notch)
            }
            _ => slice(dice, index, heights, look),
        }
    };
    let bodies = (0..count).map(part).collect();
    arranged(dice, bodies)
}

/// Parts of one torus.
pub fn coincident_rings(dice: &mut Dice) -> Vec<Body> {
    let tube = dice.pick(&[0.25, 0.5]);
    let parts = [(); 2].map(|()| match dice.below(3) {
        0 => torus(ORIGIN, 1.0, tube, Vec3::Z),
        1 => plots::coiled_tube(0.0, tube, dice.turn()),
        _ => plots::torus_patch(tube, [dice.turn(), dice.turn()], lines(dice)),
    });
    painted(dice, parts)
}

/// Formulas that are zero along the axes or the diagonals, or at the origin alone.
fn formula(dice: &mut Dice) -> Height {
    let height = match dice.below(9) {
        0 => Height::new("y", |_, y| y),
        1 => Height::new("x + y", |x, y| x + y),
        2 => Height::new("x*y", |x, y| x * y),
        3 => Height::new("x^2 - y^2", |x, y| x * x - y * y),
        4 => Height::new("x^3", |x, _| x * x * x),
        5 => Height::new("x^3/2 - 1.5*x*y^2", |x, y| x * x * x / 2.0 - 1.5 * x * y * y),
        6 => Height::new("y^2", |_, y| y * y),
        7 => Height::wave(0.5, 3.0, 2.0),
        _ => Height::bowl(),
    };
    if dice.chance(0.4) { height.times(dice.pick(&[0.25, 0.5, -0.5])) } else { height }
}

/// Sub-ranges of one height field.
pub fn patches(dice: &mut Dice) -> Vec<Body> {
    let height = formula(dice);
    let mut bodies = vec![height.graph([UNIT; 2], lines(dice))];
    for _ in 0..1 + dice.below(2) {
        let ranges = [(); 2].map(|()| match dice.below(3) {
            0 => [dice.pick(&[-0.7, -0.3]), dice.pick(&[0.2, 0.6])],
            _ => dice.span(),
        });
        bodies.push(height.graph(ranges, lines(dice)));
    }
    painted(dice, bodies)
}

/// Crossings along sample lines and through saddles, with every kind of flat face.
pub fn saddles(dice: &mut Dice) -> Vec<Body> {
    let (reach, z) = (dice.pick(&[1.0, 1.5]), dice.pick(&[0.0, 0.0, 0.0, 0.25]));
    let top = [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(|(x, y)| (xyz(x, y, 0) * reach).with_z(z));
    let down = Vec3::NEG_Z / 2.0;
    let slab = || Convex::around(&[top, top.map(|corner| corner + down)].concat()).unwrap();
    let other = match dice.below(10) {
        0 | 1 => plane(Vec3::Z * z, Vec3::Z, 2.0 * reach),
        2 => plane(ORIGIN, dice.pick(&[Vec3::X, Vec3::Y, xyz(1, 1, 0)]), 2.0 * reach),
        3 => Height::new("0", |_, _| 0.0).plus(z).graph([UNIT; 2], 0),
        4 => cuboid(top[0] + down, top[2]),
        5 => shapes::prism(&top, down),
        6 if dice.chance(0.5) => slab().hull(),
        6 => slab().mesh(),
        7 => cylinder(Vec3::Z * z, Vec3::Z * z + down, reach),
        _ => formula(dice).graph([UNIT; 2], 0),
    };
    let surface = formula(dice).graph([UNIT; 2], lines(dice));
    painted(dice, [surface, other])
}

/// Pairs that touch at a point or along a curve, cross through a point where they touch, or run
/// close.
pub fn tangent(dice: &mut Dice) -> Vec<Body> {
    let ball = |dice: &mut Dice| match dice.below(4) {
        0 => plots::parametric_sphere(0),
        1 => Profile::SPHERE.revolve(dice.below(3), UNIT, 0),
        _ => sphere(ORIGIN, 1.0),
    };
    let rod = |dice: &mut Dice, through: Vec3, half: Vec3, radius: f64| {
        let shape = if dice.chance(0.3) { plots::straight_tube } else { cylinder };
        shape(through - half, through + half, radius)
    };
    let ring = |tube: f64| torus(ORIGIN, 1.0, tube, Vec3::Z);
    let bowl = |factor: f64| Height::bowl().times(factor).graph([UNIT; 2], 0);
    let (axis, long) = (dice.pick(&Vec3::AXES), Vec3::Z * 1.5);
    let pair = match dice.below(19) {
        0 => [ball(dice), plane(axis * dice.pick(&[1.0, -1.0]), axis, 2.0)],
        1 => [ball(dice), cuboid(-Vec3::ONE, Vec3::ONE)],
        2 => [ball(dice), sphere(axis * dice.pick(&[0.5, 1.5]), 0.5)],
        3 => [ball(dice), rod(dice, ORIGIN, axis, 1.0)],
        // A 3-4-5 triangle, and Viviani's curve.
        4 => [sphere(Vec3::Z * -0.25, 0.75), cone(Vec3::NEG_Z, Vec3::Z, 1.5, 0.0)],
        5 => [ball(dice), rod(dice, Vec3::X / 2.0, long, 0.5)],
        6 => {
            let beside = Vec3::X * dice.pick(&[0.5, 1.5]);
            [rod(dice, ORIGIN, Vec3::Z, 1.0), rod(dice, beside, long, 0.5)]
        }
        7 => [rod(dice, ORIGIN, Vec3::Z, 1.0), plane(Vec3::X, Vec3::X, 3.0)],
        8 => [rod(dice, ORIGIN, long, 0.5), rod(dice, ORIGIN, Vec3::Y * 1.5, 0.5)],
        9 => [rod(dice, ORIGIN, long, 1.0), rod(dice, Vec3::X / 2.0, Vec3::Y * 1.5, 0.5)],
        10 => [ring(0.5), plane(Vec3::Z * dice.pick(&[0.5, -0.5]), Vec3::Z, 3.0)],
        11 => [ring(0.5), sphere(Vec3::X * dice.pick(&[0.0, 1.0]), 0.5)],
        12 => {
            let radius = dice.pick(&[0.5, 1.5]);
            [ring(0.5), rod(dice, ORIGIN, Vec3::Z, radius)]
        }
        // A lemniscate, and Villarceau's circles.
        13 => [ring(0.5), plane(Vec3::X / 2.0, Vec3::X, 3.0)],
        14 => [ring(0.6), plane(ORIGIN, xyz(3, 0, 4), 3.5)],
        15 => [bowl(1.0), bowl(dice.pick(&[0.5, -0.5]))],
        16 => [bowl(dice.pick(&[0.5, 0.25])), sphere(Vec3::Z / 2.0, 0.5)],
        17 => [ball(dice), sphere(ORIGIN, dice.pick(&[0.99, 0.998, 1.002]))],
        _ => {
            let height = formula(dice);
            let close = height.clone().plus(dice.pick(&[0.002, -0.002]));
            [height.graph([UNIT; 2], 0), close.graph([dice.span(), dice.span()], 0)]
        }
    };
    painted(dice, pair)
}

/// With its centre on the lattice and its axis along one of the lattice's.
fn lattice_round_solid(dice: &mut Dice) -> Body {
    let (axis, radius) = (dice.below(3), dice.pick(&[0.5, 0.5, 1.0]));
    let along = Vec3::AXES[axis] * dice.pick(&[0.5, 1.0, -1.0]);
    let center = if dice.chance(0.6) { along * dice.pick(&[0.0, 0.5, 1.0]) } else { dice.node() };
    match dice.below(8) {
        0 | 1 => sphere(center, radius),
        2 | 3 => cylinder(center - along, center + along, radius),
        4 => cone(center - along, center + along, radius, dice.pick(&[0.0, 0.0, 0.25])),
        5 => torus(center, 1.0, dice.pick(&[0.25, 0.5]), along),
        6 => plots::straight_tube(center - along, center + along, radius),
        _ => dice.pick(&Profile::ALL).revolve(axis, dice.span(), 0),
    }
}

pub fn lattice_round_solids(dice: &mut Dice) -> Vec<Body> {
    let mut bodies = vec![lattice_round_solid(dice), lattice_round_solid(dice)];
    bodies.extend(match dice.below(4) {
        0 => Some(plane(dice.node(), dice.pick(&Vec3::AXES), 3.0)),
        1 => Some(dice.lattice_box()),
        _ => None,
    });
    painted(dice, bodies)
}

/// Hulls, meshes and boxes that share corners, edges and planes.
pub fn lattice_polyhedra(dice: &mut Dice) -> Vec<Body> {
    let count = 2 + dice.below(2);
    let polyhedron = |_| match dice.below(4) {
        0 => dice.convex(Dice::node).hull(),
        1 => dice.convex(Dice::node).mesh(),
        2 => dice.lattice_box(),
        _ => plane(dice.node(), dice.pick(&[Vec3::X, Vec3::Z, xyz(1, 1, 0)]), 2.0),
    };
    let bodies: Vec<_> = (0..count).map(polyhedron).collect();
    painted(dice, bodies)
}

/// Planes through centres, axes, rims and points of tangency.
pub fn lattice_cuts(dice: &mut Dice) -> Vec<Body> {
    let (solid, normal) = match dice.below(8) {
        0 => (torus(ORIGIN, 1.0, 0.6, Vec3::Z), xyz(3, 0, 4)),
        _ => (lattice_round_solid(dice), dice.pick(&[Vec3::X, Vec3::Y, Vec3::Z, xyz(1, 0, 1)])),
    };
    let through = normal * dice.pick(&[0.0, 0.0, 0.5]);
    let body = dice.paint(solid).cut(through, normal, None);
    arranged(dice, vec![body])
}

/// Booleans whose curved faces are flush.
pub fn flush_round_booleans(dice: &mut Dice) -> Vec<Body> {
    let (look, index) = (dice.look(), dice.pick(&[0, 0, 1, 1, 2, 3, 5]));
    let heights = [if dice.chance(0.6) { UNIT } else { dice.span() }, dice.span()];
    let [first, second] = heights.map(|heights| slice(dice, index, heights, look));
    let whole = first.combined(dice.pick(&OPERATIONS), second);
    let whole = if dice.chance(0.25) { whole.cut(ORIGIN, Vec3::X, None) } else { whole };
    arranged(dice, vec![whole])
}

pub fn lattice_booleans(dice: &mut Dice) -> Vec<Body> {
    let (look, first) = (dice.look(), lattice_round_solid(dice));
    let second = if dice.chance(0.3) { dice.lattice_box() } else { lattice_round_solid(dice) };
    let whole = first.painted(look).combined(dice.pick(&OPERATIONS), second.painted(look));
    arranged(dice, vec![whole])
}

/// Hollow solids with thin walls, cut open.
pub fn shells(dice: &mut Dice) -> Vec<Body> {
    let (look, wall, kind) = (dice.look(), dice.pick(&[0.01, 0.02, 0.05]), dice.below(3));
    let [outer, inner] = [0.0, wall].map(|less| match kind {
        0 => sphere(ORIGIN, 1.0 - less),
        1 => cylinder(Vec3::NEG_Z, Vec3::Z, 1.0 - less),
        _ => torus(ORIGIN, 1.0, 0.5 - less, Vec3::Z),
    });
    let shell = outer.painted(look).combined("difference", inner.painted(look));
    let opened = match dice.below(2) {
        0 => shell.cut(ORIGIN, dice.pick(&Vec3::AXES), None),
        _ => shell.combined("difference", cuboid(xyz(0, 0, -2), Vec3::splat(2.0)).painted(look)),
    };
    arranged(dice, vec![opened])
}

/// Lines, arrows and dots that meet and run along one another, axes and a grid.
pub fn lattice_strokes(dice: &mut Dice) -> Vec<Body> {
    let in_floor = dice.chance(0.5);
    let point = |dice: &mut Dice| dice.node() * xyz(1, 1, u8::from(!in_floor));
    let mut bodies = dice.strokes(point, |dice| dice.pick(&Vec3::AXES));
    for backdrop in [shapes::axes(), shapes::grid()] {
        bodies.extend(dice.chance(0.5).then(|| dice.paint(backdrop)));
    }
    dice.shuffle(&mut bodies);
    bodies
}
