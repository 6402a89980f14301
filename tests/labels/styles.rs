//! Families, emphasis, alignment and macros.

use std::path::Path;

use glam::DVec2;
use pretty_assertions::assert_eq;
use scenec::{Compiler, FileError, Files, Source};

use crate::picture::{FLAT, Label, Picture, bounds};

/// The fonts of these tests, the built-in ones, and a table.
struct Fonts;

impl Files for Fonts {
    fn read(&self, path: &Path, _: u64) -> Result<Vec<u8>, FileError> {
        let read = |folder: &str| {
            std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join(path)).ok()
        };
        let font = read("tests/labels/fonts").or_else(|| read("src/text/arimo"));
        Ok(font.unwrap_or_else(|| b"name,value,day\nx-1,-2.5,2024-03-01\n".to_vec()))
    }
}

fn compile(scene: &str) -> Result<Picture, scenec::Error> {
    let source = Source::new("a.scene", format!("{FLAT}{scene}"));
    Ok(Picture::read(&Compiler::new().files(&Fonts).compile(source)?.svg()))
}

/// The last label of a scene that ends with its text and options, at 100 pixels to the em.
fn set(before: &str, label: &str) -> Label {
    let scene = format!("{before}\nlabel (0,0), {label} offset=(0,0) fontsize=100");
    compile(&scene).unwrap_or_else(|error| panic!("{error}")).labels.pop().unwrap()
}

#[track_caller]
fn assert_alike(a: &Label, b: &Label) {
    assert_eq!(a.contours.len(), b.contours.len(), "{} and {}", a.source, b.source);
    for (a, b) in a.contours.iter().zip(&b.contours) {
        let (a, b) = (bounds(a.iter()), bounds(b.iter()));
        assert!(a.0.distance(b.0).max(a.1.distance(b.1)) < 0.4, "{a:?} should be {b:?}");
    }
}

/// The width of an `I` half way up, and the slope by which it leans.
fn stem(label: &Label) -> (f64, f64) {
    let across = |share: f64| {
        let y = label.min.y + label.size().y * share;
        let sides = label.contours[0].windows(2).filter(|ends| (ends[0].y < y) != (ends[1].y < y));
        let cross = |ends: &[DVec2]| ends[0].lerp(ends[1], (y - ends[0].y) / (ends[1] - ends[0]).y);
        let (left, right) = bounds(sides.map(cross).collect::<Vec<_>>().iter());
        (right.x - left.x, left.midpoint(right))
    };
    let rise = across(0.3).1 - across(0.7).1;
    (across(0.5).0, -rise.x / rise.y)
}

#[test]
fn bold_is_heavier_and_italic_leans_in_every_kind_of_font() {
    for font in ["serif", "sans", "\"regular.ttf\"", "\"variable.ttf\"", "\"family.ttc\""] {
        let [plain, bold, italic, both] = ["", "bold", "italic", "bold italic"]
            .map(|style| stem(&set(&format!("font {font}"), &format!("\"I\" {style}"))));
        assert!(bold.0 > 1.3 * plain.0 && both.0 > 1.3 * italic.0, "{font}");
        assert!(plain.1.abs() < 0.02 && bold.1.abs() < 0.02, "{font}");
        assert!([italic.1, both.1].iter().all(|slope| (0.17..0.26).contains(slope)), "{font}");
    }
}

#[test]
fn the_built_in_italic_has_letters_of_its_own() {
    // Unlike the upright one, it reaches below the baseline.
    assert!(set("", "\"f\" italic").size().y > set("", "\"f\"").size().y + 15.0);
}

#[test]
fn a_true_bold_or_italic_is_found_among_the_scenes_fonts() {
    let files = "font \"Arimo-Regular.ttf\"; font \"Arimo-Italic.ttf\"; font \"Arimo-Bold.ttf\"";
    for style in ["", "bold", "italic"] {
        let label = format!("\"HIo\" {style}");
        assert_alike(&set(files, &label), &set("font sans", &label));
        assert_alike(&set("font \"family.ttc\"", &label), &set("font sans", &label));
    }
    let bold = set("font \"variable.ttf\" weight=700", "\"HIo\"");
    assert_alike(&set("font \"variable.ttf\"", "\"HIo\" bold"), &bold);
}

