//! Partial turns, lettering, smooth faces, flows and springs, each with its exact geometry.

use std::f64::consts::TAU;
use std::rc::Rc;

use glam::{DAffine3, DVec2};
use skrifa::outline::OutlinePen;
use skrifa::prelude::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use crate::body::Body;
use crate::dice::Dice;
use crate::face::{Face, frame};
use crate::form::{EXACT, Form};
use crate::plots::{Profile, Turn, coiled_tube, straight_tube};
use crate::shapes::{self, bent, run, segment};
use crate::{Vec3, spell, xyz};

/// The body, sometimes cut and often moved, and a few others for it to hide and to cross.
fn in_company(dice: &mut Dice, body: Body) -> Vec<Body> {
    let body = dice.paint(body);
    let body = match dice.below(6) {
        0 => body.cut(dice.point(0.3), dice.vector(1.0), None),
        1 if body.solid => {
            let (operation, look) = (dice.pick(&["union", "difference"]), body.look);
            body.combined(operation, dice.solid().painted(look))
        }
        _ => body,
    };
    let mut bodies = dice.scribbles(|dice| dice.point(1.8));
    bodies.push(if dice.chance(0.5) { dice.transform()(body) } else { body });
    if dice.chance(0.5) {
        let other = dice.sheet_or_solid();
        bodies.push(dice.paint(other));
    }
    bodies
}

pub fn wedges(dice: &mut Dice) -> Vec<Body> {
    let (axis, any) = (dice.below(3), dice.number(20.0, 340.0));
    let degrees = dice.pick(&[90.0, 180.0, 270.0, any, any]);
    let heights = [dice.number(-0.95, -0.2), dice.number(0.2, 0.95)];
    let mut body = dice.pick(&Profile::ALL).revolve(axis, heights, 0);
    let [x, y] = [1, 2].map(|step| Vec3::AXES[(axis + step) % 3]);
    let (sin, cos) = libm::sincos(degrees.to_radians());
    let walls = [y, y * cos - x * sin].map(|normal| frame(Vec3::ZERO, normal, 1.0));
    let count = if degrees == 180.0 { 1 } else { 2 };
    body.faces.extend(walls[..count].iter().map(|&wall| Face::new(Form::Plane, wall)));
    let whole = body.region.clone();
    let turn = move |point: Vec3| libm::atan2(point.dot(y), point.dot(x)).rem_euclid(TAU);
    body.region = Rc::new(move |point| whole(point) && turn(point) < degrees.to_radians());
    in_company(dice, Body { text: format!("{} angle={degrees}", body.text), carved: true, ..body })
}

/// Flat shapes, laid on a wall of a box or standing alone.
pub fn lettering(dice: &mut Dice) -> Vec<Body> {
    let flat = match dice.chance(0.6) {
        true => letter(dice.pick(&['L', 'T', 'E', 'F', 'H', 'Z']), dice.number(1.5, 3.0)),
        false => rounded(3 + dice.below(4)),
    };
    if dice.chance(0.5) {
        return in_company(dice, flat);
    }
    let normal = dice.pick(&Vec3::AXES) * dice.pick(&[1.0, -1.0]);
    let level = Vec3::Z.cross(normal).normalize_or(Vec3::X);
    let wall = DAffine3::from_cols(level, normal.cross(level), normal, normal * 0.8);
    let head = format!("onto {} normal={}", spell(normal * 0.8), spell(normal));
    let cube = dice.paint(shapes::cuboid(Vec3::splat(-0.8), Vec3::splat(0.8)));
    vec![cube, dice.paint(flat).placed(wall).within(&head)]
}

/// A capital that is one polygon in the font's own file.
fn letter(letter: char, size: f64) -> Body {
    struct Corners(Vec<DVec2>);
    impl OutlinePen for Corners {
        fn move_to(&mut self, x: f32, y: f32) {
            self.line_to(x, y);
        }
        fn line_to(&mut self, x: f32, y: f32) {
            self.0.push(DVec2::new(x.into(), y.into()));
        }
        fn quad_to(&mut self, _: f32, _: f32, _: f32, _: f32) {
            panic!("this letter has a curve");
        }
        fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32) {
            panic!("this letter has a curve");
        }
        fn close(&mut self) {}
    }
    let font = FontRef::new(include_bytes!("../../src/text/arimo/Arimo-Regular.ttf")).unwrap();
    let glyph = font.outline_glyphs().get(font.charmap().map(letter).unwrap()).unwrap();
    let mut pen = Corners(Vec::new());
    glyph.draw((Size::unscaled(), LocationRef::default()), &mut pen).unwrap();
    let (Corners(mut corners), em) = (pen, font.metrics(Size::unscaled(), &[][..]).units_per_em);
    if corners.first() == corners.last() {
        corners.pop();
    }
    let [low, high] = [DVec2::min, DVec2::max].map(|end| corners.iter().copied().reduce(end));
    let center = low.unwrap().midpoint(high.unwrap());
    let place = |&corner: &DVec2| ((corner - center) * size / f64::from(em)).extend(0.0);
    let corners: Vec<_> = corners.iter().map(place).collect();
    let text = format!("font sans; text (0,0) \"{letter}\" size={size}");
    Body { text, ..shapes::polygon(&corners) }
}

