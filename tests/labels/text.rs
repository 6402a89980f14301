use std::path::Path;

use glam::DVec2;
use pretty_assertions::assert_eq;
use scenec::{Compiler, Diagnostic, Figure, FileError, Files, Format, Rendering, Source};

use crate::picture::{FLAT, Label, Picture, bounds};

fn statement(text: &str) -> String {
    format!("label (0,0) \"{text}\" at=center fontsize=100")
}

/// Sets a label at 100 pixels to the em.
fn set(text: &str) -> Label {
    Picture::of(&statement(text)).labels.remove(0)
}

fn refusal(text: &str) -> Diagnostic {
    scenec::compile(&statement(text)).expect_err(text).diagnostics()[0].clone()
}

/// Serves the same bytes under every name.
struct OneFile(Vec<u8>);

impl Files for OneFile {
    fn read(&self, _: &Path, _: u64) -> Result<Vec<u8>, FileError> {
        Ok(self.0.clone())
    }
}

fn with_file(bytes: &[u8], scene: &str) -> Result<Picture, scenec::Error> {
    let files = OneFile(bytes.to_vec());
    let figure =
        Compiler::new().files(&files).compile(Source::new("a.scene", format!("{FLAT}{scene}")));
    Ok(Picture::read(&figure?.svg()))
}

#[test]
fn pairs_are_kerned_and_marks_are_composed() {
    let width = |text| set(text).size().x;
    let unkerned = width("AH") + width("HV") - width("HH");
    assert!(width("AV") < unkerned - 5.0);
    assert_eq!(set("e\u{301}").contours, set("é").contours);
}

#[test]
fn latin_greek_cyrillic_and_symbols_are_outlines() {
    for text in ["Größe żółć", "ἀρχή γωνία", "Ёж щука ї", "a ⊗ b ∠", r"$v_\text{ср} + Ж$"]
    {
        let svg = scenec::compile(&statement(text)).unwrap().svg();
        assert!(!svg.contains("<text"), "{text}");
        let letters = text.chars().filter(|letter| !letter.is_ascii()).count();
        assert!(Picture::read(&svg).labels[0].contours.len() >= letters);
    }
}

#[test]
fn text_and_maths_share_a_baseline_and_a_size() {
    let label = set(r"H$\mathrm{H}$");
    let [text, maths] = [0, 1].map(|glyph| bounds(label.contours[glyph].iter()));
    assert!((text.1.y - maths.1.y).abs() < 0.5 && (text.0.y - maths.0.y).abs() < 5.0);
    assert!(maths.0.x > text.1.x);
}

#[test]
fn lines_are_centred_and_never_collide() {
    let label = set(r"H\nHHH");
    let [top, _, below] = [0, 1, 2].map(|glyph| bounds(label.contours[glyph].iter()));
    assert!((top.0.x - below.0.x).abs() < 0.1 && (below.1.y - top.1.y - 120.0).abs() < 0.1);
    let tall = r"$\dfrac{1}{y}$";
    assert!(set(&format!(r"{tall}\n{tall}")).size().y > 2.0 * set(tall).size().y);
}

#[test]
fn maths_has_rules_accents_roots_and_matrices() {
    for (text, contours) in [
        (r"$\frac{1}{2}$", 3),
        (r"$\hat n$", 2),
        (r"$\vec v$", 2),
        (r"$\sqrt{2}$", 3),
        (r"$\ket{1}$", 3),
        (r"$\begin{pmatrix}1&2\\3&5\end{pmatrix}$", 6),
    ] {
        assert_eq!(set(text).contours.len(), contours, "{text}");
    }
    assert!(set(r"$\frac12$").size().y < 0.7 * set(r"$$\frac12$$").size().y);
}

#[test]
fn text_from_data_is_plain() {
    let scene =
        "for r in csv(\"d.csv\") { label (0,0) r.name; label (0,90) \"$x_\" + r.name + \"$\" }";
    let picture = with_file(b"name,n\n$\\nope{^~$,1\n", scene).unwrap();
    assert!(picture.labels.iter().all(|label| label.size().x > 40.0 && label.size().y < 20.0));
}

