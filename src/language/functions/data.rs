//! The functions of tables.

use crate::base::Fault;
use crate::base::wording::abridged;
use crate::import::table::{BLANKS, Dialect};
use crate::import::text::Encoding;
use crate::language::Result;
use crate::language::value::meter::{ALLOCATION, Meter};
use crate::language::value::{List, Value};

/// Reads the arguments of `csv` that follow the file's name.
pub fn dialect(arguments: &[Value]) -> Result<Dialect> {
    fn given<T>(value: Option<&Value>, read: fn(&Value) -> Result<T>) -> Result<Option<T>> {
        value.filter(|value| !matches!(value, Value::Unset)).map(read).transpose()
    }
    Ok(Dialect {
        header: given(arguments.first(), Value::boolean)?,
        skip: given(arguments.get(1), |it| count(it, "`skip=` counts lines"))?,
        separator: given(arguments.get(2), separator)?,
        decimal: given(arguments.get(3), decimal)?,
        footer: given(arguments.get(5), |it| count(it, "`footer=` counts rows"))?,
        encoding: given(arguments.get(4), encoding)?,
    })
}

fn count(value: &Value, meaning: &str) -> Result<usize> {
    let lines = Some(value.number()?).filter(|&lines| lines >= 0.0 && lines.fract() == 0.0);
    let wrong = || Fault::new(format!("{meaning}, so it must be whole and at least 0"));
    lines.map(|lines| lines as usize).ok_or_else(wrong)
}

fn separator(value: &Value) -> Result<u8> {
    match value.string()?.as_bytes() {
        b"\\t" | b"\t" => Ok(b'\t'),
        b" " => Ok(BLANKS),
        &[mark] if mark.is_ascii_punctuation() && !b"\"#".contains(&mark) => Ok(mark),
        _ => Err(Fault::new("`separator=` must be one mark of punctuation, such as `\";\"`")
            .hint("a tab is `\"\\t\"`, and `\" \"` is any run of spaces and tabs")),
    }
}

fn decimal(value: &Value) -> Result<char> {
    match value.string()? {
        "." => Ok('.'),
        "," => Ok(','),
        _ => Err(Fault::new("`decimal=` must be `\".\"` or `\",\"`")),
    }
}

fn encoding(value: &Value) -> Result<&'static Encoding> {
    let label = value.string()?;
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        Fault::new(format!("unknown encoding `{}`", abridged(label)))
            .hint("use a web browser's name for it: `latin1`, `windows-1251`, `shift_jis`, `gbk` …")
    })
}

pub fn blocks(arguments: &[Value], meter: &mut Meter) -> Result<Value> {
    let Value::Table(table) = &arguments[0] else { return Err(arguments[0].mismatch("a table")) };
    meter.spend(ALLOCATION.saturating_mul(table.block_count() as u64))?;
    List::of(table.blocks().iter().cloned().map(Value::Table), meter)
}
