//! What formatted text looks like.

use pretty_assertions::assert_eq;

use super::assert_same_meaning;
use crate::base::limits::SCENE_BYTES;
use crate::language::format::{format, format_source};
use crate::{Source, compile};

fn assert_formats(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(assert_same_meaning(text), format!("{expected}\n"));
    }
}

#[test]
fn products_are_tight_and_sums_are_spaced() {
    assert_formats(&[
        ("let f ( x,k = 2 )=a * x ^ 2+b / - x", "let f(x, k=2) = a*x^2 + b/-x"),
        ("if(i+j)%2==0 and not(i<1){}", "if (i + j) % 2 == 0 and not (i < 1) { }"),
        ("let a = i%3*2+j*2", "let a = i % 3 * 2 + j*2"),
        ("curve(t,t)t = 0 .. 4 * pi step pi / 6", "curve (t, t) t=0..4*pi step pi/6"),
        ("let r = [1. ..2, 0.. .5, - 1 .. n-1]", "let r = [1. .. 2, 0 .. .5, -1..n - 1]"),
    ]);
}

#[test]
fn a_point_of_bare_numbers_is_one_word() {
    assert_formats(&[
        ("line( 0, - 1.5, 1e3 )(0,0,h)(1,1/2)", "line (0,-1.5,1e3) (0, 0, h) (1, 1/2)"),
        ("label polar(1,2)\"a\"offset=(2mm,1mm)", "label polar(1, 2) \"a\" offset=(2mm, 1mm)"),
        ("line[(0, 0),P[ 0 ].a]dash=[4,2]", "line [(0,0), P[0].a] dash=[4, 2]"),
    ]);
}

#[test]
fn a_definition_is_spaced_and_an_option_is_not() {
    assert_formats(&[
        ("point A=P size = 3", "point A = P size=3"),
        ("anchor A=mix(a,b,t = 1)", "anchor A = mix(a, b, t=1)"),
        ("line width = 2", "line width=2"),
    ]);
}

#[test]
fn spaces_that_have_meaning_keep_it() {
    assert_formats(&[
        ("view orbit 30  -10", "view orbit 30 -10"),
        ("view orbit 30-10 a- 1", "view orbit 30 - 10 a - 1"),
        ("let a = b -1", "let a = b - 1"),
        ("line P ,- Q", "line P, -Q"),
        ("line f  (x) f(x ) xs  [0] xs[ 0]", "line f (x) f(x) xs [0] xs[0]"),
        ("line P\\\n-Q\\\n- R", "line P \\\n  -Q \\\n  - R"),
    ]);
}

#[test]
fn a_mistake_of_spacing_is_not_formatted_away() {
    for text in ["let P = (1,0)\nline P -P\n", "point (2024-03-01, 1)\n"] {
        assert_eq!(format(text).unwrap(), text);
        assert!(compile(text).is_err());
    }
    assert_formats(&[("let a = 2024-13-01", "let a = 2024 - 13 - 01")]);
}

#[test]
fn spellings_and_brackets_stay() {
    let text = "LINE ((.50,−1E3)) #F80 30° \"a  \\\"b\" θ′";
    assert_formats(&[(text, text)]);
}

#[test]
fn separators_of_nothing_go() {
    assert_formats(&[
        (";a ;;b;\n;\ngroup{;c;}; # d", "a; b\ngroup { c }  # d"),
        ("let a = [1,2,]\nlet b = [\n1,\n]", "let a = [1, 2]\nlet b = [\n  1,\n]"),
        ("a; #bad", "a;  #bad"),
        ("a \\\n;\nb", "a \\\n  ;\nb"),
    ]);
}

#[test]
fn lines_stay_and_are_indented() {
    let formatted = "\
def f(n) {
  # Why.
  for i in 1..n { for j in 1..n {
    line (i, j) \\
      (j, i) \\
      red
  } }

  if n > 1 {
    a
  } else if n > 0 { b }
  else {
    c
    # Last.
  }
  translate P \\
    rotate z 3 {
    d
  }
  let ink = if a then b
    # Or.
    else c
  let all = [
    (1,2), f(a,
      b), f(c,
      d),
    a
    * b
  ]
}";
    let flat: Vec<_> = formatted.lines().map(str::trim_start).collect();
    assert_formats(&[(&flat.join("\n"), formatted), (&flat.join(" \n\t\t"), formatted)]);
}

#[test]
fn one_blank_line_is_enough() {
    assert_formats(&[("\n\na\n\n\n\ngroup {\n\nb\n\n}\n\n\n", "a\n\ngroup {\n  b\n}")]);
    assert_eq!(format(" \n\n").unwrap(), "");
}

#[test]
fn neighbouring_comments_line_up() {
    let long = format!("title \"{}\"", "long ".repeat(12));
    assert_formats(&[
        (
            "a #1\nlabel \"面积\"   # 2 \n\nb      # 3",
            "a             #1\nlabel \"面积\"  # 2\n\nb  # 3",
        ),
        (&format!("a # 1\n{long} # 2"), &format!("a  # 1\n{long}  # 2")),
    ]);
}

#[test]
fn a_file_keeps_its_mark_its_encoding_and_its_line_ends() {
    let (text, formatted) = ("\u{feff}title  \"é𝑥\"\r\naxes", "\u{feff}title \"é𝑥\"\r\naxes\r\n");
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        assert_eq!(format_source(&Source::new("a", encode(text))).unwrap(), encode(formatted));
    }
}

#[test]
fn what_the_compiler_cannot_read_is_refused() {
    let deep = format!("a {}1{}", "(".repeat(129), ")".repeat(129));
    let swelling = format!("a \"{}\"{}", "x".repeat(SCENE_BYTES as usize - 10), "1+1+1");
    for (bytes, cause) in [
        (&b"axes\nline (1 2)"[..], "a:2:9"),
        (b"title \"caf\xe9\"", "not UTF-8"),
        (b"# a\raxes", "carriage return"),
        (deep.as_bytes(), "128 levels"),
        (swelling.as_bytes(), "formatting would take the scene past the limit"),
    ] {
        let error = format_source(&Source::new("a", bytes)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(format(&deep.replacen("(1)", "1", 1)).is_ok());
}
