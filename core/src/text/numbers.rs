//! Reads the numbers after a keyword, and tells a list's commas from decimal ones.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::{Deref, Range};

use glam::{Vec3, Vec4};

use super::lexer::Kind;
use super::{Reader, Span, excerpt};

/// The most numbers that any keyword takes: those of a matrix.
const MAX_NUMBERS: usize = 16;
/// The minus sign and the en dash, which word processors put in place of a hyphen.
const MINUS_SIGNS: [char; 2] = ['\u{2212}', '\u{2013}'];
/// A colour component above this is more likely on a scale to 255 than meant to be that bright.
const BRIGHTEST: f32 = 16.0;

/// The finite numbers after one keyword.
pub(crate) struct Numbers {
    values: [f32; MAX_NUMBERS],
    tokens: Range<usize>,
}

impl Deref for Numbers {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.values[..self.tokens.len()]
    }
}

impl<'a> Reader<'a> {
    /// All the numbers that follow, which must be one of `counts` many. `shape` names them.
    pub fn numbers(&mut self, counts: &[usize], shape: &str) -> Option<Numbers> {
        if let Some(numbers) = self.plain_numbers(counts) {
            self.at = numbers.tokens.end;
            return Some(numbers);
        }
        let first = self.at;
        self.skip_numbers();
        let tokens = first..self.at;
        let fits = counts.contains(&tokens.len());
        let too_many = counts.iter().all(|&count| tokens.len() > count);
        if let Some(index) = tokens.clone().find(|&index| self.has_decimal_comma(index, too_many)) {
            self.decimal_comma(index);
            return None;
        }
        let mut values = [0.0; MAX_NUMBERS];
        let mut valid = true;
        for (slot, index) in values.iter_mut().zip(tokens.clone()) {
            match self.number(index) {
                Some(value) => *slot = value,
                None => valid = false,
            }
        }
        if valid && !fits {
            self.wrong_count(tokens.len(), counts, shape);
        }
        (valid && fits).then_some(Numbers { values, tokens })
    }

    /// The numbers that follow, if they are plain decimals between spaces, as programs write the
    /// million of a skeleton. There is then nothing to report.
    fn plain_numbers(&self, counts: &[usize]) -> Option<Numbers> {
        let (text, mut values, mut count) = (self.text.as_bytes(), [0.0; MAX_NUMBERS], 0);
        self.peek()?;
        for token in self.tokens[self.at..].iter().take_while(|token| token.kind == Kind::Word) {
            let Range { start, end } = token.span.range();
            let Some(value) = parse_plain(&text[start..end]) else {
                if looks_numeric(token.content(self.text)) {
                    return None;
                }
                break;
            };
            if text[..start].last() == Some(&b',') || text.get(end) == Some(&b'#') {
                return None;
            }
            *values.get_mut(count)? = value;
            count += 1;
        }
        counts.contains(&count).then_some(Numbers { values, tokens: self.at..self.at + count })
    }

    /// One number or more.
    pub fn number_list(&mut self, shape: &str) -> Option<Vec<f32>> {
        let first = self.at;
        self.skip_numbers();
        if self.at == first {
            self.missing("missing-value", "numbers", &format!("add {shape}"));
            return None;
        }
        if let Some(index) = (first..self.at).find(|&index| self.has_decimal_comma(index, false)) {
            self.decimal_comma(index);
            return None;
        }
        (first..self.at).map(|index| self.number(index)).collect()
    }

    /// Passes any numbers that follow.
    pub fn skip_numbers(&mut self) {
        while self.peek().is_some_and(|token| {
            token.kind == Kind::Word && looks_numeric(token.content(self.text))
        }) {
            self.at += 1;
        }
    }

    pub fn array<const N: usize>(&mut self, shape: &str) -> Option<[f32; N]> {
        self.numbers(&[N], shape)?.first_chunk().copied()
    }

    pub fn real(&mut self, shape: &str) -> Option<f32> {
        self.array(shape).map(|[value]| value)
    }

    pub fn vector(&mut self) -> Option<Vec3> {
        self.array("x y z").map(Vec3::from_array)
    }

    /// A whole number that is at least `least`. It is exact up to 2^24, which no limit passes.
    pub fn integer(&mut self, least: i32) -> Option<i32> {
        let value = self.real("a whole number")?;
        let valid = libm::truncf(value) == value && value >= least as f32;
        self.require(valid, &format!("a whole number, {least} or more")).then_some(value as i32)
    }

