//! `scenec watch`.

use std::fs;

use pretty_assertions::assert_eq;

use crate::project::{BROKEN, CIRCLE, LINE, Project, svg};

#[track_caller]
fn wait_for_figure(project: &Project, name: &str, scene: &str) {
    let expected = svg(scene);
    project.wait_for(name, |text| text == expected);
}

#[test]
fn saves_in_place_and_by_rename_are_compiled() {
    let project = Project::new(&[("a.scene", LINE)]);
    let _watch = project.start("watch a.scene");
    wait_for_figure(&project, "a.svg", LINE);
    for scene in [CIRCLE, LINE] {
        project.write("a.new", scene);
        fs::rename(project.path("a.new"), project.path("a.scene")).unwrap();
        wait_for_figure(&project, "a.svg", scene);
    }
    project.write("a.scene", CIRCLE);
    wait_for_figure(&project, "a.svg", CIRCLE);
}

#[test]
fn an_error_is_printed_and_the_last_good_output_stays() {
    let project = Project::new(&[("a.scene", LINE)]);
    let _watch = project.start("watch a.scene");
    wait_for_figure(&project, "a.svg", LINE);
    project.write("a.scene", BROKEN);
    project.wait_for(".stderr", |log| log.contains("a.scene:2:3"));
    fs::remove_file(project.path("a.scene")).unwrap();
    project.wait_for(".stderr", |log| log.contains("cannot read a.scene"));
    assert_eq!(project.text("a.svg"), svg(LINE));
    project.write("a.scene", CIRCLE);
    wait_for_figure(&project, "a.svg", CIRCLE);
}

#[test]
fn included_files_are_watched_even_before_they_exist() {
    let project = Project::new(&[("a.scene", "include \"not/yet/part.scene\"")]);
    let _watch = project.start("watch a.scene");
    project.wait_for(".stderr", |log| log.contains("part.scene"));
    for scene in [LINE, CIRCLE] {
        project.write("not/yet/part.scene", scene);
        wait_for_figure(&project, "a.svg", scene);
    }
}

#[test]
#[cfg(unix)]
fn a_link_is_watched_and_so_is_what_it_leads_to() {
    let project = Project::new(&[("one/a", LINE), ("two/a", LINE)]);
    project.link("a.scene", "one/a");
    let _watch = project.start("watch a.scene");
    wait_for_figure(&project, "a.svg", LINE);
    project.write("one/a", CIRCLE);
    wait_for_figure(&project, "a.svg", CIRCLE);
    project.shell("ln -sf two/a a.scene").succeeds();
    wait_for_figure(&project, "a.svg", LINE);
}

#[test]
fn new_scenes_are_found_and_old_ones_left_alone() {
    let project = Project::new(&[("docs/a.scene", LINE)]);
    let _watch = project.start("watch docs --deps docs/all.d");
    wait_for_figure(&project, "docs/a.svg", LINE);
    for name in ["docs/b", "docs/new/c", "docs/new/d"] {
        project.write(format!("{name}.scene"), CIRCLE);
        wait_for_figure(&project, &format!("{name}.svg"), CIRCLE);
    }
    project.wait_for("docs/all.d", |rules| rules.lines().count() == 4);
    assert_eq!(project.text(".stderr").matches("a.scene").count(), 1);
}

#[test]
fn a_clash_that_arises_is_reported_and_can_be_put_right() {
    let project = Project::new(&[("a/x.scene", LINE), ("b/y.scene", LINE)]);
    let _watch = project.start("watch a b --out-dir out");
    wait_for_figure(&project, "out/x.svg", LINE);
    project.write("b/x.scene", CIRCLE);
    project.wait_for(".stderr", |log| log.contains("would both be written"));
    assert_eq!(project.text("out/x.svg"), svg(LINE));
    fs::remove_file(project.path("a/x.scene")).unwrap();
    wait_for_figure(&project, "out/x.svg", CIRCLE);
}

#[test]
fn bad_usage_ends_it_at_once() {
    let project = Project::new(&[("a.scene", LINE)]);
    project.run("watch -").fails(2, "cannot be watched");
    project.run("watch a.scene -o a.jpg").fails(2, "extension");
}
