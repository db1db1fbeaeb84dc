//! How every benchmark sums up and reports.

/// Prints one comparison. A ratio above 1 is in our favour.
pub fn compare(case: &str, ours: f64, peer: &str, theirs: f64) {
    println!("{case}: ours {ours:.2} ms, {peer} {theirs:.2} ms, ratio {:.1}", theirs / ours);
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
