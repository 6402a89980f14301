use pretty_assertions::assert_eq;

use super::*;
use crate::language::statements::{OptionId, StatementSpec, Syntax, VIEWS};

fn completions(marked: &str) -> Completions {
    at(marked, |document, offset| document.complete(offset))
}

fn item(marked: &str, label: &str) -> Completion {
    completions(marked).items.into_iter().find(|it| it.label == label).expect(label)
}

fn labels(marked: &str) -> Vec<String> {
    completions(marked).items.into_iter().map(|it| it.label).collect()
}

fn of_kind(marked: &str, kind: Kind) -> Vec<String> {
    completions(marked).items.into_iter().filter(|it| it.kind == kind).map(|it| it.label).collect()
}

#[track_caller]
fn offers(marked: &str, wanted: &str, unwanted: &str) {
    let all = labels(marked);
    for label in wanted.split_whitespace() {
        assert!(all.iter().any(|it| it == label), "{marked:?} lacks {label}: {all:?}");
    }
    for label in unwanted.split_whitespace() {
        assert!(all.iter().all(|it| it != label), "{marked:?} offers {label}");
    }
}

#[test]
fn a_statement_starts_a_line_a_block_or_follows_a_semicolon() {
    for marked in ["|", "sph|", "for|", "box P Q; |", "group {|}", "union {\n  |\n", "if a {\n|"] {
        offers(marked, "sphere for view", "red sin fill=");
    }
    offers("include \"parts.scene\"\n|\ndef later() {}", "peg", "later");
}

#[test]
fn each_statement_is_offered_just_the_options_in_its_table() {
    let is_plain = |it: &&StatementSpec| !matches!(it.syntax, Syntax::Control | Syntax::View);
    for statement in StatementSpec::all().chain(VIEWS).filter(is_plain) {
        let mut wanted: Vec<_> = statement.all_options().map(OptionId::label).collect();
        let mut seen = std::collections::HashSet::new();
        wanted.retain(|label| seen.insert(label.clone()));
        let offered = of_kind(&format!("{} 1 |", statement.name), Kind::Option);
        assert_eq!(offered, wanted, "{}", statement.name);
    }
}

#[test]
fn an_option_is_offered_once_and_after_the_arguments() {
    offers("line P Q closed width=2 |", "smooth dash= red thick", "closed width= top=");
    assert_eq!(labels("let O = (0,0)\nsphere |")[0], "O");
    assert_eq!(labels("let O = (0,0)\ncone O O 1 |")[0], "top=");
    offers("canvas 300 |", "margin=", "red thick fill=");
    offers("line P Q \\\n  |", "smooth", "sphere");
}

#[test]
fn an_option_takes_its_own_words() {
    assert_eq!(labels("box P Q hidden=|"), ["none", "dashed", "dotted", "faint", "solid"]);
    assert_eq!(labels("colorbar at = b|"), ["right", "below"]);
    assert_eq!(labels("let on = true; box P Q crossings=|"), ["true", "false", "on"]);
    assert_eq!(labels("mesh \"a\" edges=if c then | else auto"), ["auto", "all"]);
    offers("circle O 1 heads=|", "mid none len", "end red");
    offers("box P Q fill=or|", "none orange mix", "dashed pi viridis");
    offers("box P Q color=|", "orange", "none");
    offers("surface x colormap=|", "viridis", "red");
    offers("box P Q width=|", "sqrt pi", "red none true");
}

#[test]
fn a_choice_replaces_the_whole_word_and_adds_no_second_sign() {
    assert_eq!(completions("box P Q wi|th=2").replaces, 8..12);
    assert_eq!(item("box P Q wi|th=2", "width=").insert, "width");
    assert_eq!(item("let a = s|", "sin").insert, "sin()");
    assert_eq!(item("let a = s|(1)", "sin").insert, "sin");
}

#[test]
fn views_and_chains_of_transforms_are_followed() {
    assert_eq!(labels("view |").len(), VIEWS.len());
    offers("view camera A B |", "fov= up=", "distance=");
    offers("view perspective |", "rot Z=", "x");
    offers("view perspective rot |", "x y z", "rot");
    offers("rotate |", "x y z", "translate");
    offers("translate V rotate z 30 | {}", "scale onto", "x normal=");
    offers("translate V onto P |", "normal= rotate", "");
}

#[test]
fn names_are_those_in_scope() {
    let scene = "let a = 1\nfor i in 1..2 { let gone = 1; anchor tip = (0,0) }\n\
                 def peg(P) {\n  let near = 1\n  point |\n}\nlet later = 1\nanimate t=0..1";
    for (marked, names) in [
        (scene, "near P tip a t"),
        ("let a = 1\nlet b = |", "a"),
        ("let f(u, v=2) = sin(|", "u v"),
        ("let s = [| for i in 1..2 for j in 1..i]", "i j"),
        ("let s = [1 for i in 1..2 for j in |]", "i"),
        ("curve (cos(|), 1) u=0..1", "u"),
        ("field (|", "x y z"),
        ("for k in 1.. {\n  point (|\n}", "k"),
    ] {
        assert_eq!(of_kind(marked, Kind::Name).join(" "), names, "{marked}");
    }
}

#[test]
fn a_name_hides_the_languages() {
    let items = completions("let red = 1\nlet red = 2\nbox P Q |").items;
    let reds: Vec<_> = items.iter().filter(|it| it.label == "red").map(|it| &it.detail).collect();
    assert_eq!(reds, ["let red = 2"]);
    offers("def box(size) {}\nbox 1 2 |", "fill=", "at=");
}

#[test]
fn calls_offer_their_parameters_and_what_fits_them() {
    offers("let c = mix(red, |", "blue b= t=", "a= dashed");
    offers("let c = colormap(|", "plasma", "red");
    offers("let c = iterate(|", "sqrt", "pi");
    offers("let f(x, k=2) = x\nlet c = f(1, |)", "k=", "x=");
    offers("include \"parts.scene\"\npeg (0,0) |", "h= fill= red", "P= top=");
    offers("surface sin(u)*v*pi u=0..1 |", "v=", "u= pi=");
}

#[test]
fn a_dot_is_followed_by_a_coordinate_or_a_column() {
    assert_eq!(labels("let P = (1,2)\nlet a = P.|"), ["x", "y", "z"]);
    assert_eq!(labels("for r in csv(\"rain.csv\") {\n  point (r.|\n}"), ["month", "depth"]);
    assert_eq!(labels("let t = csv(\"rain.csv\")\nlet a = 1 + t[0].d|"), ["month", "depth"]);
}

#[test]
fn nothing_is_offered_where_no_known_word_belongs() {
    let places = ["# a |", "label P \"a|\"", "let |", "def p|", "let f(|", "for | in", "style |"];
    for marked in
        places.into_iter().chain(["sphere P 1|", "sphere P 1.|", "set #f|", "point A| = P"])
    {
        assert_eq!(labels(marked), [""; 0], "{marked}");
    }
}

#[test]
fn a_string_that_names_a_file_says_which_kind() {
    let offered = completions("include \"lib/p|a\" # x");
    assert_eq!((offered.replaces, offered.file_extensions), (9..15, &["scene"][..]));
    let kinds = |marked| completions(marked).file_extensions;
    assert!(kinds("line csv(\"|").contains(&"csv"));
    assert!(kinds("mesh \"a.stl\" \"|\"").is_empty());
}
