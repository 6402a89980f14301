//! Any text, through the command's scanner of Markdown blocks and its editor of pages.
#![no_main]
#![allow(dead_code, reason = "the command's modules hold more than is fuzzed")]

#[path = "../../../src/cli/hosts/markdown/edit.rs"]
mod edit;
#[path = "../../../src/cli/hosts/fences.rs"]
mod fences;

/// Where the editor looks for the scanner.
mod cli {
    pub mod hosts {
        pub(crate) use crate::fences;
    }
}

/// Stands in for the command's module, which needs the rest of the command.
mod reference {
    pub const LINE: &str = "<span></span>";

    pub fn find(line: &str) -> Option<std::ops::Range<usize>> {
        line.find(LINE).map(|start| start..start + LINE.len())
    }
}

libfuzzer_sys::fuzz_target!(|page: &str| {
    let scan = fences::scan(page);
    // The command leaves a page with an unclosed block as it is.
    if scan.fences.iter().all(|fence| fence.closed) {
        edit::with_references(page, &scan, &vec![reference::LINE.into(); scan.fences.len()]);
    }
});
