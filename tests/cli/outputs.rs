//! Where output goes, and in what form.

use pretty_assertions::{assert_eq, assert_ne};
use scenec::{Format, Rendering, Theme};

use crate::project::{CIRCLE, LINE, Project, svg};

const ANIMATED: &str = "animate t=0deg..360deg frames=12\nline (0,0,0) (cos(t), sin(t), 1)\n";

fn render(text: &str, format: Format, rendering: Rendering) -> Vec<u8> {
    scenec::compile(text).unwrap().render(format, &rendering).unwrap()
}

#[test]
fn a_scene_is_written_beside_itself() {
    let project = Project::new(&[("figs/v1.2.scene", LINE)]);
    assert_eq!(project.run("figs/v1.2.scene").succeeds().text(), "");
    assert_eq!(project.text("figs/v1.2.svg"), svg(LINE));
    project.run("figs/v1.2.scene --format pdf").succeeds();
    assert_eq!(project.list("figs"), ["v1.2.pdf", "v1.2.scene", "v1.2.svg"]);
}

#[test]
fn extensions_choose_formats_and_folders_are_created() {
    let project = Project::new(&[("a.scene", LINE)]);
    project.run("a.scene -o new/er/a.svg -o a.PPM -o a.png -o a.pdf -o a.png").succeeds();
    assert_eq!(project.text("new/er/a.svg"), svg(LINE));
    assert!(project.bytes("a.PPM").starts_with(b"P6"));
    assert!(project.bytes("a.png").starts_with(b"\x89PNG"));
    assert!(project.bytes("a.pdf").starts_with(b"%PDF"));
}

#[test]
fn format_serves_where_no_extension_does() {
    let project = Project::new(&[("a.scene", LINE)]);
    let run = project.run("a.scene --format ppm -o - -o a.out -o a.svg").succeeds();
    assert!(run.stdout.starts_with(b"P6"));
    assert_eq!(project.bytes("a.out"), run.stdout);
    assert_eq!(project.text("a.svg"), svg(LINE));
}

#[test]
fn an_unclear_output_is_bad_usage() {
    let project = Project::new(&[("a.scene", LINE), ("out/old", "")]);
    project.run("a.scene -o a.jpg").fails(2, "svg, ppm, png, pdf");
    project.run("a.scene -o a.png --format svg").fails(2, "contradicts");
    project.run("a.scene -o out").fails(2, "--out-dir");
    project.run("a.scene -o new/").fails(2, "--out-dir");
    project.run("a.scene -o a.svg --out-dir out").fails(2, "cannot be used with");
    project.run("- --out-dir out").fails(2, "standard input");
    assert_eq!(project.list(""), ["a.scene", "out"]);
}

#[test]
fn standard_input_goes_to_standard_output() {
    let project = Project::new(&[("part.scene", CIRCLE)]);
    assert_eq!(project.pipe("-", "include \"part.scene\"").succeeds().text(), svg(CIRCLE));
    assert_eq!(project.pipe("- -o a.svg", LINE).succeeds().text(), "");
    assert_eq!(project.text("a.svg"), svg(LINE));
}

#[test]
fn definitions_replace_lets() {
    let project = Project::new(&[("a.scene", "let a = 1; let b = 1\nline (0,0,0) (1,a,b)")]);
    assert_eq!(project.run("a.scene -o - -D a=2 -Db=1+2").succeeds().text(), svg(LINE));
    project.run("a.scene -D a").fails(2, "-D size=3");
}

#[test]
fn theme_inline_and_zoom_reach_the_figure() {
    let project = Project::new(&[("a.scene", LINE)]);
    let plain = Rendering::default();
    for (args, format, rendering) in [
        ("--theme dark", Format::Svg, Rendering { theme: Theme::Dark, ..plain }),
        ("--inline", Format::Svg, Rendering { theme: Theme::Auto, inline: true, ..plain }),
        ("--inline --theme light", Format::Svg, Rendering { inline: true, ..plain }),
        ("--format png --zoom 1.5", Format::Png, Rendering { zoom: 1.5, ..plain }),
    ] {
        let written = project.run(&format!("a.scene -o - {args}")).succeeds().stdout;
        assert!(written == render(LINE, format, rendering), "{args}");
        assert!(written != render(LINE, format, plain), "{args}");
    }
    for zoom in ["0", "-1", "nan", "inf", "big"] {
        project.run(&format!("a.scene -o a.png --zoom={zoom}")).fails(2, "above 0");
    }
}

#[test]
fn frames_are_numbered_from_zero_and_sort_in_order() {
    let project = Project::new(&[("a.scene", ANIMATED)]);
    project.run("a.scene -o out/f-{n}.png -o first.png").succeeds();
    let names: Vec<_> = (0..12).map(|n| format!("f-{n:02}.png")).collect();
    assert_eq!(project.list("out"), names);
    let figure = scenec::compile(ANIMATED).unwrap();
    for (n, name) in names.iter().enumerate() {
        let frame = figure.render_frame(n, Format::Png, &Rendering::default()).unwrap();
        assert!(project.bytes(format!("out/{name}")) == frame, "{name}");
    }
    assert_ne!(project.bytes("out/f-00.png"), project.bytes("out/f-01.png"));
    assert_eq!(project.bytes("first.png"), project.bytes("out/f-00.png"));
}

#[test]
fn a_frame_and_another_output_cannot_share_a_name() {
    let project = Project::new(&[("a.scene", ANIMATED)]);
    project.run("a.scene -o f{n}.svg -o f03.svg").fails(1, "f03.svg");
    assert_eq!(project.list(""), ["a.scene"]);
}

#[test]
fn braces_in_a_scenes_own_name_number_nothing() {
    let project = Project::new(&[("a{n}.scene", LINE)]);
    project.run("a{n}.scene").succeeds();
    assert_eq!(project.list(""), ["a{n}.scene", "a{n}.svg"]);
}

#[test]
#[cfg(target_os = "linux")]
fn names_need_not_be_utf8() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let name = OsStr::from_bytes;
    let project = Project::new(&[]);
    project.write(name(b"caf\xe9/\xff.scene"), LINE);
    let run = |args: &[&[u8]]| {
        crate::project::Run::of(&mut project.command(args.iter().map(|it| name(it))), "").succeeds()
    };
    assert_eq!(
        run(&[b"caf\xe9", b"--deps", b"-"]).stdout,
        b"caf\xe9/\xff.svg: caf\xe9/\xff.scene\n"
    );
    run(&[b"caf\xe9", b"-o", b"\xfe{n}.svg"]);
    assert_eq!(project.text(name(b"caf\xe9/\xff.svg")), svg(LINE));
    assert_eq!(project.text(name(b"\xfe0.svg")), svg(LINE));
}

#[test]
#[cfg(windows)]
fn a_file_that_a_viewer_holds_is_named_and_no_output_changes() {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    let project = Project::new(&[("a.scene", LINE), ("a.svg", "old"), ("a.pdf", "old")]);
    let mut viewer = std::fs::File::options();
    let held = viewer.read(true).share_mode(FILE_SHARE_READ).open(project.path("a.pdf")).unwrap();
    project.run("a.scene -o a.svg -o a.pdf").fails(1, "a.pdf: another program has it open");
    assert_eq!([project.text("a.svg"), project.text("a.pdf")], ["old", "old"]);
    drop(held);
    project.run("a.scene -o a.svg -o a.pdf").succeeds();
}
