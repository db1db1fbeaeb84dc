//! Walks a file keyword by keyword, for the reader of each format.
//!
//! A method that gives `None` for a required value has reported why, and has left the reader where
//! it can go on.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::lexer::{self, Kind, Lexed, Token};
use super::names::spells;
use super::numbers::looks_numeric;
use super::report::{Report, offset};
use super::{Inspection, Reference, ReferenceKind, Span, closest, excerpt};
use crate::{Diagnostic, Parsed, Place, Severity};

/// One kind of block.
pub(crate) struct Scope {
    /// How messages say where: "in a `pass`".
    pub location: &'static str,
    /// In lower case, with `colour`.
    pub keywords: &'static [&'static str],
}

impl Scope {
    fn find(&self, word: &str) -> Option<&'static str> {
        self.keywords.iter().copied().find(|keyword| spells(word, keyword))
    }
}

pub(crate) struct Reader<'a> {
    pub(super) text: &'a str,
    pub(super) tokens: Vec<Token>,
    pub(super) at: usize,
    /// The keyword whose values are being read, and where it is.
    pub(super) keyword: (&'static str, Span),
    /// Every scope of the format, the top level first.
    grammar: &'static [&'static Scope],
    scope: &'static Scope,
    report: Report<'a>,
    cut_short: bool,
    inspecting: bool,
    references: Vec<Reference>,
    psp: Vec<Diagnostic>,
    statements: Vec<(usize, &'static str)>,
}

impl Reader<'_> {
    /// Runs `file` over the top level of `bytes`.
    pub fn read<T>(
        bytes: &[u8],
        grammar: &'static [&'static Scope],
        file: fn(&mut Reader) -> T,
    ) -> Parsed<T> {
        Self::run(bytes, grammar, file, false).parsed
    }

    /// The same, but also gathers references and PSP warnings.
    pub fn inspect<T>(
        bytes: &[u8],
        grammar: &'static [&'static Scope],
        file: fn(&mut Reader) -> T,
    ) -> Inspection<T> {
        Self::run(bytes, grammar, file, true)
    }

    fn run<T>(
        bytes: &[u8],
        grammar: &'static [&'static Scope],
        file: fn(&mut Reader) -> T,
        inspecting: bool,
    ) -> Inspection<T> {
        let (references, psp, statements) = (Vec::new(), Vec::new(), Vec::new());
        let decoded = match lexer::admit(bytes) {
            Ok(decoded) => decoded,
            Err(error) => {
                return Inspection { parsed: Parsed::refused(error), references, psp, statements };
            }
        };
        let Lexed { tokens, report, cut_short } = lexer::lex(&decoded);
        let mut reader = Reader {
            text: &decoded.text,
            tokens,
            at: 0,
            keyword: ("", Span::default()),
            grammar,
            scope: grammar[0],
            report,
            cut_short,
            inspecting,
            references,
            psp,
            statements,
        };
        let value = file(&mut reader);
        let Reader { report, mut references, mut psp, statements, .. } = reader;
        references.sort_by_key(|reference| offset(&reference.place));
        psp.sort_by_key(|warning| offset(&warning.place));
        Inspection { parsed: Parsed::new(value, report.finish()), references, psp, statements }
    }
}

