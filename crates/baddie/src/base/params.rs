//! Tuning that can be listed, read and set by name, for files, sliders and bindings.

use crate::base::error::check_range;
use crate::{Cell, Error};

/// A set of parameters. Each is also a public field of the same name, which may be in a nested set.
///
/// ```
/// use baddie::{ParamValue, Params, platformer::HunterParams};
///
/// let mut params = HunterParams::default();
/// params.set("plan_interval", ParamValue::Number(0.25))?;
/// assert_eq!(params.plan_interval, 0.25);
/// assert!(params.set("plan_interval", ParamValue::Number(-1.0)).is_err());
/// # Ok::<(), baddie::Error>(())
/// ```
pub trait Params {
    /// Every parameter, with its present value.
    fn list(&self) -> Vec<Param>;

    /// Changes one parameter.
    ///
    /// # Errors
    /// If there is no such key, or the value is of the wrong kind or out of range. Nothing changes.
    fn set(&mut self, key: &str, value: ParamValue) -> Result<(), Error>;

    /// Checks every parameter.
    ///
    /// # Errors
    /// Names the first key that is NaN or out of range.
    fn validate(&self) -> Result<(), Error>;
}

/// One entry of [`Params::list`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Param {
    /// Its name in files.
    pub key: &'static str,
    /// What it accepts.
    pub kind: ParamKind,
    /// What it is now.
    pub value: ParamValue,
    /// What it does, in a sentence or two.
    pub help: &'static str,
}

/// What a [`Param`] accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ParamKind {
    /// A [`ParamValue::Number`].
    #[non_exhaustive]
    Number {
        /// The smallest allowed.
        min: f32,
        /// The largest allowed.
        max: f32,
        /// Whether it must have no fraction.
        whole: bool,
        /// What it counts.
        unit: &'static str,
    },
    /// A [`ParamValue::Switch`].
    Switch,
    /// A [`ParamValue::Name`] among these.
    Choice(&'static [&'static str]),
    /// Any [`ParamValue::Name`].
    Name,
    /// A [`ParamValue::Cell`].
    Cell,
    /// A [`ParamValue::Cells`].
    Cells,
    /// A [`ParamValue::Numbers`], each in this range.
    #[non_exhaustive]
    Numbers {
        /// The smallest allowed.
        min: f32,
        /// The largest allowed.
        max: f32,
        /// What they count.
        unit: &'static str,
    },
}

/// The value of a [`Param`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ParamValue {
    /// No value, for a parameter that is optional.
    Unset,
    /// A number.
    Number(f32),
    /// On or off.
    Switch(bool),
    /// A name, or one of some choices.
    Name(String),
    /// A cell.
    Cell(Cell),
    /// A list of cells.
    Cells(Vec<Cell>),
    /// A list of numbers.
    Numbers(Vec<f32>),
}

impl ParamKind {
    pub(crate) fn check(self, key: &'static str, value: &ParamValue) -> Result<(), Error> {
        match (self, value) {
            (Self::Number { min, max, unit, .. }, ParamValue::Number(number)) => {
                check_range(key, *number, (min, max), unit)
            }
            (Self::Numbers { min, max, unit }, ParamValue::Numbers(numbers)) => {
                numbers.iter().try_for_each(|&number| check_range(key, number, (min, max), unit))
            }
            _ => Ok(()),
        }
    }
}

impl std::fmt::Display for ParamKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number { min, max, whole, unit } => {
                write!(f, "a {}number from {min} to {max} ({unit})", if *whole { "whole " } else { "" })
            }
            Self::Switch => f.write_str("true or false"),
            Self::Choice(names) => write!(f, "one of `{}`", names.join("`, `")),
            Self::Name => f.write_str("a name in quotes"),
            Self::Cell => f.write_str("a cell, as in `[3, 1]`"),
            Self::Cells => f.write_str("a list of cells, as in `[[3, 1], [8, 1]]`"),
            Self::Numbers { min, max, unit } => write!(f, "a list of numbers from {min} to {max} ({unit})"),
        }
    }
}

