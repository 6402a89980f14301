//! A formula gives the same bits whether its tape is played or the machine runs it.

use super::*;
use crate::base::geometry::Vec2;
use crate::scene::kind::SurfaceSource;

const NAMES: &str = "let A = (1, -2, 0.5); let ks = [2, 3.5]; let quarter = 90deg
    let f(a, k=2) = k*a^3 - a; let g(P, b) = f(P.x, b)*unit(P - A) + (0, 0, f(b))\n";

fn samples(expression: &str, ranges: &str) -> Vec<[u64; 3]> {
    let Kind::Surface(surface) = shape(&format!("{NAMES}surface {expression} {ranges}")).kind
    else {
        panic!("not a surface")
    };
    let SurfaceSource::Function { at, .. } = surface.source else { panic!("not a formula") };
    let steps = || (-8..=8).map(|step| f64::from(step) / 4.0);
    let places = steps().flat_map(|u| steps().map(move |v| Vec2::new(u, v)));
    let bits = |number: f64| if number.is_nan() { u64::MAX } else { number.to_bits() };
    places.map(|place| at(place).to_array().map(bits)).collect()
}

#[test]
fn a_tape_gives_what_the_machine_does() {
    let plain = [
        "u*v - u/v + u%0.3 - -v",
        "u^2 + v^3 + 2^u + u^v + pow(u, 2)",
        "sqrt(u) + ln(v)",
        "sin(u)*cos(u) + sin(v)*cos(v) + sin(u) + floor(v) + sign(u)",
        "sin(pi*u) + cos(u*quarter) + tan(v*pi/4)",
        "abs(u) + min(u, v) + max(u, v, 0.3, -u) + clamp(u, 0, 1) + hypot(u, v, 1)",
        "sin(atan2(v, u) + asin(u/2)) + min(u*1rad, v)",
        "(u, v)",
        "-(u, 0, v)*2 + A/v - u*A",
        "(cross(A, (u, v, 1)).y, (u, v, 3)[-1], (A*u)[1] + ks[1]*len(ks) + sum(ks))",
        "g((u, v, 1), v) + (f(u), f(v, 3), f(k=u, a=v))",
        "rotate((u, 0, 1), x, 40*v) + polar(u, v*1rad) + lerp(A, (u, v, 0), v)",
        "(if ks[0] > 1 then u else v) + random(u, v)",
        "ks[abs(sign(u))]*v",
        "(date(2024, 3, 1) + 20*u).day + v",
        "A + (0, 0, 1)",
    ];
    let angles = ["(cos(u), sin(u)*v, u/1rad)", "spherical(2, u, u + v*1deg)", "sin(2*u) + v"];
    let cases = (plain.map(|it| (it, "u=-2..2 v=-2..2")).into_iter())
        .chain(angles.map(|it| (it, "u=-90deg..90deg v=-2..2")))
        .chain(plain[..5].iter().map(|&it| (it, "u=-pi..pi v=-2..2")));
    for (expression, ranges) in cases {
        // A choice that depends on a variable is left to the machine.
        let untaped = format!("(if v < 9 then {expression} else 0)");
        assert_eq!(
            samples(&format!("({expression})"), ranges),
            samples(&untaped, ranges),
            "{expression}"
        );
    }
}
