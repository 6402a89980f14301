//! `scenec fmt`.

use std::fs;

use pretty_assertions::assert_eq;

use crate::project::Project;

const UNTIDY: &str = "axes\nsphere( 0, 0, 0 )1 # a ball\n";
const TIDY: &str = "axes\nsphere (0,0,0) 1  # a ball\n";
const BROKEN: &str = "axes   2\nsphere (0,0 0) 1\n";

#[test]
fn files_and_folders_are_formatted_past_any_that_cannot_be() {
    let project = Project::new(&[
        ("a.scene", UNTIDY),
        ("d/bad.scene", BROKEN),
        ("d/e/c.scene", UNTIDY),
        ("d/notes.txt", UNTIDY),
    ]);
    let run = project.run("fmt absent.scene d a.scene d/bad.scene").fails(1, "absent.scene");
    assert_eq!(run.stderr.matches("bad.scene:2:13").count(), 1, "{}", run.stderr);
    let texts = ["a.scene", "d/bad.scene", "d/e/c.scene", "d/notes.txt"].map(|it| project.text(it));
    assert_eq!(texts, [TIDY, BROKEN, TIDY, UNTIDY]);
    assert_eq!(project.list("."), ["a.scene", "d"]);
}

#[test]
fn a_part_that_needs_another_scene_s_names_is_formatted() {
    let project = Project::new(&[("part.scene", "include  \"absent.scene\"\npeg  height\n")]);
    project.run("fmt part.scene").succeeds();
    assert_eq!(project.text("part.scene"), "include \"absent.scene\"\npeg height\n");
}

#[test]
fn a_check_names_the_first_line_to_change_and_writes_nothing() {
    let project = Project::new(&[("a.scene", UNTIDY), ("b.scene", TIDY)]);
    let run = project.run("fmt --check .").fails(1, "a.scene:2 is not formatted");
    assert!(!run.stderr.contains("b.scene") && run.stdout.is_empty());
    assert_eq!(project.text("a.scene"), UNTIDY);
    project.run("fmt --check b.scene").succeeds();
    project.run("fmt --check a.scene --message-format json").fails(1, r#""severity":"error""#);
}

#[test]
fn standard_input_goes_to_standard_output() {
    let project = Project::new(&[]);
    assert_eq!(project.pipe("fmt -", UNTIDY).succeeds().text(), TIDY);
    assert_eq!(project.pipe("fmt -", TIDY).succeeds().text(), TIDY);
    assert_eq!(project.pipe("fmt -", BROKEN).fails(1, "<stdin>:2:13").text(), "");
    assert_eq!(project.pipe("fmt --check -", TIDY).succeeds().text(), "");
    assert_eq!(project.pipe("fmt --check -", UNTIDY).fails(1, "not formatted").text(), "");
}

#[test]
fn a_formatted_file_is_not_touched() {
    let project = Project::new(&[("a.scene", TIDY)]);
    let file = || fs::File::options().write(true).open(project.path("a.scene")).unwrap();
    file().set_modified(std::time::UNIX_EPOCH).unwrap();
    project.run("fmt a.scene").succeeds();
    assert_eq!(file().metadata().unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
}

#[test]
fn a_file_that_is_no_scene_is_not_rewritten() {
    let project = Project::new(&[("notes.txt", "buy   milk\n")]);
    project.run("fmt notes.txt").fails(1, "only .scene files are rewritten");
    assert_eq!(project.text("notes.txt"), "buy   milk\n");
}

#[test]
fn a_file_from_windows_stays_one() {
    let saved = |text: &str| -> Vec<u8> {
        let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let project = Project::new(&[]);
    fs::write(project.path("a.scene"), saved(UNTIDY)).unwrap();
    project.run("fmt a.scene").succeeds();
    assert_eq!(project.bytes("a.scene"), saved(TIDY));
}

#[cfg(unix)]
#[test]
fn permissions_and_links_are_kept() {
    use std::os::unix::fs::PermissionsExt;
    let longer = UNTIDY.replace(' ', "    ");
    let project = Project::new(&[("real.scene", UNTIDY), ("first.scene", &longer)]);
    project.link("link.scene", "real.scene");
    fs::hard_link(project.path("first.scene"), project.path("second.scene")).unwrap();
    fs::set_permissions(project.path("real.scene"), fs::Permissions::from_mode(0o640)).unwrap();
    project.run("fmt link.scene first.scene").succeeds();
    assert!(project.path("link.scene").is_symlink());
    assert_eq!(project.text("real.scene"), TIDY);
    assert_eq!(project.path("real.scene").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(
        project.text("second.scene"),
        TIDY.replace("a ball", "a    ball").replace("# ", "#    ")
    );
    assert_eq!(project.list("."), ["first.scene", "link.scene", "real.scene", "second.scene"]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_scene_whole() {
    let long = UNTIDY.repeat(100);
    let project = Project::new(&[("a.scene", &long), ("b.scene", &long)]);
    fs::hard_link(project.path("b.scene"), project.path("c.scene")).unwrap();
    let run = project.shell("trap '' XFSZ; ulimit -f 1; \"$0\" fmt a.scene b.scene");
    run.fails(1, "cannot format a.scene").fails(1, "cannot format b.scene");
    assert_eq!([project.text("a.scene"), project.text("b.scene")], [&*long; 2]);
    assert_eq!(project.list("."), ["a.scene", "b.scene", "c.scene"]);
}
