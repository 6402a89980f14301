//! The preview's server. Its page is tested in `tests/browser`.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use pretty_assertions::{assert_eq, assert_ne};
use serde_json::{Value, json};

use crate::project::{BROKEN, CIRCLE, LINE, Project, Running, svg};

const UNTURNED: &str = "/picture?right=0&down=0&theme=light";

struct Preview {
    project: Project,
    address: String,
    _running: Running,
}

impl Preview {
    fn start(scene: &str, args: &str) -> Self {
        let project = Project::new(&[("a.scene", scene), ("secret.txt", "hunter2")]);
        let _running = project.start(&format!("preview a.scene {args}"));
        let line = project.wait_for(".stdout", |text| text.ends_with("/\n"));
        let address = line.split_once("http://").unwrap().1.trim_end_matches("/\n").into();
        Self { project, address, _running }
    }

    fn request(&self, line: &str, headers: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "{line} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn host(&self) -> String {
        format!("Host: {}\r\n", self.address)
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.request(&format!("GET {path}"), &self.host())
    }

    fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.get(path).1).unwrap()
    }

    /// Follows the news until it passes the test.
    fn wait_for(&self, test: impl Fn(&Value) -> bool) -> Value {
        let mut news = self.json("/news?seen=0");
        for _ in 0..5 {
            if test(&news) {
                return news;
            }
            news = self.json(&format!("/news?seen={}", news["version"]));
        }
        panic!("the news is still {news}");
    }
}

#[test]
fn the_last_good_picture_outlives_an_error() {
    let preview = Preview::start(LINE, "--port 0");
    preview.wait_for(|news| news["version"] == 1);
    preview.project.write("a.scene", BROKEN);
    preview.wait_for(|news| news["error"].to_string().contains("a.scene:2:3"));
    assert_eq!(preview.json(UNTURNED)["svg"], svg(LINE));
    preview.project.write("a.scene", CIRCLE);
    preview.wait_for(|news| news["error"].is_null());
    assert_eq!(preview.json(UNTURNED)["svg"], svg(CIRCLE));
}

#[test]
fn a_turned_picture_is_that_of_its_view_line_and_nothing_is_written() {
    for own in
        ["", "view perspective Z=20 rot x 20", "view camera (5,4,3) (0,0,0)", "view oblique 30 20"]
    {
        let scene = format!("{own}\n{LINE}{CIRCLE}");
        let preview = Preview::start(&scene, "--port 0");
        preview.wait_for(|news| news["error"].is_null());
        let picture = preview.json("/picture?right=12.34&down=-7.5&theme=light");
        let view = picture["view"].as_str().unwrap();
        assert_eq!(picture["svg"], svg(&format!("{view}\n{LINE}{CIRCLE}")));
        assert_ne!(picture["svg"], svg(&scene));
        assert_eq!(preview.project.text("a.scene"), scene);
        assert_eq!(preview.project.list(""), [".stderr", ".stdout", "a.scene", "secret.txt"]);
    }
}

#[test]
fn a_drag_reads_no_file() {
    let files = [
        ("part.scene", "surface x*y x=-1..1 y=-1..1 lines=3\n"),
        ("data.csv", "x,y,z\n1,2,3\n"),
        ("shape.obj", "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n"),
    ];
    let shapes = r#"
        include "part.scene"
        for row in csv("data.csv") { point (row.x, row.y, row.z) }
        mesh "shape.obj"
    "#;
    let preview = Preview::start(LINE, "--port 0");
    files.iter().for_each(|(name, text)| preview.project.write(name, text));
    preview.project.write("a.scene", &format!("view orbit 77 20{shapes}"));
    preview.wait_for(|news| news["view"] == "view orbit 77 20");
    let expected = [10, 20, 30].map(|right| {
        let turned = format!("view orbit {} 25{shapes}", 77 - right);
        (right, preview.project.pipe("-", &turned).succeeds().text())
    });

    for name in ["a.scene"].into_iter().chain(files.map(|(name, _)| name)) {
        std::fs::remove_file(preview.project.path(name)).unwrap();
    }
    preview.wait_for(|news| news["error"].to_string().contains("cannot read a.scene"));
    for (right, svg) in expected {
        assert_eq!(preview.json(&format!("/picture?right={right}&down=5&theme=light"))["svg"], svg);
    }
}

