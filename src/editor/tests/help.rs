//! Hover, signatures, swatches and fixes.

use pretty_assertions::assert_eq;

use super::*;

fn hover(marked: &str) -> String {
    at(marked, |it, offset| it.hover(offset)).map(|it| it.markdown).unwrap_or_default()
}

#[track_caller]
fn tells(marked: &str, wanted: &str) {
    assert!(hover(marked).contains(wanted), "{marked:?} gives {:?}", hover(marked));
}

#[test]
fn hover_gives_the_usage_and_the_default_from_the_tables() {
    tells(
        "co|ne P Q 1",
        "```scene\ncone BASE APEX RADIUS\n```\n\nDraws a cone.\n\nOptions: `top=`",
    );
    tells(
        "plane P si|ze=3",
        "The length of its side.\n\nValue: a number, greater than zero\n\nDefault: 2",
    );
    tells("point P SIZE|=3", "A dot's diameter.");
    tells("line P Q clo|sed", "Joins the last point");
    tells("box P Q hidden=dash|ed", "look behind something");
    tells("box P Q dash|ed", "A style: `dash=dashed`");
    tells("view orb|it 1 2", "view orbit AZ EL");
    tells("translate V rot|ate z 1 {}", "Turns its block");
    tells("let c = m|ix(red, blue)", "- `t`: number, by default 0.5");
    tells("let c = mix(red, blue, |t=1)", "by default 0.5");
    tells("f|or i in 1..2 {}", "Repeats a block");
    tells("let c = t|an", "Value: `#d2b48c`");
    tells("canv|as 1", "Each side is a length.");
    tells("def box(P) {}\nBO|X P P", "opposite corners");
    assert_eq!(hover("# sph|ere") + &hover("label P \"r|ed\"") + &hover("point nob|ody"), "");
}

#[test]
fn hover_gives_the_value_of_a_name() {
    let wanted = "```scene\nlet P = (r, 2*r)\n```\n\nValue: `(1.5, 3, 0)`\n\nThe \\*far\\* end.";
    assert_eq!(hover("let r = 1.5\n# The *far* end.\nlet P = (r, 2*r)\npoint |P"), wanted);
    tells("for |i in 1..3 {}", "Values: `1`, `2`, `3`");
    tells("for i in 1..1e3 { if i > 500 { point (|i, 0) } }", "Values: `501`, `502`,");
    tells("def peg(h) { point (|h, 0) }\npeg 2; peg 2; peg 30deg", "Values: `2`, `30°`");
    tells("let k = 2\ncurve (t, |k*t) t=0..1", "Value: `2`");
    tells("translate (0,0,5) { anchor A = (1,0) }\npoint |A", "Value: `(1, 0, 5)`");
    tells("let |s = [i for i in 1..20]", "`[1, 2, 3, 4, 5, 6, 7, 8, …]`, 20 items");
    tells("let |t = csv(\"rain.csv\")", "a table of 2 rows with `month`, `depth`, `in mm`");
    tells("let |a = 2*t\nanimate t=3..4", "Value: `6` (in the first frame)");
    tells("sphre\nlet |a = \"`\" + 1", "Value: `` \"`1\" ``");
    tells("include \"parts.scene\"\npe|g (0,0)", "0.1 }\n```\n\nA round pin.");
}

#[test]
fn hover_does_not_wait_for_a_value_that_takes_long() {
    let scene = "let |a = sum([sum([1 for i in 1..2000]) for j in 1..2000])";
    assert!(hover(scene).ends_with("```"));
}

/// The label, with the active parameter in angle brackets.
fn signature(marked: &str) -> String {
    let Some(mut found) = at(marked, |it, offset| it.signature(offset)) else {
        return "none".into();
    };
    if let Some(active) = found.active.map(|at| found.parameters[at].range.clone()) {
        found.label.insert(active.end, '>');
        found.label.insert(active.start, '<');
    }
    found.label
}

#[test]
fn a_signature_follows_the_cursor() {
    for (marked, wanted) in [
        ("let c = mix(|", "mix(<a>, b, t)"),
        ("let c = mix(rgb(1, 2, 3), |)", "mix(a, <b>, t)"),
        ("let c = mix(rgb(1, 2|, 3), b)", "rgb(r, <g>, b, opacity)"),
        ("let c = mix(t=0.|5, a=red)", "mix(a, b, <t>)"),
        ("let c = max(1, 2, 3, (|", "max(a, <b>, …)"),
        ("let f(θ, k=2) = θ\nlet c = f(1,\n  |)", "f(θ, <k=2>)"),
        ("sphere |", "sphere <CENTER> RADIUS"),
        ("sphere (0, |0)", "sphere <CENTER> RADIUS"),
        ("sphere (0, 0) fill=red |", "sphere CENTER <RADIUS>"),
        ("sphere P 1 width=|", "sphere CENTER RADIUS <width=…>"),
        ("plane P size=|", "plane CENTER normal=N <size=2>"),
        ("line A B C |", "line P Q <…>"),
        ("view camera P |", "view camera EYE <TARGET>"),
        ("translate V rotate z | {}", "rotate z <30> { … }"),
        ("include \"parts.scene\"\npeg P h=|", "peg P <h=1>"),
        ("let a = |", "none"),
        ("sphere P # |", "none"),
    ] {
        assert_eq!(signature(marked), wanted, "{marked}");
    }
}

