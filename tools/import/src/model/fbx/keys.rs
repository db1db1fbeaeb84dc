//! Lists of linear keys, each a time and a value.

use std::ops::Range;

/// The stretch within `span`, with times from its start. A value that never changes gets one key.
pub fn trimmed<T: Copy + PartialEq>(
    keys: &[(f64, T)],
    span: &Range<f64>,
    mix: fn(T, T, f32) -> T,
) -> Vec<(f64, T)> {
    let (Some(first), Some(last)) = (keys.first(), keys.last()) else { return Vec::new() };
    let at = |time: f64| match keys.iter().position(|key| key.0 > time) {
        Some(0) => first.1,
        Some(next) => match (keys[next - 1], keys[next]) {
            ((start, from), (_, to)) if start == time || from == to => from,
            ((start, from), (end, to)) => mix(from, to, ((time - start) / (end - start)) as f32),
        },
        None => last.1,
    };
    let mut kept = vec![(0.0, at(span.start))];
    for &(time, value) in keys.iter().filter(|key| span.start < key.0 && key.0 < span.end) {
        // A damaged file can have them out of order.
        kept.push(((time - span.start).max(kept[kept.len() - 1].0), value));
    }
    kept.push((span.end - span.start, at(span.end)));
    if kept.iter().all(|key| key.1 == kept[0].1) {
        kept.truncate(1);
    }
    kept
}

/// The same curve, with a key wherever it crosses one of `levels`.
pub fn split_at(keys: &[(f64, f32)], levels: &[f32]) -> Vec<(f64, f32)> {
    let mut split = Vec::from_iter(keys.first().copied());
    for &[(start, from), (end, to)] in keys.array_windows() {
        let crossed = levels.iter().filter(|&&level| from.min(to) < level && level < from.max(to));
        let added = split.len();
        split.extend(crossed.map(|&level| {
            (start + (end - start) * f64::from((level - from) / (to - from)), level)
        }));
        split[added..].sort_by(|a, b| a.0.total_cmp(&b.0));
        split.push((end, to));
    }
    split
}
