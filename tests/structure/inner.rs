//! The modules inside `language` and `import` form no cycle.

use std::fs;
use std::path::Path;

/// Each may use only those before it.
const LANGUAGE: &[&str] = &[
    "source",
    "faults",
    "habits",
    "syntax",
    "diagnostic",
    "value",
    "functions",
    "machine",
    "places",
    "loader",
    "statements",
    "highlight",
    "format",
    "compile",
    "eval",
    "reference",
];
const IMPORT: &[&str] = &["data", "files", "text", "mesh", "table"];

/// Calls `check` with each file's text, and with how many `super`s lead from it to the folder.
fn visit(path: &Path, depth: usize, check: &dyn Fn(&Path, &str, usize)) {
    if path.is_dir() {
        fs::read_dir(path)
            .unwrap()
            .for_each(|entry| visit(&entry.unwrap().path(), depth + 1, check));
    } else {
        let depth = depth - usize::from(path.ends_with("mod.rs"));
        check(path, &fs::read_to_string(path).unwrap(), depth);
    }
}

fn check_order(folder: &str, order: &[&str]) {
    for entry in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder)).unwrap()
    {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module == "mod" {
            continue;
        }
        let rank = order.iter().position(|known| *known == module).expect(module);
        visit(&path, 1, &|file, text, depth| {
            for root in [format!("{folder}::"), "super::".repeat(depth)] {
                for after in text.split(&root).skip(1) {
                    // Either one name, or a list of paths in braces.
                    let ends: &[char] =
                        if after.starts_with('{') { &[';'] } else { &[':', ';', ' '] };
                    let paths = after.split(ends).next().unwrap().split(['{', ',', '}']);
                    for used in paths.map(|path| path.trim().split("::").next().unwrap()) {
                        assert!(
                            !order[rank + 1..].contains(&used),
                            "{} uses {used}",
                            file.display()
                        );
                    }
                }
            }
        });
    }
}

#[test]
fn each_module_uses_only_earlier_ones() {
    check_order("language", LANGUAGE);
    check_order("import", IMPORT);
}
