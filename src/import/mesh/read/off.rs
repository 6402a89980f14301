//! Geomview's OFF, as text.

use super::{Soup, cut_short, lines, number, on_line, position, text, whole};
use crate::base::Fault;

pub fn read(bytes: &[u8]) -> Result<Soup, Fault> {
    let text = text(bytes)?;
    let mut lines = lines(&text);
    let mut next = |wanted: &dyn Fn() -> String| lines.next().ok_or_else(|| cut_short(wanted()));
    let no_counts = || "it has no counts of vertices and faces".to_owned();
    let (mut line, mut counts) = next(&no_counts)?;
    // The keyword is optional, and some files run the counts straight on from it.
    if let Some(at) = counts.to_ascii_uppercase().find("OFF") {
        if counts[..at].contains(['4', 'n']) || counts.contains("BINARY") {
            return Err(Fault::new("only three-dimensional text OFF files can be read"));
        }
        counts = &counts[at + 3..];
        if counts.is_empty() {
            (line, counts) = next(&no_counts)?;
        }
    }
    let mut words = counts.split_ascii_whitespace();
    let mut count = || number(words.next()).and_then(whole).map_err(on_line(line));
    let (vertices, faces) = (count()?, count()?);
    let promised = || format!("its header promises {vertices} vertices and {faces} faces");
    if vertices.saturating_add(faces) > text.len() {
        return Err(cut_short(promised()));
    }
    let mut soup = Soup::default();
    for _ in 0..vertices {
        let (line, record) = next(&promised)?;
        let position = position(&mut record.split_ascii_whitespace());
        position.and_then(|position| soup.add_position(position)).map_err(on_line(line))?;
    }
    for _ in 0..faces {
        let (line, record) = next(&promised)?;
        add_face(record, &mut soup).map_err(on_line(line))?;
    }
    Ok(soup)
}

/// A colour may follow the corners.
fn add_face(record: &str, soup: &mut Soup) -> Result<(), Fault> {
    let mut words = record.split_ascii_whitespace();
    let corners = whole(number(words.next())?)?;
    if corners < 3 {
        return Ok(());
    }
    for _ in 0..corners {
        soup.add_corner(number(words.next())?, 0.0, soup.positions.len())?;
    }
    soup.end_polygon()
}
