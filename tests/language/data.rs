//! Tables in the language: the arguments of `csv`, blocks and missing cells.

use pretty_assertions::assert_eq;
use scenec::{Error, Figure};

use crate::memory::Memory;

const HOLES: &str = "name,x,y,z,tint\nA,1,1,1,red\nB,2,2,NA,blue\n,3,1,2,\n";

fn compile(scene: &str, table: &str) -> Result<Figure, Error> {
    Memory(&[("d.csv", table)]).compile(scene)
}

#[track_caller]
fn value(expression: &str, table: &str) -> String {
    compile(&format!("title str({expression})"), table).unwrap().title().unwrap().into()
}

/// Checks that `scene` draws just what `whole` does, and gives its warnings.
#[track_caller]
fn draws_as(scene: &str, whole: &str) -> Vec<String> {
    let figure = compile(&format!("let t = csv(\"d.csv\")\n{scene}"), HOLES).unwrap();
    assert_eq!(figure.svg(), compile(whole, "").unwrap().svg(), "{scene}");
    figure.warnings().iter().map(|one| one.message.clone()).collect()
}

#[test]
fn each_argument_of_csv_settles_its_question() {
    for (arguments, table, first_row) in [
        ("header=true", "1,2\n3,4", "[3, 4]"),
        ("header=false", "a,b\n3,4", "[a, b]"),
        ("skip=2", "1,2\n\n3,4", "[3, 4]"),
        ("separator=\":\"", "1:2\n3:4", "[1, 2]"),
        ("separator=\"\\t\", header=false", "1 2\t3", "[1 2, 3]"),
        ("decimal=\",\"", "1.234\t2\n3\t4", "[1234, 2]"),
        ("encoding=\"latin1\", header=false", "é,2", "[Ã©, 2]"),
    ] {
        let cells = format!("[csv(\"d.csv\", {arguments})[0][i] for i in 0..1]");
        assert_eq!(value(&cells, table), first_row, "{arguments}");
    }
}

