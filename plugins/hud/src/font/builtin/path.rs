//! Reads the notation of the letterforms: a letter, and then whole numbers.
//!
//! | | |
//! |---|---|
//! | `m x y` | Lifts the pen, and puts it down there |
//! | `l x y` | A straight line |
//! | `h x y`, `v x y` | A quarter of an oval, which sets off horizontally or vertically |
//! | `c x y x y x y` | A cubic Bézier curve |
//! | `d x y` | A dot |

use alloc::vec::Vec;

use bevy::math::Vec2;

/// How far the handles of a quarter oval reach to its corner. A circle has 0.55; more is fuller.
const FULLNESS: f32 = 0.58;

/// A cubic Bézier curve. A line has its handles on its ends, and a dot is one point four times.
pub(super) type Stroke = [Vec2; 4];

pub(super) fn read(path: &str, strokes: &mut Vec<Stroke>) {
    let (mut rest, mut from) = (path.as_bytes(), Vec2::ZERO);
    while let Some((&command, after)) = rest.split_first() {
        rest = after;
        let mut point = || Vec2::new(number(&mut rest), number(&mut rest));
        let mut to = point();
        let oval = |corner| [from, from.lerp(corner, FULLNESS), to.lerp(corner, FULLNESS), to];
        match command {
            b'm' => {}
            b'l' => strokes.push([from, from, to, to]),
            b'h' => strokes.push(oval(Vec2::new(to.x, from.y))),
            b'v' => strokes.push(oval(Vec2::new(from.x, to.y))),
            b'd' => strokes.push([to; 4]),
            _ => {
                let stroke = [from, to, point(), point()];
                to = stroke[3];
                strokes.push(stroke);
            }
        }
        from = to;
    }
}

/// Takes the space after it too.
fn number(rest: &mut &[u8]) -> f32 {
    let (mut sign, mut value) = (1, 0);
    while let Some((&byte, after)) = rest.split_first() {
        *rest = after;
        match byte {
            b' ' => break,
            b'-' => sign = -1,
            digit => value = value * 10 + i32::from(digit - b'0'),
        }
    }
    (sign * value) as f32
}