#[test]
fn a_tex_mistake_points_into_the_string() {
    let column = |text: &str, fault: &str| {
        let line = statement(text);
        line[..line.find(fault).unwrap()].chars().count() + 1
    };
    for (text, fault, message) in [
        (r"é $x + \alpah$", r"\alpah", r"unknown TeX command `\alpah`"),
        (r"$a$ and $b^1^2$", "^2", "double superscript"),
        (r"ok $\frac{1}{2$", r"\frac", "ends too soon"),
        (r"$\text{אב, גד} \alpah$", r"\alpah", "unknown TeX command"),
        (r"$\big x$", r"\big", "invalid delimiter"),
        (r"$\color{red}x$", r"\color", "colour"),
    ] {
        let diagnostic = refusal(text);
        assert!(diagnostic.message.contains(message), "{}", diagnostic.message);
        assert_eq!(diagnostic.location.column, column(text, fault), "{text}");
    }
}

#[test]
fn ruinous_tex_is_refused_on_a_small_stack() {
    let nested = |open: &str, close: &str, depth| {
        format!("${}x{}$", open.repeat(depth), close.repeat(depth))
    };
    let doubling =
        r"\def\a{xxxxxxxx}\def\b{\a\a\a\a\a\a\a\a}\def\c{\b\b\b\b\b\b\b\b}\def\d{\c\c\c\c\c\c\c\c}";
    let texts = [
        nested("{", "}", 4000),
        nested(r"\sqrt{", "}", 1000),
        nested("x^{", "}", 2000),
        nested(r"\left(", r"\right)", 700),
        nested(r"\hat{", "}", 1600),
        r"$\def\a{\a}\a$".into(),
        r"$\def\a{\a\a}\a$".into(),
        r"$\def\a#1{\a{#1#1}}\a x$".into(),
        format!(r"${doubling}\d\d\d\d\d\d\d\d$"),
        r"$\rule{99999999em}{99999999em}$".into(),
        r"$\left\{\rule{1em}{99999999999em}\right|$".into(),
        r"$\smash{\rule{1em}{99999999em}}$".into(),
        r"$\widehat{\kern99999999999em}$".into(),
        "x".repeat(10_001),
    ];
    let check = move || {
        for text in texts {
            let message = refusal(&text).message;
            assert!(message.contains("limit"), "{message} for {text:.40}");
        }
        assert!(set(&nested(r"\sqrt{", "}", 14)).contours.len() > 14);
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn characters_without_a_font_stay_text_with_room_reserved() {
    let figure = scenec::compile(&statement("H坐标H")).unwrap();
    let svg = figure.svg();
    assert!(svg.contains(">坐标</text>"));
    assert!((Picture::read(&svg).labels[0].size().x - set("HH").size().x - 200.0).abs() < 0.5);
    let error = figure.render(Format::Png, &Rendering::default()).unwrap_err();
    assert!(error.to_string().contains("font"));
}

#[test]
fn a_scenes_font_comes_first_and_the_built_in_one_fills_its_gaps() {
    let typewriter = ratex_katex_fonts::ttf_bytes("KaTeX_Typewriter-Regular.ttf").unwrap();
    let scene = "font \"mono.ttf\"\nlabel (0,0) \"iiiiiiiiii\"; label (0,50) \"Ж\"";
    let picture = with_file(&typewriter, scene).unwrap();
    assert!((picture.label("iiiiiiiiii").size().x - 10.0 * 0.525 * 16.0).abs() < 3.0);
    assert!(picture.label("Ж").size().x > 10.0);
}

#[test]
fn a_bad_font_file_is_named_for_what_it_is() {
    let whole = ratex_katex_fonts::ttf_bytes("KaTeX_Main-Bold.ttf").unwrap();
    for (bytes, cause) in [
        (&b""[..], "not a font"),
        (b"<!DOCTYPE html><html></html>", "not a font"),
        (b"wOF2\0\x01\0\0", "WOFF"),
        (&whole[..whole.len() / 2], "cut short"),
    ] {
        let error = with_file(bytes, "font \"f.ttf\"").err().unwrap();
        assert!(error.diagnostics()[0].message.contains(cause), "{error}");
        assert_eq!(error.diagnostics()[0].location.line, 3);
    }
}

#[test]
fn labels_without_ink_draw_nothing() {
    let picture = Picture::flat(r#"label (0,0) " "; point A = (9,9) ""; label (0,0) "$\,$\n""#);
    assert!(picture.labels.is_empty());
}

const VARIABLE: &[u8] = include_bytes!("fonts/variable.ttf");
const REGULAR: &[u8] = include_bytes!("fonts/regular.ttf");
const EMOJI: &[u8] = include_bytes!("fonts/emoji.ttf");
const LIGATURE: &[u8] = include_bytes!("fonts/ligature.ttf");
const SCRIPTS: &[u8] = include_bytes!("fonts/scripts.ttf");

fn figure_in(font: &[u8], text: &str) -> Figure {
    let source = Source::new("a.scene", format!("font \"f.ttf\"\n{}", statement(text)));
    Compiler::new().files(&OneFile(font.to_vec())).compile(source).unwrap()
}

fn set_in(font: &[u8], text: &str) -> Label {
    Picture::read(&figure_in(font, text).svg()).labels.remove(0)
}

/// What is left to the viewer, from left to right.
fn unset(figure: &Figure) -> Vec<String> {
    let svg = figure.svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    let words = texts.flat_map(|text| text.children()).filter(|node| node.is_text());
    words
        .map(|node| node.text().unwrap().trim().into())
        .filter(|s: &String| !s.is_empty())
        .collect()
}

/// The size of each contour in tenths of a pixel, which tells these tests' glyphs apart, and the
/// side that it bulges to, which tells a bracket from its mirror image.
fn shapes(label: &Label) -> Vec<[i64; 3]> {
    let shape = |contour: &Vec<DVec2>| {
        let (min, max) = bounds(contour.iter());
        [max.x - min.x, max.y - min.y, contour[0].x - min.x].map(|at| (at * 10.0).round() as i64)
    };
    label.contours.iter().map(shape).collect()
}

/// Checks that a label shows these parts, each as it is when set alone, from left to right.
#[track_caller]
fn assert_shows(set: impl Fn(&str) -> Label, text: &str, parts: &[&str]) {
    let (label, mut next, mut left) = (set(text), 0, f64::NEG_INFINITY);
    let actual = shapes(&label);
    for part in parts {
        let expected = shapes(&set(part));
        let range = next..(next + expected.len()).min(actual.len());
        let is_alike = |(a, b): (&i64, &i64)| (a - b).abs() <= 1;
        let pairs = actual[range.clone()].as_flattened().iter().zip(expected.as_flattened());
        assert!(
            range.len() == expected.len() && pairs.into_iter().all(is_alike),
            "{part} in {text}"
        );
        let start = bounds(label.contours[range.clone()].iter().flatten()).0.x;
        assert!(start > left, "{part} in {text}");
        (next, left) = (range.end, start);
    }
    assert_eq!(next, actual.len(), "{text}");
}

#[test]
fn a_variable_font_is_set_at_regular_weight() {
    // Its default is thin, with stems of about 3 px here.
    let [variable, regular] = [VARIABLE, REGULAR].map(|font| set_in(font, "IHo HIoHIo"));
    assert!(shapes(&variable)[0][0] > 80);
    assert_eq!(variable.contours.len(), regular.contours.len());
    for (a, b) in variable.contours.iter().zip(&regular.contours) {
        let (a, b) = (bounds(a.iter()), bounds(b.iter()));
        assert!(a.0.distance(b.0).max(a.1.distance(b.1)) < 0.5, "{a:?} should be {b:?}");
    }
}

#[test]
fn a_colour_emoji_font_changes_no_text() {
    for text in ["0123456789", " # 1 * 2 ©", "$x$ אב 1 ג", r"$x_1 \text{ © 2}$"] {
        assert_eq!(set_in(EMOJI, text).contours, set(text).contours, "{text}");
    }
}

#[test]
fn a_colour_picture_is_left_to_the_viewer_whole() {
    for (font, text, picture) in [
        (EMOJI, "1 🔴", "🔴"),
        (EMOJI, "a 1\u{fe0f}\u{20e3}", "1\u{fe0f}\u{20e3}"),
        (EMOJI, "a 👩\u{200d}🔬", "👩\u{200d}🔬"),
        (LIGATURE, "aHI", "HI"),
    ] {
        let figure = figure_in(font, text);
        assert_eq!(unset(&figure), [picture]);
        let error = figure.render(Format::Png, &Rendering::default()).unwrap_err();
        assert!(error.to_string().contains("not in colour"), "{error}");
    }
}

/// As in the Unicode standard's examples, the capitals A to F stand for Hebrew letters.
fn hebrew(text: &str) -> String {
    let letter = |c: char| "ABCDEF".find(c).map_or(c, |at| "אבגדהש".chars().nth(at).unwrap());
    text.chars().map(letter).collect()
}

#[test]
fn right_to_left_words_keep_their_order_round_punctuation_numbers_and_maths() {
    for (written, shown) in [
        ("AB CD", "D C B A"),
        ("AB, CD!", "! D C , B A"),
        ("AB 12.5 CD", "D C 1 2 . 5 B A"),
        ("A-B: 30%", "3 0 % : B - A"),
        ("A (B] C", "C [ B ) A"),
        ("x AB, CD y!", "x D C , B A y !"),
        ("AB x y CD.", ". D C x y B A"),
        ("AB $x+1$ CD", "D C $x+1$ B A"),
        ("$x$ A, $y$", "$y$ , A $x$"),
        ("\u{200f}x A", "A x"),
        ("\u{200e}A x", "A x"),
        (r"$x\text{AB, CD 12}y$", "$x$ 1 2 D C , B A $y$"),
        (r"$AB+C$", "B A $+$ C"),
    ] {
        assert_shows(set, &hebrew(written), &hebrew(shown).split(' ').collect::<Vec<_>>());
    }
}

/// A word, and its letters in their joined forms from left to right.
const ARABIC: &str = "سلم";
const JOINED: [&str; 3] = ["\u{200d}م", "\u{200d}ل\u{200d}", "س\u{200d}"];

#[test]
fn arabic_is_joined_and_keeps_its_order() {
    let set = |text: &str| set_in(SCRIPTS, text);
    assert_ne!(shapes(&set(JOINED[2])), shapes(&set("س")));
    assert_shows(set, ARABIC, &JOINED);
    assert_shows(set, &format!(r"$\text{{{ARABIC}}}$"), &JOINED);
    assert_shows(set, &format!("{ARABIC}، ١٢ (م)."), &[".", "(", "م", ")", "١", "٢", "،", ARABIC]);
}

#[test]
fn each_script_in_one_font_is_shaped_by_its_own_rules() {
    let set = |text: &str| set_in(SCRIPTS, text);
    // This syllable's vowel is written after its consonant, and drawn before it.
    let syllable = "\u{915}\u{93f}";
    assert_eq!(shapes(&set(syllable)).last(), shapes(&set("\u{915}")).last());
    assert_shows(set, &format!("H {syllable}"), &["H", syllable]);
    assert_shows(set, &format!(r"$x\text{{{syllable}}}$"), &["$x$", syllable]);
    assert_shows(set, &format!("{} {ARABIC}", hebrew("A")), &[ARABIC, &hebrew("A")]);
}

#[test]
fn right_to_left_text_without_a_font_keeps_its_order() {
    let figure = scenec::compile(&statement(&format!("{ARABIC} م، 12 ل"))).unwrap();
    assert_eq!(unset(&figure), ["ل".into(), format!("{ARABIC} م،\u{200f}")]);
}

#[test]
fn maths_nests_in_any_command_that_takes_text() {
    for command in ["text", "textrm", "textnormal", "textup ", "hbox", "raisebox{0pt}"] {
        let parts = [r"$\text{i}$", r"$\text{f}$", "$x$", "$>$", "$0$", "a"];
        assert_shows(set, &format!(r"$\{command}{{if $x>0$}}$ a"), &parts);
    }
    for command in ["fbox", "textbf", "textit"] {
        let [nested, plain] =
            ["$x$", r"\(x\)"].map(|inner| set(&format!(r"$\{command}{{if {inner}}}$")));
        assert_eq!(nested.contours, plain.contours, "{command}");
    }
}
