//! MessagePack, a piece at a time. As one tree, a large colony would take ten times the memory.

use rmpv::Value;
use serde::{Deserialize, Serialize, de::IgnoredAny};

/// The most bytes that are made into one tree. The zones of a map that is all zone take half of it.
const LARGEST_PIECE: usize = 64 << 20;

/// A value that has not been read yet.
#[derive(Clone, Copy)]
pub struct Piece<'a>(pub &'a [u8]);

impl<'a> Piece<'a> {
    /// Takes the first value off the front.
    fn take(bytes: &mut &'a [u8]) -> Option<Self> {
        let whole = *bytes;
        IgnoredAny::deserialize(&mut rmp_serde::Deserializer::new(&mut *bytes)).ok()?;
        Some(Self(&whole[..whole.len() - bytes.len()]))
    }

    /// The values of these fields of a map.
    pub fn fields<const N: usize>(self, names: [&str; N]) -> Option<[Self; N]> {
        let mut found = [Self(&[]); N];
        let mut bytes = self.0;
        for _ in 0..rmp::decode::read_map_len(&mut bytes).ok()? {
            let (key, value) = (Self::take(&mut bytes)?.tree()?, Self::take(&mut bytes)?);
            if let Some(index) = names.iter().position(|&name| key.as_str() == Some(name)) {
                found[index] = value;
            }
        }
        Some(found)
    }

    /// Calls `visit` with each item of a list, until that gives `None`.
    pub fn each(self, mut visit: impl FnMut(Value) -> Option<()>) -> Option<()> {
        let mut bytes = self.0;
        for _ in 0..rmp::decode::read_array_len(&mut bytes).ok()? {
            visit(Self::take(&mut bytes)?.tree()?)?;
        }
        Some(())
    }

    pub fn tree(mut self) -> Option<Value> {
        if self.0.len() > LARGEST_PIECE {
            return None;
        }
        rmpv::decode::read_value_with_max_depth(&mut self.0, 40).ok()
    }

    /// A list in which each item is turned into another.
    pub fn convert<T: Serialize>(self, mut convert: impl FnMut(&Value) -> Option<T>) -> Option<Vec<u8>> {
        let mut out = Vec::new();
        let length = rmp::decode::read_array_len(&mut &*self.0).ok()?;
        rmp::encode::write_array_len(&mut out, length).ok()?;
        self.each(|item| rmp_serde::encode::write(&mut out, &convert(&item)?).ok())?;
        Some(out)
    }
}

pub fn written(value: &impl Serialize) -> Option<Vec<u8>> {
    rmp_serde::to_vec(value).ok()
}

/// A map of values that have been written already.
pub fn map_of(fields: Vec<(&str, Vec<u8>)>) -> Option<Vec<u8>> {
    let mut out = Vec::new();
    rmp::encode::write_map_len(&mut out, fields.len() as u32).ok()?;
    for (name, value) in fields {
        rmp::encode::write_str(&mut out, name).ok()?;
        out.extend(value);
    }
    Some(out)
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn entries(map: &Value) -> &[(Value, Value)] {
    map.as_map().map_or(&[], Vec::as_slice)
}

/// An enum's variant, and what it holds.
pub fn variant(value: &Value) -> Option<(&str, &Value)> {
    match entries(value) {
        [(name, inner)] => Some((name.as_str()?, inner)),
        _ => Some((value.as_str()?, &Value::Nil)),
    }
}
