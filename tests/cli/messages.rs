//! Errors, help and completions.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::project::{BROKEN, LINE, Project};

#[test]
fn a_diagnostic_names_its_place_without_colour() {
    let project = Project::new(&[("a.scene", BROKEN)]);
    let run = project.run("a.scene -o -").fails(1, "a.scene:2:3");
    assert!(!run.stderr.contains('\x1b'));
    assert_eq!(run.text(), "");
    project.pipe("-", BROKEN).fails(1, "<stdin>:2:3");
}

#[test]
fn json_is_one_object_a_line() {
    let project = Project::new(&[("a.scene", "\ninclude \"b.scene\""), ("b.scene", BROKEN)]);
    let run = project.run("check a.scene gone.scene --message-format json").fails(1, "");
    let lines = run.stderr.lines().map(|line| serde_json::from_str(line).unwrap());
    let [mistake, unreadable]: [Value; 2] = lines.collect::<Vec<_>>().try_into().unwrap();
    let place = |it: &Value| json!([it["file"], it["line"]]);
    assert_eq!((place(&mistake), &mistake["column"]), (json!(["b.scene", 2]), &json!(3)));
    assert_eq!(place(&mistake["trace"][0]), json!(["a.scene", 2]));
    assert!(mistake["hints"].to_string().contains("circle"));
    assert!(mistake["rendered"].as_str().unwrap().contains("b.scene:2:3"));
    assert_eq!(place(&unreadable), json!([null, null]));
    assert!(unreadable["message"].as_str().unwrap().starts_with("cannot read gone.scene"));
}

#[test]
fn a_warning_is_printed_and_fails_only_if_denied() {
    let project = Project::new(&[("a.scene", "point (0,0,0) at=left")]);
    project.run("a.scene --deny-warnings").fails(1, "error: `at=` has no effect");
    assert_eq!(project.list(""), ["a.scene"]);
    project.run("a.scene").fails(0, "warning: `at=` has no effect");
    assert_eq!(project.list(""), ["a.scene", "a.svg"]);
    for (flag, code, severity) in [("", 0, "warning"), ("--deny-warnings", 1, "error")] {
        let run = project.run(&format!("check a.scene --message-format json {flag}"));
        let line: Value = serde_json::from_str(&run.fails(code, "").stderr).unwrap();
        assert_eq!((&line["severity"], &line["column"]), (&json!(severity), &json!(18)));
    }
}

#[test]
fn a_mistyped_command_gets_advice_and_compiles_nothing() {
    let project = Project::new(&[("figure.scene", LINE)]);
    project.run("chekc figure.scene").fails(2, "did you mean `scenec check`?");
    project.run("build figure.scene").fails(2, "needs no command");
    project.run("-D a=1 watch figure.scene").fails(2, "must come before its options");
    project.run("figure").fails(2, "did you mean figure.scene?");
    assert_eq!(project.list(""), ["figure.scene"]);
}

#[test]
fn no_arguments_is_bad_usage() {
    Project::new(&[]).run("").fails(2, "Usage:");
}

#[test]
fn help_shows_how_frames_are_numbered() {
    assert!(Project::new(&[]).run("--help").succeeds().text().contains("{n} numbers frames"));
}

#[test]
fn completions_know_the_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Project::new(&[]).run(&format!("completions {shell}")).succeeds().text();
        assert!(script.contains("preview") && script.contains("out-dir"), "{shell}");
    }
}

/// What the command prints when `script` gives it a terminal.
#[cfg(target_os = "linux")]
fn on_terminal(project: &Project, environment: &str, args: &str) -> String {
    let command = format!("env -u NO_COLOR TERM=xterm {environment} '$0' {args}");
    project.shell(&format!("script -qc \"stty cols 80 rows 24; {command}\" /dev/null")).text()
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_colour_and_progress_but_no_binary() {
    let project = Project::new(&[("a.scene", LINE), ("bad.scene", BROKEN)]);
    assert!(on_terminal(&project, "", "bad.scene").contains("\x1b["));
    let plain = on_terminal(&project, "NO_COLOR=1", "bad.scene");
    assert!(plain.contains("bad.scene:2:3") && !plain.contains('\x1b'));
    assert!(on_terminal(&project, "", ".").contains("Compiling ["));
    assert!(on_terminal(&project, "", "a.scene -o -").contains("<svg"));
    assert!(on_terminal(&project, "", "a.scene -o - --format png").contains("png is binary"));
}

#[test]
fn timings_name_each_stage_and_leave_the_figure_alone() {
    let project = Project::new(&[("a.scene", LINE)]);
    let run = project.run("a.scene -o - --timings");
    let stages: Vec<_> = run.stderr.lines().map(|it| it.split_once(" ms  ").unwrap().1).collect();
    assert_eq!([stages[0], stages[stages.len() - 1]], ["evaluate", "in all"]);
    assert!(stages.contains(&"visible lines"), "{stages:?}");
    assert_eq!(run.text(), project.run("a.scene -o -").text());
}
