//! Starting, ending, counting columns, and messages that make no sense.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::client::{Client, span};
use crate::project::Project;

#[test]
fn a_session_has_a_beginning_and_an_end() {
    let mut client = Client::start(Project::new(&[]), &["--stdio"]);
    assert_eq!(client.request("shutdown", Value::Null)["error"]["code"], -32002);
    assert_eq!(client.initialize("", json!({}))["capabilities"]["positionEncoding"], "utf-16");
    assert_eq!(client.request("textDocument/nothing", json!({}))["error"]["code"], -32601);
    assert_eq!(client.result("shutdown", Value::Null), Value::Null);
    assert_eq!(client.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    client.notify("exit", Value::Null);
    assert_eq!(client.server.wait().unwrap().code(), Some(0));

    let mut client = Client::new(&[]);
    client.notify("exit", Value::Null);
    assert_eq!(client.server.wait().unwrap().code(), Some(1));
}

#[test]
fn columns_are_counted_as_the_client_counts_them() {
    for (encoding, mark, word) in [("utf-8", 3, 22), ("utf-16", 1, 19), ("utf-32", 1, 18)] {
        let mut client = Client::start(Project::new(&[]), &[]);
        let general = json!({ "general": { "positionEncodings": ["utf-7", encoding, "utf-16"] } });
        assert_eq!(client.initialize("", general)["capabilities"]["positionEncoding"], encoding);
        client.edit("a.scene", "\u{feff}sphre\r\n\r\nlabel (0,0) \"é𝛼\"  crimsn\r\n");
        let wanted = [format!("0:{mark}-{}", mark + 5), format!("2:{word}-{}", word + 6)];
        client.expect("a.scene", &[&wanted[0], &wanted[1]]);

        let at = |character| json!({ "line": 2, "character": character });
        let change = json!({ "range": { "start": at(word), "end": at(999) }, "text": "red" });
        let document = json!({ "uri": client.uri("a.scene"), "version": 1 });
        client.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [change] }),
        );
        let hover = client.ask("hover", "a.scene", [2, word], json!({}));
        assert_eq!(span(&hover["range"]), format!("2:{word}-{}", word + 3));
    }
}

#[test]
fn a_saved_file_is_counted_without_its_byte_order_mark() {
    let mut client = Client::new(&[("marked.scene", "\u{feff}let a=\"𝛼\"; sphre\r\n")]);
    let wide = "\u{feff}let a=\"𝛼\"; cirlce".encode_utf16().flat_map(u16::to_le_bytes);
    std::fs::write(client.project.path("wide.scene"), wide.collect::<Vec<_>>()).unwrap();
    client.edit("a.scene", "include \"marked.scene\"\ninclude \"wide.scene\"");
    client.expect("marked.scene", &["0:12-17 unknown statement"]);
    client.expect("wide.scene", &["0:12-18 unknown statement"]);
}

#[test]
fn requests_that_are_cancelled_while_they_wait_are_not_worked_on() {
    let mut client = Client::new(&[]);
    client.edit("long.scene", &"point (0,0) red\n".repeat(20_000));
    let params = json!({ "textDocument": { "uri": client.uri("long.scene") } });
    let ids = 100..110;
    for id in ids.clone() {
        let request = json!({ "id": id, "method": "textDocument/documentColor", "params": params });
        client.send(&request.to_string());
        client.notify("$/cancelRequest", json!({ "id": id }));
    }
    let responses: Vec<_> = ids.map(|id| client.next(|it| it["id"] == id)).collect();
    assert!(responses.iter().any(|it| it["error"]["code"] == -32800));
}

#[test]
fn the_server_outlives_malformed_messages() {
    let mut client = Client::new(&[]);
    client.edit("a.scene", "sphere (0,0) 1");
    for (body, code) in [("{", -32700), ("[1]", -32600), ("{\"id\": {}}", -32600), ("", -32700)] {
        client.send(body);
        assert_eq!(client.next(|it| it["error"].is_object())["error"]["code"], code, "{body}");
    }
    client.write(b"no header\n\xff\xfe\r\n\r\nContent-Length: many\r\n\r\n{\"lost\": 1}");
    let document = json!({ "uri": client.uri("a.scene"), "version": 1 });
    for params in
        [json!(7), json!({ "textDocument": document, "contentChanges": [{ "range": 1 }, 2] })]
    {
        for method in ["didOpen", "didChange"] {
            client.notify(&format!("textDocument/{method}"), params.clone());
        }
        assert_eq!(client.request("textDocument/hover", params)["error"]["code"], -32602);
    }
    assert_eq!(client.ask("hover", "never opened.scene", [0, 0], json!({})), Value::Null);
    assert!(client.labels("a.scene", [u64::MAX, u64::MAX]).is_empty());
    assert_eq!(span(&client.ask("hover", "a.scene", [0, 1], json!({}))["range"]), "0:0-6");
}
