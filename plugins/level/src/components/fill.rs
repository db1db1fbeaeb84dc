//! Sets a reflected value from words.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use bevy::reflect::array::DynamicArray;
use bevy::reflect::enums::{DynamicEnum, DynamicVariant, EnumInfo, VariantInfo};
use bevy::reflect::list::DynamicList;
use bevy::reflect::structs::DynamicStruct;
use bevy::reflect::tuple::DynamicTuple;
use bevy::reflect::tuple_struct::DynamicTupleStruct;
use bevy::reflect::{NamedField, PartialReflect, ReflectMut, TypeInfo, UnnamedField};
use chrysalis_core::level;

use super::plain;
use super::words::{Outcome, Words};

type Value = Box<dyn PartialReflect>;

/// Deeper than any block, so only a type that holds itself without one reaches it.
const MAX_DEPTH: usize = 64;

/// Uses up a block: a struct's fields, each of which is optional, or the one value of another type.
pub fn whole(target: &mut dyn PartialReflect, words: &mut Words) -> Outcome<()> {
    if let Some(TypeInfo::Struct(info)) = target.get_represented_type_info()
        && let ReflectMut::Struct(fields) = target.reflect_mut()
    {
        let what = format!("a field of `{}`", info.type_path_table().short_path());
        while words.peek().is_some() {
            let name = words.choice(&what, info.field_names())?;
            fields.field_mut(name).map_or(Ok(()), |field| set(field, words))?;
        }
    } else if words.peek().is_some() {
        set(target, words)?;
    }
    words.peek().map_or(Ok(()), |_| Err(words.unexpected("nothing more")))
}

fn set(target: &mut dyn PartialReflect, words: &mut Words) -> Outcome<()> {
    let info = target.get_represented_type_info();
    if matches!(info, Some(TypeInfo::Struct(own)) if plain::reader(own.type_id()).is_none()) {
        return whole(target, &mut words.block()?);
    }
    let value = build(info, words, 0)?;
    empty_lists(target);
    target.try_apply(&*value).map_err(|error| words.error(error.to_string()))
}

/// Applying a list leaves what the old one has beyond the new one's end.
fn empty_lists(target: &mut dyn PartialReflect) {
    macro_rules! each {
        ($all:ident, $count:ident, $at:ident) => {
            (0..$all.$count()).for_each(|index| $all.$at(index).into_iter().for_each(empty_lists))
        };
    }
    match target.reflect_mut() {
        ReflectMut::List(list) => _ = list.drain(),
        ReflectMut::Struct(all) => each!(all, field_len, field_at_mut),
        ReflectMut::Enum(all) => each!(all, field_len, field_at_mut),
        ReflectMut::TupleStruct(all) => each!(all, field_len, field_mut),
        ReflectMut::Tuple(all) => each!(all, field_len, field_mut),
        ReflectMut::Array(all) => each!(all, len, get_mut),
        _ => {}
    }
}

/// A value with nothing left out, since what is in a list or an enum has no default to start from.
fn build(info: Option<&TypeInfo>, words: &mut Words, depth: usize) -> Outcome<Value> {
    let Some(info) = info.filter(|_| depth < MAX_DEPTH) else {
        return Err(words.error("a level cannot hold a value of this type".into()));
    };
    if let Some(read) = plain::reader(info.type_id()) {
        return read(words);
    }
    let depth = depth + 1;
    Ok(match info {
        TypeInfo::Struct(info) => Box::new(named(info.iter(), words, depth)?),
        TypeInfo::Tuple(info) => Box::new(unnamed(info.iter(), words, depth)?),
        TypeInfo::TupleStruct(info) => {
            Box::new(DynamicTupleStruct::from(unnamed(info.iter(), words, depth)?))
        }
        TypeInfo::Enum(info) => Box::new(variant(info, words, depth)?),
        TypeInfo::Array(info) => {
            let items = (0..info.capacity()).map(|_| build(info.item_info(), words, depth));
            Box::new(DynamicArray::new(items.collect::<Outcome<_>>()?))
        }
        TypeInfo::List(info) => {
            let (mut inside, mut list) = (words.block()?, DynamicList::default());
            while let Some(first) = inside.peek() {
                list.push_box(build(info.item_info(), &mut inside, depth)?);
                if inside.peek().is_some_and(|next| core::ptr::eq(next, first)) {
                    return Err(inside.unexpected("nothing"));
                }
            }
            Box::new(list)
        }
        _ => {
            let name = info.type_path_table().short_path();
            return Err(words.error(format!("a level cannot hold a `{name}`")));
        }
    })
}

fn named<'a>(
    fields: impl Iterator<Item = &'a NamedField>,
    words: &mut Words,
    depth: usize,
) -> Outcome<DynamicStruct> {
    let mut missing: Vec<_> = fields.collect();
    let (mut inside, mut value) = (words.block()?, DynamicStruct::default());
    while inside.peek().is_some() {
        let names: Vec<_> = missing.iter().map(|field| field.name()).collect();
        let name = inside.choice("a field", &names)?;
        for field in missing.extract_if(.., |field| field.name() == name) {
            value.insert_boxed(name, build(field.type_info(), &mut inside, depth)?);
        }
    }
    match missing.first() {
        Some(field) => Err(words
            .error(format!("this block lacks `{}`", field.name()))
            .with_hint("in a list or a variant, every field has to be given")),
        None => Ok(value),
    }
}

fn unnamed<'a>(
    fields: impl Iterator<Item = &'a UnnamedField>,
    words: &mut Words,
    depth: usize,
) -> Outcome<DynamicTuple> {
    fields.map(|field| build(field.type_info(), words, depth)).collect()
}

fn variant(info: &EnumInfo, words: &mut Words, depth: usize) -> Outcome<DynamicEnum> {
    let says_none = |word: &level::Word| matches!(&word.value, level::Value::Bare(text) if text.eq_ignore_ascii_case("none"));
    let name = match info.type_path().starts_with("core::option::Option<") {
        true => words.accept(|word| says_none(word).then_some("None")).unwrap_or("Some"),
        false => words.choice("a variant", info.variant_names())?,
    };
    let fields = match info.variant(name) {
        Some(VariantInfo::Struct(info)) => {
            DynamicVariant::Struct(named(info.iter(), words, depth)?)
        }
        Some(VariantInfo::Tuple(info)) => {
            DynamicVariant::Tuple(unnamed(info.iter(), words, depth)?)
        }
        _ => DynamicVariant::Unit,
    };
    Ok(DynamicEnum::new(name, fields))
}
