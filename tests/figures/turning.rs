//! What a viewer gets for a drag.

use pretty_assertions::assert_eq;
use scenec::{Compiler, Evaluated, Rendering, Source, Turn};

const RING: &str = "torus (0,0,0) 3 1 skyblue\nlabel (0,0,2) \"top\"\n";
const ASIDE: Turn = Turn { right: 20.0, down: 10.0, draft: false, within: None };

fn evaluated(text: &str) -> Evaluated {
    Compiler::new().evaluate(Source::new("a.scene", text)).unwrap()
}

fn svg(text: &str) -> String {
    scenec::compile(text).unwrap().svg()
}

#[test]
fn a_draft_is_the_same_figure_but_coarser_and_leaves_no_trace() {
    let mut scene = evaluated(RING);
    let draft = scene.turn(&Turn { draft: true, ..ASIDE }).figure.unwrap();
    let exact = scene.turn(&ASIDE).figure.unwrap();
    assert_eq!(exact.svg(), svg(&format!("view orbit 10 30\n{RING}")));
    assert_ne!(draft.svg(), exact.svg());
    assert!(draft.size().0.abs_diff(exact.size().0) <= 4, "{draft:?} {exact:?}");
    assert!(draft.size().1.abs_diff(exact.size().1) <= 4, "{draft:?} {exact:?}");
}

#[test]
fn a_curve_in_a_surface_stays_whole_in_a_draft() {
    let mut scene = evaluated(include_str!("../../samples/mobius.scene"));
    let [draft, exact] = [true, false].map(|draft| {
        let svg = scene.turn(&Turn { draft, ..ASIDE }).figure.unwrap().svg();
        let dark_red = svg.lines().filter(|line| line.contains("#8b0000"));
        dark_red.map(|line| line.matches(['M', 'm']).count()).sum::<usize>()
    });
    assert!((1..=exact).contains(&draft), "{draft} stretches, against {exact}");
}

#[test]
fn a_frame_holds_for_one_picture_only() {
    for own in
        ["", "canvas 500\n", "animate t=0..1 frames=2\n", "panel { point (0,0,0) }; panel {}\n"]
    {
        let mut scene = evaluated(&format!("{own}{RING}"));
        let framed = scene.turn(&Turn { within: Some((320, 150)), ..ASIDE }).figure.unwrap();
        assert_eq!(framed.svg(), svg(&format!("view orbit 10 30\n{own}{RING}canvas 320 150")));
        assert_eq!(scene.draw(None).unwrap().svg(), svg(&format!("{own}{RING}")));
    }
}

#[test]
fn a_stated_scale_is_not_cropped_to_the_frame() {
    let text = format!("canvas scale=40\n{RING}");
    let turned = evaluated(&text).turn(&Turn { within: Some((100, 100)), ..ASIDE });
    assert_eq!(turned.figure.unwrap().svg(), svg(&format!("view orbit 10 30\n{text}")));
}

#[test]
fn the_answer_says_whether_a_drag_does_anything() {
    for (text, turns) in [
        ("point (0,0,0)", true),
        ("view flat\npoint (0,0)", false),
        ("panel { view top; point (0,0,0) }\npanel { point (0,0,0) }", true),
        ("panel { view top; point (0,0,0) }\npanel { view side; point (0,0,0) }", false),
    ] {
        let answer = evaluated(text).turn(&ASIDE).json(&Rendering::default());
        assert_eq!(answer["turns"], turns, "{text}");
    }
}
