//! Warnings leave the figure whole, and come only when they are true.

use pretty_assertions::assert_eq;
use scenec::Severity;

use crate::memory::Memory;

const FILES: Memory = Memory(&[("d.csv", "1,2\n3,5\n")]);

fn warnings(scene: &str) -> Vec<String> {
    FILES.compile(scene).unwrap().warnings().iter().map(|one| one.message.clone()).collect()
}

#[test]
fn an_option_that_is_called_ineffective_changes_nothing() {
    for (scene, option, reason) in [
        ("box (0,0,0) (1,1,1) stroke=none", "width=3", "with `stroke=none`"),
        ("sphere (0,0,0) 1 stroke=NONE", "dash=dotted", "with `stroke=none`"),
        ("box (0,0,0) (1,1,1) stroke=none", "hidden=dashed", "with `stroke=none`"),
        ("curve (t,0,0) t=0..1 tube=0.1", "heads=mid", "with `tube=`"),
        ("point (0,0,0)", "at=above", "without a label"),
        ("angle (1,0) (0,0) (1,1)", "offset=(3,4)", "without a label"),
        ("sphere (0,0,0) 1", "spacing=4", "without `shade=hatch`"),
        ("set shade=hatch; box (0,0,0) (1,1,1) shade=flat", "spacing=4", "without `shade=hatch`"),
        ("surface csv(\"d.csv\")", "samples=40", "on a surface from a table"),
    ] {
        let with_option = format!("{scene} {option}");
        let name = option.split_inclusive('=').next().unwrap();
        assert_eq!(warnings(&with_option), [format!("`{name}` has no effect {reason}")]);
        assert_eq!(FILES.compile(with_option).unwrap().svg(), FILES.compile(scene).unwrap().svg());
    }
}

#[test]
fn a_value_that_a_fill_covers_is_reported() {
    for shape in ["polygon (0,0) (1,0) (1,1)", "circle (0,0) 1", "box (0,0,0) (1,1,1)"] {
        let scene = format!("{shape} value=1 fill=#123456 shade=none");
        assert_eq!(warnings(&scene), ["`value=` colours nothing beside `fill=`"]);
        assert!(FILES.compile(scene).unwrap().svg().contains("#123456"));
    }
}

#[test]
fn an_option_that_may_matter_is_left_alone() {
    for scene in [
        "point A = (0,0,0) at=above",
        "label (0,0,0) 5 at=above",
        "dimension (0,0) (1,0) at=above",
        "for r in csv(\"d.csv\") { point (r.x, r.y) r[\"x\"] at=left }",
        "for i in 0..1 { point (i,0) (if i == 0 then \"\" else \"a\") at=left }",
        "for i in 0..1 { line (i,0) (i,1) stroke=if i == 0 then none else red width=3 }",
        "set shade=hatch; sphere (0,0,0) 0.1 spacing=9",
        "style cut shade=hatch; sphere (0,0,0) 0.1 cut spacing=9",
        "def ball { sphere (0,0,0) 0.1 spacing=9 }; ball; ball shade=hatch",
        "for i in 0..1 { sphere (i,0) 0.1 shade=if i == 0 then hatch else none spacing=9 }",
        "set fill=red; polygon (0,0) (1,0) (1,1) value=1",
        "polygon (0,0) (1,0) (1,1) value=1 fill=none",
        "set stroke=none width=3; line (0,0) (1,1) stroke=red",
        "group stroke=none width=3 { line (0,0) (1,1) stroke=red }",
        "surface x*y x=0..1 y=0..1 samples=3 stroke=none lines=3 width=2",
    ] {
        assert_eq!(warnings(scene), [""; 0], "{scene}");
    }
}

#[test]
fn a_place_is_warned_of_once_however_often_it_runs() {
    let scene = "animate t=0..1 frames=3\nfor i in 1..9 { point (i,t) at=left }";
    let figure = FILES.compile(scene).unwrap();
    let [warning] = figure.warnings() else { panic!("{:?}", figure.warnings()) };
    assert_eq!((warning.severity, warning.location.line), (Severity::Warning, 2));
    assert!(warning.render(false).starts_with("warning: `at=` has no effect"));
}

#[test]
fn denied_warnings_are_errors() {
    assert!(FILES.compile("point (0,0)").unwrap().deny_warnings().is_ok());
    let error = FILES.compile("point (0,0) at=left").unwrap().deny_warnings().unwrap_err();
    assert_eq!(error.diagnostics()[0].severity, Severity::Error);
    assert!(error.to_string().starts_with("error: `at=` has no effect"));
}

#[test]
fn a_colour_map_needs_something_to_map() {
    let figure = FILES.compile("point [(0,0), (1,1)] colormap=magma").unwrap();
    let [warning] = figure.warnings() else { panic!("{:?}", figure.warnings()) };
    assert_eq!(warning.message, "`colormap=` has no effect without a value");
    for scene in ["set colormap=magma; point (0,0)", "set value=1; point (0,0) colormap=magma"] {
        assert_eq!(warnings(scene), [""; 0], "{scene}");
    }
}
