//! The bytes of snapshots, recordings and baked graphs.
//!
//! A value is its parts in order, and an integer takes seven bits to a byte. This is not serde,
//! because deriving that would make every private field public, with no version and no checksum.
//! Changing what any type stores needs a new version in `envelope` for each kind that holds it, and
//! a way to read the old one. For a new field, that way is `added` in `stored!`.

mod envelope;
mod values;

pub(crate) use envelope::Kind;
pub use envelope::Unreadable;

/// A value that can be written to bytes and read back.
pub(crate) trait Stored: Sized {
    fn save(&self, out: &mut Vec<u8>);

    /// `None` if the bytes are not such a value.
    fn load(input: &mut &[u8]) -> Option<Self>;
}

/// Implements [`Stored`] for a struct, or for an enum with a number for each variant.
///
/// Every field must be named, so that a new one cannot be forgotten. Those after `skip` are not
/// stored, and load as their defaults. `if` gives a test that a loaded value must pass.
///
/// Fields that version 1 lacks go in `added "a name" { .. }`, and are stored only if one differs from its
/// default. So old bytes load, and a blueprint, which is known by its brains' bytes, stays the same.
macro_rules! stored {
    (enum $type:ty { $($tag:literal => $variant:ident $(($($part:ident),+))? $({$($field:ident),+})?),+ $(,)? }) => {
        impl $crate::base::stored::Stored for $type {
            fn save(&self, out: &mut Vec<u8>) {
                match self {$(
                    Self::$variant $(($($part),+))? $({$($field),+})? => {
                        out.push($tag);
                        $($($crate::base::stored::Stored::save($part, out);)+)?
                        $($($crate::base::stored::Stored::save($field, out);)+)?
                    }
                )+}
            }

            fn load(input: &mut &[u8]) -> Option<Self> {
                match *input.split_off_first()? {
                    $($tag => {
                        $($(let $part = $crate::base::stored::Stored::load(input)?;)+)?
                        $($(let $field = $crate::base::stored::Stored::load(input)?;)+)?
                        Some(Self::$variant $(($($part),+))? $({$($field),+})?)
                    })+
                    _ => None,
                }
            }
        }
    };
    (
        $type:ty { $($field:ident),* $(,)? }
        $(added $name:literal { $($added:ident),+ $(,)? })?
        $(skip { $($skipped:ident),+ })?
        $(if $is_valid:expr)?
    ) => {
        impl $crate::base::stored::Stored for $type {
            fn save(&self, out: &mut Vec<u8>) {
                let Self { $($field,)* $($($added,)+)? $($($skipped: _,)+)? } = self;
                $($crate::base::stored::Stored::save($field, out);)*
                $(if !($($crate::base::stored::is_default($added))&&+) {
                    out.extend(const { $crate::base::stored::mark_of($name) });
                    $($crate::base::stored::Stored::save($added, out);)+
                })?
            }

            fn load(input: &mut &[u8]) -> Option<Self> {
                $(let $field = $crate::base::stored::Stored::load(input)?;)*
                $(
                    let is_marked = $crate::base::stored::take_mark(input, const { $crate::base::stored::mark_of($name) });
                    $(let $added = if is_marked { $crate::base::stored::Stored::load(input)? } else { Default::default() };)+
                )?
                let value = Self {
                    $($field,)*
                    $($($added,)+)?
                    $($($skipped: Default::default(),)+)?
                };
                Some(value)$(.filter($is_valid))?
            }
        }
    };
}
pub(crate) use stored;

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What comes before added fields: a zero in two bytes, which begins no value, and a hash of their name, which tells
/// them from those of a struct round them.
pub(crate) const fn mark_of(name: &str) -> [u8; 4] {
    let mut hash = 0;
    let mut index = 0;
    while index < name.len() {
        hash = crate::base::random::scramble(hash ^ name.as_bytes()[index] as u64);
        index += 1;
    }
    [0x80, 0, hash as u8, (hash >> 8) as u8]
}

/// Reads a mark if it comes next.
pub(crate) fn take_mark(input: &mut &[u8], mark: [u8; 4]) -> bool {
    input.strip_prefix(&mark).map(|rest| *input = rest).is_some()
}

/// Stores a list of items as a `Vec` of them is stored.
pub(crate) fn save_list<'a, T: Stored + 'a>(items: impl Iterator<Item = &'a T> + Clone, out: &mut Vec<u8>) {
    items.clone().count().save(out);
    items.for_each(|item| item.save(out));
}

/// Memory grows only as items are read, so a false length costs nothing.
pub(crate) fn load_list<T>(
    input: &mut &[u8],
    mut load: impl FnMut(&mut &[u8]) -> Option<T>,
) -> Option<Vec<T>> {
    let length = usize::load(input).filter(|&length| length <= input.len())?;
    (0..length).map(|_| load(input)).collect()
}

pub(crate) fn save_bytes(bytes: &[u8], out: &mut Vec<u8>) {
    bytes.len().save(out);
    out.extend_from_slice(bytes);
}

pub(crate) fn load_bytes<'a>(input: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = usize::load(input)?;
    input.split_off(..length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Default, PartialEq)]
    struct Inner {
        old: u32,
        new: u32,
    }
    stored!(Inner { old } added "inner" { new });

    #[derive(Debug, PartialEq)]
    struct Outer {
        inner: Inner,
        new: u32,
    }
    stored!(Outer { inner } added "outer" { new });

    #[test]
    fn added_fields_come_back_and_cost_nothing_at_their_defaults() {
        for (inner, outer) in [(0, 0), (5, 0), (0, 6), (5, 6)] {
            let value = (Outer { inner: Inner { old: 7, new: inner }, new: outer }, 128_u32);
            let mut bytes = Vec::new();
            value.save(&mut bytes);
            assert_eq!(bytes == [7, 0x80, 1], (inner, outer) == (0, 0));
            assert_eq!(Stored::load(&mut &bytes[..]), Some(value));
        }
    }
}
