//! Errors and warnings, and the preview.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::client::{Client, span};
use crate::project::Project;

/// Quick to evaluate, and hours to draw unoptimised.
const SLOW_TO_DRAW: &str = "animate t=0..1 frames=2000\n\
    surface sin(9*x + t)*cos(9*y) x=-2..2 y=-2..2 opacity=0.5 hidden=dashed shade=hatch\n";

#[test]
fn errors_follow_the_unsaved_text_and_have_fixes() {
    let mut client = Client::new(&[("a b.scene", "sphere (0,0) 1")]);
    for name in ["a b.scene", "untitled:Untitled-1"] {
        client.edit(name, "sphre (0,0) 1\n");
        let wanted = "0:0-5 unknown statement `sphre`\nhelp: did you mean `sphere`?";
        let found = client.expect(name, &[wanted]);
        assert_eq!(found[0]["severity"], 1);
        assert_eq!(client.fixed(name, &found), "sphere (0,0) 1\n");
        client.edit(name, "sphere (0,0) 1\n");
        client.expect(name, &[]);
    }
}

#[test]
fn warnings_and_the_errors_of_drawing_are_found_too() {
    let mut client = Client::new(&[("gap.csv", "a,b\n1,2\n,3\n")]);
    client.edit("a.scene", "for r in csv(\"gap.csv\") { point (r.a, r.b) }");
    assert_eq!(client.expect("a.scene", &["0:"])[0]["severity"], 2);
    client.edit("a.scene", "label (0,0) \"$\\nosuch$\"");
    assert_eq!(client.expect("a.scene", &["0:14-"])[0]["severity"], 1);
    client.edit("a.scene", "mesh \"gone.stl\"\nsphre");
    client.expect("a.scene", &["0:5-15 cannot read", "1:0-5 unknown statement"]);
    client.close("a.scene");
    client.expect("a.scene", &[]);
}

#[test]
fn an_included_file_is_checked_as_it_stands() {
    let mut client = Client::new(&[("part.scene", "\nsphre (0,0) r")]);
    client.edit("sub/a.scene", "let r = 1\ninclude \"../part.scene\"");
    let found = client.expect("part.scene", &["1:0-5 unknown statement"]);
    assert_eq!(span(&found[0]["relatedInformation"][0]["location"]["range"]), "1:0-23");
    client.expect("sub/a.scene", &["1:0-23 part.scene:2: unknown statement"]);

    // It has `r` from the scene that includes it.
    client.edit("part.scene", "sphere (0,0) r redd");
    client.expect("part.scene", &["0:15-19 unknown name `redd`"]);
    assert!(client.labels("part.scene", [0, 13]).contains(&"r".into()));
    client.edit("part.scene", "sphere (0,0) r");
    client.expect("sub/a.scene", &[]);

    client.close("part.scene");
    client.expect("sub/a.scene", &["1:0-23 part.scene:2:"]);
    client.project.write("part.scene", "sphere (0,0) r");
    client.expect("sub/a.scene", &[]);
    client.expect("part.scene", &[]);
}

#[test]
fn a_file_that_was_never_saved_can_be_included() {
    let mut client = Client::new(&[]);
    client.edit("a.scene", "include \"new.scene\"");
    client.expect("a.scene", &["0:8-19 cannot read"]);
    client.edit("new.scene", "point (0,0)");
    client.expect("a.scene", &[]);
    client.edit("new.scene", "include \"a.scene\"");
    client.expect("new.scene", &["0:"; 2]);
}

#[test]
fn nothing_is_read_outside_the_root() {
    let files =
        [("secret.scene", "let secret = 1"), ("work/near.scene", ""), ("work/sub/b.scene", "")];
    let outside = "0:8-25 cannot read `../secret.scene`: it lies outside the root";
    let mut client = Client::start(Project::new(&files), &[]);
    client.initialize("work", json!({}));
    client.edit("secret.scene", "let secret = 2");
    client.edit("work/a.scene", "include \"../secret.scene\"\npoint ");
    client.expect("work/a.scene", &[outside]);
    assert!(!client.labels("work/a.scene", [1, 6]).contains(&"secret".into()));
    assert!(client.labels("work/a.scene", [0, 12]).is_empty());
    assert_eq!(client.labels("work/a.scene", [0, 9]), ["near.scene", "sub/"]);

    let added = json!([{ "uri": client.uri(""), "name": "all" }]);
    client.edit("work/a.scene", "include \"../secret.scene\"");
    client.notify("workspace/didChangeWorkspaceFolders", json!({ "event": { "added": added } }));
    client.expect("work/a.scene", &[]);

    let mut client = Client::start(Project::new(&files), &["--root", "work"]);
    client.initialize("", json!({}));
    client.edit("work/a.scene", "include \"../secret.scene\"");
    client.expect("work/a.scene", &[outside]);
}

