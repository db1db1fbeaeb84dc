//! Bevy's keys and buttons in RON, by the names that reflection has for them.
//!
//! Bevy's `serialize` feature would do, but adds serialisers to every crate of Bevy's.

use alloc::format;
use alloc::string::String;
use core::fmt;

use bevy::reflect::enums::{DynamicEnum, DynamicVariant, Enum, EnumInfo, VariantInfo};
use bevy::reflect::{FromReflect, Typed};
use chrysalis_core::text::closest;
use serde::{Deserializer, Serializer, de, ser};

/// Those without fields. The others are codes that only one device has.
fn names<T: Typed>() -> impl Iterator<Item = &'static str> {
    let variants = T::type_info().as_enum().into_iter().flat_map(EnumInfo::iter);
    variants.filter(|variant| matches!(variant, VariantInfo::Unit(_))).map(VariantInfo::name)
}

pub fn has_name(value: &impl Enum) -> bool {
    value.field_len() == 0
}

pub fn serialize<T: Enum + Typed, S: Serializer>(value: &T, out: S) -> Result<S::Ok, S::Error> {
    match names::<T>().find(|&name| name == value.variant_name()) {
        Some(name) => {
            out.serialize_unit_variant(T::short_type_path(), value.variant_index() as u32, name)
        }
        None => Err(ser::Error::custom("a key or button without a name cannot be stored")),
    }
}

pub fn deserialize<'de, T: FromReflect + Typed, D: Deserializer<'de>>(
    from: D,
) -> Result<T, D::Error> {
    let name = from.deserialize_identifier(Name)?;
    let known = names::<T>().any(|own| own == name);
    let value = known.then(|| T::from_reflect(&DynamicEnum::new(&name, DynamicVariant::Unit)));
    value.flatten().ok_or_else(|| {
        let longer = ["Key", "Digit", "Arrow"].map(|start| format!("{start}{name}"));
        let near = (names::<T>().find(|own| longer.iter().any(|it| it.eq_ignore_ascii_case(own))))
            .or_else(|| closest(&name, names::<T>()));
        let hint = near.map(|near| format!(": did you mean `{near}`?")).unwrap_or_default();
        de::Error::custom(format_args!("`{name}` is not a {}{hint}", T::short_type_path()))
    })
}

struct Name;

impl de::Visitor<'_> for Name {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the name of a key or button")
    }

    fn visit_str<E>(self, name: &str) -> Result<String, E> {
        Ok(name.into())
    }
}
