//! Stanford PLY, as text or in either byte order.

use super::tokens::{Tokens, first_that_reads};
use super::{Soup, cut_short, lines, number, on_line, text, whole, within};
use crate::base::Fault;
use crate::base::geometry::Vec3;
use crate::base::wording::escaped;

const END_HEADER: &[u8] = b"end_header";

#[derive(Clone, Copy)]
enum Scalar {
    Signed(usize),
    Unsigned(usize),
    Float(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Coordinate(usize),
    Corners,
    /// Triangle strips, each ended by -1.
    Strips,
    Other,
}

struct Property {
    /// The type of a list's length.
    length: Option<Scalar>,
    item: Scalar,
    role: Role,
}

struct Element {
    name: String,
    count: u64,
    properties: Vec<Property>,
}

#[derive(Default)]
struct Header {
    /// `None` for text.
    big_endian: Option<bool>,
    elements: Vec<Element>,
}

enum Values<'w, 'a> {
    /// With `line_each`, what follows an element on its line is ignored.
    Text {
        words: &'w mut Tokens<'a>,
        line_each: bool,
    },
    Binary {
        rest: &'a [u8],
        big_endian: bool,
    },
}

pub fn read(bytes: &[u8]) -> Result<Soup, Fault> {
    // A binary file starts with the magic word. Only text can have a byte order mark before it.
    let decoded = (!has_magic(bytes)).then(|| text(bytes));
    let (header, data) = split(decoded.as_deref().map_or(bytes, str::as_bytes))?;
    let mut parsed = Header::default();
    for (line, record) in lines(&text(header)) {
        parsed.add(record).map_err(on_line(line))?;
    }
    if let Some(big_endian) = parsed.big_endian {
        return read_data(&parsed, data.len(), &mut Values::Binary { rest: data, big_endian });
    }
    // Some programs write more on a line than their header declares, and a few several elements.
    let text = text(data);
    first_that_reads(true, &[false], |line_each| {
        let mut words = Tokens::of(&text);
        let soup =
            read_data(&parsed, data.len(), &mut Values::Text { words: &mut words, line_each })?;
        if line_each { Ok(soup) } else { words.expect_end().map(|()| soup) }
    })
}

/// `size` is that of the data in bytes.
fn read_data(header: &Header, size: usize, values: &mut Values) -> Result<Soup, Fault> {
    let vertices = header.elements.iter().filter(|element| element.name == "vertex");
    let vertices = vertices.fold(0u64, |sum, element| sum.saturating_add(element.count));
    let vertices = vertices.try_into().unwrap_or(usize::MAX);
    let mut soup = Soup::default();
    for element in header.elements.iter().filter(|element| !element.properties.is_empty()) {
        let (name, count) = (escaped(&element.name), element.count);
        if count > size as u64 {
            return Err(cut_short(format_args!("its header promises {count} of `{name}`")));
        }
        let has = |axis| element.properties.iter().any(|p| p.role == Role::Coordinate(axis));
        if element.name == "vertex" && !(0..3).all(has) {
            return Err(Fault::new("its vertices lack one of the properties x, y and z"));
        }
        for index in 1..=count {
            let added = element.add_one(values, vertices, &mut soup);
            added.map_err(|fault| within(format_args!("{name} {index} of {count}"), fault))?;
        }
    }
    if soup.positions.len() < vertices {
        return Err(Fault::new("its vertices have no properties"));
    }
    Ok(soup)
}

fn has_magic(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().get(..3).is_some_and(|word| word.eq_ignore_ascii_case(b"ply"))
}

/// The header, and the data after the end of its last line.
fn split(bytes: &[u8]) -> Result<(&[u8], &[u8]), Fault> {
    if !has_magic(bytes) {
        return Err(Fault::new("it does not begin with `ply`"));
    }
    let starts_line = |at: usize| {
        bytes[..at].iter().rfind(|b| !b" \t".contains(b)).is_some_and(|b| b"\r\n".contains(b))
    };
    let end = (0..bytes.len()).find(|&at| bytes[at..].starts_with(END_HEADER) && starts_line(at));
    let (header, rest) = bytes.split_at(end.ok_or_else(|| cut_short("it has no `end_header`"))?);
    let rest = &rest[END_HEADER.len()..];
    let rest = &rest[rest.iter().take_while(|byte| b" \t".contains(byte)).count()..];
    Ok((header, rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default()))
}

impl Header {
    fn add(&mut self, record: &str) -> Result<(), Fault> {
        let record = record.to_ascii_lowercase();
        match record.split_ascii_whitespace().collect::<Vec<_>>()[..] {
            ["format", "ascii", ..] => self.big_endian = None,
            ["format", "binary_little_endian", ..] => self.big_endian = Some(false),
            ["format", "binary_big_endian", ..] => self.big_endian = Some(true),
            ["element", name, count] => {
                let count = whole(number(Some(count))?)?;
                self.elements.push(Element {
                    name: name.to_owned(),
                    count,
                    properties: Vec::new(),
                });
            }
            ["property", "list", length, item, name] => {
                self.add_property(Some(length), item, name)?
            }
            ["property", item, name] => self.add_property(None, item, name)?,
            [word @ ("format" | "element" | "property"), ..] => {
                return Err(Fault::new(format!("this is not a valid `{word}` line")));
            }
            _ => {}
        }
        Ok(())
    }

