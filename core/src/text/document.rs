//! The lossless tree of a text file.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::encoding::Encoding;
use super::lexer::{self, Kind, Lexed, Token};
use crate::Parsed;

/// A text file of any of the three formats, with nothing left out.
///
/// Spans index [`text`](Self::text). Comments, separators and white space are the text between
/// them.
///
/// ```
/// use chrysalis_core::text::{Document, Item};
///
/// let bytes = b"pass { shiny } // soon\r\n";
/// let document = Document::parse(bytes).value.unwrap();
/// assert!(matches!(document.items().next(), Some(Item::Word(word)) if word.text == "pass"));
/// assert_eq!(document.to_bytes(), bytes);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    text: String,
    encoding: Encoding,
    tokens: Vec<Token>,
}

impl Document {
    /// Reads the syntax alone: strings, comments and blocks must be closed, and any word will do.
    pub fn parse(bytes: &[u8]) -> Parsed<Self> {
        let decoded = match lexer::admit(bytes) {
            Ok(decoded) => decoded,
            Err(error) => return Parsed::refused(error),
        };
        let Lexed { tokens, report, .. } = lexer::lex(&decoded);
        let diagnostics = report.finish();
        let text = decoded.text.into_owned();
        Parsed::new(Self { text, encoding: decoded.encoding, tokens }, diagnostics)
    }

    /// The bytes that it was parsed from.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.text)
    }

    /// Another text in this file's encoding, or in UTF-8 if that cannot hold it.
    #[doc(hidden)]
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let bytes = self.encoding.encode(text);
        if super::decode(&bytes) == text { bytes } else { text.into() }
    }

    /// The whole file, as [`decode`](super::decode) gives it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The words and blocks at the top level.
    pub fn items(&self) -> Items<'_> {
        Items { text: &self.text, tokens: &self.tokens }
    }
}

/// One part of a [`Document`] or of a [`Block`].
#[derive(Clone, Debug, PartialEq)]
pub enum Item<'a> {
    /// A keyword, a number, a name or a path.
    Word(Word<'a>),
    /// A pair of braces and what is between them.
    Block(Block<'a>),
}

/// A bare word or a quoted string.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Word<'a> {
    /// As it is written, without quotes. Escapes are not undone.
    pub text: &'a str,
    /// Whether it is in quotes.
    pub quoted: bool,
    /// Where it is, quotes included.
    pub span: Range<usize>,
}

/// A `{ }` block. The words that introduce it are the items before it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Block<'a> {
    /// What is in it.
    pub items: Items<'a>,
    /// Where it is, braces included.
    pub span: Range<usize>,
}

/// The items of one level of the tree, in file order.
#[derive(Clone, Debug, PartialEq)]
pub struct Items<'a> {
    text: &'a str,
    tokens: &'a [Token],
}

impl<'a> Iterator for Items<'a> {
    type Item = Item<'a>;

    fn next(&mut self) -> Option<Item<'a>> {
        let (own, rest) = self.tokens.split_at(self.tokens.first()?.extent as usize);
        self.tokens = rest;
        Some(match own {
            [open, inside @ .., close] => Item::Block(Block {
                items: Items { text: self.text, tokens: inside },
                span: open.span.to(close.span).range(),
            }),
            _ => Item::Word(Word {
                text: own[0].content(self.text),
                quoted: own[0].kind == Kind::Quoted,
                span: own[0].span.range(),
            }),
        })
    }
}
