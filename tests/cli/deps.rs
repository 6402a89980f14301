//! `--deps`.

use std::fs::File;
use std::time::UNIX_EPOCH;

use pretty_assertions::assert_eq;

use crate::project::{BROKEN, LINE, Project};

#[test]
fn rules_name_every_output_and_all_that_was_read() {
    let project = Project::new(&[("a.scene", "include \"part.scene\""), ("part.scene", LINE)]);
    project.run("a.scene -o a.svg -o f{n}.ppm --deps a.d").succeeds();
    assert_eq!(project.text("a.d"), "a.svg f0.ppm: a.scene part.scene\npart.scene:\n");
}

#[test]
fn an_unchanged_output_gets_a_new_time_for_make() {
    let project = Project::new(&[("a.scene", LINE)]);
    project.run("a.scene").succeeds();
    let output = File::options().write(true).open(project.path("a.svg"));
    output.unwrap().set_modified(UNIX_EPOCH).unwrap();
    project.run("a.scene --deps a.d").succeeds();
    let time = |name| project.path(name).metadata().unwrap().modified().unwrap();
    assert!(time("a.svg") >= time("a.scene"));
}

#[test]
fn a_failed_scene_keeps_a_rule() {
    let project = Project::new(&[("a.scene", LINE), ("b.scene", "include \"gone.scene\"")]);
    project.run("a.scene b.scene --deps all.d").fails(1, "gone.scene");
    let rules = "a.svg: a.scene\nb.svg: b.scene gone.scene\ngone.scene:\n";
    assert_eq!(project.text("all.d"), rules);
    project.write("a.scene", BROKEN);
    project.run("a.scene --deps all.d").fails(1, "cirlce");
    assert_eq!(project.text("all.d"), rules);
}

#[test]
#[cfg(unix)]
fn characters_special_to_make_are_escaped() {
    let name = "a b#$:%=*|";
    let project = Project::new(&[(&format!("in/{name}.scene"), LINE)]);
    assert_eq!(
        project.run("in --deps -").succeeds().text(),
        "in/a\\ b\\#$$\\:\\%$(strip =)\\*|.svg: in/a\\ b\\#$$\\:%$(strip =)\\*\\|.scene\n"
    );
    project.write("in/two\nlines.scene", LINE);
    project.run("in --deps -").fails(1, "Make cannot spell");
}

#[test]
fn a_models_buffer_is_sought_beside_it_and_within_the_root() {
    let model = include_str!("../fuzz/seeds/mesh/sheet.gltf");
    let naming =
        |address: &str| format!("{}{address}\"}}]}}", &model[..model.find("data:").unwrap()]);
    // Twelve floats, of which any three that differ make a face.
    let floats = "AAAABBBBCCCCBBBBAAAACCCCCCCCBBBBAAAACCCCCCCCCCCC";
    let project = Project::new(&[
        ("in/a.scene", "mesh \"parts/a.gltf\""),
        ("in/parts/a.gltf", &naming("a.bin")),
        ("in/parts/a.bin", floats),
        ("outside.bin", floats),
    ]);
    let rules = project.run("in/a.scene --root in --deps -").succeeds().text();
    assert!(rules.starts_with("in/a.svg: in/a.scene in/parts/a.bin in/parts/a.gltf\n"), "{rules}");
    project.write("in/parts/a.gltf", &naming("../../outside.bin"));
    project.run("in/a.scene --root in").fails(1, "outside the root");
}