    fn add_property(&mut self, length: Option<&str>, item: &str, name: &str) -> Result<(), Fault> {
        let element = self
            .elements
            .last_mut()
            .ok_or_else(|| Fault::new("a property comes before any element"))?;
        let role = match (element.name.as_str(), length, name) {
            ("vertex", None, "x") => Role::Coordinate(0),
            ("vertex", None, "y") => Role::Coordinate(1),
            ("vertex", None, "z") => Role::Coordinate(2),
            ("face", Some(_), "vertex_indices" | "vertex_index") => Role::Corners,
            ("tristrips", Some(_), "vertex_indices" | "vertex_index") => Role::Strips,
            _ => Role::Other,
        };
        let (length, item) = (length.map(Scalar::named).transpose()?, Scalar::named(item)?);
        element.properties.push(Property { length, item, role });
        Ok(())
    }
}

impl Element {
    fn add_one(&self, values: &mut Values, vertices: usize, soup: &mut Soup) -> Result<(), Fault> {
        let mut position = None;
        for property in &self.properties {
            let length =
                property.length.map_or(Ok(1), |length| values.next(length).and_then(whole))?;
            let mut strip = Strip::default();
            for _ in 0..length {
                let value = values.next(property.item)?;
                match property.role {
                    Role::Coordinate(axis) => position.get_or_insert(Vec3::ZERO)[axis] = value,
                    Role::Corners => soup.add_corner(value, 0.0, vertices)?,
                    Role::Strips => strip.add(value, vertices, soup)?,
                    Role::Other => {}
                }
            }
            if property.role == Role::Corners {
                soup.end_polygon()?;
            }
        }
        if let Values::Text { words, line_each: true } = values {
            words.end_line();
        }
        position.map_or(Ok(()), |position| soup.add_position(position))
    }
}

/// A triangle strip as far as it has been read.
#[derive(Default)]
struct Strip {
    last_two: [f64; 2],
    length: usize,
}

impl Strip {
    fn add(&mut self, vertex: f64, vertices: usize, soup: &mut Soup) -> Result<(), Fault> {
        if vertex == -1.0 {
            self.length = 0;
            return Ok(());
        }
        let [a, b] = self.last_two;
        (self.last_two, self.length) = ([b, vertex], self.length + 1);
        if self.length < 3 {
            return Ok(());
        }
        // Every other triangle of a strip is listed the wrong way round.
        let corners = if self.length % 2 == 1 { [a, b, vertex] } else { [b, a, vertex] };
        corners.into_iter().try_for_each(|corner| soup.add_corner(corner, 0.0, vertices))?;
        soup.end_polygon()
    }
}

impl Scalar {
    fn named(name: &str) -> Result<Self, Fault> {
        Ok(match name {
            "char" | "int8" => Self::Signed(1),
            "short" | "int16" => Self::Signed(2),
            "int" | "int32" => Self::Signed(4),
            "int64" => Self::Signed(8),
            "uchar" | "uint8" => Self::Unsigned(1),
            "ushort" | "uint16" => Self::Unsigned(2),
            "uint" | "uint32" => Self::Unsigned(4),
            "uint64" => Self::Unsigned(8),
            "float" | "float32" => Self::Float(4),
            "double" | "float64" => Self::Float(8),
            _ => return Err(Fault::new(format!("`{}` is not a PLY type", escaped(name)))),
        })
    }
}

impl Values<'_, '_> {
    fn next(&mut self, scalar: Scalar) -> Result<f64, Fault> {
        let ended = || cut_short("it ends here");
        let (rest, big_endian) = match self {
            Self::Text { words, .. } => return number(Some(words.next().ok_or_else(ended)?)),
            Self::Binary { rest, big_endian } => (rest, *big_endian),
        };
        let (Scalar::Signed(size) | Scalar::Unsigned(size) | Scalar::Float(size)) = scalar;
        let bytes = rest.split_off(..size).ok_or_else(ended)?.iter();
        let shift_in = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if big_endian { bytes.fold(0, shift_in) } else { bytes.rfold(0, shift_in) };
        let spare = 64 - 8 * size;
        Ok(match scalar {
            Scalar::Signed(_) => ((bits << spare) as i64 >> spare) as f64,
            Scalar::Unsigned(_) => bits as f64,
            Scalar::Float(4) => f64::from(f32::from_bits(bits as u32)),
            Scalar::Float(_) => f64::from_bits(bits),
        })
    }
}
