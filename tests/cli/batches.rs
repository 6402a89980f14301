//! Many scenes at once.

use pretty_assertions::assert_eq;

use crate::project::{BROKEN, CIRCLE, LINE, Project, Run, svg};

#[test]
fn out_dir_keeps_subfolders() {
    let project = Project::new(&[
        ("docs/a.scene", LINE),
        ("docs/deep/er/b.SCENE", CIRCLE),
        ("docs/notes.txt", BROKEN),
        ("docs/.#a.scene", BROKEN),
        ("docs/.git/c.scene", BROKEN),
        ("other/more.scene", CIRCLE),
    ]);
    project.run("docs/ other/more.scene --out-dir build").succeeds();
    assert_eq!(project.list("build"), ["a.svg", "deep", "more.svg"]);
    assert_eq!(project.text("build/a.svg"), svg(LINE));
    assert_eq!(project.text("build/deep/er/b.svg"), svg(CIRCLE));
}

#[test]
fn bad_scenes_stop_no_others_and_are_reported_in_order() {
    let project = Project::new(&[("docs/m.scene", LINE)]);
    let bad: Vec<_> = (10..40).map(|n| format!("docs/{n}.scene")).collect();
    bad.iter().rev().for_each(|name| project.write(name, BROKEN));
    let run = project.run("missing.scene docs").fails(1, "cannot read missing.scene");
    let place = |name: &String| run.stderr.replace('\\', "/").find(name).unwrap();
    assert!(run.stderr.starts_with("error: cannot read"));
    assert!(bad.iter().map(place).is_sorted());
    assert_eq!(project.text("docs/m.svg"), svg(LINE));
}

#[test]
fn two_scenes_for_one_output_are_refused_before_anything_is_written() {
    let project = Project::new(&[("a/x.scene", LINE), ("b/x.scene", CIRCLE), ("a/ok.scene", LINE)]);
    project.run("a b --out-dir out").fails(2, "would both be written to out");
    project.run("a/x.scene b/x.scene -o x.svg").fails(2, "a/x.scene and b/x.scene");
    assert_eq!(project.run("a -o -").fails(2, "standard output").text(), "");
    project.run("a/x.scene -o x.svg --deps ./x.svg").fails(2, "--deps");
    assert_eq!(project.list(""), ["a", "b"]);
}

#[test]
fn a_scene_named_twice_is_compiled_once() {
    let project = Project::new(&[("docs/a.scene", BROKEN)]);
    for command in ["", "check"] {
        let run = project.run(&format!("{command} docs ./docs/a.scene")).fails(1, "cirlce");
        assert_eq!(run.stderr.matches("a.scene:2:3").count(), 1);
    }
}

#[test]
fn a_folder_without_scenes_is_an_error() {
    Project::new(&[("docs/a.txt", LINE)]).run("docs").fails(1, "no .scene files in docs");
}

#[test]
#[cfg(unix)]
fn links_to_folders_are_followed_once() {
    let project = Project::new(&[("docs/real/a.scene", LINE), ("shared/b.scene", CIRCLE)]);
    project.link("docs/alias", "real");
    project.link("docs/real/up", "..");
    project.link("docs/self", "self");
    project.link("docs/shared", "../shared");
    project.shell("mkfifo docs/pipe.scene").succeeds();
    project.run("docs --out-dir out").succeeds();
    assert_eq!(project.list("out"), ["real", "shared"]);
    assert_eq!(project.list("out/real"), ["a.svg"]);
}

#[test]
fn check_writes_nothing() {
    let project = Project::new(&[("a.scene", LINE), ("b.scene", BROKEN)]);
    assert_eq!(project.run("check a.scene").succeeds().text(), "");
    assert_eq!(project.pipe("check -", LINE).succeeds().text(), "");
    project.run("check .").fails(1, "b.scene:2:3");
    assert_eq!(project.list(""), ["a.scene", "b.scene"]);
}

/// Each scene is large enough for its work to be shared out.
#[test]
fn one_thread_and_two_give_the_same_bytes() {
    let crowd =
        "for i in 0..24 { for j in 0..24 { box (i, j, 0) (i + 0.8, j + 0.8, 1 + 4*random(i, j)) } }
        surface 3 + sin(x/2)*cos(y/2) x=0..25 y=0..25 samples=60 opacity=0.6
        for i in 1..30 { sphere (25*random(i, 1), 25*random(i, 2), 5) 1.5 gold }";
    let plot = "surface sinc(hypot(x, y)) x=-9..9 y=-9..9 samples=110 colormap=viridis contours=8
        for i in 1..40 { point (18*random(i, 1) - 9, 18*random(i, 2) - 9, 0.5) \"$P_{\" + i + \"}$\" }
        axes box; colorbar";
    let knobs = "for i in 0..1 { rotate z 90*i rotate x 20 {
          mesh \"knob.obj\" colormap(plasma, i/4) opacity=1 - i/5 hidden=dashed \"knob\"
        } }";
    let turning = "animate t=0deg..90deg frames=8\nview orbit t 20
        box (0,0,0) (1,2,3) hidden=dashed; point P = (1,2,3); axes";
    let project = Project::new(&[
        ("in/crowd.scene", crowd),
        ("in/plot.scene", plot),
        ("in/knobs.scene", knobs),
        ("in/knob.obj", include_str!("../../samples/knob.obj")),
        ("in/turning.scene", turning),
    ]);
    for threads in ["1", "2"] {
        for (input, format) in [("in", "svg"), ("in/turning.scene", "png")] {
            let mut command = project.command([input, "--format", format, "--out-dir", threads]);
            Run::of(command.env("RAYON_NUM_THREADS", threads), "").succeeds();
        }
    }
    assert_eq!(project.list("1").len(), 5);
    for name in project.list("1") {
        assert!(project.bytes(format!("1/{name}")) == project.bytes(format!("2/{name}")), "{name}");
    }
}