#[test]
fn swatches_mark_the_colours_and_no_name_that_hides_one() {
    let text = "# red\nbox P Q Gold fill=#f808 \"blue\"\nlet tan = tan(1)\nlet red = red\n\
                group { set rgb(1, 2, 3) rgb(a, 0, 0) red tan (navy) }";
    let swatches = Document::new("a.scene", text).swatches();
    let found: Vec<_> = swatches.into_iter().map(|it| (&text[it.range], it.color)).collect();
    let wanted = [
        ("Gold", [255, 215, 0, 255]),
        ("#f808", [255, 136, 0, 136]),
        ("red", [255, 0, 0, 255]),
        ("rgb(1, 2, 3)", [1, 2, 3, 255]),
        ("navy", [0, 0, 128, 255]),
    ];
    assert_eq!(found, wanted);
}

#[test]
fn each_spelling_of_a_colour_is_that_colour() {
    assert_eq!(spellings([255, 0, 0, 255]), ["#ff0000", "red", "rgb(255, 0, 0)"]);
    for color in (0..=255).map(|a| [0, 255, 255, a]) {
        for text in spellings(color).iter().map(|it| format!("set {it}")) {
            assert_eq!(Document::new("a.scene", &text).swatches()[0].color, color, "{text}");
        }
    }
}

#[test]
fn a_check_waits_for_nothing_slow_and_blames_nothing_for_that() {
    let messages = |text: &str| {
        let found = Document::new("main.scene", text).files(&FILES).check();
        found.into_iter().map(|it| it.message).collect::<Vec<_>>()
    };
    let slow = "difference { mesh \"gone.stl\" }\nflow (1, 0) t=0..1\nfor i in 1..1e7 {}\n";
    assert_eq!(messages(slow), [""; 0]);
    assert_eq!(messages(&format!("{slow}sphre")), ["unknown statement `sphre`"]);
    assert!(messages("animate t=0..1\npoint (1/t, 0)")[0].contains("divides by zero"));
    assert!(messages("include \"gone.scene\"")[0].contains("cannot read"));
}

fn fixed(text: &str) -> Option<String> {
    let found = Document::new("main.scene", text).files(&FILES).check();
    let fix = found[0].fix.as_ref()?;
    let (before, after) = (fix.location.column - 1, fix.location.end_column - 1);
    let kept: String = text.chars().take(before).collect();
    Some(kept + &fix.replacement + &text.chars().skip(after).collect::<String>())
}

#[test]
fn a_fix_replaces_just_the_misspelt_word() {
    for (slip, meant) in [
        ("<sphre> (0,0) 1", "sphere"),
        ("<cube> (0,0) (1,1,1)", "box"),
        ("let é = 1; point (é,0) <colr>=red", "color"),
        ("point (0,0) (<crimsn>)", "crimson"),
        ("point (0,0) hidden=<dashd>", "dashed"),
        ("point (0,0) hidden=\"<dashd>\"", "dashed"),
        ("let radius = 1; sphere (0,0) 2*<raduis>", "radius"),
        ("let a = <arcsin>(1)", "asin"),
        ("let a = csv(\"rain.csv\", <sep>=\",\")", "separator"),
        ("let dept = csv(\"rain.csv\"); let a = dept.<dept>", "depth"),
        ("view <orbt> 1 2", "orbit"),
        ("scale 2 <rotat> z 1 {}", "rotate"),
    ] {
        let (before, after) = (slip.split('<').next().unwrap(), slip.rsplit('>').next().unwrap());
        assert_eq!(fixed(&slip.replace(['<', '>'], "")), Some([before, meant, after].concat()));
    }
}

#[test]
fn there_is_no_fix_where_the_slip_is_not_written() {
    assert_eq!(fixed("let dash = \"dashd\"; point (0,0) hidden=dash"), None);
    assert_eq!(fixed("let a = csv(\"rain.csv\").inmm"), None);
    assert_eq!(fixed("point (0,0) qqqqqq"), None);
}
