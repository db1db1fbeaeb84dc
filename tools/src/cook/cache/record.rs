//! A file of the cache: a hash of the rest, the diagnostics as a line of JSON, then the entry.

use blake3::{Hash, OUT_LEN};
use chrysalis_core::{Diagnostic, Parsed, Place, Severity};
use serde_json::{Value, json};

/// Whether it is a warning and not a note, its code, place, message and hint.
type Fields = (bool, String, Vec<usize>, String, Option<String>);

pub fn write(key: &Hash, entry: &[u8], diagnostics: &[Diagnostic]) -> Vec<u8> {
    let line = diagnostics.iter().map(to_json).collect::<Value>().to_string();
    let mut record = [&[0; OUT_LEN], line.as_bytes(), b"\n", entry].concat();
    let (hash, body) = record.split_at_mut(OUT_LEN);
    hash.copy_from_slice(blake3::keyed_hash(key.as_bytes(), body).as_bytes());
    record
}

/// `None` for a record that is damaged, or that was written for another key.
pub fn read(key: &Hash, record: &[u8]) -> Option<Parsed<Vec<u8>>> {
    let (hash, body) = record.split_first_chunk::<OUT_LEN>()?;
    if blake3::keyed_hash(key.as_bytes(), body) != *hash {
        return None;
    }
    let end = body.iter().position(|&byte| byte == b'\n')?;
    let diagnostics: Vec<Fields> = serde_json::from_slice(&body[..end]).ok()?;
    Some(Parsed::new(body[end + 1..].into(), diagnostics.into_iter().map(from_fields).collect()))
}

fn to_json(found: &Diagnostic) -> Value {
    let place = match &found.place {
        Place::File => json!([]),
        Place::Byte(at) => json!([at]),
        Place::Text { span, line, column } => json!([span.start, span.end, line, column]),
    };
    json!([found.severity == Severity::Warning, found.code, place, found.message, found.hint])
}

fn from_fields((is_warning, code, place, message, hint): Fields) -> Diagnostic {
    let place = match place[..] {
        [at] => Place::Byte(at),
        [start, end, line, column] => {
            Place::Text { span: start..end, line: line as u32, column: column as u32 }
        }
        _ => Place::File,
    };
    // A code has to be `'static`. It is a few bytes, in a program that is about to end.
    let make = if is_warning { Diagnostic::warning } else { Diagnostic::note };
    let mut found = make(code.leak(), place, message);
    found.hint = hint;
    found
}
