//! The bytes of snapshots, recordings and baked graphs.
//!
//! A value is its parts in order, and an integer takes seven bits to a byte. This is not serde,
//! because deriving that would make every private field public, with no version and no checksum.
//! Changing what any type stores needs a new version in `envelope` for each kind that holds it, and
//! a way to read the old one.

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
macro_rules! stored {
    (enum $type:ty { $($tag:literal => $variant:ident $(($($part:ident),+))? $({$($field:ident),+})?),+ $(,)? }) => {
        impl $crate::stored::Stored for $type {
            fn save(&self, out: &mut Vec<u8>) {
                match self {$(
                    Self::$variant $(($($part),+))? $({$($field),+})? => {
                        out.push($tag);
                        $($($crate::stored::Stored::save($part, out);)+)?
                        $($($crate::stored::Stored::save($field, out);)+)?
                    }
                )+}
            }

            fn load(input: &mut &[u8]) -> Option<Self> {
                match *input.split_off_first()? {
                    $($tag => {
                        $($(let $part = $crate::stored::Stored::load(input)?;)+)?
                        $($(let $field = $crate::stored::Stored::load(input)?;)+)?
                        Some(Self::$variant $(($($part),+))? $({$($field),+})?)
                    })+
                    _ => None,
                }
            }
        }
    };
    ($type:ty { $($field:ident),* $(,)? } $(skip { $($skipped:ident),+ })? $(if $is_valid:expr)?) => {
        impl $crate::stored::Stored for $type {
            fn save(&self, out: &mut Vec<u8>) {
                let Self { $($field,)* $($($skipped: _,)+)? } = self;
                $($crate::stored::Stored::save($field, out);)*
            }

            fn load(input: &mut &[u8]) -> Option<Self> {
                let value = Self {
                    $($field: $crate::stored::Stored::load(input)?,)*
                    $($($skipped: Default::default(),)+)?
                };
                Some(value)$(.filter($is_valid))?
            }
        }
    };
}
pub(crate) use stored;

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