#[test]
fn a_slow_scene_holds_nothing_up() {
    let mut client = Client::new(&[]);
    for round in 0..20 {
        client.edit("slow.scene", &format!("{SLOW_TO_DRAW}# {round}"));
        client.expect("slow.scene", &[]);
        assert!(client.labels("slow.scene", [2, 2]).is_empty());
        client.edit("quick.scene", &format!("sphre {round}"));
        client.expect("quick.scene", &["0:0-5"]);
    }
    client.edit("slow.scene", &format!("{SLOW_TO_DRAW}sphre"));
    client.expect("slow.scene", &["2:0-5"]);
    #[cfg(target_os = "linux")]
    workers::wait_for(&client, 0);
}

#[cfg(target_os = "linux")]
mod workers {
    use std::time::{Duration, Instant};

    use super::*;

    fn wait_until<T>(mut look: impl FnMut() -> Option<T>) -> T {
        let give_up = Instant::now() + Duration::from_secs(60);
        loop {
            if let Some(found) = look() {
                return found;
            }
            assert!(Instant::now() < give_up);
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// A running process's parent.
    fn parent(process: &str) -> Option<u32> {
        let status = std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
        let mut fields = status.rsplit_once(") ")?.1.split(' ');
        fields.next().filter(|state| *state != "Z")?;
        fields.next()?.parse().ok()
    }

    /// Waits until the server has this many.
    pub fn wait_for(client: &Client, count: usize) -> Vec<String> {
        wait_until(|| {
            let all = std::fs::read_dir("/proc").unwrap().flatten();
            let all = all.filter_map(|entry| entry.file_name().into_string().ok());
            let own: Vec<_> = all.filter(|it| parent(it) == Some(client.server.id())).collect();
            (own.len() == count).then_some(own)
        })
    }

    #[test]
    fn one_that_dies_is_reported_and_none_outlives_the_server() {
        let mut client = Client::new(&[]);
        client.edit("a.scene", SLOW_TO_DRAW);
        client.expect("a.scene", &[]);
        client.project.shell(&format!("kill -9 {}", wait_for(&client, 1)[0]));
        client.expect("a.scene", &["0:0-0 scenec stopped"]);

        client.edit("b.scene", SLOW_TO_DRAW);
        client.expect("b.scene", &[]);
        let worker = wait_for(&client, 1).remove(0);
        client.server.kill().unwrap();
        wait_until(|| parent(&worker).is_none().then_some(()));
    }
}

#[test]
fn the_preview_follows_a_scene_and_keeps_its_last_good_figure() {
    let mut client = Client::new(&[("size.scene", "let a = 1")]);
    let scene = "include \"size.scene\"\nview orbit 30 20\nbox (0,0,0) (1,1,a)\n";
    client.edit("a.scene", scene);
    client.notify("scenec/preview", json!({ "uri": client.uri("a.scene") }));
    let news = |client: &mut Client| {
        let is_news = |it: &serde_json::Value| it["method"] == "scenec/previewed";
        client.next(|it| is_news(it) && it["params"]["compiling"] != true)["params"].take()
    };
    let turned =
        |client: &mut Client| client.result("scenec/draw", json!({ "right": 10, "down": 5 }));
    let wanted = |a| crate::project::svg(&format!("view orbit 20 25\nbox (0,0,0) (1,1,{a})"));
    assert_eq!(news(&mut client)["view"], "view orbit 30 20");
    assert_eq!(turned(&mut client)["svg"], wanted(1));

    client.edit("size.scene", "let a = 2");
    news(&mut client);
    client.edit("a.scene", &format!("{scene}sphre"));
    assert!(news(&mut client)["error"].as_str().unwrap().contains("--> a.scene:4:1"));
    let picture = turned(&mut client);
    assert_eq!(picture["svg"], wanted(2));

    let params =
        json!({ "textDocument": { "uri": client.uri("a.scene") }, "statement": picture["view"] });
    let edits = client.result("scenec/setView", params)["changes"][client.uri("a.scene")].take();
    assert_eq!(client.applied("a.scene", &edits), scene.replace("30 20", "20 25") + "sphre");
}
