//! Writes outlines as a font in the Compact Font Format, keyed by CID (Adobe's Technical Notes 5176
//! and 5177).
//!
//! Any font's glyphs can go this way, at any place on its variation axes, and they stay the very
//! shapes that the other formats draw.

use crate::base::geometry::Vec2;
use crate::drawing::{Outline, Typeface, is_straight};

/// The format's default.
pub const UNITS_PER_EM: f64 = 1000.0;
/// Steps are written in 16 bits, so no point may be farther from the origin than this many ems.
pub const FARTHEST: f64 = 16.0;
pub const LONGEST_CHARSTRING: usize = 65_535;

/// Version 1.0, four bytes long, with offsets of four bytes.
const HEADER: [u8; 4] = [1, 0, 4, 4];
/// The number of the first string that is not a standard one.
const FIRST_STRING: usize = 391;
/// A copyright notice is cut short at this many characters.
const LONGEST_NOTICE: usize = 300;

/// Operators of charstrings.
const RLINETO: u8 = 5;
const RRCURVETO: u8 = 8;
const ENDCHAR: u8 = 14;
const RMOVETO: u8 = 21;

/// Operators of dictionaries.
const NOTICE: &[u8] = &[1];
const FONT_BBOX: &[u8] = &[5];
const CHARSET: &[u8] = &[15];
const CHARSTRINGS: &[u8] = &[17];
const PRIVATE: &[u8] = &[18];
const DEFAULT_WIDTH: &[u8] = &[20];
const POSTSCRIPT: &[u8] = &[12, 21];
const REGISTRY_ORDERING_SUPPLEMENT: &[u8] = &[12, 30];
const CID_COUNT: &[u8] = &[12, 34];
const FD_ARRAY: &[u8] = &[12, 36];
const FD_SELECT: &[u8] = &[12, 37];

/// A point in ems with y down, in the font's units with y up.
pub fn units(point: Vec2) -> [i32; 2] {
    [point.x, -point.y].map(|ems| (ems * UNITS_PER_EM).round() as i32)
}

pub fn charstring(outline: &Outline, width: i32) -> Vec<u8> {
    let mut code = Vec::with_capacity(8 * outline.segment_count());
    push_number(&mut code, width);
    let mut pen = [0, 0];
    let mut draw = |operator: u8, points: &[Vec2]| {
        for to in points.iter().copied().map(units) {
            (0..2).for_each(|axis| push_number(&mut code, to[axis] - pen[axis]));
            pen = to;
        }
        code.push(operator);
    };
    // Backward, since PostScript's outer contours run anticlockwise.
    for contour in outline.contours() {
        draw(RMOVETO, &contour[0][..1]);
        for (index, curve @ &[from, a, b, _]) in contour.iter().enumerate().rev() {
            if !is_straight(curve) {
                draw(RRCURVETO, &[b, a, from]);
            } else if index > 0 {
                draw(RLINETO, &[from]);
            }
        }
    }
    code.push(ENDCHAR);
    code
}

fn push_number(code: &mut Vec<u8>, number: i32) {
    match number {
        -107..=107 => code.push((number + 139) as u8),
        108..=1131 => code.extend((0xf700 + (number - 108) as u16).to_be_bytes()),
        -1131..=-108 => code.extend((0xfb00 + (-number - 108) as u16).to_be_bytes()),
        _ => code.extend([28].into_iter().chain((number as i16).to_be_bytes())),
    }
}

/// The charstrings have the CIDs from 1, and there must be from 1 to 65,534 of them.
pub fn font(name: &str, typeface: &Typeface, bounds: [i32; 4], charstrings: &[&[u8]]) -> Vec<u8> {
    let notice = typeface.copyright.replace('©', "(c)").replace(['(', ')', '\\'], "");
    let notice: String =
        notice.chars().filter(|c| matches!(c, ' '..='~')).take(LONGEST_NOTICE).collect();
    let permissions = format!("/FSType {} def", typeface.permissions);
    let strings = index(&["Adobe", "Identity", &notice, &permissions].map(str::as_bytes));
    let [adobe, identity, notice, permissions] =
        std::array::from_fn(|at| (FIRST_STRING + at) as i32);

    let count = charstrings.len() as u16 + 1;
    // One range of CIDs, and one range of glyphs that all use the only font dictionary.
    let charset = [&[2, 0, 1][..], &(count - 2).to_be_bytes()].concat();
    let fd_select = [&[3, 0, 1, 0, 0, 0][..], &count.to_be_bytes()].concat();
    let not_defined: &[u8] = &[ENDCHAR];
    let charstrings = index(&[&[not_defined], charstrings].concat());
    let private = dictionary(&[(&[0], DEFAULT_WIDTH)]);

    // Numbers in dictionaries have one length, so this does whatever the offsets.
    let front = |[charset, fd_select, charstrings, _, fd_array]: [i32; 5]| {
        let top = dictionary(&[
            (&[adobe, identity, 0], REGISTRY_ORDERING_SUPPLEMENT),
            (&[notice], NOTICE),
            (&[permissions], POSTSCRIPT),
            (&bounds, FONT_BBOX),
            (&[count.into()], CID_COUNT),
            (&[charset], CHARSET),
            (&[fd_select], FD_SELECT),
            (&[charstrings], CHARSTRINGS),
            (&[fd_array], FD_ARRAY),
        ]);
        let no_subroutines = index(&[]);
        [&HEADER[..], &index(&[name.as_bytes()]), &index(&[&top]), &strings, &no_subroutines]
            .concat()
    };
    let tables = [&charset[..], &fd_select, &charstrings, &private];
    let mut offsets = [front([0; 5]).len() as i32; 5];
    for (at, table) in tables.iter().enumerate() {
        offsets[at + 1] = offsets[at] + table.len() as i32;
    }
    let [.., private_offset, _] = offsets;
    let fd_array = index(&[&dictionary(&[(&[private.len() as i32, private_offset], PRIVATE)])]);
    [front(offsets), tables.concat(), fd_array].concat()
}

fn dictionary(entries: &[(&[i32], &[u8])]) -> Vec<u8> {
    const FOUR_BYTES: u8 = 29;
    let mut bytes = Vec::new();
    for &(operands, operator) in entries {
        for operand in operands {
            bytes.push(FOUR_BYTES);
            bytes.extend(operand.to_be_bytes());
        }
        bytes.extend(operator);
    }
    bytes
}

fn index(items: &[&[u8]]) -> Vec<u8> {
    let mut bytes = (items.len() as u16).to_be_bytes().to_vec();
    if items.is_empty() {
        return bytes;
    }
    let end = 1 + items.iter().map(|item| item.len() as u32).sum::<u32>();
    let spare = end.leading_zeros() as usize / 8;
    bytes.push(4 - spare as u8);
    let mut offset = 1;
    for length in items.iter().map(|item| item.len() as u32).chain([0]) {
        bytes.extend(&u32::to_be_bytes(offset)[spare..]);
        offset += length;
    }
    bytes.extend(items.concat());
    bytes
}
