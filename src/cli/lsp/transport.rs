//! Messages to and from the client.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::Sender;

use lsp_server::{ErrorCode, Message, Notification, RequestId, Response};
use serde_json::{Value, json};

use super::Event;

/// Passes on what the client sends, until it closes its end.
pub fn listen(events: &Sender<Event>) {
    let mut input = io::stdin().lock();
    while let Ok(Some(body)) = read_body(&mut input) {
        let message = serde_json::from_str(&String::from_utf8_lossy(&body));
        _ = events.send(message.map_or_else(Event::Malformed, Event::Message));
    }
    _ = events.send(Event::ClientGone);
}

/// lsp-server's reader never finds its place again after a bad header, and sets aside as much memory
/// as one asks for. This skips to the next length, even in the middle of a line.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let (mut bytes, mut length) = (Vec::new(), None);
    while input.read_until(b'\n', &mut bytes)? > 0 {
        let line = String::from_utf8_lossy(&bytes).to_ascii_lowercase();
        bytes.clear();
        if let Some((_, digits)) = line.rsplit_once("content-length:") {
            length = digits.trim().parse().ok();
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            input.take(length).read_to_end(&mut bytes)?;
            return Ok(Some(bytes));
        }
    }
    Ok(None)
}

/// Why a request has no answer.
pub struct RequestError(pub ErrorCode, pub String);

pub type Answer = Result<Value, RequestError>;

impl RequestError {
    pub fn lacking(parameter: &str) -> Self {
        Self(ErrorCode::InvalidParams, format!("`{parameter}` is missing, or of the wrong type"))
    }
}

pub fn respond(id: RequestId, answer: Answer) {
    send(match answer {
        Ok(result) => Response { id, response_result: Ok(result) },
        Err(RequestError(code, message)) => Response::new_err(id, code as i32, message),
    });
}

pub fn notify(method: &str, params: Value) {
    send(Notification { method: method.into(), params });
}

/// The response to what has no id, which lsp-server's type cannot hold.
pub fn complain(cause: &serde_json::Error) {
    let code = if cause.is_data() { ErrorCode::InvalidRequest } else { ErrorCode::ParseError };
    let error = json!({ "code": code as i32, "message": format!("this is no message: {cause}") });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    let mut output = io::stdout().lock();
    _ = write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())
        .and_then(|()| output.flush());
}

/// If the client has gone, the listener says so.
fn send(message: impl Into<Message>) {
    _ = message.into().write(&mut io::stdout().lock());
}
