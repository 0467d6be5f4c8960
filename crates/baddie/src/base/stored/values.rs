//! How numbers and containers are stored.

use std::collections::VecDeque;
use std::num::NonZeroU32;
use std::sync::Arc;

use super::{Stored, load_bytes, load_list, save_bytes, save_list};

impl Stored for u64 {
    #[inline]
    fn save(&self, out: &mut Vec<u8>) {
        let mut rest = *self;
        while rest >= 0x80 {
            out.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        out.push(rest as u8);
    }

    #[inline]
    fn load(input: &mut &[u8]) -> Option<Self> {
        let mut value = 0;
        for shift in (0..64).step_by(7) {
            let byte = *input.split_off_first()?;
            value |= Self::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Some(value);
            }
        }
        None
    }
}

/// Stores each type as another that it converts to.
macro_rules! stored_as {
    ($($type:ty => $other:ty: $to:expr, $from:expr;)+) => {$(
        impl Stored for $type {
            fn save(&self, out: &mut Vec<u8>) {
                let to: fn($type) -> $other = $to;
                to(*self).save(out);
            }

            fn load(input: &mut &[u8]) -> Option<Self> {
                <$other>::load(input).and_then($from)
            }
        }
    )+};
}

fn narrowed<T: TryFrom<U>, U>(value: U) -> Option<T> {
    value.try_into().ok()
}

stored_as! {
    u8 => u64: u64::from, narrowed;
    u16 => u64: u64::from, narrowed;
    u32 => u64: u64::from, narrowed;
    NonZeroU32 => u32: NonZeroU32::get, NonZeroU32::new;
    usize => u64: |value| value as u64, narrowed;
    bool => u64: u64::from, |value| (value < 2).then_some(value == 1);
    // The sign goes in the lowest bit, so that small numbers are short.
    i64 => u64: |value| (value << 1 ^ value >> 63) as u64, |bits| Some((bits >> 1) as i64 ^ -((bits & 1) as i64));
    i8 => i64: i64::from, narrowed;
    i16 => i64: i64::from, narrowed;
    i32 => i64: i64::from, narrowed;
    // Reversed, a round number's zeros come first and take no room.
    f32 => u32: |value| value.to_bits().reverse_bits(), |bits| Some(f32::from_bits(bits.reverse_bits()));
}

impl Stored for () {
    fn save(&self, _: &mut Vec<u8>) {}

    fn load(_: &mut &[u8]) -> Option<Self> {
        Some(())
    }
}

impl Stored for String {
    fn save(&self, out: &mut Vec<u8>) {
        save_bytes(self.as_bytes(), out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        str::from_utf8(load_bytes(input)?).ok().map(Self::from)
    }
}

impl<T: Stored> Stored for Option<T> {
    fn save(&self, out: &mut Vec<u8>) {
        self.is_some().save(out);
        self.iter().for_each(|value| value.save(out));
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        if bool::load(input)? { T::load(input).map(Some) } else { Some(None) }
    }
}

impl<T: Stored> Stored for Box<T> {
    fn save(&self, out: &mut Vec<u8>) {
        T::save(self, out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        T::load(input).map(Self::new)
    }
}

impl<T: Stored> Stored for Arc<T> {
    fn save(&self, out: &mut Vec<u8>) {
        T::save(self, out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        T::load(input).map(Self::new)
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn save(&self, out: &mut Vec<u8>) {
        save_list(self.iter(), out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        load_list(input, T::load)
    }
}

impl<T: Stored> Stored for Box<[T]> {
    fn save(&self, out: &mut Vec<u8>) {
        save_list(self.iter(), out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        Vec::load(input).map(Self::from)
    }
}

impl<T: Stored> Stored for VecDeque<T> {
    fn save(&self, out: &mut Vec<u8>) {
        save_list(self.iter(), out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        Vec::load(input).map(Self::from)
    }
}

impl<T: Stored + Copy, const LENGTH: usize> Stored for [T; LENGTH] {
    fn save(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.save(out));
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        let mut items = [T::load(input)?; LENGTH];
        for item in &mut items[1..] {
            *item = T::load(input)?;
        }
        Some(items)
    }
}

macro_rules! stored_tuples {
    ($(($($part:ident $index:tt),+))+) => {$(
        impl<$($part: Stored),+> Stored for ($($part,)+) {
            fn save(&self, out: &mut Vec<u8>) {
                $(self.$index.save(out);)+
            }

            fn load(input: &mut &[u8]) -> Option<Self> {
                Some(($($part::load(input)?,)+))
            }
        }
    )+};
}

stored_tuples!((A 0, B 1) (A 0, B 1, C 2));

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_come_back_whole_and_not_at_all_if_cut_short() {
        let value = (
            vec![(u64::MAX, i64::MIN), (127, -64), (128, 64)],
            [Some(-0.0_f32), None, Some(f32::INFINITY)],
            ("é\n".to_owned(), i32::MAX, true),
        );
        let mut bytes = Vec::new();
        value.save(&mut bytes);
        let load = |mut bytes: &[u8]| Stored::load(&mut bytes);
        assert_eq!(load(&bytes), Some(value));
        assert!((0..bytes.len()).all(|length| load(&bytes[..length]).is_none()));
    }
}
