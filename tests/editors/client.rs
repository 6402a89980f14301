//! The least that an editor must be.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use crate::project::Project;

/// Only so that a test which would hang fails instead.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub project: Project,
    pub server: Child,
    messages: Receiver<Value>,
    sent: u64,
    /// The latest for each URI.
    published: BTreeMap<String, Value>,
    texts: BTreeMap<String, (u64, String)>,
}

impl Client {
    /// In a workspace of these files.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let mut client = Self::start(Project::new(files), &[]);
        client.initialize("", json!({}));
        client
    }

    pub fn start(project: Project, options: &[&str]) -> Self {
        let mut command = project.command(["lsp"].iter().chain(options));
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) =
            (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                let length: usize = header["Content-Length:".len()..].trim().parse().unwrap();
                let mut body = vec![0; "\r\n".len() + length];
                output.read_exact(&mut body).unwrap();
                _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        let (published, texts) = Default::default();
        Self { project, server, messages, sent: 0, published, texts }
    }

    pub fn initialize(&mut self, folder: &str, capabilities: Value) -> Value {
        let folders = json!([{ "uri": self.uri(folder), "name": "work" }]);
        self.result(
            "initialize",
            json!({ "workspaceFolders": folders, "capabilities": capabilities }),
        )
    }

    pub fn uri(&self, name: &str) -> String {
        let path = self.project.path(name).to_str().unwrap().replace('\\', "/").replace(' ', "%20");
        if name.contains(':') {
            name.into()
        } else {
            format!("file:///{}", path.trim_start_matches('/'))
        }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    #[track_caller]
    pub fn next(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let Ok(message) = self.messages.recv_timeout(PATIENCE) else {
                panic!("the server fell silent, having published {}", json!(self.published));
            };
            if message["method"] == "textDocument/publishDiagnostics" {
                let uri = message["params"]["uri"].as_str().unwrap();
                self.published.insert(uri.into(), message["params"].clone());
            }
            if is_wanted(&message) {
                return message;
            }
        }
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.sent += 1;
        let id = self.sent;
        self.send(
            &json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }).to_string(),
        );
        self.next(|message| message["id"] == id)
    }

    #[track_caller]
    pub fn result(&mut self, method: &str, params: Value) -> Value {
        let response = self.request(method, params);
        response.get("result").unwrap_or_else(|| panic!("{response}")).clone()
    }

    /// A `textDocument/…` request, with the document and the position added to its parameters.
    pub fn ask(
        &mut self,
        what: &str,
        name: &str,
        [line, character]: [u64; 2],
        mut params: Value,
    ) -> Value {
        params["textDocument"] = json!({ "uri": self.uri(name) });
        params["position"] = json!({ "line": line, "character": character });
        let response = self.request(&format!("textDocument/{what}"), params);
        response.get("result").unwrap_or(&response).clone()
    }

    pub fn labels(&mut self, name: &str, at: [u64; 2]) -> Vec<String> {
        let list = self.ask("completion", name, at, json!({}));
        let items = list["items"].as_array().into_iter().flatten();
        items.map(|item| item["label"].as_str().unwrap().into()).collect()
    }

    /// Opens the document with this text, or changes it to this.
    pub fn edit(&mut self, name: &str, text: &str) {
        let uri = self.uri(name);
        let version = self.texts.get(&uri).map_or(1, |known| known.0 + 1);
        self.texts.insert(uri.clone(), (version, text.into()));
        let language = if name.ends_with(".md") { "markdown" } else { "scene" };
        let document =
            json!({ "uri": uri, "version": version, "languageId": language, "text": text });
        let method = if version == 1 { "textDocument/didOpen" } else { "textDocument/didChange" };
        self.notify(
            method,
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
    }

    pub fn close(&mut self, name: &str) {
        let uri = self.uri(name);
        self.texts.remove(&uri);
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
    }

    /// Waits until the document's present text has diagnostics that start as these do, each as
    /// `line:start-end message`.
    #[track_caller]
    pub fn expect(&mut self, name: &str, wanted: &[&str]) -> Vec<Value> {
        let uri = self.uri(name);
        let version = self.texts.get(&uri).map(|known| known.0);
        loop {
            if let Some(told) =
                self.published.get(&uri).filter(|it| it["version"].as_u64() == version)
            {
                let all = told["diagnostics"].as_array().unwrap();
                let starts = |(it, start): (&Value, &&str)| {
                    format!("{} {}", span(&it["range"]), it["message"].as_str().unwrap())
                        .starts_with(start)
                };
                if all.len() == wanted.len() && all.iter().zip(wanted).all(starts) {
                    return all.clone();
                }
            }
            self.next(|_| true);
        }
    }

    /// The open or saved text after some edits, whose columns must count characters.
    pub fn applied(&self, name: &str, edits: &Value) -> String {
        let open = self.texts.get(&self.uri(name)).map(|known| known.1.clone());
        let mut text = open.unwrap_or_else(|| self.project.text(name));
        for edit in edits.as_array().unwrap().iter().rev() {
            let [start, end] = ["start", "end"].map(|end| {
                let number = |key: &str| edit["range"][end][key].as_u64().unwrap() as usize;
                let line: usize =
                    text.split_inclusive('\n').take(number("line")).map(str::len).sum();
                line + text[line..]
                    .chars()
                    .take(number("character"))
                    .map(char::len_utf8)
                    .sum::<usize>()
            });
            text.replace_range(start..end, edit["newText"].as_str().unwrap());
        }
        text
    }

    /// The document after the first fix of its first diagnostic.
    pub fn fixed(&mut self, name: &str, diagnostics: &[Value]) -> String {
        let params = json!({ "range": diagnostics[0]["range"], "context": { "diagnostics": [] } });
        let actions = self.ask("codeAction", name, [0, 0], params);
        self.applied(name, &actions[0]["edit"]["changes"][self.uri(name)])
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let goodbye = "Content-Length: 29\r\n\r\n{\"id\":0,\"method\":\"shutdown\" }";
        _ = self.server.stdin.take().map(|mut input| input.write_all(goodbye.as_bytes()));
        _ = self.server.wait();
    }
}

pub fn span(range: &Value) -> String {
    format!(
        "{}:{}-{}",
        range["start"]["line"], range["start"]["character"], range["end"]["character"]
    )
}