    /// Reports the current statement unless it is `valid`. `rule` says what it takes.
    pub fn require(&mut self, valid: bool, rule: &str) -> bool {
        if !valid {
            let why = format!("`{}` is out of range", self.show(self.statement()));
            let hint = format!("`{}` takes {rule}", self.keyword.0);
            self.error("out-of-range", self.statement(), &why, &hint);
        }
        valid
    }

    /// Red, green, blue and perhaps alpha.
    pub fn color(&mut self) -> Option<Vec4> {
        let numbers = self.numbers(&[3, 4], "r g b, and optionally a")?;
        self.color_in(&numbers, 0..numbers.len())
    }

    /// Three or four of `numbers` as a colour.
    pub fn color_in(&mut self, numbers: &Numbers, part: Range<usize>) -> Option<Vec4> {
        let token = |n: usize| numbers.tokens.start + n;
        // As alpha is optional, `0,5,1,1` has the right count either way. The 5 gives it away.
        let fraction = part.clone().skip(1).find(|&n| {
            numbers[n] > 1.0 && numbers[n - 1] <= 1.0 && self.has_decimal_comma(token(n), true)
        });
        if let Some(n) = fraction {
            self.decimal_comma(token(n));
            return None;
        }
        if let Some(n) = part.clone().find(|&n| numbers[n] > BRIGHTEST) {
            let why = format!("{} is far too bright for a colour", numbers[n]);
            let hint = "components run from 0 to 1: divide by 255";
            self.warning("odd-value", self.tokens[token(n)].span, &why, hint);
        }
        let values = &numbers[part];
        Some(Vec3::from_slice(values).extend(values.get(3).copied().unwrap_or(1.0)))
    }

    fn word(&self, index: usize) -> &'a str {
        &self.text[self.tokens[index].span.range()]
    }

    /// Whether a comma, and nothing else, joins token `index` to a number before it.
    fn is_joined(&self, index: usize) -> bool {
        let (Some(before), Some(own)) = (index.checked_sub(1), self.tokens.get(index)) else {
            return false;
        };
        let gap = self.tokens[before].span.range().end..own.span.range().start;
        &self.text[gap] == ","
            && looks_numeric(self.word(before))
            && looks_numeric(self.word(index))
    }

    /// Whether token `index` may be the digits after a decimal comma, or after a thousands mark.
    ///
    /// A lone pair such as `1,5` may. A chain such as `1,0,0` is a list, unless `suspicious`.
    fn has_decimal_comma(&self, index: usize, suspicious: bool) -> bool {
        let start = self.tokens[index].span.range().start;
        if self.text.as_bytes()[..start].last() != Some(&b',') {
            return false;
        }
        let word = self.word(index);
        let digits = word.split(['e', 'E', 'f', 'F']).next().unwrap_or(word);
        if !self.is_joined(index) {
            return is_digits(digits) && digits.bytes().any(|digit| digit != b'0');
        }
        let whole = self.word(index - 1).trim_start_matches(is_sign);
        let padded = matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..]);
        let lone_pair = !self.is_joined(index - 1) && !self.is_joined(index + 1);
        let zero_either_way = whole == "0" && word == "0";
        (is_digits(whole) || whole.is_empty())
            && (padded || (is_digits(digits) && (suspicious || (lone_pair && !zero_either_way))))
    }

    fn decimal_comma(&mut self, index: usize) {
        let own = self.tokens[index].span;
        let (span, before) = match self.is_joined(index) {
            true => (self.tokens[index - 1].span.to(own), excerpt(self.word(index - 1))),
            false => (Span::new(own.range().start - 1, own.range().end), String::new()),
        };
        let after = self.show(own);
        let why = format!("`{before},{after}` may be one number with a decimal comma");
        let hint = format!(
            "write `{before}.{after}` with a point, or put a space after the comma if it is a list's"
        );
        self.error("decimal-comma", span, &why, &hint);
    }

    fn number(&mut self, index: usize) -> Option<f32> {
        let (span, word) = (self.tokens[index].span, self.word(index));
        // Microsoft's C library prints `1.#INF`, of which all but `1.` would be a comment.
        let rest = &self.text.as_bytes()[span.range().end..];
        let printed_by_c = matches!(rest, [b'#', b'I', b'N', ..] | [b'#', b'Q', b'N', ..]);
        match parse_real(word) {
            Some(value) if value.is_finite() && !printed_by_c => return Some(value),
            Some(_) => {
                let why = format!("`{}` is not a finite number", excerpt(word));
                self.error("not-finite", span, &why, "use a number between -3.4e38 and 3.4e38");
            }
            None => {
                let why = format!("`{}` is not a number", excerpt(word));
                self.error("bad-number", span, &why, "write it like `2`, `-0.5` or `1e-3`");
            }
        }
        None
    }

    fn wrong_count(&mut self, found: usize, counts: &[usize], shape: &str) {
        let mut hint = format!("it takes {shape}");
        if found == 0
            && let Some(word) = self.accept_rest()
        {
            let why = format!("`{}` is not a number", self.show(self.last()));
            if looks_numeric(word) {
                hint += ", without quotes";
            }
            self.error("bad-number", self.last(), &why, &hint);
            while self.accept_rest().is_some() {}
            return;
        }
        if self.text[self.last().range().end..].trim_start_matches([' ', '\t']).starts_with('#') {
            hint += "; `#` starts a comment unless it is in quotes";
        }
        let plural = if counts.last() == Some(&1) { "" } else { "s" };
        let counts: Vec<_> = counts.iter().map(|count| format!("{count}")).collect();
        let what = format!("{} number{plural}, but has {found}", counts.join(" or "));
        self.missing("number-count", &what, &hint);
    }
}

