//! Geomview's OFF, as text.

use super::tokens::{Tokens, first_that_reads};
use super::{Soup, cut_short, number, on_line, position, text, whole};
use crate::base::Fault;

/// Which records end their line, so that a colour or anything else after them is ignored.
#[derive(Clone, Copy, PartialEq)]
enum LineEnds {
    /// As nearly every program writes.
    AfterAll,
    /// As the format is specified: only a face's colour runs to the end of its line.
    AfterFaces,
    Nowhere,
}

/// The letters before `OFF`, and how many numbers each adds to a vertex: texture, colour, normal.
const PREFIXES: [(&str, usize); 3] = [("ST", 2), ("C", 4), ("N", 3)];

pub fn read(bytes: &[u8]) -> Result<Soup, Fault> {
    let text = text(bytes);
    first_that_reads(LineEnds::AfterAll, &[LineEnds::AfterFaces, LineEnds::Nowhere], |ends| {
        read_as(&text, ends)
    })
}

fn read_as(text: &str, ends: LineEnds) -> Result<Soup, Fault> {
    let mut words = Tokens::of(text);
    let no_counts = || cut_short("it has no counts of vertices and faces");
    let (mut first, mut extras) = (words.next().ok_or_else(no_counts)?, 0);
    // The keyword is optional, and some files run the counts straight on from it.
    if let Some(at) = first.to_ascii_uppercase().find("OFF") {
        let prefix = &first[..at];
        extras =
            PREFIXES.iter().filter(|known| prefix.contains(known.0)).map(|known| known.1).sum();
        first = match &first[at + "OFF".len()..] {
            "" => words.next().ok_or_else(no_counts)?,
            count => count,
        };
        if prefix.contains(['4', 'n']) || first == "BINARY" {
            return Err(Fault::new("only three-dimensional text OFF files can be read"));
        }
    }
    let counts = [Some(first), words.next()].map(|word| number(word).and_then(whole));
    let [vertices, faces] = counts.map(|count| count.map_err(on_line(words.line)));
    let (vertices, faces) = (vertices?, faces?);
    let promised =
        || cut_short(format!("its header promises {vertices} vertices and {faces} faces"));
    if vertices.saturating_add(faces) > text.len() as u64 {
        return Err(promised());
    }
    // Each record is followed by `skip` numbers that are not needed, such as the count of edges.
    let finish = |words: &mut Tokens, ends_line: bool, skip: usize| match ends_line {
        true => words.end_line(),
        false => words.take(skip).for_each(drop),
    };
    finish(&mut words, ends == LineEnds::AfterAll, 1);
    let mut soup = Soup::default();
    for index in 0..vertices + faces {
        if words.is_empty() {
            return Err(promised());
        }
        let mut record = words.record(ends == LineEnds::AfterAll);
        let added = match index < vertices {
            true => position(&mut record).and_then(|position| soup.add_position(position)),
            false => add_face(&mut record, &mut soup),
        };
        added.map_err(on_line(words.line))?;
        match index < vertices {
            true => finish(&mut words, ends == LineEnds::AfterAll, extras),
            false => finish(&mut words, ends != LineEnds::Nowhere, 0),
        }
    }
    if ends != LineEnds::AfterAll {
        words.expect_end()?;
    }
    Ok(soup)
}

fn add_face<'a>(words: &mut impl Iterator<Item = &'a str>, soup: &mut Soup) -> Result<(), Fault> {
    for _ in 0..whole(number(words.next())?)? {
        soup.add_corner(number(words.next())?, 0.0, soup.positions.len())?;
    }
    soup.end_polygon()
}
