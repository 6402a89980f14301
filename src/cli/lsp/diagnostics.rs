//! Tells the client what the checks found, file by file.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use scenec::blocks::{Mistake, is_margin};
use serde_json::{Value, json};

use super::checks::{Check, Checks, Stage};
use super::page::{Part, option_name};
use super::text::Text;
use super::transport::notify;
use super::workspace::{OpenDocument, Texts, Workspace};

const ERROR: u8 = 1;
const WARNING: u8 = 2;

/// What the client was last told of each file, and the version of it that this was about.
#[derive(Default)]
pub struct Published(BTreeMap<String, (Value, Vec<Value>)>);

impl Published {
    pub fn of(&self, open: &OpenDocument) -> &[Value] {
        self.0.get(&open.uri).filter(|it| it.0 == open.version).map_or(&[], |it| &it.1)
    }

    /// Makes the next `update` tell of this document even if nothing has changed.
    pub fn forget(&mut self, uri: &str) {
        self.0.entry(uri.into()).and_modify(|told| *told = (json!("stale"), vec![Value::Null]));
    }

    pub fn update(&mut self, workspace: &Workspace, checks: &Checks) {
        let (mut found, mut texts) = (BTreeMap::<String, Vec<Value>>::new(), Texts::new(workspace));
        let mut waiting = BTreeSet::new();
        for open in workspace.open.values() {
            let mistakes = open.parts.iter().filter_map(|it| Some((it, it.mistake.as_ref()?)));
            let all = found.entry(open.uri.clone()).or_default();
            all.extend(mistakes.map(|(part, mistake)| of_block(&open.text, part, mistake)));
            // A file that is included may use names of its includer's, so that speaks for it.
            let includers: Vec<_> = checks.includers(open, workspace).collect();
            let own: Vec<_> = checks.all.iter().filter(|check| check.uri == open.uri).collect();
            let sources = if includers.is_empty() { &own } else { &includers };
            if !sources.is_empty() && sources.iter().all(|it| it.stage == Stage::Waiting) {
                waiting.insert(&open.uri);
            }
            for check in own.into_iter().filter(|_| includers.is_empty()) {
                let mut converter = Converter { texts: &mut texts, open, check };
                for (uri, diagnostic) in
                    check.diagnostics.iter().flat_map(|it| converter.convert(it))
                {
                    let all = found.entry(uri).or_default();
                    let is_same =
                        |it: &Value| ["range", "message"].map(|key| it[key] == diagnostic[key]);
                    if !all.iter().any(|it| is_same(it) == [true; 2]) {
                        all.push(diagnostic);
                    }
                }
            }
        }
        self.0.keys().for_each(|uri| _ = found.entry(uri.clone()).or_default());
        for (uri, diagnostics) in found.into_iter().filter(|it| !waiting.contains(&it.0)) {
            let version = workspace.open.get(&uri).map(|open| open.version.clone());
            let is_finished_with = version.is_none() && diagnostics.is_empty();
            let news = (version.unwrap_or_default(), diagnostics);
            if self.0.get(&uri) != Some(&news) {
                let mut params = json!({ "uri": uri, "diagnostics": news.1 });
                if !news.0.is_null() {
                    params["version"] = news.0.clone();
                }
                notify("textDocument/publishDiagnostics", params);
            }
            _ = if is_finished_with { self.0.remove(&uri) } else { self.0.insert(uri, news) };
        }
    }
}

fn diagnostic(range: Value, severity: u8, message: &str, hints: &[&str]) -> Value {
    let hints: String = hints.iter().map(|hint| format!("\nhelp: {hint}")).collect();
    let message = [message, &hints].concat();
    json!({ "range": range, "severity": severity, "source": "scenec", "message": message })
}

/// A line without its margin.
fn written(text: &Text, line: usize) -> Range<usize> {
    let line = text.line(line);
    line.end - text.content[line.clone()].trim_start_matches(is_margin).len()..line.end
}

fn of_block(page: &Text, part: &Part, mistake: &Mistake) -> Value {
    let line = part.first_line.saturating_add_signed(mistake.line);
    let hints: Vec<_> = [&*mistake.hint].into_iter().filter(|hint| !hint.is_empty()).collect();
    let mut found = diagnostic(page.range(written(page, line)), ERROR, &mistake.message, &hints);
    if let Some((meant, name)) = mistake.meant.zip(option_name(page, line)) {
        found["data"] = page.edit(name, meant);
    }
    found
}

struct Converter<'a, 'w> {
    texts: &'a mut Texts<'w>,
    open: &'a OpenDocument,
    check: &'a Check,
}

impl Converter<'_, '_> {
    /// The compiler's diagnostic at its place and, if that is in another file, also at the line of
    /// this one that leads there. Its `data` is the edit that would fix it.
    fn convert(&mut self, found: &Value) -> Vec<(String, Value)> {
        let Some((uri, text, bytes)) = self.place(found) else { return Vec::new() };
        let list = |key: &str| found[key].as_array().into_iter().flatten();
        let hints: Vec<_> = list("hints").filter_map(Value::as_str).collect();
        let severity = if found["severity"] == "warning" { WARNING } else { ERROR };
        let message = found["message"].as_str().unwrap_or_default();
        let mut main = diagnostic(text.range(bytes), severity, message, &hints);
        if let Some((_, text, bytes)) = self.place(&found["fix"]) {
            main["data"] =
                text.edit(bytes, found["fix"]["replacement"].as_str().unwrap_or_default());
        }
        let steps = list("trace").filter_map(|step| {
            let (uri, text, bytes) = self.place(step)?;
            Some(json!({ "location": { "uri": uri, "range": text.range(bytes) }, "message": step["message"] }))
        });
        let steps: Vec<_> = steps.collect();
        let way_in = steps.iter().map(|it| &it["location"]).find(|it| it["uri"] == *self.open.uri);
        let echo = way_in.filter(|_| uri != self.open.uri).map(|at| {
            let name = Path::new(found["file"].as_str().unwrap_or_default()).file_name();
            let message =
                format!("{}:{}: {message}", name.unwrap_or_default().display(), found["line"]);
            let mut echo = diagnostic(at["range"].clone(), severity, &message, &hints);
            let location = json!({ "uri": uri, "range": main["range"] });
            echo["relatedInformation"] = json!([{ "location": location, "message": "it is here" }]);
            (self.open.uri.clone(), echo)
        });
        if !steps.is_empty() {
            main["relatedInformation"] = steps.into();
        }
        [(uri, main)].into_iter().chain(echo).collect()
    }

    fn place(&mut self, at: &Value) -> Option<(String, Rc<Text>, Range<usize>)> {
        let (uri, text) = self.texts.get(at["file"].as_str()?.as_ref(), self.open)?;
        let mut start = text.located(&at["line"], &at["column"]);
        if uri == self.open.uri && self.open.is_page && start == 0 {
            // A mistake in the scene as a whole belongs to its block, not to the top of the page.
            start = text.line(self.check.first_line.saturating_sub(1)).start;
        } else if !(uri == self.open.uri && self.check.is_reference) {
            let end = text.located(&at["end_line"], &at["end_column"]);
            return Some((uri, text, start..end.max(start)));
        }
        let line = written(&text, text.line_of(start));
        Some((uri, text, line))
    }
}
