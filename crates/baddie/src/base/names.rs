//! Enums whose values have fixed names in files, traces and diagrams.

/// A value with a name to show in traces and diagrams. The states and conditions of a
/// [`Chart`](crate::machine::Chart) implement it.
pub trait Named: Copy {
    /// A word or a short phrase.
    fn name(self) -> &'static str;
}

impl Named for &'static str {
    fn name(self) -> &'static str {
        self
    }
}

/// Declares an enum with a name for each value, which is also how it is serialised. A snapshot
/// stores its place in the list, so new values go at the end.
macro_rules! named_enum {
    ($(#[$meta:meta])* $visibility:vis enum $enum:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        $visibility enum $enum {
            $($(#[$variant_meta])* #[cfg_attr(feature = "serde", serde(rename = $name))] $variant,)+
        }

        // A private enum need not use all of these.
        #[allow(dead_code)]
        impl $enum {
            /// Every value.
            $visibility const ALL: &'static [Self] = &[$(Self::$variant),+];
            pub(crate) const NAMES: &'static [&'static str] = &[$($name),+];

            /// The name used in files and traces.
            $visibility const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            /// The value with this name.
            $visibility fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|value| value.name() == name)
            }
        }

        impl $crate::Named for $enum {
            fn name(self) -> &'static str {
                self.name()
            }
        }

        impl $crate::base::stored::Stored for $enum {
            fn save(&self, out: &mut Vec<u8>) {
                out.push(*self as u8);
            }

            fn load(input: &mut &[u8]) -> Option<Self> {
                Self::ALL.get(usize::from(*input.split_off_first()?)).copied()
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
pub(crate) use named_enum;
