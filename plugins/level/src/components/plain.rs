//! The values that are written as plain words, and not by their fields.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use core::any::TypeId;
use core::str::FromStr;
use core::time::Duration;

use bevy::prelude::*;
use chrysalis_core::level::Word;

use super::words::{Outcome, Words};

pub type Read = fn(&mut Words) -> Outcome<Box<dyn PartialReflect>>;

/// How to read a type, if it is one of these.
pub fn reader(id: TypeId) -> Option<Read> {
    macro_rules! readers {
        ($($kind:ty: $read:expr,)*) => {$(
            if id == TypeId::of::<$kind>() {
                let read: Read = |words| {
                    let read: fn(&mut Words) -> Outcome<$kind> = $read;
                    Ok(Box::new(read(words)?))
                };
                return Some(read);
            }
        )*};
    }
    readers! {
        bool: |words| Ok(matches!(words.choice("a switch", &["true", "false", "on", "off"])?, "true" | "on")),
        f32: |words| words.expect("a number", Word::number),
        f64: |words| words.expect("a number", |word| word.text()?.parse().ok().filter(|it: &f64| it.is_finite())),
        u8: whole, u16: whole, u32: whole, u64: whole, usize: whole,
        i8: whole, i16: whole, i32: whole, i64: whole, isize: whole,
        String: |words| words.expect("text", |word| word.text().map(String::from)),
        Vec2: |words| numbers(words, "`x y`").map(Vec2::from),
        Vec3: |words| numbers(words, "`x y z`").map(Vec3::from),
        Vec4: |words| numbers(words, "`x y z w`").map(Vec4::from),
        Quat: |words| {
            let unit = Vec4::from(numbers(words, "`x y z w`")?).try_normalize();
            unit.map(Quat::from_vec4).ok_or_else(|| words.error("an orientation cannot be all 0".into()))
        },
        Color: color,
        Duration: |words| words.expect("seconds, 0 or more", |word| Duration::try_from_secs_f32(word.number()?).ok()),
    }
    None
}

fn whole<T: FromStr + TypePath>(words: &mut Words) -> Outcome<T> {
    let value = words.accept(|word| word.text()?.parse().ok());
    value.ok_or_else(|| words.unexpected(&format!("a whole number that fits `{}`", T::type_path())))
}

fn numbers<const N: usize>(words: &mut Words, shape: &str) -> Outcome<[f32; N]> {
    let mut all = [0.0; N];
    for number in &mut all {
        *number = (words.accept(Word::number))
            .ok_or_else(|| words.unexpected(&format!("the numbers {shape}")))?;
    }
    Ok(all)
}

fn color(words: &mut Words) -> Outcome<Color> {
    if let Some(rgba) = words.accept(Word::color) {
        return Ok(Srgba::from_vec4(rgba).into());
    }
    let [red, green, blue] = numbers(words, r##"`r g b`, or "#rrggbb""##)?;
    let alpha = words.accept(|word| word.number().filter(|_| !word.starts_line));
    Ok(Color::srgba(red, green, blue, alpha.unwrap_or(1.0)))
}
