//! How statements are written.

use pretty_assertions::assert_eq;

use super::{assert_values, error, points, scene, shape, shapes};
use crate::base::color::Color;
use crate::scene::{Hidden, Kind, View};

const DIAGONAL: [[f64; 3]; 2] = [[0.0; 3], [1.0, -1.0, 1.0]];

#[test]
fn one_line_in_many_spellings() {
    for text in [
        "line (0,0,0) (1,-1,1)",
        "line (0,0,0), (1,-1,1), red, width = 2",
        "line(0,0,0)(1,-1,1);;",
        "line width=2 (0,0,0) opacity=1 (1,-1,1)",
        "LINE (0,0,0) (1,-1,1) Red WIDTH=2 Hidden=DASHED Thick",
        "line (0, # across\n 0,\n\n 0) [\n(1,-1,1),\n]",
        "line (0,0,0) \\  # more\n  (1,-1,1)",
        "\u{feff}# title\r\nline (0,0,0) \\\r\n (1,-1,1)\r\n",
        "line\u{a0}(0,0,0)\u{2003}(1,\u{3000}−1,1e−0)\t\u{200b}",
        "if true { line (0,0) (1,-1,1) }",
        "if false { }\n\n# otherwise\nelse if false { }\n  ELSE { line (0,0,0) (1,-1,1) }",
        "line (0,0,0) -(-1,1,-1)",
        "let P = (0,0,0); line P, -(-1,1,-1)",
        "let θ' = (0,0,0); let θ = (1,-1,1); line θ' θ",
        "line [(0,0,0)] [(1,-1,1)]",
        "line (0., .0) (1.0, -1., 2-1)",
    ] {
        assert_eq!(points(text), DIAGONAL, "for {text}");
    }
}

#[test]
fn a_minus_against_its_number_starts_an_argument() {
    let angles = |text: &str| match scene(&format!("let a = 30\nview oblique {text}")).view {
        View::Oblique { phi, theta } => [phi, theta].map(|angle| angle.to_degrees().round()),
        _ => unreachable!(),
    };
    assert_eq!(angles("30 -10"), [30.0, -10.0]);
    assert_eq!(angles("a −10"), [30.0, -10.0]);
    assert_eq!(angles("a - 10 5"), [20.0, 5.0]);
    assert_eq!(angles("a-10 5"), [20.0, 5.0]);
    assert_eq!(angles("a- 10 5"), [20.0, 5.0]);
    assert_eq!(angles("(a -10) 2 * -5"), [20.0, -10.0]);
}

#[test]
fn spacing_is_free_where_one_expression_stands() {
    assert_values(&[("5 -2 +1", "4")]);
    assert_eq!(points("if 3 -2 == 1 { for i in 2 -1..3 -2 { point (i,0,0) } }"), [[1.0, 0.0, 0.0]]);
}

#[test]
fn a_bracket_after_a_space_is_a_new_argument() {
    let list = "let xs = [(0,0,0)]\n";
    assert_eq!(points(&format!("{list}line xs [(1,-1,1)]")), DIAGONAL);
    assert_eq!(points(&format!("{list}line xs[0] (1,-1,1)")), DIAGONAL);
}

#[test]
fn a_hash_is_a_colour_only_with_the_right_digits_after_a_keyword() {
    let color = |text: &str| shape(&format!("#abc def\npoint (0,0,0) {text}")).style.color;
    assert_eq!(color("#F80"), Some(Color::hex(0xff8800)));
    assert_eq!(color("#f808"), Some(Color { a: 0x88, ..Color::hex(0xff8800) }));
    assert_eq!(color("#012345 # comment"), Some(Color::hex(0x012345)));
    assert_eq!(color("color=#01234567"), Some(Color { a: 0x67, ..Color::hex(0x012345) }));
    for comment in ["#12345", "# fff", "#fffx", "#added", "#", "; #fff"] {
        assert_eq!(color(comment), None, "for {comment}");
    }
    assert_eq!(shapes("if true { #fff\n point (0,0,0) } #bad").len(), 1);
}

