//! The letterforms, as the paths of a round pen. [`path`](super::path) gives the notation.
//!
//! An em is 32 steps, and y is up. The middle of the pen is at 0 on the baseline, at 14 at the top
//! of an x, at 20 for capitals, at 21 for ascenders and at -6 for descenders. Each starts at x = 0.

/// From `!` to `~`.
const ASCII: &str = "\
m0 20 l0 7 d0 0
m0 21 l0 15 m6 21 l6 15
m5 20 l3 0 m12 20 l10 0 m1 14 l15 14 m0 6 l14 6
m11 17 c10 18 8 19 6 19 h0 15 c0 9 12 12 12 5 v6 1 c3 1 1 2 0 3 m6 23 l6 -3
m4 20 h8 16 v4 12 h0 16 v4 20 m17 8 h21 4 v17 0 h13 4 v17 8 m16 20 l5 0
m17 0 l5 12 c3 14 3 15 3 16 v7 20 h11 16 c11 11 0 11 0 5 v6 0 c11 0 14 4 16 9
m0 21 l0 15
m5 22 c2 18 0 14 0 9 c0 4 2 0 5 -4
m0 22 c3 18 5 14 5 9 c5 4 3 0 0 -4
m5 21 l5 10 m0 18 l10 13 m0 13 l10 18
m0 9 l12 9 m6 15 l6 3
m2 1 c2 -1 1 -3 0 -4
m0 8 l7 8
d0 0
m0 -2 l9 22
m6 20 h12 12 l12 8 v6 0 h0 8 l0 12 v6 20
m1 16 l7 20 l7 0 m1 0 l12 0
m0 16 c1 19 3 20 6 20 h12 15 c12 10 6 6 0 0 l12 0
m1 18 c2 19 4 20 6 20 h11 16 v5 11 l4 11 m5 11 h12 6 v6 0 c3 0 1 1 0 3
m9 0 l9 20 l0 5 l12 5
m11 20 l2 20 l1 11 c2 12 4 13 6 13 h12 6 v6 0 c3 0 1 1 0 3
m10 19 c9 20 8 20 7 20 h0 10 l0 6 v6 0 h12 6 v6 12 h0 6
m0 20 l12 20 c8 14 5 7 4 0
m6 11 h1 16 v6 20 h11 16 v6 11 h0 5 v6 0 h12 5 v6 11
m2 1 c3 0 4 0 5 0 h12 10 l12 14 v6 20 h0 14 v6 8 h12 14
d0 0 d0 12
m2 1 c2 -1 1 -3 0 -4 d2 12
m11 15 l0 9 l11 3
m0 12 l12 12 m0 6 l12 6
m0 15 l11 9 l0 3
m0 17 c1 19 3 20 5 20 h11 15 c11 11 5 11 5 7 d5 0
m16 13 l16 5 v19 3 h23 9 v12 20 h0 8 v11 -4 l15 -4 m16 9 v11 13 h6 8 v11 3 h16 8
m0 0 l8 20 l16 0 m3 6 l13 6
m0 0 l0 20 l7 20 h12 16 v7 11 l0 11 m7 11 h13 5 v7 0 l0 0
m15 17 c14 19 11 20 9 20 h0 10 v9 0 c11 0 14 1 15 3
m0 0 l0 20 l6 20 h15 10 v6 0 l0 0
m12 20 l0 20 l0 0 l12 0 m0 10 l10 10
m12 20 l0 20 l0 0 m0 10 l10 10
m15 17 c14 19 11 20 9 20 h0 10 v9 0 c12 0 14 1 16 3 l16 9 l10 9
m0 0 l0 20 m14 0 l14 20 m0 10 l14 10
m0 20 l6 20 m3 20 l3 0 m0 0 l6 0
m10 20 l10 6 v5 0 c2 0 1 1 0 3
m0 0 l0 20 m13 20 l0 7 m5 12 l14 0
m0 20 l0 0 l11 0
m0 0 l0 20 l9 4 l18 20 l18 0
m0 0 l0 20 l14 0 l14 20
m9 20 h18 10 v9 0 h0 10 v9 20
m0 0 l0 20 l7 20 h13 14 v7 8 l0 8
m9 20 h18 10 v9 0 h0 10 v9 20 m11 5 l18 -2
m0 0 l0 20 l7 20 h13 15 v7 9 l0 9 m7 9 l13 0
m12 18 c11 19 9 20 6 20 h0 15 c0 8 13 12 13 5 v6 0 c4 0 1 1 0 3
m0 20 l14 20 m7 20 l7 0
m0 20 l0 7 v7 0 h14 7 l14 20
m0 20 l8 0 l16 20
m0 20 l6 0 l12 18 l18 0 l24 20
m0 0 l14 20 m0 20 l14 0
m0 20 l7 9 l14 20 m7 9 l7 0
m0 20 l13 20 l0 0 l13 0
m5 22 l0 22 l0 -4 l5 -4
m0 22 l9 -2
m0 22 l5 22 l5 -4 l0 -4
m0 13 l5 20 l10 13
m0 -4 l14 -4
m0 22 l4 18
m1 12 c2 13 4 14 6 14 h12 9 l12 0 m12 8 l6 8 h0 4 v5 0 c8 0 11 2 12 4
m0 21 l0 0 m0 10 c1 12 3 14 6 14 h12 7 v6 0 c3 0 1 2 0 4
m11 12 c10 13 8 14 6 14 h0 7 v6 0 c8 0 10 1 11 2
m12 21 l12 0 m12 10 c11 12 9 14 6 14 h0 7 v6 0 c9 0 11 2 12 4
m0 7 l12 7 v6 14 h0 7 v6 0 c8 0 10 1 11 2
m9 21 l7 21 h3 16 l3 0 m0 14 l8 14
m12 14 l12 0 v6 -6 c4 -6 2 -6 1 -5 m12 10 c11 12 9 14 6 14 h0 7 v6 0 c9 0 11 2 12 4
m0 21 l0 0 m0 10 c1 12 4 14 7 14 h12 9 l12 0
m0 0 l0 14 d0 21
m4 14 l4 -2 v0 -6 d4 21
m0 21 l0 0 m10 14 l0 5 m4 8 l11 0
m0 21 l0 4 v4 0
m0 14 l0 0 m0 10 c1 12 3 14 6 14 h10 9 l10 0 m10 10 c11 12 13 14 16 14 h20 9 l20 0
m0 14 l0 0 m0 10 c1 12 4 14 7 14 h12 9 l12 0
m6 14 h12 7 v6 0 h0 7 v6 14
m0 14 l0 -6 m0 10 c1 12 3 14 6 14 h12 7 v6 0 c3 0 1 2 0 4
m12 14 l12 -6 m12 10 c11 12 9 14 6 14 h0 7 v6 0 c9 0 11 2 12 4
m0 14 l0 0 m0 9 c1 12 4 14 8 14
m10 13 c9 14 7 14 5 14 h0 11 c0 6 11 9 11 3 v5 0 c3 0 1 0 0 2
m3 19 l3 4 v7 0 l9 0 m0 14 l9 14
m12 14 l12 0 m12 4 c11 2 8 0 5 0 h0 5 l0 14
m0 14 l6 0 l12 14
m0 14 l5 0 l10 13 l15 0 l20 14
m0 0 l11 14 m0 14 l11 0
m0 14 l6 0 m12 14 l5 -3 c4 -5 3 -6 1 -6
m0 14 l11 14 l0 0 l11 0
m7 22 h3 18 l3 13 v0 9 h3 5 l3 0 v7 -4
m0 22 l0 -6
m0 22 h4 18 l4 13 v7 9 h4 5 l4 0 v0 -4
m0 8 c2 12 5 11 7 9 c9 7 12 6 14 10";