impl<'a> Reader<'a> {
    /// The next keyword of the current block, or `None` once the block has ended.
    pub fn next_keyword(&mut self, scope: &'static Scope) -> Option<&'static str> {
        self.scope = scope;
        loop {
            let token = self.peek()?;
            if token.kind == Kind::Close {
                self.at += 1;
                return None;
            }
            let keyword = self.as_keyword(token);
            if self.inspecting {
                self.statements.push((token.span.range().start, keyword.unwrap_or_default()));
            }
            if let Some(keyword) = keyword {
                self.at += 1;
                self.keyword = (keyword, token.span);
                return Some(keyword);
            }
            self.skip_unknown(token);
        }
    }

    /// Whether the current block, which is a plain list, has another value. If not, leaves it.
    pub fn next_in_list(&mut self) -> bool {
        self.scope = &Scope { location: "in a list", keywords: &[] };
        while let Some(token) = self.peek() {
            match token.kind {
                Kind::Open => self.skip_unknown(token),
                Kind::Close => break,
                _ => return true,
            }
        }
        self.at = self.tokens.len().min(self.at + 1);
        false
    }

    /// Enters the block of the current keyword, which `contents` then reads to its end.
    pub fn block<T>(&mut self, contents: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let (keyword, keyword_span) = self.keyword;
        let (named, first_extra) = (self.last() != keyword_span, self.at);
        let unquoted = self.tokens[self.at - 1].kind == Kind::Word;
        while self.peek_value().is_some() {
            self.at += 1;
        }
        if self.peek().is_none_or(|token| token.kind != Kind::Open) {
            self.missing("missing-block", "a `{ }` block", "put its settings between `{` and `}`");
            return None;
        }
        if first_extra < self.at {
            let span = self.tokens[first_extra].span.to(self.last());
            let why =
                format!("`{}` is not expected before the `{{` of `{keyword}`", self.show(span));
            if named && unquoted {
                self.error("needs-quotes", span, &why, "put a name with spaces in quotes");
            } else {
                self.warning("unknown-word", span, &why, "it has no effect: remove it");
            }
        }
        self.at += 1;
        Some(contents(self))
    }

    /// Reads the block of the current keyword into `target`, with a call for each keyword in it.
    ///
    /// `setting` gives up on its keyword, and no more, by giving `None`.
    pub fn settings<T>(
        &mut self,
        scope: &'static Scope,
        target: &mut T,
        mut setting: impl FnMut(&mut Self, &str, &mut T) -> Option<()>,
    ) {
        self.block(|reader| {
            while let Some(keyword) = reader.next_keyword(scope) {
                setting(reader, keyword, target);
            }
        });
    }

    /// Where the current keyword is.
    pub fn keyword_span(&self) -> Span {
        self.keyword.1
    }

    /// Where the last word that was read is.
    pub fn last(&self) -> Span {
        self.tokens[..self.at].last().map(|token| token.span).unwrap_or_default()
    }

    /// The current keyword with the values read so far.
    pub fn statement(&self) -> Span {
        self.keyword.1.to(self.last())
    }

    /// Some of the file's text, fit for a message.
    pub fn show(&self, span: Span) -> String {
        excerpt(&self.text[span.range()])
    }

    /// Whether the `count`th of something is within its limit. If not, reading stops.
    pub fn within_limit(&mut self, count: usize, limit: usize, what: &str) -> bool {
        if count > limit {
            self.report.over_limit(self.statement(), limit, what);
        }
        count <= limit
    }

    pub fn error(&mut self, code: &'static str, at: Span, why: &str, hint: &str) {
        self.diagnose(Severity::Error, code, at, why, hint);
    }

    pub fn warning(&mut self, code: &'static str, at: Span, why: &str, hint: &str) {
        self.diagnose(Severity::Warning, code, at, why, hint);
    }

    pub fn note(&mut self, code: &'static str, at: Span, why: &str, hint: &str) {
        self.diagnose(Severity::Note, code, at, why, hint);
    }

    pub fn psp_warning(&mut self, code: &'static str, at: Span, why: &str, hint: &str) {
        if self.inspecting && self.psp.len() < super::MAX_DIAGNOSTICS {
            self.psp.push(Diagnostic::warning(code, self.report.place(at), why).with_hint(hint));
        }
    }

    pub fn psp_warnings(&mut self) -> &mut Vec<Diagnostic> {
        &mut self.psp
    }

    pub fn refer(&mut self, kind: ReferenceKind, name: &str, at: Span, owner: Option<&str>) {
        if self.inspecting {
            let (place, owner) = (self.report.place(at), owner.map(String::from));
            self.references.push(Reference { kind, name: name.into(), place, owner });
        }
    }

    /// Whether another warning would be shown, and so is worth a costly hint.
    pub fn shows_warnings(&self) -> bool {
        self.report.wants(Severity::Warning) && !self.is_past_the_cut()
    }

    /// The same for an error.
    pub fn shows_errors(&self) -> bool {
        self.report.wants(Severity::Error)
    }

    /// Where `at` is, for a message that comes after the reading.
    pub fn place(&self, at: Span) -> Place {
        self.report.place(at)
    }

    /// The line that `at` is on.
    pub fn line(&self, at: Span) -> u32 {
        self.report.position(at).0
    }

    /// Reports that the current keyword lacks `what`.
    pub(super) fn missing(&mut self, code: &'static str, what: &str, hint: &str) {
        let (keyword, span) = (self.keyword.0, self.statement());
        if self.at == self.tokens.len() {
            self.ends_early(span, &format!("the file ends where `{keyword}` needs {what}"));
        } else {
            self.error(code, span, &format!("`{keyword}` needs {what}"), hint);
        }
    }

    pub(super) fn peek(&self) -> Option<Token> {
        self.tokens.get(self.at).copied().filter(|_| !self.report.is_stopped())
    }

    /// The next token, unless it is a brace or starts the next statement.
    pub(super) fn peek_value(&self) -> Option<Token> {
        self.peek().filter(|&token| !token.is_brace() && self.as_keyword(token).is_none())
    }

    fn as_keyword(&self, token: Token) -> Option<&'static str> {
        (token.kind == Kind::Word).then(|| self.scope.find(token.content(self.text)))?
    }

