//! Which files a scene may read.

use std::io::ErrorKind::NotFound;

use pretty_assertions::assert_eq;
use scenec::{FileError, Files, Folder};

use crate::project::{LINE, Project, Run, svg};

fn site() -> Project {
    Project::new(&[
        ("site/figs/a.scene", "include \"../part.scene\""),
        ("site/part.scene", LINE),
        ("site-private/secret.scene", "hunter2"),
    ])
}

fn run_in(project: &Project, folder: &str, args: &str) -> Run {
    Run::of(project.command(args.split(' ')).current_dir(project.path(folder)), "")
}

#[test]
fn the_root_is_the_working_directory_if_the_scene_is_inside_it() {
    assert_eq!(run_in(&site(), "site", "figs/a.scene -o -").succeeds().text(), svg(LINE));
    run_in(&site(), "site/figs", "a.scene").fails(1, "outside the root");
}

#[test]
fn otherwise_the_root_is_the_scenes_folder() {
    let project = site();
    run_in(&project, "site-private", "../site/figs/a.scene").fails(1, "outside the root");
    project.write("site/b.scene", "include \"part.scene\"");
    run_in(&project, "site-private", "../site/b.scene").succeeds();
}

#[test]
fn the_root_can_be_chosen() {
    let project = site();
    run_in(&project, "site/figs", "a.scene --root ..").succeeds();
    project.run("site/figs/a.scene --root site/figs").fails(1, "outside the root");
    project.run("site/figs/a.scene --root nowhere").fails(2, "no such folder");
}

#[test]
fn a_missing_file_under_the_root_is_called_missing_by_its_absolute_path() {
    let project = site();
    let (root, missing) = (project.path("site"), project.path("site/new/missing.scene"));
    let real = root.canonicalize().unwrap().join("new").join("missing.scene");
    assert_eq!(Folder::resolve(&missing).unwrap(), real);
    let error = Folder::new(root).read(&missing, 9).unwrap_err();
    assert!(matches!(&error, FileError::Io(it) if it.kind() == NotFound), "{error}");
}

#[test]
#[cfg(unix)]
fn nothing_outside_is_read_or_told_of() {
    let project = site();
    project.link("site/file", "../site-private/secret.scene");
    project.link("site/folder", "../site-private");
    project.link("site/dangling", "../site-private/missing.scene");
    let absolute = project.path("site-private/secret.scene");
    for name in [
        "../site-private/secret.scene",
        "../site-private/missing.scene",
        "missing/../../site-private/secret.scene",
        "missing/../file",
        "file",
        "folder/secret.scene",
        "dangling",
        absolute.to_str().unwrap(),
    ] {
        project.write("site/b.scene", &format!("include \"{name}\""));
        let run = run_in(&project, "site", "b.scene").fails(1, "outside the root");
        assert!(!run.stderr.contains("hunter2"));
    }
}

#[test]
#[cfg(unix)]
fn a_folder_supplies_only_regular_files_within_the_limit() {
    let project = Project::new(&[("five", "12345"), ("sub/x", "")]);
    project.shell("mkfifo pipe").succeeds();
    let folder = Folder::new(project.path(""));
    let read = |name, limit| folder.read(&project.path(name), limit);
    assert_eq!(read("five", 5).unwrap(), b"12345");
    assert!(matches!(read("five", 4), Err(FileError::TooLarge { limit: 4 })));
    assert!(matches!(read("pipe", 9), Err(FileError::NotAFile)));
    assert!(matches!(read("sub", 9), Err(FileError::NotAFile)));
    assert!(matches!(read("missing", 9), Err(FileError::Io(_))));
    assert_eq!(folder.requested(), ["five", "missing", "pipe", "sub"].map(|it| project.path(it)));
}
