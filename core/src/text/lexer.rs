//! Cuts text into words, strings and braces, and pairs the braces.

use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use super::encoding::{CTRL_Z, Decoded, Fault};
use super::report::Report;
use super::{MAX_FILE_BYTES, MAX_NESTING, MAX_WORDS};
use crate::{Diagnostic, Place};

const DOUBLE_QUOTES: &[char] = &['"', '“', '”', '„'];
const SINGLE_QUOTES: &[char] = &['\'', '‘', '’'];

/// Byte offsets into the decoded text. [`MAX_FILE_BYTES`] keeps them within 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Quoted,
    /// A string without its closing quote, already reported.
    Unclosed,
    Open,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token {
    pub span: Span,
    /// How many tokens to step over to pass this one: for `{`, the whole block.
    pub extent: u32,
    pub kind: Kind,
    pub starts_line: bool,
}

impl Token {
    pub fn is_brace(self) -> bool {
        matches!(self.kind, Kind::Open | Kind::Close)
    }

    /// Its text without quotes, and with escapes left as they are.
    pub fn content(self, text: &str) -> &str {
        let mut chars = text[self.span.range()].chars();
        if self.kind == Kind::Quoted {
            chars.next();
            chars.next_back();
        }
        chars.as_str()
    }
}

pub(super) struct Lexed<'a> {
    /// Every `}` in it has its `{`.
    pub tokens: Vec<Token>,
    pub report: Report<'a>,
    /// Whether the file was reported as ending early.
    pub cut_short: bool,
}

/// Decodes a file that is within the size limit.
pub(super) fn admit(bytes: &[u8]) -> Result<Decoded<'_>, Diagnostic> {
    if bytes.len() > MAX_FILE_BYTES {
        let message = format!("the file is larger than {} MiB", MAX_FILE_BYTES >> 20);
        return Err(Diagnostic::error("over-limit", Place::File, message)
            .with_hint("split it into several files"));
    }
    Ok(Decoded::new(bytes))
}

pub(super) fn lex<'a>(decoded: &'a Decoded<'_>) -> Lexed<'a> {
    let is_padding = |c: char| c == '\0' || c == char::from(CTRL_Z) || is_space(c);
    let mut lexer = Lexer {
        text: decoded.text.trim_end_matches(is_padding),
        at: 0,
        starts_line: true,
        open: Vec::new(),
        no_straight_quote_before: 0,
        out: Lexed { tokens: Vec::new(), report: Report::new(&decoded.text), cut_short: false },
    };
    let hint = "save the file again as UTF-8";
    match decoded.fault {
        None => lexer.run(),
        Some(Fault::Invalid(at)) => {
            let span = Span::new(at, at + char::REPLACEMENT_CHARACTER.len_utf8());
            lexer.out.report.stop("not-text", span, "these bytes are not a character", hint);
        }
        Some(Fault::EndsInCharacter) => {
            let end = Span::new(decoded.text.len(), decoded.text.len());
            lexer.out.report.stop("cut-short", end, "the file ends inside a character", hint);
        }
    }
    lexer.out
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    starts_line: bool,
    /// The indices of the `{` tokens that are not closed yet.
    open: Vec<usize>,
    /// Remembers a failed search, so that a long line is searched only once.
    no_straight_quote_before: usize,
    out: Lexed<'a>,
}

