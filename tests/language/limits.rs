//! Every limit, on the 2 MiB stack that a library's caller may have.

use scenec::Error;

use crate::memory::Memory;

fn compile(scene: &str, files: &[(&str, &str)]) -> Result<Option<String>, Error> {
    let run = || Memory(files).compile(scene).map(|figure| figure.title().map(str::to_owned));
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(2 << 20);
        thread.spawn_scoped(scope, run).unwrap().join().unwrap()
    })
}

#[track_caller]
fn assert_refused_with(scene: &str, files: &[(&str, &str)], limit: &str) {
    let error = compile(scene, files).unwrap_err();
    let [only] = error.diagnostics() else { panic!("{error}") };
    assert!(only.message.contains(&format!("limit of {limit}")), "{error}");
}

#[track_caller]
fn assert_refused(scene: &str, limit: &str) {
    assert_refused_with(scene, &[], limit);
}

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn nesting() {
    for (start, open, inner, close) in [
        ("let a = ", "(", "1", ")"),
        ("let a = ", "[", "1", "]"),
        ("let a = ", "-", "1", ""),
        ("let a = ", "1^", "1", ""),
        ("let a = ", "not ", "true", ""),
        ("let a = ", "abs(", "1", ")"),
        ("let a = ", "if true then ", "1", " else 2"),
        ("let a = ", "1 + 1*(", "1", ")"),
        ("", "if true { ", "point (0,0,0)", "}"),
        ("", "group \"g\" { ", "point (0,0,0)", "}"),
        ("", "cut (0,0,9) { ", "point (0,0,0)", "}"),
    ] {
        let scene = |depth| format!("{start}{}", nested(open, inner, close, depth));
        compile(&scene(128), &[]).unwrap();
        assert_refused(&scene(129), "128");
        assert_refused(&scene(100_000), "128");
    }
}

#[test]
fn recursion() {
    let function = |depth| {
        let body = nested("1*(", "f(n - 1) + 1", ")", 120);
        format!("let f(n) = if n == 1 then 1 else {body}\ntitle str(f({depth}))")
    };
    assert_eq!(compile(&function(128), &[]).unwrap().unwrap(), "128");
    assert_refused(&function(129), "128");

    let def = |depth| {
        let body = nested("translate (1,0,0) {", "if n > 1 { d n - 1 }", "}", 120);
        format!("def d(n) {{ {body} }}\nd {depth}")
    };
    compile(&def(128), &[]).unwrap();
    assert_refused(&def(129), "128");
    assert_refused("def d(n) { union { union { if n > 0 { d n - 1 } } } }\nd 100", "128");
}

#[test]
fn the_deepest_blocks_hold_the_deepest_expression() {
    let value = nested("1 + 1*abs(", "1", ")", 128);
    compile(&nested("for i in 1..1 { ", &format!("let a = {value}"), "}", 128), &[]).unwrap();
}

#[test]
fn operators_of_rising_precedence_nest() {
    let value = nested("true or true and 1 == 1 .. 1 + 1*abs(", "1", ")", 128);
    assert_refused(&format!("let a = {value}"), "128");
}

#[test]
fn lists_nested_by_statements() {
    assert_refused(&format!("let a = 1\n{}", "let a = [a]\n".repeat(100_000)), "128");
}

#[test]
fn long_flat_runs_are_not_nesting() {
    let count = 100_000;
    let sum = format!("title str(0{})", "+1".repeat(count));
    assert_eq!(compile(&sum, &[]).unwrap().unwrap(), "100000");
    for scene in [
        format!("let a = false{}", " or false".repeat(count)),
        format!("let a = {}1", "if false then 0 else ".repeat(count)),
        format!("{}{{ }}", "if false { } else ".repeat(count)),
        format!("{}{{ point (0,0,0) }}", "rotate z 1 ".repeat(count)),
        format!("let a = \"a\"{}", "[0]".repeat(count)),
        format!("let a = [0{}]", " for i in 1..1".repeat(count)),
    ] {
        compile(&scene, &[]).unwrap();
    }
}

#[test]
fn steps() {
    let doubling = "let f(n) = if n < 1 then 0 else f(n - 1) + f(n - 1)\n";
    let shared = format!("let a = [1]\n{}", "let a = [a, a]\n".repeat(100));
    for scene in [
        "for i in 1..1e300 { }".into(),
        "let a = sum(1..1e18)".into(),
        format!("{doubling}let a = f(100)"),
        format!("{doubling}curve (t, f(if t > 0.9 then 100 else 0), 0) t=0..1"),
        format!("{doubling}surface f(14) + x*y x=0..1 y=0..1 samples=300"),
        format!("{shared}let b = a == a"),
        "animate t=0..1 frames=2000\nlet a = sum(1..1e6)".into(),
    ] {
        assert_refused(&scene, "100 million evaluation steps");
    }
}