#[test]
fn index_and_weight_choose_within_a_file() {
    for (choice, style) in
        [("index=1", "bold"), ("weight=700", "bold"), ("index=2 weight=400", "italic")]
    {
        let chosen = set(&format!("font \"family.ttc\" {choice}"), "\"HIo\"");
        assert_alike(&chosen, &set("font sans", &format!("\"HIo\" {style}")));
    }
    let stems = [100, 250, 400, 650, 900]
        .map(|weight| stem(&set(&format!("font \"variable.ttf\" weight={weight}"), "\"I\"")).0);
    assert!(stems.is_sorted_by(|a, b| a + 1.0 < *b), "{stems:?}");
}

#[test]
fn a_choice_that_the_file_lacks_lists_what_it_has() {
    for (choice, expected) in [
        ("\"family.ttc\" index=3", "it has 0 (Arimo), 1 (Arimo Bold), 2 (Arimo Italic)"),
        ("\"regular.ttf\" index=1", "no font at index 1"),
        ("\"family.ttc\" weight=500", "has only 400, 700"),
    ] {
        let error =
            compile(&format!("font {choice}; label (0,0) \"H\"")).err().unwrap().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn sans_maths_is_set_in_the_letters_of_sans_words() {
    for (maths, words) in [
        (r#""$x$""#, r#""x" italic"#),
        (r#""$\beta$""#, r#""β" italic"#),
        (r#""$\Omega$""#, r#""Ω""#),
        (r#""$25$""#, r#""25""#),
        (r#""$\sin$""#, r#""sin""#),
        (r#""$\operatorname{sgn}$""#, r#""sgn""#),
        (r#""$\mathrm d$""#, r#""d""#),
        (r#""$\mathbf E$""#, r#""E" bold"#),
        (r#""$\boldsymbol v$""#, r#""v" bold italic"#),
        (r#""$v$" bold"#, r#""v" bold italic"#),
        (r#""$\text{on}$" italic"#, r#""on" italic"#),
    ] {
        assert_alike(&set("font sans", maths), &set("font sans", words));
    }
    // These letters mean what they do by their shape.
    for maths in [r#""$\mathbb R$""#, r#""$\mathcal L$""#, r#""$\mathfrak g$""#] {
        assert_alike(&set("font sans", maths), &set("", maths));
    }
}

#[test]
fn sans_reaches_into_every_construction() {
    let sans = set("font sans", "\"$H$\"").contours[0].len();
    for tex in [
        r"\frac{1}{H}",
        r"\sqrt[H]{2}",
        r"x^H",
        r"\sum_H",
        r"\hat H",
        r"\left(H\right)",
        r"\begin{pmatrix}1&H\end{pmatrix}",
        r"\underbrace{H}",
        r"\xrightarrow{H}",
        r"\boxed{H}",
        r"\overset{H}{=}",
        r"\mathrlap{H}",
    ] {
        let label = set("font sans", &format!("\"${tex}$\""));
        assert!(label.contours.iter().any(|contour| contour.len() == sans), "{tex}");
    }
}

#[test]
fn a_sans_minus_is_level_with_a_fractions_bar() {
    let label = set("font sans", r#""$-\frac{}{\phantom{1}}$""#);
    let [minus, bar] = [0, 1].map(|at| bounds(label.contours[at].iter()));
    assert!((minus.0.midpoint(minus.1).y - bar.0.midpoint(bar.1).y).abs() < 1.0);
}

#[test]
fn bold_makes_maths_bold_and_italic_leaves_it() {
    assert_alike(&set("", "\"$x$\" bold"), &set("", r#""$\boldsymbol x$""#));
    assert_alike(&set("", "\"$2$\" bold"), &set("", r#""$\mathbf 2$""#));
    let formula = r#""$2x + \sin y + \operatorname{tr} A$""#;
    assert_alike(&set("", &format!("{formula} italic")), &set("", formula));
}

#[test]
fn a_scenes_own_words_hide_the_new_ones() {
    assert_alike(&set("style bold crimson", "\"H\" bold"), &set("", "\"H\""));
    assert_alike(
        &set("let sans = \"regular.ttf\"; font sans", "\"H\""),
        &set("font \"regular.ttf\"", "\"H\""),
    );
    assert!(
        compile("def macro(P) { point P }; macro (0,0); let sloped = red; line (0,0) (1,1) sloped")
            .is_ok()
    );
}

#[test]
fn align_lines_up_the_lines() {
    for (align, below) in [("left", 0), ("center", 1), ("right", 2)] {
        let label = set("", &format!("\"HHH\\nH\" align={align}"));
        let left = |at: usize| bounds(label.contours[at].iter()).0.x;
        assert!((left(3) - left(below)).abs() < 0.2, "{align}");
    }
}

#[test]
fn a_number_has_a_true_minus() {
    let row = "let r = csv(\"t.csv\")[0]";
    for (label, expected) in [
        ("-2.5", "−2.5"),
        ("(1, -2, 0)", "(1, −2, 0)"),
        ("r.value", "−2.5"),
        ("r.name", "x-1"),
        ("r.day", "2024-03-01"),
    ] {
        assert_alike(&set(row, label), &set("", &format!("\"{expected}\"")));
    }
}

#[test]
fn a_macro_is_its_meaning() {
    for (macros, short, long) in [
        (r#"macro "\vb" "\mathbf{#1}""#, r"\vb{E} + \vb v", r"\mathbf{E} + \mathbf v"),
        (
            r#"macro "\pd" "\frac{\partial #1}{\partial #2}""#,
            r"\pd fx",
            r"\frac{\partial f}{\partial x}",
        ),
        (r#"macro "\a" "\b^2"; macro "\b" "y""#, r"\a", "y^2"),
        (r#"macro "\a" "x"; macro "\a" "y""#, r"\a", "y"),
        (r#"macro "\vec" "\mathbf{#1}""#, r"\vec v", r"\mathbf v"),
        (r#"macro "\a" "x"; macro "\ab" "y""#, r"\ab\a\alpha", r"yx\alpha"),
        (r#"macro "\pc" "5%""#, r"\pc x", r"5\% x"),
        (r#"macro "\av" "_\text{ср אב}""#, r"v\av x", r"v_\text{ср אב} x"),
        (r#"if true { macro "\a" "x" }"#, r"\a", "x"),
    ] {
        assert_alike(&set(macros, &format!("\"${short}$\"")), &set("", &format!("\"${long}$\"")));
    }
}

#[test]
fn a_macro_holds_from_where_it_stands() {
    let label = r#"label (0,0) "$\a$" offset=(0,0) fontsize=100"#;
    let picture = compile(&format!(r#"macro "\a" "x"; {label}; macro "\a" "y"; {label}"#)).unwrap();
    assert_alike(&picture.labels[0], &set("", "\"$x$\""));
    assert_alike(&picture.labels[1], &set("", "\"$y$\""));
    assert!(compile(&format!(r#"{label}; macro "\a" "x""#)).is_err());
    assert!(compile(r#"macro "\a" "x"; axes labels=["$\a$"]"#).is_ok());
}

#[test]
fn macros_that_multiply_are_refused() {
    let names: Vec<_> = ('a'..='z').map(|letter| format!("\\m{letter}")).collect();
    let define = |pair: &[String]| format!("macro \"{}\" \"{}\"\n", pair[0], pair[1].repeat(4));
    let macros: String = names.windows(2).map(define).collect();
    let error =
        compile(&format!("{macros}macro \"\\mz\" \"x\"; label (0,0) \"$\\ma$\"")).err().unwrap();
    assert!(error.to_string().contains("past the limit"), "{error}");
}
