use super::*;
use crate::base::calendar::Dating::{self, Calendar, Clock};

const LOG: &str = "let t = csv(\"log.csv\")\n";

#[test]
fn dates_count_in_days() {
    let march = "let d = date(\"2024-03-01\")\n";
    for (expression, expected) in [
        ("d - 1", "2024-02-29"),
        ("0.25 + d", "2024-03-01 06:00"),
        ("d - date(2023, 3, 1)", "366"),
        ("d*1", "19783"),
        ("d + date(\"14:30\")", "2024-03-01 14:30"),
        ("date(\"17:00\") - date(\"08:00\")", "0.375"),
        ("[date(2024, m) for m in 12..13]", "[2024-12-01, 2025-01-01]"),
        ("date(2024, 3, 0)", "2024-02-29"),
        ("[floor(d + 0.9), mid(d, d + 4), max(d, d - 1)]", "[2024-03-01, 2024-03-03, 2024-03-01]"),
        ("[d.year, d.month, d.day, d.weekday, (d + 0.51).minute]", "[2024, 3, 1, 5, 14]"),
        ("strftime(d, \"%-d %B %Y\")", "1 March 2024"),
        ("(d, 2) + (1, 1)", "(2024-03-02, 3, 0)"),
        ("(d, 2) - (d, 0)", "(0, 2, 0)"),
        ("(1, d).y", "2024-03-01"),
        ("d..d + 14 step 7", "2024-03-01..2024-03-15 step 7"),
        ("len(d..d + 1/24 step 1/86400)", "3601"),
        ("[h for h in date(\"8:00\")..date(\"10:00\")]", "[08:00, 09:00, 10:00]"),
        ("d + 1/3 + 1/3 + 1/3 == d + 1", "true"),
        ("[d < \"2024-03-01 00:01\", d == \"2024-03-01\", d == \"x\"]", "[true, true, false]"),
    ] {
        assert_values(&[(&format!("{march}{expression}"), expected)]);
    }
}

#[test]
fn a_cell_is_both_its_date_and_its_text() {
    for (expression, expected) in [
        ("t[0].day + \"!\"", "2024/3/10!"),
        ("t[0].day - t[1].day", "8"),
        ("t[0].day + t[0].at", "2024-03-10 09:30"),
        ("[sort(t.day), sort(t.at)]", "[[2024-03-02, 2024/3/10], [9:30, 10:00]]"),
        ("min(t.day)", "2024-03-02"),
        ("t[0].day == date(2024, 3, 10) and t[0].day == \"2024/3/10\"", "true"),
        ("[r.level for r in t if r.day > \"2024-03-05\"]", "[4]"),
    ] {
        assert_values(&[(&format!("{LOG}{expression}"), expected)]);
    }
    let expected = [[19792.0 + 9.5 / 24.0, 4.0, 0.0], [19784.0 + 10.0 / 24.0, 5.0, 0.0]];
    assert_eq!(points(&format!("{LOG}line t")), expected);
}

#[test]
fn an_axis_knows_that_it_was_given_dates() {
    const NO: Dating = Dating::None;
    for (statement, expected) in [
        ("line t", [Calendar, NO, NO]),
        ("for r in t { point (r.level, r.at, r.day) }", [NO, Clock, Calendar]),
        ("line (t.level, t.day)", [NO, Calendar, NO]),
        ("curve (x, x - d) x=d..d + 9", [Calendar, NO, NO]),
        ("surface x x=0..1 y=d..d + 9", [NO, Calendar, NO]),
        ("surface [[1, 2], [3, 4]] x=t.day y=0..1", [Calendar, NO, NO]),
        ("surface csv(\"wide.csv\")", [Calendar, NO, NO]),
        ("axes box z=d..d + 1", [NO, NO, Calendar]),
        ("translate (d, 0) { point (0, 0) }", [Calendar, NO, NO]),
        ("rotate z 90 { point (d, 0) }", [NO, Calendar, NO]),
        ("scale 2 { point (d, 0) }", [NO; 3]),
        ("point (d - d, d.year) str(d)", [NO; 3]),
    ] {
        let text = format!("{LOG}let d = date(2024)\n{statement}");
        assert_eq!(scene(&text).dating, expected, "{statement}");
    }
}

#[test]
fn what_is_no_date_is_refused() {
    assert_errors(&[
        ("let d = date(\"2023-02-29\")", "is not a date or a time"),
        ("let d = date(19783.5)", "whole numbers"),
        ("let d = date(\"2024-03\", 2)", "either a text"),
        ("let d = date(2024).week", "a date has no `.week`"),
        ("let d = date(2024) + 30deg", "used as an angle"),
        ("let d = strftime(date(2024), \"%Q\")", "`%Q` is not a code"),
        ("let d = 2024-03-01", "`date(\"2024-03-01\")`"),
        ("point (\"2024-03-01\", 1)", "`date(\"2024-03-01\")`"),
    ]);
    assert_values(&[("2024 - 03 - 01", "2020"), ("2024-3-1", "2020")]);
}