/// Whether `word` was meant as a number, even if it is not a valid one.
pub(super) fn looks_numeric(word: &str) -> bool {
    let unsigned = word.trim_start_matches(is_sign);
    match unsigned.as_bytes() {
        [] => !word.is_empty(),
        [b'0'..=b'9' | b'.', ..] => true,
        _ => ["nan", "inf", "infinity", "∞"].iter().any(|own| unsigned.eq_ignore_ascii_case(own)),
    }
}

/// Exactly what `str::parse` gives, for a short decimal without an exponent.
fn parse_plain(word: &[u8]) -> Option<f32> {
    const POWERS: [f64; 16] =
        [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    if digits.len() >= POWERS.len() || !digits.first()?.is_ascii_digit() {
        return None;
    }
    let (mut whole, mut decimals) = (0, None);
    for (at, &byte) in digits.iter().enumerate() {
        match byte {
            b'0'..=b'9' => whole = whole * 10 + i64::from(byte - b'0'),
            b'.' if decimals.is_none() => decimals = Some(digits.len() - at - 1),
            _ => return None,
        }
    }
    // Both are exact, so the quotient is rounded once. A second rounding errs only from a tie.
    let value = whole as f64 / POWERS[decimals.unwrap_or(0)];
    let is_tie = value.to_bits() & 0x1fff_ffff == 0x1000_0000;
    (!is_tie).then_some(if digits.len() < word.len() { -value } else { value } as f32)
}

pub(crate) fn parse_real(word: &str) -> Option<f32> {
    word.parse().ok().or_else(|| {
        let word = word.strip_suffix(['f', 'F']).unwrap_or(word);
        word.replacen(MINUS_SIGNS, "-", 2).replacen('∞', "inf", 1).parse().ok()
    })
}

fn is_sign(c: char) -> bool {
    c == '-' || c == '+' || MINUS_SIGNS.contains(&c)
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_decimal_has_the_bits_that_the_standard_library_gives() {
        for step in 0..200_000_u64 {
            let number =
                step.wrapping_mul(0x9e37_79b9_7f4a_7c15) % 10_u64.pow(1 + step as u32 % 12);
            let word = format!("-{:.*}", step as usize % 11, number as f64 / 1e7 + 0.25);
            if word.len() <= 16 {
                let expected = word.parse::<f32>().unwrap().to_bits();
                assert!(
                    parse_plain(word.as_bytes()).is_none_or(|own| own.to_bits() == expected),
                    "{word}"
                );
            }
        }
        assert_eq!(parse_plain(b"-0.0").map(f32::to_bits), Some(1 << 31));
        assert_eq!(
            [&b"12.5"[..], b"16777217", b"1e3", b"-", b"1.2.3"].map(parse_plain),
            [Some(12.5), None, None, None, None]
        );
    }
}