/// Shown for a character that the font lacks.
pub(super) const MISSING: char = '\u{fffd}';

const GRAVE: &str = "m0 23 l4 19";
const ACUTE: &str = "m0 19 l4 23";
const CIRCUMFLEX: &str = "m0 19 l4 23 l8 19";
const TILDE: &str = "m0 20 c2 24 4 22 5 21 c6 20 8 18 10 22";
const DIAERESIS: &str = "d0 20 d6 20";
const RING: &str = "m3 19 h6 22 v3 25 h0 22 v3 19";
const CEDILLA: &str = "m2 0 l2 -2 h4 -4 v0 -6";

/// A character's own strokes, and an accent or none.
#[derive(Clone, Copy)]
pub(super) struct Letterform {
    pub strokes: &'static str,
    /// Drawn for a small letter, and from x = 0.
    pub accent: &'static str,
}

/// Where each line of [`ASCII`] starts, and where one more would.
const STARTS: [u16; 95] = {
    let (mut starts, mut line, mut at) = ([0; 95], 1, 0);
    while at <= ASCII.len() {
        if at == ASCII.len() || ASCII.as_bytes()[at] == b'\n' {
            starts[line] = at as u16 + 1;
            line += 1;
        }
        at += 1;
    }
    assert!(line == starts.len());
    starts
};

pub(super) fn letterform(character: char) -> Option<Letterform> {
    let (base, accent) = accented(character).unwrap_or((character, ""));
    Some(Letterform { strokes: plain(base)?, accent })
}

fn accented(character: char) -> Option<(char, &'static str)> {
    // Latin-1 has its small letters 32 places after its capitals, in the same order.
    const BASES: &[u8; 32] = b"aaaaaa ceeeeiiii nooooo  uuuuy y";
    const ACCENTS: &[u8; 32] = b"`'^~:o ,`'^:`'^: ~`'^~:  `'^:' :";
    let index = ('À'..='ÿ').contains(&character).then_some(character as usize % 32)?;
    let accent = match ACCENTS[index] {
        b'`' => GRAVE,
        b'\'' => ACUTE,
        b'^' => CIRCUMFLEX,
        b'~' => TILDE,
        b':' if character != 'ß' => DIAERESIS,
        b'o' => RING,
        b',' => CEDILLA,
        _ => return None,
    };
    let base = match char::from(BASES[index]) {
        small if character < 'à' => small.to_ascii_uppercase(),
        'i' => 'ı',
        small => small,
    };
    Some((base, accent))
}

