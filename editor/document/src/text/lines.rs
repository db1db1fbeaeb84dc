//! What surrounds a statement on its lines.

pub const BREAKS: [char; 2] = ['\n', '\r'];
pub const BLANKS: [char; 2] = [' ', '\t'];

/// The line end that a text uses.
pub fn line_end(text: &str) -> &'static str {
    match text.find(BREAKS).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}

/// Where the blanks before an offset begin.
pub fn blanks_before(text: &str, at: usize) -> usize {
    text[..at].trim_end_matches(BLANKS).len()
}

/// If only blanks are before an offset on its line, where the line end before them begins.
pub fn break_before(text: &str, at: usize) -> Option<usize> {
    let before = &text[..blanks_before(text, at)];
    before.strip_suffix("\r\n").or_else(|| before.strip_suffix(BREAKS)).map(str::len)
}

/// If only a comment, or nothing, follows an offset on its line, where the line ends.
pub fn end_of_line(text: &str, at: usize) -> Option<usize> {
    let rest = text[at..].trim_start_matches([' ', '\t', ',', ';']);
    let ends = rest.is_empty() || rest.starts_with(BREAKS) || is_comment(rest);
    ends.then(|| text.len() - rest.len() + rest.find(BREAKS).unwrap_or(rest.len()))
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with("//") || line.starts_with('#')
}

/// The blanks at the start of the line that holds an offset.
pub fn indent(text: &str, at: usize) -> &str {
    // A level on one line must not be searched once for each of its nodes.
    const FARTHEST: usize = 1024;
    let from = text.floor_char_boundary(at.saturating_sub(FARTHEST));
    let line = &text[text[from..at].rfind(BREAKS).map_or(from, |end| from + end + 1)..at];
    &line[..line.len() - line.trim_start_matches(BLANKS).len()]
}

/// One step further in.
pub fn deeper(indent: &str) -> String {
    [indent, if indent.contains('\t') { "\t" } else { "    " }].concat()
}

/// Exchanges the indent of each line but the first, and its line ends.
pub fn shifted(text: &str, from: &str, to: &str, line_end: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for (index, line) in text.replace("\r\n", "\n").split(BREAKS).enumerate() {
        if index > 0 {
            out.extend([line_end, if line.is_empty() { "" } else { to }]);
        }
        out.push_str(line.strip_prefix(from).unwrap_or(line));
    }
    out
}
