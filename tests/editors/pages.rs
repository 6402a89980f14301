//! `scene` blocks in Markdown.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::client::{Client, span};

const PAGE: &str = "\u{feff}# é sphre

```scene
:caption: A ball
let r = 1
sphre (0,0) r
```

1. In a list:

   > ~~~scene
   > label (0,0) \"é\" \\
   >   crimsn
   >point (0,r)
   > ~~~

```python
sphre
```
";

#[test]
fn each_block_is_a_scene_in_the_pages_own_lines_and_columns() {
    for page in [PAGE.to_owned(), PAGE.replace('\n', "\r\n")] {
        let mut client = Client::new(&[]);
        client.edit("a.md", &page);
        let wanted =
            ["5:0-5 unknown statement", "12:7-13 unknown name", "13:13-14 unknown name `r`"];
        let found = client.expect("a.md", &wanted);
        assert_eq!(client.fixed("a.md", &found[1..]), page.replace("crimsn", "crimson"));
        assert!(client.labels("a.md", [12, 8]).contains(&"crimson".into()));
        assert_eq!(span(&client.ask("hover", "a.md", [13, 5], json!({}))["range"]), "13:4-9");
        for prose in [[0, 6], [2, 4], [6, 0], [17, 2]] {
            assert_eq!(client.ask("completion", "a.md", prose, json!({})), Value::Null);
        }
        client
            .edit("a.md", &format!("\n{}", page.replace("\u{feff}", "").replace("crimsn", "red")));
        client.expect("a.md", &["6:0-5", "14:13-14"]);
    }
}

#[test]
fn a_blocks_options_have_help_too() {
    let mut client = Client::new(&[("broken.scene", "sphre")]);
    let page = "- ```scene\n  :captoin: A\n  point (0,0)\n  ```\n";
    client.edit("a.md", page);
    let found = client.expect("a.md", &["1:2-13 a block has no option `captoin`"]);
    assert_eq!(client.fixed("a.md", &found), page.replace("captoin", "caption"));
    assert!(client.labels("a.md", [1, 3]).contains(&"width".into()));
    assert!(client.labels("a.md", [2, 14]).contains(&"size=".into()));

    client
        .edit("a.md", "```scene\n:file: broken.scene\n```\n```scene gone.scene\n```\n\n```scene\n");
    let wanted = ["6:0-8 this block is never", "1:0-19 broken.scene:1:", "3:0-19 cannot read"];
    client.expect("a.md", &wanted);
    assert!(client.ask("hover", "a.md", [1, 2], json!({}))["contents"]["value"].is_string());
    assert_eq!(
        client.ask("definition", "a.md", [1, 9], json!({}))["uri"],
        client.uri("broken.scene")
    );
    assert!(client.labels("a.md", [7, 0]).contains(&"sphere".into()));
}

#[test]
fn only_the_scene_is_highlighted() {
    let mut client = Client::new(&[]);
    client.edit("a.md", "point 1\n> ```scene\n> :alt: 1\n> label P \"𝛼\" red\n>  axes\n> ```\n");
    let tokens = client.ask("semanticTokens/full", "a.md", [0, 0], json!({}));
    let wanted = [[3, 2, 5, 2, 0], [0, 8, 4, 7, 0], [0, 5, 3, 5, 0], [1, 3, 4, 2, 0]];
    assert_eq!(tokens["data"], json!(wanted.concat()));
}

#[test]
fn formatting_keeps_a_block_in_its_list_or_quote() {
    let mut client = Client::new(&[]);
    let page = |scene: &str| {
        let scene: String =
            scene.lines().map(|it| format!("  > {it}").trim_end().to_owned() + "\n").collect();
        format!("Some   prose\n\n- > ```scene\n  > :alt:   A\n  >\n{scene}  > ```\n")
    };
    let untidy = "group   {\nsphere   (0,0,0) 1\n\naxes\n}\n";
    client.edit("a.md", &page(untidy));
    let edits = client.ask("formatting", "a.md", [0, 0], json!({}));
    assert_eq!(client.applied("a.md", &edits), page(&scenec::format(untidy).unwrap()));
}