#[test]
fn own_names_keep_their_case_and_shadow_built_in_ones() {
    assert_values(&[
        ("let a = 1; let A = 2\n[a, A]", "[1, 2]"),
        ("let red = 1; let pi = 3\nred + pi", "4"),
        ("let sin(x) = 7\nsin(0)", "7"),
        ("let min = 1\nmin(min, 2)", "1"),
        ("let step = 2\n[i for i in 0..4 step step]", "[0, 2, 4]"),
    ]);
    let Kind::Curve(curve) = shape("curve (red, 0, 0) red=0..1 width=2").kind else { panic!() };
    assert_eq!((curve.at)(0.5).x, 0.5);
}

#[test]
fn words_win_in_their_own_slot() {
    assert_eq!(points("let y = (0,0,1); rotate y 90 { point (1,0,0) }"), [[0.0, 0.0, -1.0]]);
    assert_eq!(points("let y = (0,0,1); rotate (y) 90 { point (1,0,0) }"), [[0.0, 1.0, 0.0]]);
    assert_eq!(
        points("let scale = 2; scale scale scale scale { point (1,0,0) }"),
        [[4.0, 0.0, 0.0]]
    );
    assert!(matches!(scene("let top = 1; view top").view, View::Orbit { .. }));
    for text in ["let faint = 1; set hidden=faint", "set hidden=if true then faint else none"] {
        assert_eq!(shape(&format!("{text}\npoint (0,0,0)")).style.hidden, Some(Hidden::Faint));
    }
}

#[test]
fn a_word_and_one_equals_sign_start_an_option() {
    let grid = shape("grid x = 0..2 y=-1..1 step=0.5").kind;
    assert!(matches!(grid, Kind::Grid(grid) if grid.step == Some(0.5)));
    assert_eq!(points("def d(a) { if a { point (0,0,0) } }\nlet b = 1; d b == 1"), [[0.0; 3]]);
    assert_eq!(points("point size = (0,0,0) size=3; point size"), [[0.0; 3]; 2]);
}

#[test]
fn the_last_token_of_a_file_is_read_whole() {
    for (width, expected) in [("0.25", 0.25), (".25", 0.25), ("25", 25.0), ("25e-2", 0.25)] {
        assert_eq!(shape(&format!("line (0,0) (1,1) width={width}")).style.width, Some(expected));
    }
}

#[test]
fn strings_are_kept_as_typed() {
    assert_values(&[(r#""$\hat n \\ x$\n \"a\" # b; }""#, r#"$\hat n \\ x$\n "a" # b; }"#)]);
}

#[test]
fn an_expression_continues_at_else() {
    assert_values(&[("let a = if false then 1\n  else if false then 2\n  else 3\na", "3")]);
    assert!(error("let a = 1 +\n2").contains("the end of the line"));
}

#[test]
fn a_def_hides_a_statement_from_there_to_the_end_of_its_block() {
    let text = "point (1,0); if true { def point(x) { POINT (x,x) }; point 2 }; point (3,0)";
    assert_eq!(points(text), [[1.0, 0.0, 0.0], [2.0, 2.0, 0.0], [3.0, 0.0, 0.0]]);
    for name in ["group", "view", "include", "set", "style", "animate", "canvas", "rotate"] {
        let text = format!("def {name}(x) {{ point (x,0) }}\n{name} 1\n{name} 2");
        assert_eq!(points(&text), [[1.0, 0.0, 0.0], [2.0, 0.0, 0.0]], "{name}");
    }
    assert!(error("def let() { }").contains("already a statement"));
}

#[test]
fn own_styles_and_functions_hide_built_in_ones() {
    assert_eq!(shape("style thick width=9; line (0,0) (1,1) thick").style.width, Some(9.0));
    assert_values(&[(
        "let csv(x) = x; let blocks(x) = 2; let missing = 3\ncsv(1) + blocks(0) + missing",
        "6",
    )]);
}

#[test]
fn a_reserved_word_wins_where_it_belongs() {
    let line =
        shape("let closed = red; let both = 1; line (0,0) (1,1) (1,0) closed heads=both").kind;
    assert!(matches!(line, Kind::Line(line) if line.closed && line.heads.ends == [true; 2]));
}

#[test]
fn a_range_variable_may_be_named_like_an_option() {
    for text in
        ["curve (tube, 0) tube=0..1", "let R = 0..1; let w = 3; curve (tube, 0) width=w tube=R"]
    {
        let Kind::Curve(curve) = shape(text).kind else { panic!() };
        assert_eq!(((curve.at)(0.5).x, curve.tube), (0.5, None));
    }
}