fn plain(character: char) -> Option<&'static str> {
    Some(match character {
        '!'..='~' => {
            let line = character as usize - '!' as usize;
            &ASCII[usize::from(STARTS[line])..usize::from(STARTS[line + 1]) - 1]
        }
        ' ' | '\u{a0}' => "",
        'ı' => "m0 0 l0 14",
        'Æ' => "m0 0 l9 20 l23 20 m12 20 l12 0 l23 0 m12 10 l21 10 m3 6 l12 6",
        'Ð' => "m3 0 l3 20 l9 20 h18 10 v9 0 l3 0 m0 10 l8 10",
        'Ø' => "m9 20 h18 10 v9 0 h0 10 v9 20 m1 -1 l17 21",
        'Þ' => "m0 0 l0 20 m0 16 l7 16 h13 10 v7 4 l0 4",
        'Œ' => "m24 20 l9 20 h0 10 v9 0 l24 0 m13 20 l13 0 m13 10 l22 10",
        'ß' => "m0 0 l0 15 v6 21 h11 17 v6 12 h13 6 v7 0 l6 0",
        'æ' => {
            "m1 13 c2 14 4 14 5 14 h10 9 l10 7 m20 7 l5 7 h0 4 v4 0 h10 7 v15 14 h20 7 \
             m10 7 v16 0 c17 0 19 0 20 1"
        }
        'ð' => "m3 21 c9 19 12 13 12 7 v6 0 h0 6 v6 12 h12 6 m3 16 l11 20",
        'ø' => "m6 14 h12 7 v6 0 h0 7 v6 14 m0 -1 l12 15",
        'þ' => "m0 21 l0 -6 m0 10 c1 12 3 14 6 14 h12 7 v6 0 c3 0 1 2 0 4",
        'œ' => "m5 14 h11 7 v5 0 h0 7 v5 14 m11 7 l22 7 v17 14 h11 7 v17 0 c19 0 20 1 21 2",
        'µ' => "m12 14 l12 0 m12 4 c11 2 8 0 5 0 h0 5 m0 14 l0 -6",
        'ª' => "m8 20 l8 12 m4 20 h8 16 v4 12 h0 16 v4 20",
        'º' => "m4 20 h8 16 v4 12 h0 16 v4 20 m0 6 l8 6",
        '°' => "m4 20 h8 16 v4 12 h0 16 v4 20",
        '¡' => "m0 -6 l0 7 d0 14",
        '¿' => "m11 -3 c10 -5 8 -6 6 -6 h0 -1 c0 3 6 3 6 7 d6 14",
        '£' => "m13 18 c12 19 11 20 8 20 h3 14 l3 5 c3 3 2 1 0 0 l13 0 m0 10 l9 10",
        '€' => "m16 18 c15 19 13 20 11 20 h3 10 v11 0 c13 0 15 1 16 2 m0 13 l10 13 m0 7 l10 7",
        '©' => "m11 21 h22 10 v11 -1 h0 10 v11 21 m14 15 l11 15 h6 10 v11 5 l14 5",
        '«' => "m5 13 l0 8 l5 3 m12 13 l7 8 l12 3",
        '»' => "m0 13 l5 8 l0 3 m7 13 l12 8 l7 3",
        '‹' => "m5 15 l0 9 l5 3",
        '›' => "m0 15 l5 9 l0 3",
        '·' | '•' => "d0 9",
        '×' => "m0 4 l10 14 m0 14 l10 4",
        '÷' => "m0 9 l12 9 d6 15 d6 3",
        '‘' => "m2 21 c1 20 0 18 0 16",
        '’' => "m2 21 c2 19 1 17 0 16",
        '“' => "m2 21 c1 20 0 18 0 16 m8 21 c7 20 6 18 6 16",
        '”' => "m2 21 c2 19 1 17 0 16 m8 21 c8 19 7 17 6 16",
        '–' => "m0 8 l13 8",
        '—' => "m0 8 l26 8",
        '…' => "d0 0 d8 0 d16 0",
        '←' => "m18 10 l0 10 m7 17 l0 10 l7 3",
        '→' => "m0 10 l18 10 m11 17 l18 10 l11 3",
        '↑' => "m7 0 l7 20 m0 13 l7 20 l14 13",
        '↓' => "m7 20 l7 0 m0 7 l7 0 l14 7",
        '✕' => "m0 0 l20 20 m0 20 l20 0",
        '○' => "m10 20 h20 10 v10 0 h0 10 v10 20",
        '△' => "m0 0 l11 20 l22 0 l0 0",
        '□' => "m0 0 l0 20 l20 20 l20 0 l0 0",
        MISSING => "m0 0 l0 20 l12 20 l12 0 l0 0 l12 20",
        _ => return None,
    })
}