#[test]
fn a_wrong_argument_of_csv_is_refused() {
    for (argument, expected) in [
        ("header=1", "`true` or `false`"),
        ("skip=-1", "whole and at least 0"),
        ("skip=9", "`skip=` may be too large"),
        ("separator=\"ab\"", "one mark of punctuation"),
        ("decimal=\";\"", "`decimal=` must be"),
        ("encoding=\"klingon\"", "unknown encoding"),
    ] {
        let error = compile(&format!("let t = csv(\"d.csv\", {argument})"), "1,2").unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
    let many = compile("for i in 0..99 { let t = csv(\"d.csv\", skip=i) }", &"1,2\n".repeat(200));
    assert!(many.unwrap_err().to_string().contains("16 ways to read one file"));
}

#[test]
fn a_doubt_about_a_file_is_a_warning_that_an_argument_ends() {
    let table = "2\nx y z\n0 0 1\n1 0 2";
    let figure = compile("let t = csv(\"d.csv\")", table).unwrap();
    assert!(figure.warnings()[0].render(false).contains("`csv(…, skip=1)`"));
    assert!(compile("let t = csv(\"d.csv\", skip=1)", table).unwrap().warnings().is_empty());
}

#[test]
fn blocks_are_tables() {
    let sums = "[sum([r.h for r in b]) for b in blocks(csv(\"d.csv\"))]";
    assert_eq!(value(sums, "h\n1\n2\n\n4\n\n\n8\n16"), "[3, 4, 24]");
}

#[test]
fn a_shape_that_needs_a_missing_cell_is_left_out() {
    let two_dots = "point (1,1,1); point (3,1,2)";
    for body in [
        "point (r.x, r.y, r.z)",
        "let h = sqrt(r.z^2); let P = (r.x, r.y, 0) + (0,0,1)*h; point (P.x, P.y, P[2])",
        "translate (0, 0, r.z) { point (r.x, r.y) }",
        "if r.z > 0 and r.x > 0 { point (r.x, r.y, r.z) }",
        "def dot(h) { point (r.x, r.y, h) }; dot r.z",
    ] {
        let warnings = draws_as(&format!("for r in t {{ {body} }}"), two_dots);
        assert_eq!(warnings, ["missing cells leave out 1 shape"], "{body}");
    }
    let tinted = "for r in t { point (r.x, 0) mix(red, red, r.z); point (r.x, 1) color=r.tint }";
    let whole = "point (1,0) red; point (1,1) red; point (2,1) blue; point (3,0) red";
    assert_eq!(draws_as(tinted, whole), ["missing cells leave out 2 shapes"]);
}

#[test]
fn a_line_through_a_missing_cell_has_a_gap() {
    let through = "[(0,0,0)] + [(r.x, r.y, r.z) for r in t] + [(4,0,0)]";
    let warnings =
        draws_as(&format!("arrow {through}"), "line (0,0,0) (1,1,1); arrow (3,1,2) (4,0,0)");
    assert_eq!(warnings, ["missing cells leave out 1 point"]);
    draws_as(
        &format!("line {through} closed"),
        "line (0,0,0) (1,1,1); line (3,1,2) (4,0,0) (0,0,0)",
    );
    for shape in [
        &format!("polygon {through}"),
        "line (0,0) (1,1) mix(red, blue, t[1].z)",
        "curve (u, t[1].z) u=0..1",
    ] {
        assert_eq!(draws_as(shape, ""), ["missing cells leave out 1 shape"]);
    }
}

#[test]
fn a_missing_cell_can_be_tested_filtered_or_shown_as_nothing() {
    for scene in [
        "for r in t { if not missing(r.z) { point (r.x, r.y, r.z) r.name } }",
        "for r in t { if r.z != \"\" { point (r.x, r.y, r.z) r.name } }",
        "for r in [r for r in t if r.z > 0 and true] { point (r.x, r.y, r.z) r.name }",
    ] {
        assert_eq!(draws_as(scene, "point (1,1,1) \"A\"; point (3,1,2)"), [""; 0]);
    }
    let heights = "[r.z for r in csv(\"d.csv\")]";
    let summary = format!("[min({heights}), max({heights}), missing(sum({heights}))]");
    assert_eq!(value(&summary, HOLES), "[1, 2, true]");
}

#[test]
fn a_setting_that_needs_a_missing_cell_is_an_error() {
    for statement in ["view orbit h 0", "set width=2*h", "canvas 100 + h"] {
        let scene = format!("let h = csv(\"d.csv\")[1].z\n{statement}");
        let error = compile(&scene, HOLES).unwrap_err().to_string();
        assert!(error.contains("`d.csv`, row 3, column 4 (`z`) has no value"), "{error}");
    }
}

#[test]
fn rows_that_a_surface_leaves_out_are_counted() {
    let whole = "x,y,z\n0,0,1\n1,0.2,2\n0.3,1,3\n";
    let [holed, whole] = [&format!("{whole}0.5,0.5,\nNA,2,1"), whole]
        .map(|table| compile("surface csv(\"d.csv\")", table).unwrap());
    assert_eq!(holed.svg(), whole.svg());
    assert_eq!(holed.warnings()[0].message, "missing cells leave out 2 rows");
}

#[test]
fn a_column_is_a_list() {
    let table = "x,Max height (m)\n1,5\n2,\n3,7";
    assert_eq!(value("csv(\"d.csv\").X", table), "[1, 2, 3]");
    assert_eq!(value("max(csv(\"d.csv\")[\"Max height\"])", table), "7");
    let error = compile("let a = csv(\"d.csv\").max_hieght", table).unwrap_err().to_string();
    assert!(error.contains("no column `max_hieght`"), "{error}");
}

#[test]
fn a_table_stands_for_its_points() {
    let (flat, raised) = ("[(1,2), (4,6)]", "[(1,2,3), (4,6,5)]");
    for (table, points) in [
        ("1,2\n4,6", flat),
        ("a,b,c,d\n1,2,3,9\n4,6,5,0", raised),
        ("Z,name,y,x\n3,p,2,1\n5,q,6,4", raised),
        ("x,y,height\n1,2,3\n4,6,5", raised),
        ("a,b,notes\n1,2,\n4,6,", flat),
        ("t,x,y\n0,1,2\n9,4,6", flat),
        ("x,y,name\n1,2,p\n4,6,q", flat),
        (",step,loss\n0,1,2\n1,4,6", flat),
        ("city,a,b\np,1,2\nq,4,6", flat),
    ] {
        for statement in ["line", "point"] {
            let svg = |points| {
                compile(&format!("axes 1; {statement} {points} red"), table).unwrap().svg()
            };
            assert_eq!(svg("csv(\"d.csv\")"), svg(points), "{table}");
        }
    }
    assert_eq!(
        draws_as("point t", "point (1,1,1); point (3,1,2)"),
        ["missing cells leave out 1 point"]
    );
    assert_eq!(
        draws_as("line t (4,4,4)", "line (3,1,2) (4,4,4)"),
        ["missing cells leave out 1 point"]
    );
    for (table, expected) in
        [("x,y\n1,2\n3,4m\n5,6", "row 3, column 2"), ("a\n1\n2", "no two columns")]
    {
        let error = compile("line csv(\"d.csv\")", table).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn an_empty_column_is_not_taken_for_the_next() {
    let figure = compile("point csv(\"d.csv\")", "a,b,c\n1,,2\n3,,4").unwrap();
    assert_eq!(figure.warnings()[0].message, "missing cells leave out 2 points");
}

#[test]
fn a_row_of_totals_is_not_drawn_with_the_table() {
    let body = "name,x,y\na,1,2\nb,2,5\nc,4,1\nd,5,4\n";
    let drawn = |arguments: &str, table: &str| {
        let figure = compile(&format!("line csv(\"d.csv\"{arguments})"), table).unwrap();
        (figure.svg(), figure.warnings().len())
    };
    let (clean, _) = drawn("", body);
    for ending in
        ["Total,12,12", "\nGrand total:,,12", ",12,12", "Yhteensä,12,12", "Sum,12,12\nMean,3,3"]
    {
        let table = format!("{body}{ending}");
        assert_eq!(drawn("", &table), (clean.clone(), 1), "{ending}");
        let footer = format!(", footer={}", ending.trim().lines().count());
        assert_eq!(drawn(&footer, &table), (clean.clone(), 0), "{ending}");
    }
    let with_total = format!("{body}Total,12,12");
    assert_eq!(drawn(", footer=0", &with_total), drawn("", "x,y\n1,2\n2,5\n4,1\n5,4\n12,12"));
    assert_eq!(value("len(csv(\"d.csv\"))", &with_total), "5");
    for data in ["Mean,7,1", "e,12,11", "Summer,3,3"] {
        assert_eq!(drawn("", &format!("{body}{data}")).1, 0, "{data}");
    }
    assert_eq!(drawn(", footer=1", &format!("{body}Source: a, b, c, d, e")), (clean, 0));
}

#[test]
fn dates_in_another_form_are_named() {
    for date in ["01/03/2024", "1.3.24", "1-Mar-24", "\"Mar 1, 2024\""] {
        let error =
            compile("line csv(\"d.csv\")", &format!("day,h\n{date},1\n{date},2")).unwrap_err();
        assert!(error.to_string().contains("row 2, column 1 (`day`)"), "{error}");
        let figure =
            compile("line csv(\"d.csv\")", &format!("day,h,k\n{date},1,1\n{date},2,3")).unwrap();
        assert!(figure.warnings()[0].message.contains("not a date in ISO form"));
    }
    let error =
        compile("line csv(\"d.csv\")", "day,h\nUTC,m\n2024-03-01,1\n2024-03-02,2").unwrap_err();
    assert!(
        error.to_string().contains("row 2, column 1 (`day`): `UTC` is not a number"),
        "{error}"
    );
}
