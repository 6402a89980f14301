//! No run loses or damages a file.

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use pretty_assertions::assert_eq;

use crate::project::{BROKEN, CIRCLE, LINE, Project, svg};

#[test]
fn an_unchanged_output_is_not_touched() {
    let project = Project::new(&[("a.scene", LINE)]);
    project.run("a.scene").succeeds();
    File::open(project.path("a.svg")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    project.run("a.scene").succeeds();
    assert_eq!(fs::metadata(project.path("a.svg")).unwrap().mtime(), 0);
}

#[test]
fn permissions_follow_the_umask_then_the_old_file() {
    let project = Project::new(&[("a.scene", LINE)]);
    let mode = || fs::metadata(project.path("a.svg")).unwrap().mode() & 0o777;
    project.shell("umask 027; \"$0\" a.scene").succeeds();
    assert_eq!(mode(), 0o640);
    fs::set_permissions(project.path("a.svg"), fs::Permissions::from_mode(0o606)).unwrap();
    project.write("a.scene", CIRCLE);
    project.shell("umask 027; \"$0\" a.scene").succeeds();
    assert_eq!((mode(), project.text("a.svg")), (0o606, svg(CIRCLE)));
}

#[test]
fn a_link_is_written_through() {
    let project = Project::new(&[("a.scene", LINE), ("site/old.svg", "old")]);
    project.link("a.svg", "site/old.svg");
    project.link("b.svg", "site/new.svg");
    project.link("loop.svg", "loop.svg");
    project.run("a.scene -o a.svg -o b.svg").succeeds();
    assert!(project.path("a.svg").is_symlink() && project.path("b.svg").is_symlink());
    assert_eq!(project.text("site/old.svg"), svg(LINE));
    assert_eq!(project.text("site/new.svg"), svg(LINE));
    project.run("a.scene -o loop.svg").fails(1, "loop");
}

#[test]
fn devices_pipes_and_open_files_are_written_in_place() {
    let project = Project::new(&[("a.scene", LINE)]);
    project.run("a.scene -o /dev/null").succeeds();
    assert_eq!(project.run("a.scene -o /dev/stdout").succeeds().text(), svg(LINE));
    let through_pipe = project.shell("mkfifo pipe; \"$0\" a.scene -o pipe & cat pipe");
    assert_eq!(through_pipe.succeeds().text(), svg(LINE));
    for redirected in ["/dev/stdout >>log", "/dev/fd/3 3>>log"] {
        project.shell(&format!("echo before >log; \"$0\" a.scene -o {redirected}")).succeeds();
        assert_eq!(project.text("log"), format!("before\n{}", svg(LINE)));
    }
}

#[test]
fn a_scene_is_never_overwritten_under_any_name() {
    let project = Project::new(&[("a.svg", LINE), ("sub/x", "")]);
    project.link("soft.svg", "a.svg");
    fs::hard_link(project.path("a.svg"), project.path("hard.svg")).unwrap();
    for args in [
        "",
        "-o sub/../a.svg",
        "-o new/../a.svg",
        "-o soft.svg",
        "-o hard.svg",
        "-o b.svg --deps a.svg",
    ] {
        project.run(&format!("a.svg {args}")).fails(2, "overwrite the input a.svg");
    }
    project.shell("\"$0\" - -o a.svg <a.svg").fails(2, "overwrite the input");
    assert_eq!(project.text("a.svg"), LINE);
}

#[test]
fn a_scene_that_the_run_does_not_read_is_never_written() {
    let kept = ["b.scene", "C.SCENE", "f0.scene", "plain.txt"];
    let project = Project::new(&[("a.scene", LINE)]);
    kept.iter().for_each(|name| project.write(name, CIRCLE));
    project.link("soft.svg", "b.scene");
    project.link("alias.scene", "plain.txt");
    project.link("chain.svg", "alias.scene");
    project.link("dangling.svg", "new.scene");
    let before = project.list("");
    for name in [
        "b.scene",
        "C.SCENE",
        "new.scene",
        "new/../b.scene",
        "b.scene/.",
        "f{n}.scene",
        "soft.svg",
        "alias.scene",
        "chain.svg",
        "new/../chain.svg",
        "dangling.svg",
    ] {
        for option in ["-o", "--format svg -o", "--deps"] {
            project.run(&format!("a.scene {option} {name}")).fails(2, "never writes a .scene");
        }
    }
    project.shell("\"$0\" --deps *.scene").fails(2, "never writes a .scene");
    project.run("watch a.scene --deps b.scene").fails(2, "never writes a .scene");
    assert_eq!(project.list(""), before);

    project.link("a.svg", "b.scene");
    project.run("a.scene").fails(2, "b.scene; scenec never writes");
    project.link("frame0.svg", "b.scene");
    project.run("a.scene -o frame{n}.svg").fails(1, "b.scene; scenec never writes");
    fs::hard_link(project.path("b.scene"), project.path("hard.svg")).unwrap();
    project.run("a.scene -o hard.svg").succeeds();
    assert_eq!(kept.map(|name| project.text(name)), [CIRCLE; 4]);
    assert_eq!(project.text("a.scene"), LINE);
}

#[test]
fn a_scene_is_not_edited_as_a_page() {
    let page = format!("```scene\n{LINE}```\n");
    let project = Project::new(&[("a.scene", &page)]);
    project.run("markdown a.scene").fails(1, "never writes a .scene");
    assert_eq!(project.text("a.scene"), page);
}

#[test]
fn a_file_that_any_scene_reads_is_never_overwritten() {
    let project =
        Project::new(&[("a.scene", LINE), ("z.scene", "include \"a.svg\""), ("a.svg", CIRCLE)]);
    for args in ["z.scene -o ./a.svg", "z.scene --deps a.svg", "a.scene z.scene"] {
        project.run(args).fails(1, "overwrite the input a.svg");
        assert_eq!(project.text("a.svg"), CIRCLE);
    }
}

#[test]
fn any_failure_leaves_every_old_output() {
    let project = Project::new(&[("a.scene", LINE), ("bad.scene", BROKEN), ("a.svg", "old")]);
    project.run("bad.scene -o a.svg").fails(1, "cirlce");
    project.run("a.scene -o a.svg -o a.png --zoom 1000").fails(1, "limit");
    project.run("a.scene -o a.svg -o a.scene/b.svg").fails(1, "cannot write a.scene/b.svg");
    assert_eq!(project.text("a.svg"), "old");
    assert_eq!(project.list(""), ["a.scene", "a.svg", "bad.scene"]);
}

#[test]
fn running_out_of_room_leaves_old_outputs_and_no_litter() {
    let project = Project::new(&[("a.scene", LINE), ("a.svg", "old"), ("a.ppm", "old")]);
    let run = project.shell("trap '' XFSZ; ulimit -f 16; exec \"$0\" a.scene -o a.svg -o a.ppm");
    run.fails(1, "cannot write a.ppm");
    assert_eq!([project.text("a.svg"), project.text("a.ppm")], ["old", "old"]);
    assert_eq!(project.list(""), ["a.ppm", "a.scene", "a.svg"]);
}

#[test]
fn being_killed_in_mid_write_leaves_the_old_output() {
    let project = Project::new(&[("a.scene", LINE), ("a.ppm", "old")]);
    let run = project.shell("ulimit -c 0; ulimit -f 16; exec \"$0\" a.scene -o a.ppm");
    assert_eq!(run.code, None, "the file size limit should kill it");
    assert_eq!(project.text("a.ppm"), "old");
}

#[test]
fn a_closed_pipe_is_quiet() {
    let project = Project::new(&[("a.scene", LINE)]);
    for args in ["a.scene -o -", "a.scene -o - --format ppm", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = project.command(args.split(' ')).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{args}");
    }
}

#[test]
fn an_oversize_scene_is_refused() {
    let project = Project::new(&[]);
    File::create(project.path("big.scene")).unwrap().set_len((64 << 20) + 1).unwrap();
    project.run("big.scene").fails(1, "limit of 64 MiB");
    project.shell("\"$0\" - </dev/zero").fails(1, "limit of 64 MiB");
}