    fn diagnose(
        &mut self,
        severity: Severity,
        code: &'static str,
        at: Span,
        why: &str,
        hint: &str,
    ) {
        if !self.is_past_the_cut() {
            self.report.add(severity, code, at, why, hint);
        }
    }

    /// What is wrong at the end of a file that is cut short follows from that, and is not reported.
    fn is_past_the_cut(&self) -> bool {
        self.cut_short && self.at == self.tokens.len()
    }

    fn ends_early(&mut self, at: Span, why: &str) {
        self.error("cut-short", at, why, "restore the rest of the file, or remove this");
        self.cut_short = true;
    }

    /// Passes something that is no keyword, with its arguments and its block.
    fn skip_unknown(&mut self, first: Token) {
        let word = first.content(self.text);
        if first.kind != Kind::Open {
            self.at += 1;
            while self.peek_value().is_some_and(|token| {
                !token.starts_line
                    || token.kind != Kind::Word
                    || looks_numeric(token.content(self.text))
            }) {
                self.at += 1;
            }
        }
        let block = self.peek().filter(|token| token.kind == Kind::Open);
        self.at += block.map_or(0, |open| open.extent as usize);

        let begins = |keyword: &&str| keyword.get(..word.len()).is_some_and(|k| spells(word, k));
        let ends_file = first.kind == Kind::Word && first.span.range().end == self.text.len();
        if ends_file && self.scope.keywords.iter().any(begins) {
            self.ends_early(first.span, "the file ends in the middle of a keyword");
        } else if self.shows_warnings() {
            let (shown, location) = (excerpt(word), self.scope.location);
            let (code, why) = match (first.kind, block) {
                (Kind::Open, _) => ("unknown-block", "this block has no keyword".into()),
                (_, Some(_)) => ("unknown-block", format!("unknown block `{shown}` {location}")),
                (_, None) => ("unknown-word", format!("unknown word `{shown}` {location}")),
            };
            self.warning(code, first.span, &why, &self.hint_for_unknown(word));
        }
    }

    fn hint_for_unknown(&self, word: &str) -> String {
        let home = self.grammar.iter().find(|scope| scope.find(word).is_some());
        match (home, closest(word, self.scope.keywords.iter().copied())) {
            (Some(home), _) if self.scope.find(word).is_none() => {
                format!("it belongs {}: check the braces before it", home.location)
            }
            (_, Some(keyword)) => format!("did you mean `{keyword}`?"),
            (_, None) => "it has no effect".into(),
        }
    }
}
