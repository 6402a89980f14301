//! Answers the preview page's requests, and nobody else's.

use std::io::{self, Write};
use std::str::FromStr;

use scenec::Turn;
use serde_json::Value;
use tiny_http::{Header, Method, Request, Response};

use super::live::Live;
use crate::cli::args::theme_named;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";

/// A file of the shared viewer. Its address is its path in the checkout, so that the same import
/// finds it in both.
macro_rules! viewer {
    ($name:literal, $content_type:expr) => {{
        let text = include_str!(concat!("../../../packages/web/viewer/", $name));
        (concat!("/packages/web/viewer/", $name), $content_type, text)
    }};
}

/// The address, type and text of each of the page's files.
const PAGE: [(&str, &str, &str); 10] = [
    ("/", "text/html; charset=utf-8", include_str!("page/index.html")),
    ("/client.js", SCRIPT, include_str!("page/client.js")),
    viewer!("page.css", STYLE),
    viewer!("pane.css", STYLE),
    viewer!("dom.js", SCRIPT),
    viewer!("gestures.js", SCRIPT),
    viewer!("page.js", SCRIPT),
    viewer!("pane.js", SCRIPT),
    viewer!("viewer.js", SCRIPT),
    viewer!("viewport.js", SCRIPT),
];

const HEADERS: [(&str, &str); 4] = [
    ("Cache-Control", "no-store"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    (
        "Content-Security-Policy",
        "default-src 'none'; connect-src 'self'; img-src blob: data:; \
         style-src 'self' 'unsafe-inline'; script-src 'self'",
    ),
];

struct Reply {
    status: u16,
    content_type: &'static str,
    body: String,
}

impl Reply {
    fn json(value: Value) -> Self {
        Self { status: 200, content_type: "application/json", body: value.to_string() }
    }

    fn refusal(status: u16, reason: &str) -> Self {
        Self { status, content_type: "text/plain; charset=utf-8", body: format!("{reason}\n") }
    }
}

pub fn answer(request: Request, live: &Live) {
    let reply = if !is_from_own_page(&request) {
        Reply::refusal(403, "Open the address that scenec printed.")
    } else if *request.method() != Method::Get {
        Reply::refusal(405, "Only GET is served.")
    } else {
        route(request.url(), live).unwrap_or_else(|| Reply::refusal(400, "Bad parameters."))
    };
    // A page that has gone away needs no answer.
    _ = send(request, reply);
}

fn route(url: &str, live: &Live) -> Option<Reply> {
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let degrees = |name| parameter(query, name).filter(|degrees: &f64| degrees.abs() <= 1e6);
    Some(match path {
        "/news" => Reply::json(live.news(parameter(query, "seen")?, parameter(query, "compiling"))),
        "/picture" => {
            let (right, down) = (degrees("right")?, degrees("down")?);
            let draft = parameter(query, "draft").unwrap_or(false);
            let turn = Turn { right, down, draft, within: None };
            Reply::json(live.picture(turn, theme_named(&parameter::<String>(query, "theme")?)?))
        }
        _ => match PAGE.into_iter().find(|&(address, ..)| address == path) {
            Some((_, content_type, text)) => Reply { status: 200, content_type, body: text.into() },
            None => Reply::refusal(404, "There is nothing here."),
        },
    })
}

fn parameter<T: FromStr>(query: &str, name: &str) -> Option<T> {
    query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?.parse().ok()
}

/// Another site can reach a loopback port from the user's browser, but either under its own host
/// name or with its own origin. Any port passes, so that the preview can be forwarded over SSH.
fn is_from_own_page(request: &Request) -> bool {
    let header = |name| {
        let found = request.headers().iter().find(|header| header.field.equiv(name));
        found.map(|header| header.value.as_str())
    };
    let Some(host) = header("Host") else { return false };
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    let fetched_by_other_site = request.url() != "/"
        && header("Sec-Fetch-Site").is_some_and(|site| !["same-origin", "none"].contains(&site));
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|own| own.eq_ignore_ascii_case(name))
        && header("Origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
        && !fetched_by_other_site
}

/// Sends head and body in one write. Sent apart, the body waits 40 ms for an acknowledgement.
fn send(request: Request, Reply { status, content_type, body }: Reply) -> io::Result<()> {
    let mut response =
        Response::from_data(body).with_status_code(status).with_chunked_threshold(usize::MAX);
    for (name, value) in HEADERS.into_iter().chain([("Content-Type", content_type)]) {
        response.add_header(Header::from_bytes(name, value).expect("the headers are ASCII"));
    }
    let mut bytes = Vec::new();
    let head_only = *request.method() == Method::Head;
    response.raw_print(&mut bytes, request.http_version().clone(), &[], head_only, None)?;
    let mut writer = request.into_writer();
    writer.write_all(&bytes)?;
    writer.flush()
}
