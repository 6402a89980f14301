//! That each of the library's answers reaches the client in the protocol's terms.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::client::{Client, span};
use crate::project::Project;

#[test]
fn completion_and_signatures_use_what_the_client_supports() {
    let able = json!({ "textDocument": {
        "completion": { "completionItem": { "snippetSupport": true } },
        "signatureHelp": { "signatureInformation": { "parameterInformation": { "labelOffsetSupport": true } } },
    }});
    for (capabilities, call, parameter) in
        [(able, "f($0)", json!([5, 6])), (json!({}), "f", json!("k"))]
    {
        let mut client = Client::start(Project::new(&[]), &[]);
        client.initialize("", capabilities);
        client.edit("a.scene", "let f(θ, k) = θ\nlet a = f(1, ab");
        let item = client.ask("completion", "a.scene", [1, 14], json!({}))["items"][0].take();
        assert_eq!(
            (span(&item["textEdit"]["range"]), &item["textEdit"]["newText"]),
            ("1:13-15".into(), &json!(call))
        );
        let help = client.ask("signatureHelp", "a.scene", [1, 14], json!({}));
        assert_eq!(help["activeParameter"], 1);
        assert_eq!(help["signatures"][0]["parameters"][1]["label"], parameter);
    }
}

#[test]
fn a_sign_brings_up_the_list_only_where_a_word_is_likely() {
    let mut client = Client::new(&[]);
    for (text, is_shown) in [
        ("box P Q hidden=", true),
        ("box P Q fill=", true),
        ("let P = (1,2); let a = P.", true),
        ("box P Q width=", false),
        ("let a =", false),
        ("let a = 1/", false),
        ("let a = 1..", false),
        ("label P \"a\"", false),
    ] {
        client.edit("a.scene", text);
        let context =
            json!({ "context": { "triggerKind": 2, "triggerCharacter": text[text.len() - 1..] } });
        let list = client.ask("completion", "a.scene", [0, text.len() as u64], context);
        assert_eq!(list["items"][0].is_object(), is_shown, "{text}");
    }
}

#[test]
fn a_signature_comes_unasked_only_while_it_points_at_something() {
    let mut client = Client::new(&[]);
    client.edit("a.scene", "sphere P 1 ");
    for (trigger, column, is_shown) in [(2, 7, true), (2, 11, false), (1, 11, true)] {
        let context = json!({ "context": { "triggerKind": trigger } });
        assert_eq!(
            client.ask("signatureHelp", "a.scene", [0, column], context).is_object(),
            is_shown
        );
    }
}

#[test]
fn names_are_found_and_changed_in_every_scene_and_page() {
    let page =
        "é\n\n> ```scene\n> include \"parts.scene\"\n> peg\n> ```\n\n```scene\ndef peg {}\n```\n";
    let mut client = Client::new(&[
        ("parts.scene", "\ndef peg() { point (0,0) }"),
        ("sub/closed.scene", "include \"../parts.scene\"\r\npeg; peg\r\n"),
        ("page.md", page),
        ("node_modules/other.scene", "include \"../parts.scene\"\npeg"),
    ]);
    client.edit("a.scene", "include \"parts.scene\"\npeg");
    let found = client.ask("definition", "a.scene", [1, 1], json!({}));
    assert_eq!(
        (&found["uri"], span(&found["range"])),
        (&json!(client.uri("parts.scene")), "1:4-7".into())
    );
    let uses = json!({ "context": { "includeDeclaration": false } });
    assert_eq!(client.ask("references", "a.scene", [1, 1], uses).as_array().unwrap().len(), 4);
    assert_eq!(
        span(&client.ask("documentHighlight", "a.scene", [1, 1], json!({}))[0]["range"]),
        "1:0-3"
    );
    assert_eq!(span(&client.ask("prepareRename", "a.scene", [1, 1], json!({}))), "1:0-3");

    let changes =
        client.ask("rename", "a.scene", [1, 1], json!({ "newName": "pin" }))["changes"].take();
    assert_eq!(changes.as_object().unwrap().len(), 4);
    let after = |name| client.applied(name, &changes[client.uri(name)]);
    assert_eq!(after("a.scene"), "include \"parts.scene\"\npin");
    assert_eq!(after("parts.scene"), "\ndef pin() { point (0,0) }");
    assert_eq!(after("sub/closed.scene"), "include \"../parts.scene\"\r\npin; pin\r\n");
    assert_eq!(after("page.md"), page.replacen("peg", "pin", 1));

    let refusal = client.ask("rename", "a.scene", [1, 1], json!({ "newName": "point" }));
    assert!(refusal["error"]["message"].as_str().unwrap().contains("another meaning"));
}

#[test]
fn colours_have_swatches_and_spellings() {
    let mut client = Client::new(&[]);
    client.edit("a.scene", "let ink = #f00");
    let swatch = client.ask("documentColor", "a.scene", [0, 0], json!({}))[0].take();
    assert_eq!(span(&swatch["range"]), "0:10-14");
    assert_eq!(swatch["color"], json!({ "red": 1.0, "green": 0.0, "blue": 0.0, "alpha": 1.0 }));
    assert_eq!(client.ask("colorPresentation", "a.scene", [0, 0], swatch)[1]["label"], "red");
    assert_eq!(client.ask("documentSymbol", "a.scene", [0, 0], json!({}))[0]["name"], "ink");
}

#[test]
fn formatting_is_that_of_the_formatter_and_leaves_mistakes_alone() {
    let mut client = Client::new(&[]);
    let untidy = "group   {\r\nsphere   (0,0,0) 1 # é\r\n}";
    client.edit("a.scene", untidy);
    let edits = client.ask("formatting", "a.scene", [0, 0], json!({}));
    assert_eq!(client.applied("a.scene", &edits), scenec::format(untidy).unwrap());
    for text in [&scenec::format(untidy).unwrap(), "sphere   (0,0"] {
        client.edit("a.scene", text);
        assert_eq!(
            client.ask("formatting", "a.scene", [0, 0], json!({})),
            Value::Array(Vec::new())
        );
    }
}
