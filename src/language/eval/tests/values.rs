//! Operators, angles and functions.

use pretty_assertions::assert_eq;

use super::{assert_values, error, points, value};

#[test]
fn operators() {
    assert_values(&[
        ("[1, .5, 1e-3, 2., 1E2]", "[1, 0.5, 0.001, 2, 100]"),
        ("1 + 2*3 - 4/2 - 1", "4"),
        ("[-2^2, 2^3^2, 2^-1, (1 + 2)*3, 2*(1 + 2), (2^3)^2]", "[-4, 512, 0.5, 9, 6, 64]"),
        ("[-1 % 3, 1 % -3, 5.5 % 2, -3 % 3]", "[2, -2, 1.5, 0]"),
        ("not 1 > 2 and false or 1 + 1 == 2", "true"),
        ("[true or 1/0 > 0, false and 1/0 > 0]", "[true, false]"),
        ("if 1 != 1 then 0 else 2 + 3", "5"),
        ("1 + 1..2*2 == [2, 3, 4]", "true"),
        ("-(1,2)*2 + (1,1,1)/2", "(-1.5, -3.5, 0.5)"),
        ("let P = (1,2,3)\n[P.x, -P.z^2, P[1], [[1, 2]][0][1]]", "[1, -9, 2, 2]"),
        ("[1] + [2]", "[1, 2]"),
        ("\"n\" + 224.0 + 0.1*3 + true + -0", "n2240.3true0"),
        ("1 + 2 + \"a\" + 30deg + red", "3a30°#ff0000"),
        ("[\"θab\"[1], len(\"θab\"), 1 == \"1\"]", "[a, 3, false]"),
    ]);
}

#[test]
fn ranges_include_both_ends() {
    let items = |range: &str| value(&format!("[i for i in {range}]"));
    assert_eq!(items("1..3"), "[1, 2, 3]");
    assert_eq!(items("3..1"), "[]");
    assert_eq!(items("0..-0.5"), "[]");
    assert_eq!(items("3..1 step -1"), "[3, 2, 1]");
    assert_eq!(items("1..3 step -1"), "[]");
    assert_eq!(items("0..2.5"), "[0, 1, 2]");
    assert_eq!(items("-0.3..0.3 step 0.1"), "[-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]");
    assert_eq!(items("0..90deg step 45deg"), "[0°, 45°, 90°]");
    assert_eq!(items("1..2 for j in 1..3 if j > i"), "[1, 1, 2]");
}

#[test]
fn what_counts_as_a_quarter_turn() {
    for angle in
        ["90", "90deg", "90°", "1.5707963267948966rad", "pi/2", "tau/4", "0.5*pi", "3*30deg"]
            .into_iter()
            .chain([
                "pi - acos(0)",
                "asin(1)",
                "0 + 90deg",
                "atan2(1, 0)",
                "abs(-pi/2)",
                "pi/2*180/pi",
            ])
            .chain(["acos(0)*180/pi", "(0..pi step pi/2)[1]", "min(pi, pi/2)", "450deg % 360deg"])
    {
        let turned = points(&format!("rotate z {angle} {{ point (1,0,0) }}"));
        assert_eq!(turned, [[0.0, 1.0, 0.0]], "for {angle}");
    }
    let [[x, ..]] = points("for t in 1..pi { if t == 1 { rotate z t { point (1,0,0) } } }")[..]
    else {
        panic!()
    };
    assert_eq!(x, libm::cos(1.0));
}

#[test]
fn angles_and_numbers() {
    assert_values(&[
        ("[sin(30deg), sin(1), cos(pi/2), sin(180°)]", "[0.5, 0.8414709848, 0, 0]"),
        ("[acos(0.5), 90deg/30deg, 3*20deg == 60deg]", "[60°, 3, true]"),
        ("(180deg, 0)", "(3.141592654, 0, 0)"),
        ("[pi + 1, sqrt(1rad)]", "[4.141592654, 1]"),
        ("[polar(2, 90deg), polar(1, 0), polar(1, pi)]", "[(0, 2, 0), (1, 0, 0), (-1, 0, 0)]"),
        ("[spherical(2, 0, 0), spherical(1, 90deg, pi/2)]", "[(0, 0, 2), (0, 1, 0)]"),
    ]);
    for text in ["1 - acos(0)", "spherical(1, 0, 1)", "10..90deg", "lerp(1, 9deg, 0.5)"] {
        assert!(error(&format!("let a = {text}")).contains("deg` or `"), "for {text}");
    }
}

