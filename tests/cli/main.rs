//! Runs the `scenec` command as a user would.

mod batches;
mod deps;
mod format;
mod messages;
mod outputs;
mod preview;
mod project;
mod root;
#[cfg(unix)]
mod safety;
mod watch;