#[test]
fn live_elements() {
    assert_refused("let a = [0 for i in 1..20000001]", "20 million");
    assert_refused(&format!("let a = \"ab\"\n{}", "let a = a + a\n".repeat(60)), "20 million");
    let million = format!("let a = \"{}\"\n", "a".repeat(1_000_000));
    assert_refused(&format!("{million}let b = [a + i for i in 1..21]"), "20 million");
    compile(&format!("{million}for i in 1..50 {{ let b = a + i }}"), &[]).unwrap();
}

#[test]
fn faces_and_segments() {
    let points = "let P = [(i,0,0) for i in 1..10000]\n";
    for scene in [
        format!("{points}for i in 1..600 {{ line P }}"),
        format!("{points}animate t=0..1 frames=600\nline P"),
        "surface x x=0..1 y=0..1 samples=1e9".into(),
        "for i in 1..100000 { sphere (0,0,0) 1 }".into(),
    ] {
        assert_refused(&scene, "5 million faces and segments");
    }
}

#[test]
fn counts() {
    assert_refused("animate t=0..1 frames=2001", "2000 frames");
    assert_refused("canvas 1e12 10", "1000000 pixels");
    assert_refused("surface x x=0..1 y=0..1 lines=1e9", "10000 lines");
    assert_refused("axes ticks=0..1e12", "10000 ticks");
}

#[test]
fn corners() {
    assert_refused("hull [(i, i%2, i%3) for i in 0..200000]", "200000 points");
    assert_refused("polygon [polar(1, i*tau/20001) for i in 0..20000]", "20000 corners");
    assert_refused("prism [(random(i), random(i, 1)) for i in 1..900] (0,0,1)", "20000 corners");
}

#[test]
fn an_outline_that_rounding_tangles_compiles() {
    let scene = "canvas 99 99 margin=12
        line (0.7,-1e49,1e-160) (1e-160,-1e49,0.7) closed bend=35.264389682754654 fill=gold
        arc (0.5,-0.5,1) (1.5,0.7,0) (0,0,0) normal=(0,0,1)";
    assert!(scenec::compile(scene).is_ok());
}

#[test]
fn labels() {
    assert_refused("for i in 0..100000 { label (0,0,0) \"i\" }", "100000 labels");
    let many = "animate t=0..1 frames=2000\nfor i in 0..200 { label (0,0,0) \"i\" }";
    assert_refused(many, "200 labels");
}

#[test]
fn booleans() {
    let bars = |turn| {
        format!("rotate z {turn} {{ for i in 1..1500 {{ box (i,-2000,0) (i + 0.5,2000,1) }} }}")
    };
    assert_refused(&format!("intersection {{ {}; {} }}", bars(0), bars(90)), "4000000 faces");
}

#[test]
fn a_stack_of_wavy_glass_is_within_the_limit_on_visibility() {
    let stack = "for i in 1..6 { surface sin(x*y) + i/10 x=-2..2 y=-2..2 opacity=0.3 }";
    assert!(scenec::compile(stack).is_ok());
}

#[test]
fn a_small_crowd_of_glass_beside_a_great_one_does_not_swell_the_file() {
    let balls = "for i in 1..1500 {
        sphere 13*(random(i), random(i, 1), random(i, 2)) 0.6 skyblue opacity=0.4 }";
    assert!(scenec::compile(balls).unwrap().svg().len() < 3_000_000);
}

#[test]
fn visibility() {
    let balls = "for i in 1..100 { sphere (random(i), random(i, 1), random(i, 2)) 1 opacity=0.5 }";
    assert_refused(&format!("animate t=0..1 frames=200\n{balls}"), "10 million steps");
}

#[test]
fn scene_size() {
    let large = " ".repeat((64 << 20) + 1);
    assert_refused(&large, "64 MiB");
    assert_refused_with("include \"b\"", &[("b", &large)], "64 MiB");
}

#[test]
fn includes() {
    let chain = |length: usize, copies: usize, limit: &str| {
        let texts: Vec<_> = (0..=length)
            .map(|i| {
                (
                    i.to_string(),
                    format!("include \"{}\"\n", i + 1).repeat(copies * usize::from(i < length)),
                )
            })
            .collect();
        let files: Vec<_> = texts.iter().map(|(name, text)| (&name[..], &text[..])).collect();
        assert_refused_with("include \"0\"", &files, limit);
    };
    chain(200, 1, "128");
    chain(100, 2, "64 MiB");
}