#[test]
fn functions() {
    assert_values(&[
        (
            "[floor(-1.5), ceil(1.2), round(2.5), sign(-3), ln(e), log10(100)]",
            "[-2, 2, 3, -1, 1, 2]",
        ),
        ("[hypot(3, 4), hypot(1, 2, 2), hypot(3e200, 4e200), sinc(0)]", "[5, 3, 5e200, 1]"),
        ("[min(3, 1, 2), max([3, 9]), clamp(5, 0, 2), sum(1..4), len(1..4)]", "[1, 9, 2, 10, 4]"),
        ("[str(pi, 2), str(2.5, 0), str(-0.001, 1), str(30deg, 1)]", "[3.14, 3, 0.0, 30.0°]"),
        ("[dot((1,2,3), (4,5,6)), cross((1,0), (0,1)), norm((3,4))]", "[32, (0, 0, 1), 5]"),
        ("[unit((0,0,5)), dist((1,1), (4,5)), mid((0,0), (2,4))]", "[(0, 0, 1), 5, (1, 2, 0)]"),
        ("[lerp(2, 4, 2), lerp((0,0), (4,0), 0.25)]", "[6, (1, 0, 0)]"),
        ("foot((1,5,5), (0,0,0), (9,0,0))", "(1, 0, 0)"),
        ("foot((1,5,5), (0,0,2), (9,0,2), (3,3,2))", "(1, 5, 2)"),
        ("meet((0,0,0), (1,1,1), (0,0,2), (9,0,2), (3,3,2))", "(2, 2, 2)"),
        ("[rgb(255, 128, 0), rgb(0, 0, 0, 0.5)]", "[#ff8000, #00000080]"),
        ("[mix(black, white, 0.5), colormap(viridis, -1)]", "[#808080, #440154]"),
    ]);
}

#[test]
fn random_is_a_pure_even_hash() {
    let draws = "let r = [random(i, 2) for i in 1..10000]\n";
    assert_eq!(
        value(&format!("{draws}min(r) >= 0 and max(r) < 1 and abs(sum(r) - 5000) < 99")),
        "true"
    );
    assert_eq!(value("[random(1) == random(1), random(1, 2) == random(2, 1)]"), "[true, false]");
}

#[test]
fn names_belong_to_where_they_are_written() {
    assert_values(&[
        ("let a = 1; let f(x) = a + x; let a = 10\nf(a)", "11"),
        ("let a = 1; if true { let a = 2 }\na", "1"),
        ("let f(n) = if n < 2 then n else f(n - 1) + f(n - 2)\nf(15)", "610"),
        ("let f(n) = if n == 0 then 1 else sum([f(n - 1)*i for i in 1..2])\nf(4)", "81"),
        ("let f(x) = x*x\nf(f(2) + f(1))", "25"),
    ]);
    let text = "def a(n) { def b() { if n > 0 { a n - 1 }; point (n,0,0) }; b }\na 2";
    assert_eq!(points(text), [[0.0; 3], [1.0, 0.0, 0.0], [2.0, 0.0, 0.0]]);
}

#[test]
fn a_call_may_name_its_arguments() {
    assert_values(&[
        ("let f(x, k) = x - k\n[f(1, k=3), f(k = 1, x = 3)]", "[-2, 2]"),
        ("let k = 3; let f(c) = c\nf(k == 3)", "true"),
        ("clamp(5, HIGH=2, low=0)", "2"),
        ("[mix(black, white), mix(b=white, t=0, a=black)]", "[#808080, #000000]"),
        ("let s = str(pi,\n  digits=1)\ns", "3.1"),
    ]);
    for (call, expected) in [
        ("f(1, x=2)", "`x` is given twice"),
        ("f(x=1, 2)", "cannot follow a named one"),
        ("f(1, j=2)", "it takes `x` or `k`"),
        ("f(k=2)", "takes 2 arguments, not 1"),
        ("mix(red, t=0.5)", "needs its argument `b`"),
        ("csv(\"d.csv\", sep=\";\")", "did you mean `separator`?"),
        ("min(a=1, b=2)", "no argument called `a`"),
    ] {
        let message = error(&format!("let f(x, k) = x\nlet a = {call}"));
        assert!(message.contains(expected), "{message}");
    }
}
