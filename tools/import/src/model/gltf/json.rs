//! Parses the JSON, more tolerantly than the `gltf` crate does.

use std::ops::Range;

use chrysalis_core::{Diagnostic, Place};
use gltf::json::Root;
use serde::Deserialize;
use serde_json::{Value, json};

use super::container::other_version;
use super::document::fault;

/// Every number in the result is finite.
pub fn parse(file: &[u8], range: Range<usize>) -> Result<Root, Diagnostic> {
    // Names come in local code pages, and a GLB's chunk may be padded with zeros.
    let text = String::from_utf8_lossy(&file[range.clone()]);
    let text = text.trim_end_matches('\0');
    let glb_start = file.starts_with(b"glTF").then_some(range.start);
    let mut value: Value =
        serde_json::from_str(text).map_err(|why| not_json(text, glb_start, &why))?;
    let version = match &value["asset"]["version"] {
        Value::Null => return Err(fault("there is no `asset.version`, so this is not glTF")),
        Value::String(version) => version.clone(),
        other => other.to_string(),
    };
    if version.split('.').next() != Some("2") {
        return Err(other_version(&version, Place::File));
    }
    value["asset"]["version"] = version.into();
    tidy(&mut value);
    complete(&mut value);
    Root::deserialize(&value).map_err(|why| fault(format!("{}: {why}", culprit(&value))))
}

/// Drops what nothing reads and `null`, and lets `3.0` stand where an integer should.
fn tidy(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.retain(|name, member| name != "extras" && !member.is_null());
            members.values_mut().for_each(tidy);
        }
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Number(number) if number.is_f64() => {
            let real = number.as_f64().unwrap_or_default().clamp(f32::MIN.into(), f32::MAX.into());
            *value =
                if f64::from(real as u32) == real { (real as u32).into() } else { real.into() };
        }
        _ => {}
    }
}

/// Adds what the crate insists on and the standard does not.
fn complete(root: &mut Value) {
    for scene in items(root, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(json!([]));
    }
    for channel in items(root, "animations").flat_map(|animation| items(animation, "channels")) {
        if let Some(Value::Object(target)) = channel.get_mut("target")
            && !target.contains_key("node")
        {
            target.extend([("node".into(), json!(0)), ("path".into(), json!("pointer"))]);
        }
    }
}

fn items<'a>(object: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten()
}

/// The first part of the file that cannot be read on its own, such as `nodes[3]`.
fn culprit(root: &Value) -> String {
    let fails = |name: &str, part: Value| {
        let mut alone = json!({"asset": {"version": "2.0"}});
        alone[name] = part;
        Root::deserialize(&alone).is_err()
    };
    let mut members = root.as_object().into_iter().flatten();
    let Some((name, part)) = members.find(|(name, part)| fails(name, (*part).clone())) else {
        return "the file".into();
    };
    match part.as_array().and_then(|list| list.iter().position(|item| fails(name, json!([item])))) {
        Some(index) => format!("`{name}[{index}]`"),
        None => format!("`{name}`"),
    }
}

fn not_json(text: &str, glb_start: Option<usize>, why: &serde_json::Error) -> Diagnostic {
    let lines = text.split_inclusive('\n').take(why.line().saturating_sub(1));
    let line_start: usize = lines.map(str::len).sum();
    let at = text.floor_char_boundary(line_start + why.column().saturating_sub(1));
    let column = text[line_start..at].chars().count() as u32 + 1;
    let place = match glb_start {
        Some(start) => Place::Byte(start + at),
        None => Place::Text { span: at..at, line: why.line() as u32, column },
    };
    let cause = why.to_string();
    let cause = cause.split(" at line ").next().unwrap_or_default();
    let code = if why.is_eof() { "cut-short" } else { "bad-json" };
    Diagnostic::error(code, place, format!("this is not valid JSON: {cause}"))
}