impl Lexer<'_> {
    fn run(&mut self) {
        while !self.out.report.is_stopped() {
            self.plain_words();
            let rest = &self.text[self.at..];
            let Some(c) = rest.chars().next() else { break };
            match c {
                ' ' => self.at += rest.bytes().take_while(|&byte| byte == b' ').count(),
                ',' | ';' => self.at += 1,
                '\n' | '\r' => {
                    self.starts_line = true;
                    self.at += 1;
                }
                '{' => self.open_block(),
                '}' => self.close_block(),
                '#' => self.line_comment(),
                '/' if rest.starts_with("//") => self.line_comment(),
                '/' if rest.starts_with("/*") => self.block_comment(),
                '0'..='9' | 'a'..='z' => self.word(),
                _ if is_space(c) => self.at += c.len_utf8(),
                _ if DOUBLE_QUOTES.contains(&c) || SINGLE_QUOTES.contains(&c) => self.string(c),
                '\0'..' ' => self.control_character(c),
                _ => self.word(),
            }
        }
        if let Some(&innermost) = self.open.last() {
            let span = self.out.tokens[innermost].span;
            self.cut_short(span, "the file ends before this block is closed", "`}`");
        }
        for &index in &self.open {
            self.out.tokens[index].extent = (self.out.tokens.len() - index) as u32;
        }
    }

    /// Takes numbers and lower-case words for as long as single spaces follow them. They are nearly
    /// all of a skeleton.
    fn plain_words(&mut self) {
        let bytes = self.text.as_bytes();
        while self.out.tokens.len() < MAX_WORDS {
            let length = bytes[self.at..].iter().position(|&byte| !is_plain(byte)).unwrap_or(0);
            if length == 0 || bytes[self.at + length] != b' ' {
                return;
            }
            self.push(Kind::Word, self.at + length);
            self.at += 1;
        }
    }

    #[inline]
    fn push(&mut self, kind: Kind, end: usize) {
        let span = Span::new(self.at, end);
        if self.out.tokens.len() == MAX_WORDS {
            self.out.report.over_limit(span, MAX_WORDS, "words in the file");
        }
        self.out.tokens.push(Token { span, extent: 1, kind, starts_line: self.starts_line });
        self.starts_line = false;
        self.at = end;
    }

    fn cut_short(&mut self, span: Span, why: &str, missing: &str) {
        if !self.out.cut_short {
            let hint = format!("add the missing {missing}, or restore the rest of the file");
            self.out.report.error("cut-short", span, why, &hint);
        }
        self.out.cut_short = true;
    }

    fn open_block(&mut self) {
        if self.open.len() == MAX_NESTING {
            let span = Span::new(self.at, self.at + 1);
            self.out.report.over_limit(span, MAX_NESTING, "blocks inside one another");
        }
        self.open.push(self.out.tokens.len());
        self.push(Kind::Open, self.at + 1);
    }

    fn close_block(&mut self) {
        if let Some(index) = self.open.pop() {
            self.push(Kind::Close, self.at + 1);
            self.out.tokens[index].extent = (self.out.tokens.len() - index) as u32;
        } else {
            let (span, hint) = (Span::new(self.at, self.at + 1), "remove it, or add its `{`");
            self.out.report.error("stray-brace", span, "this `}` closes no block", hint);
            self.at += 1;
        }
    }

    fn line_comment(&mut self) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += rest.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
    }

    fn block_comment(&mut self) {
        let rest = &self.text[self.at + 2..];
        if let Some(length) = rest.find("*/") {
            self.starts_line |= rest[..length].contains(['\n', '\r']);
            self.at += length + 4;
        } else {
            let span = Span::new(self.at, self.at + 2);
            self.cut_short(span, "the file ends inside this comment", "`*/`");
            self.at = self.text.len();
        }
    }

    fn control_character(&mut self, c: char) {
        let why = format!("the control character U+{:04X} does not belong in text", u32::from(c));
        let hint = "check that this is a text file, and save it as UTF-8";
        self.out.report.stop("not-text", Span::new(self.at, self.at + 1), &why, hint);
    }

    fn word(&mut self) {
        let bytes = self.text.as_bytes();
        let mut end = self.at;
        while let Some(&byte) = bytes.get(end) {
            let ends_word = match byte {
                _ if is_plain(byte) => false,
                0..=b' ' | b'{' | b'}' | b'"' | b',' | b';' | b'#' => true,
                b'/' => matches!(bytes.get(end + 1), Some(b'/' | b'*')),
                0xc0.. => {
                    self.text[end..].starts_with(|c| is_space(c) || DOUBLE_QUOTES.contains(&c))
                }
                _ => false,
            };
            if ends_word {
                break;
            }
            end += 1;
        }
        self.push(Kind::Word, end);
    }

    fn string(&mut self, opener: char) {
        let start = self.at + opener.len_utf8();
        // Straight quotes come first, so that a name between them can have curly ones in it.
        if opener == '"' && start >= self.no_straight_quote_before {
            match self.find_closer(start, &['"']) {
                Ok(end) => return self.push(Kind::Quoted, end),
                Err(line_end) => self.no_straight_quote_before = line_end,
            }
        }
        let closers = if SINGLE_QUOTES.contains(&opener) { SINGLE_QUOTES } else { DOUBLE_QUOTES };
        match self.find_closer(start, closers) {
            Ok(end) => self.push(Kind::Quoted, end),
            Err(end) if end == self.text.len() => {
                self.cut_short(
                    Span::new(self.at, end),
                    "the file ends inside this string",
                    "quote",
                );
                self.push(Kind::Unclosed, end);
            }
            Err(line_end) => {
                // Braces later on the line were hardly meant as text.
                let end =
                    self.text[start..line_end].find(['{', '}']).map_or(line_end, |n| start + n);
                let (span, why) = (Span::new(self.at, end), "this string has no closing quote");
                self.out.report.error("unclosed-string", span, why, "close it on the same line");
                self.push(Kind::Unclosed, end);
            }
        }
    }

    /// The offset after the closing quote, or else that of the end of the line.
    fn find_closer(&self, start: usize, closers: &[char]) -> Result<usize, usize> {
        let mut chars = self.text[start..].char_indices().peekable();
        while let Some((offset, c)) = chars.next() {
            match c {
                '\\' => drop(chars.next_if(|(_, c)| matches!(c, '\\' | '"' | '\'' | '\n' | '\r'))),
                '\n' | '\r' => return Err(start + offset),
                _ if closers.contains(&c) => return Ok(start + offset + c.len_utf8()),
                _ => {}
            }
        }
        Err(self.text.len())
    }
}

fn is_plain(byte: u8) -> bool {
    matches!(byte, b'-' | b'.' | b'0'..=b'9' | b'_'..=b'z')
}

/// White space, and the invisible characters that come along with text copied from a web page.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}
