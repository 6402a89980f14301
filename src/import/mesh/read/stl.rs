//! STL, as text or binary. Each triangle has its own corners, so they are welded as they come.

use super::{Soup, check_limit, checked, cut_short, lines, on_line, position, text, within};
use crate::base::Fault;
use crate::base::geometry::Vec3;
use crate::base::triangles::Welder;

/// The sizes in bytes of a binary file's parts.
const HEADER: usize = 80;
const COUNT: usize = 4;
const FACET: usize = 50;
const NORMAL: usize = 12;
/// How many facets the welder is told of at a time.
const LOOK_AHEAD: usize = 32;

pub fn read(bytes: &[u8]) -> Result<Soup, Fault> {
    // A binary file may begin with `solid` too, but a count under 16 million has a zero byte.
    if !text(&bytes[..bytes.len().min(HEADER + COUNT + FACET)]).contains('\0') {
        return read_text(&text(bytes));
    }
    match bytes.get(HEADER..).and_then(<[u8]>::split_first_chunk::<COUNT>) {
        Some((count, facets)) => read_binary(u32::from_le_bytes(*count) as usize, facets),
        None => Err(cut_short("it is smaller than an STL header")),
    }
}

fn read_binary(count: usize, facets: &[u8]) -> Result<Soup, Fault> {
    let facets = facets.as_chunks::<FACET>().0;
    let Some(facets) = facets.get(..count) else {
        let held = facets.len();
        return Err(cut_short(format_args!(
            "its header promises {count} triangles, but it holds {held}"
        )));
    };
    check_limit(count)?;
    let (mut soup, mut welder) = (Soup::default(), Welder::with_capacity(count / 2));
    for (index, facet) in facets.iter().enumerate() {
        if index % LOOK_AHEAD == 0 {
            facets[index..]
                .iter()
                .take(LOOK_AHEAD)
                .flat_map(corners)
                .for_each(|at| welder.expect(at));
        }
        for position in corners(facet) {
            let place = |fault| within(format_args!("triangle {}", index + 1), fault);
            soup.corners.push(welder.index(checked(position).map_err(place)?));
        }
        soup.end_polygon()?;
    }
    Ok(Soup { positions: welder.positions, is_welded: true, ..soup })
}

/// The normal comes first, and is often wrong.
#[inline]
fn corners(facet: &[u8; FACET]) -> impl Iterator<Item = Vec3> {
    let corners = facet[NORMAL..].as_chunks::<4>().0.as_chunks::<3>().0.iter();
    corners.map(|corner| Vec3::from(corner.map(|bytes| f64::from(f32::from_le_bytes(bytes)))))
}

fn read_text(text: &str) -> Result<Soup, Fault> {
    let (mut soup, mut welder) = (Soup::default(), Welder::default());
    let (mut in_loop, mut ended) = (false, false);
    for (line, record) in lines(text) {
        let mut words = record.split_whitespace();
        while let Some(word) = words.next() {
            let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
            if in_loop && is("vertex") {
                let corner = position(&mut words).and_then(checked).map_err(on_line(line))?;
                soup.push_corner(welder.index(corner))?;
            } else if in_loop && (is("endloop") || is("end")) {
                soup.end_polygon().map_err(on_line(line))?;
                in_loop = false;
            } else if is("outer")
                && words.next().is_some_and(|word| word.eq_ignore_ascii_case("loop"))
            {
                (in_loop, ended) = (true, false);
            } else if is("endsolid") || (is("end") && record.to_ascii_lowercase().contains("solid"))
            {
                ended = !in_loop;
            }
        }
    }
    if !ended && !soup.corners.is_empty() {
        return Err(cut_short("it does not end with `endsolid`"));
    }
    Ok(Soup { positions: welder.positions, is_welded: true, ..soup })
}
