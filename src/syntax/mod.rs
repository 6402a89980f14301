//! Parses scene text to a tree with spans.