/// The least value, the greatest and the unit. Only numbers use it.
pub(crate) type Range = (f32, f32, &'static str);

/// A type that a parameter can have.
pub(crate) trait Field: Sized {
    fn kind(range: Range) -> ParamKind;
    fn to_value(&self) -> ParamValue;
    fn from_value(value: ParamValue) -> Option<Self>;
}

macro_rules! plain_fields {
    ($($type:ty: $variant:ident, $range:pat => $kind:expr;)+) => {$(
        impl Field for $type {
            fn kind($range: Range) -> ParamKind {
                $kind
            }

            fn to_value(&self) -> ParamValue {
                ParamValue::$variant(self.clone())
            }

            fn from_value(value: ParamValue) -> Option<Self> {
                if let ParamValue::$variant(inner) = value { Some(inner) } else { None }
            }
        }
    )+};
}

plain_fields! {
    f32: Number, (min, max, unit) => ParamKind::Number { min, max, whole: false, unit };
    bool: Switch, _ => ParamKind::Switch;
    String: Name, _ => ParamKind::Name;
    Cell: Cell, _ => ParamKind::Cell;
    Vec<Cell>: Cells, _ => ParamKind::Cells;
    Vec<f32>: Numbers, (min, max, unit) => ParamKind::Numbers { min, max, unit };
}

impl Field for u32 {
    fn kind((min, max, unit): Range) -> ParamKind {
        ParamKind::Number { min, max, whole: true, unit }
    }

    fn to_value(&self) -> ParamValue {
        ParamValue::Number(*self as f32)
    }

    fn from_value(value: ParamValue) -> Option<Self> {
        f32::from_value(value).filter(|number| number.fract() == 0.0).map(|number| number as u32)
    }
}

impl<T: Field> Field for Option<T> {
    fn kind(range: Range) -> ParamKind {
        T::kind(range)
    }

    fn to_value(&self) -> ParamValue {
        self.as_ref().map_or(ParamValue::Unset, T::to_value)
    }

    fn from_value(value: ParamValue) -> Option<Self> {
        if value == ParamValue::Unset { Some(None) } else { T::from_value(value).map(Some) }
    }
}

/// Lets a `named_enum` be a parameter.
macro_rules! choice_field {
    ($enum:ty) => {
        impl $crate::base::params::Field for $enum {
            fn kind(_: $crate::base::params::Range) -> $crate::ParamKind {
                $crate::ParamKind::Choice(Self::NAMES)
            }

            fn to_value(&self) -> $crate::ParamValue {
                $crate::ParamValue::Name(self.name().into())
            }

            fn from_value(value: $crate::ParamValue) -> Option<Self> {
                if let $crate::ParamValue::Name(name) = value { Self::from_name(&name) } else { None }
            }
        }
    };
}

pub(crate) use choice_field;

/// Declares a struct of parameters with its defaults, ranges and [`Params`].
///
/// A field is `key: Type = default`, then `, min..=max "unit"` for a number. The fields after
/// `include` are other sets whose keys count as this one's. `check` names a function for a rule
/// that a range cannot state. A key that version 1 lacks is written `key: Type as added`, after all the others.
macro_rules! params {
    (
        $(#[$meta:meta])*
        pub struct $struct:ident {$(
            $(#[doc = $help:literal])+
            $key:ident: $type:ty $(as $added:ident)? = $default:expr $(, $min:literal..=$max:literal $unit:literal)?;
        )*}
        $(include {$($(#[$part_meta:meta])* $part:ident: $part_type:ty;)+})?
        $(check $check:expr;)?
    ) => {
        $(#[$meta])*
        #[derive(Debug, PartialEq)]
        #[cfg_attr(
            feature = "serde",
            derive(serde::Serialize, serde::Deserialize),
            serde(default, deny_unknown_fields)
        )]
        #[non_exhaustive]
        pub struct $struct {
            $(
                $(#[doc = $help])+
                #[doc = concat!("\n\n", $("From ", $min, " to ", $max, " (", $unit, "). ",)?)]
                #[doc = concat!("The default is `", stringify!($default), "`.")]
                pub $key: $type,
            )*
            $($($(#[$part_meta])* pub $part: $part_type,)+)?
        }

        $crate::base::reuse::clone_in_place!($struct { $($key,)* $($($part,)+)? });

        impl Default for $struct {
            fn default() -> Self {
                Self { $($key: $default,)* $($($part: Default::default(),)+)? }
            }
        }

        // The count lets a later version add keys at the end, and still read what was stored without them.
        // Those are left out while at their defaults, since a blueprint is known by its brains' bytes.
        impl $crate::base::stored::Stored for $struct {
            fn save(&self, out: &mut Vec<u8>) {
                let needed: &[bool] = &[$($crate::base::params::params!(@needed self.$key, $type, $default $(, $added)?)),*];
                let count = needed.iter().rposition(|&is_needed| is_needed).map_or(0, |last| last + 1);
                out.push(count as u8);
                let mut _stored = 0..count;
                $(if _stored.next().is_some() {
                    $crate::base::stored::Stored::save(&self.$key, out);
                })*
                $($($crate::base::stored::Stored::save(&self.$part, out);)+)?
            }

            fn load(input: &mut &[u8]) -> Option<Self> {
                let mut params = Self::default();
                let mut stored = 0..*input.split_off_first()?;
                $(if stored.next().is_some() {
                    params.$key = $crate::base::stored::Stored::load(input)?;
                })*
                $($(params.$part = $crate::base::stored::Stored::load(input)?;)+)?
                (stored.next().is_none() && $crate::Params::validate(&params).is_ok()).then_some(params)
            }
        }

        impl $crate::Params for $struct {
            fn list(&self) -> Vec<$crate::Param> {
                let own: [$crate::Param; _] = [$($crate::Param {
                    key: stringify!($key),
                    kind: $crate::base::params::params!(@kind $type $(, $min, $max, $unit)?),
                    value: $crate::base::params::Field::to_value(&self.$key),
                    help: concat!($($help),+).trim_start(),
                }),*];
                own.into_iter()$($(.chain(self.$part.list()))+)?.collect()
            }

            fn set(&mut self, key: &str, value: $crate::ParamValue) -> Result<(), $crate::Error> {
                let mut changed = self.clone();
                match key {
                    $(stringify!($key) => {
                        let key = stringify!($key);
                        let kind = $crate::base::params::params!(@kind $type $(, $min, $max, $unit)?);
                        kind.check(key, &value)?;
                        changed.$key =
                            $crate::base::params::Field::from_value(value).ok_or($crate::Error::WrongKind { key, kind })?;
                    })*
                    $($(_ if self.$part.list().iter().any(|param| param.key == key) => changed.$part.set(key, value)?,)+)?
                    _ => return Err($crate::base::params::unknown(self, key)),
                }
                changed.validate()?;
                *self = changed;
                Ok(())
            }

            fn validate(&self) -> Result<(), $crate::Error> {
                $($crate::base::params::params!(@kind $type $(, $min, $max, $unit)?)
                    .check(stringify!($key), &$crate::base::params::Field::to_value(&self.$key))?;)*
                $($(self.$part.validate()?;)+)?
                $($check(self)?;)?
                Ok(())
            }
        }
    };
    (@needed $value:expr, $type:ty, $default:expr) => {
        true
    };
    (@needed $value:expr, $type:ty, $default:expr, added) => {
        <$type>::ne(&$value, &$default)
    };
    (@kind $type:ty) => {
        <$type as $crate::base::params::Field>::kind((0.0, 0.0, ""))
    };
    (@kind $type:ty, $min:literal, $max:literal, $unit:literal) => {
        <$type as $crate::base::params::Field>::kind(($min as f32, $max as f32, $unit))
    };
}
pub(crate) use params;

pub(crate) fn unknown(params: &impl Params, key: &str) -> Error {
    Error::UnknownParam { key: key.to_owned(), known: params.list().iter().map(|param| param.key).collect() }
}

/// A brain with nothing to tune.
impl Params for () {
    fn list(&self) -> Vec<Param> {
        Vec::new()
    }

    fn set(&mut self, key: &str, _: ParamValue) -> Result<(), Error> {
        Err(unknown(self, key))
    }

    fn validate(&self) -> Result<(), Error> {
        Ok(())
    }
}