#[test]
fn a_drag_past_where_the_view_stops_is_measured_each_way() {
    for (own, turn, right, down) in [
        ("orbit 30 60", "right=720&down=1000", 0.0, 970.0),
        ("orbit 30 60", "right=-10&down=-149", 0.0, 0.0),
        ("oblique 30 30", "right=-500&down=100", -380.0, 40.0),
        ("oblique 30 30", "right=0.1&down=-0.1", 0.0, 0.0),
        // Next to the pole, a few degrees round it do not change the rounded eye.
        ("camera (1,0,0) (0,0,0)", "right=3&down=100", 0.0, 11.0),
    ] {
        let preview = Preview::start(&format!("view {own}\npoint (0,0,0)"), "--port 0");
        preview.wait_for(|news| news["error"].is_null());
        let picture = preview.json(&format!("/picture?{turn}&theme=light"));
        assert_eq!(picture["overshoot"], json!({ "right": right, "down": down }), "{own} {turn}");
    }
}

#[test]
#[cfg(unix)]
fn a_page_that_asks_hears_that_a_save_is_being_compiled() {
    let preview = Preview::start(LINE, "--port 0");
    assert_eq!(preview.json("/news?seen=0&compiling=true")["compiling"], false);
    // A pipe in the scene's place keeps the compiler waiting.
    preview.project.shell("mkfifo pipe; mv pipe a.scene").succeeds();
    let news = preview.json("/news?seen=1&compiling=false");
    assert_eq!((&news["version"], &news["compiling"]), (&json!(1), &json!(true)));
    assert_eq!(preview.json(UNTURNED)["svg"], svg(LINE));
}

#[test]
fn only_numbers_can_turn_the_figure() {
    let preview = Preview::start(LINE, "--port 0");
    for right in ["1;include%20%22secret.txt%22", "1%0Apoint(0,0)", "pi", "NaN", "inf", "1e300", ""]
    {
        assert_eq!(preview.get(&format!("/picture?right={right}&down=0&theme=light")).0, 400);
    }
}

#[test]
fn no_file_is_served() {
    let preview = Preview::start(LINE, "--port 0");
    for path in ["/secret.txt", "/a.scene", "/../secret.txt", "/%2e%2e/secret.txt"] {
        assert_eq!(preview.get(path).0, 404, "{path}");
    }
    assert_eq!(preview.request("PUT /", &preview.host()).0, 405);
}

#[test]
fn other_sites_are_refused() {
    let preview = Preview::start(LINE, "--port 0");
    let (own, port) = (preview.host(), preview.address.strip_prefix("127.0.0.1:").unwrap());
    let status = |headers: &str| preview.request(&format!("GET {UNTURNED}"), headers).0;
    assert_eq!(status(&format!("{own}Origin: http://127.0.0.1:{port}\r\n")), 200);
    assert_eq!(status(&format!("Host: localhost:{port}\r\n")), 200);
    for headers in [
        String::new(),
        format!("Host: other.example:{port}\r\n"),
        format!("Host: localhost.other.example:{port}\r\n"),
        format!("{own}Origin: http://other.example\r\n"),
        format!("{own}Origin: http://127.0.0.1:1\r\n"),
        format!("{own}Origin: null\r\n"),
        format!("{own}Sec-Fetch-Site: cross-site\r\n"),
    ] {
        assert_eq!(status(&headers), 403, "{headers}");
    }
}

#[test]
fn a_taken_port_is_passed_over_unless_it_was_asked_for() {
    let (first, second) = (Preview::start(LINE, ""), Preview::start(LINE, ""));
    assert_ne!(first.address, second.address);
    assert_eq!((first.get("/").0, second.get("/").0), (200, 200));

    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let run = first.project.run(&format!("preview a.scene --port {port}"));
    run.fails(1, &format!("port {port} is in use"));
}

#[test]
fn it_needs_one_readable_file() {
    let project = Project::new(&[("docs/a.scene", LINE)]);
    project.run("preview gone.scene").fails(1, "cannot read gone.scene");
    project.run("preview docs").fails(2, "one scene");
    project.run("preview -").fails(2, "one scene");
}
