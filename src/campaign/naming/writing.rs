//! A wrapper of any serializer that has some numbers written otherwise, in every part of a value.

use serde::ser::{
    SerializeMap, SerializeSeq, SerializeStruct, SerializeStructVariant, SerializeTuple,
    SerializeTupleStruct, SerializeTupleVariant,
};
use serde::{Serialize, Serializer};

/// What stands for the number in a newtype of some name, if not that number.
pub(super) type Rewrite<'a> = &'a dyn Fn(&str, i64) -> Option<serde_json::Value>;

/// A value, a serializer, or a list or map that one has begun.
pub(super) struct Rewritten<'a, T> {
    pub(super) inner: T,
    pub(super) rewrite: Rewrite<'a>,
}

impl<'a, T> Rewritten<'a, T> {
    fn around<U>(&self, inner: U) -> Rewritten<'a, U> {
        Rewritten { inner, rewrite: self.rewrite }
    }
}

impl<T: Serialize + ?Sized> Serialize for Rewritten<'_, &T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.inner.serialize(self.around(serializer))
    }
}

type Name = &'static str;

/// Methods for values without parts.
macro_rules! pass_on {
    ($($method:ident($($argument:ident: $kind:ty),*);)+) => {$(
        fn $method(self, $($argument: $kind),*) -> Result<S::Ok, S::Error> {
            self.inner.$method($($argument),*)
        }
    )+};
}

/// Methods that begin a list or a map.
macro_rules! begin {
    ($($method:ident($($argument:ident: $kind:ty),*) -> $begun:ident;)+) => {$(
        type $begun = Rewritten<'a, S::$begun>;

        fn $method(self, $($argument: $kind),*) -> Result<Self::$begun, S::Error> {
            Ok(Rewritten { inner: self.inner.$method($($argument),*)?, rewrite: self.rewrite })
        }
    )+};
}

impl<'a, S: Serializer> Serializer for Rewritten<'a, S> {
    type Ok = S::Ok;
    type Error = S::Error;

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: Name,
        value: &T,
    ) -> Result<S::Ok, S::Error> {
        let number = serde_json::to_value(value).ok().and_then(|value| value.as_i64());
        match number.and_then(|number| (self.rewrite)(name, number)) {
            Some(other) => other.serialize(self.inner),
            None => value.serialize(self),
        }
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<S::Ok, S::Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: Name,
        index: u32,
        variant: Name,
        value: &T,
    ) -> Result<S::Ok, S::Error> {
        let value = self.around(value);
        self.inner.serialize_newtype_variant(name, index, variant, &value)
    }

    pass_on! {
        serialize_bool(value: bool); serialize_char(value: char);
        serialize_i8(value: i8); serialize_i16(value: i16); serialize_i32(value: i32); serialize_i64(value: i64);
        serialize_u8(value: u8); serialize_u16(value: u16); serialize_u32(value: u32); serialize_u64(value: u64);
        serialize_f32(value: f32); serialize_f64(value: f64);
        serialize_str(value: &str); serialize_bytes(value: &[u8]);
        serialize_none(); serialize_unit(); serialize_unit_struct(name: Name);
        serialize_unit_variant(name: Name, index: u32, variant: Name);
    }

    begin! {
        serialize_seq(length: Option<usize>) -> SerializeSeq;
        serialize_tuple(length: usize) -> SerializeTuple;
        serialize_tuple_struct(name: Name, length: usize) -> SerializeTupleStruct;
        serialize_tuple_variant(name: Name, index: u32, variant: Name, length: usize) -> SerializeTupleVariant;
        serialize_map(length: Option<usize>) -> SerializeMap;
        serialize_struct(name: Name, length: usize) -> SerializeStruct;
        serialize_struct_variant(name: Name, index: u32, variant: Name, length: usize) -> SerializeStructVariant;
    }
}

/// Each part of a list or a map is wrapped in its turn.
macro_rules! parts {
    ($($begun:ident { $($method:ident($($key:ident)?))+ })+) => {$(
        impl<S: $begun> $begun for Rewritten<'_, S> {
            type Ok = S::Ok;
            type Error = S::Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Result<(), S::Error> {
                let value = self.around(value);
                self.inner.$method($($key,)? &value)
            })+

            fn end(self) -> Result<S::Ok, S::Error> {
                self.inner.end()
            }
        }
    )+};
}

parts! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(key) }
    SerializeStructVariant { serialize_field(key) }
}
