//! Wavefront OBJ: `v` and `f` records.

use super::{Soup, cut_short, lines, no_faces, number, on_line, position, text};
use crate::base::Fault;

pub fn read(bytes: &[u8]) -> Result<Soup, Fault> {
    let text = text(bytes);
    let mut soup = Soup::default();
    let mut continued = String::new();
    // A face may come before its vertices, so the highest index is checked last.
    let mut highest = (0.0, 0);
    let mut lines = lines(&text).peekable();
    while let Some((line, mut record)) = lines.next() {
        if let Some(start) = record.strip_suffix('\\') {
            let has_numbers =
                |text: &str| matches!(text.split_ascii_whitespace().next(), Some("v" | "f"));
            // A Windows folder in a material's name also ends in a backslash.
            if has_numbers(if continued.is_empty() { start } else { &continued }) {
                continued.extend([start, " "]);
                record = "";
                if lines.peek().is_some() {
                    continue;
                }
            }
        }
        if !continued.is_empty() {
            continued.push_str(record);
            record = &continued;
        }
        let index = add_record(record, &mut soup).map_err(on_line(line))?;
        if index > highest.0 {
            highest = (index, line);
        }
        continued.clear();
    }
    // A file has no counts, so only a last line that breaks off shows that it was cut short.
    let unended = text.rsplit(['\n', '\r']).next().unwrap_or("");
    if let ["f"] | ["f", _] | ["f", _, _] =
        unended.split_ascii_whitespace().take(4).collect::<Vec<_>>()[..]
    {
        return Err(cut_short("it ends within a face"));
    }
    if highest.0 > soup.positions.len() as f64 {
        soup.add_corner(highest.0, 1.0, soup.positions.len()).map_err(on_line(highest.1))?;
    }
    // The vertices of lines and curves are no cloud of points.
    let is_drawing = |record: &str| {
        matches!(record.split_ascii_whitespace().next(), Some("l" | "curv" | "surf"))
    };
    if soup.ends.is_empty() && super::lines(&text).any(|(_, record)| is_drawing(record)) {
        return Err(no_faces());
    }
    Ok(soup)
}

/// Returns the highest vertex that the record uses.
fn add_record(record: &str, soup: &mut Soup) -> Result<f64, Fault> {
    let mut words = record.split_ascii_whitespace();
    let mut highest = 0.0;
    match words.next() {
        Some("v" | "V") => soup.add_position(position(&mut words)?)?,
        Some("f" | "F") => {
            for word in words {
                let index = number(word.split('/').next())?;
                let known = soup.positions.len();
                if index < 0.0 && -index <= known as f64 {
                    soup.add_corner(index, -(known as f64), known)?;
                } else if index >= 1.0 && index.fract() == 0.0 {
                    highest = index.max(highest);
                    soup.push_corner((index - 1.0) as u32)?;
                } else {
                    soup.add_corner(index, 1.0, known)?;
                }
            }
            soup.end_polygon()?;
        }
        Some(word) if word.starts_with(['v', 'f']) && word.contains(char::is_whitespace) => {
            return Err(
                Fault::new("its numbers are separated by special spaces").hint("use plain ones")
            );
        }
        _ => {}
    }
    Ok(highest)
}
