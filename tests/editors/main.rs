//! `scenec lsp`, as an editor speaks to it. The tests in Python beside these drive real editors.

mod checking;
mod client;
mod pages;
#[path = "../cli/project.rs"]
#[expect(dead_code, reason = "the command's own tests use the rest")]
mod project;
mod requests;
mod session;