/// The smooth curve through the corners of a regular polygon is the uniform B-spline of a larger one.
fn rounded(count: usize) -> Body {
    let step = TAU / count as f64;
    let spoke = move |nth: f64| DVec2::from_angle(step * nth).extend(0.0);
    let side = move |nth: f64, t: f64| {
        let s = 1.0 - t;
        let middle = |t: f64| 4.0 - 3.0 * t * t * (2.0 - t);
        let weights = [(-1.0, s * s * s), (0.0, middle(t)), (1.0, middle(s)), (2.0, t * t * t)];
        let sum: Vec3 = weights.into_iter().map(|(by, weight)| spoke(nth + by) * weight).sum();
        sum / (4.0 + 2.0 * libm::cos(step))
    };
    let is_inside = move |point: Vec3| {
        let nth = (libm::atan2(point.y, point.x) / step).floor();
        let (mut low, mut high) = (0.0_f64, 1.0);
        for _ in 0..30 {
            let t = low.midpoint(high);
            *(if side(nth, t).cross(point).z > 0.0 { &mut low } else { &mut high }) = t;
        }
        point.length() < side(nth, low).length() + EXACT
    };
    let corners: Vec<_> = (0..count).map(|nth| spoke(nth as f64)).collect();
    let rim = bent(move |t| side((t * count as f64).floor(), (t * count as f64).fract()));
    let face = Face::unit(Form::Disc).trimmed(is_inside);
    Body::open(format!("polygon {} smooth", run(&corners)), vec![face], vec![rim])
}

/// Solutions that are known in closed form, springs, and lines that are tubes.
pub fn flows(dice: &mut Dice) -> Vec<Body> {
    dice.inked = true;
    let (rise, tube) = (dice.number(0.12, 0.2), dice.number(0.08, 0.25));
    let (from, to) = (dice.point(0.5) - 0.8, dice.point(0.5) + 0.8);
    let body = match dice.below(5) {
        0 => Body {
            text: format!("flow (-y, x, {rise}) from=(1,0,0) t=0..11*pi/4 tube={tube}"),
            ..coiled_tube(rise, tube, Turn(0, 11))
        },
        1 => Body {
            text: format!("flow (-y, x) from=(1,0) x=-2..2 y=-2..2 tube={tube}"),
            ..coiled_tube(0.0, tube, Turn::WHOLE)
        },
        2 => Body {
            text: format!("line {} tube={tube}", run(&[from, to])),
            ..straight_tube(from, to, tube)
        },
        3 => Body::open(
            format!("flow (-y - {rise}*x, x - {rise}*y, 0.2) from=(1.5,0,-1) t=0..10"),
            vec![],
            vec![bent(move |t| {
                let radius = 1.5 * libm::exp(-10.0 * rise * t);
                (DVec2::from_angle(10.0 * t) * radius).extend(2.0 * t - 1.0)
            })],
        ),
        _ => spring(2 + dice.below(3), dice.number(0.3, 0.8)),
    };
    in_company(dice, body)
}

fn spring(turns: usize, radius: f64) -> Body {
    let coil = move |t: f64| {
        let (sin, cos) = libm::sincos(TAU * turns as f64 * t);
        xyz(radius * sin, -radius * cos, 1.14 * (2.0 * t - 1.0))
    };
    let mut edges = vec![bent(coil)];
    for (t, end) in [(0.0, -1.5), (1.0, 1.5)] {
        let hub = Vec3::Z * coil(t).z;
        edges.extend([segment(Vec3::Z * end, hub), segment(hub, coil(t))]);
    }
    Body::open(format!("spring (0,0,-1.5) (0,0,1.5) turns={turns} radius={radius}"), vec![], edges)
}
