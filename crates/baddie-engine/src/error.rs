//! Why a call failed.

use std::fmt;

use baddie::Vec2;

/// What a call gives.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// The kinds of failure, for a binding to turn into its codes or classes of exception.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// There is no such simulation, actor or fitter, or no longer.
    BadHandle,
    /// A number, name or option is refused.
    Invalid,
    /// A file, snapshot or graph is missing, broken or for something else.
    Unreadable,
    /// baddie itself failed. The simulation can only be freed.
    Bug,
    /// No body can be fitted to the steps so far. More play may help.
    Unfit,
}

/// Why a call failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What kind of failure it is.
    pub kind: ErrorKind,
    /// The cause and the fix.
    pub message: String,
}

impl Error {
    /// A failure of this kind.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    /// A refusal of a number, a name or an option.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<baddie::Error> for Error {
    fn from(error: baddie::Error) -> Self {
        let kind = match error {
            baddie::Error::UnknownActor => ErrorKind::BadHandle,
            baddie::Error::Unreadable { .. } => ErrorKind::Unreadable,
            baddie::Error::Unfit(_) => ErrorKind::Unfit,
            _ => ErrorKind::Invalid,
        };
        Self::new(kind, error.to_string())
    }
}

impl From<baddie_files::FileError> for Error {
    fn from(error: baddie_files::FileError) -> Self {
        Self::new(ErrorKind::Unreadable, error.to_string())
    }
}

pub(crate) fn finite(name: &str, pair: impl Into<Vec2>) -> Result<Vec2> {
    let pair = pair.into();
    match [pair.x, pair.y].into_iter().find(|number| !number.is_finite()) {
        Some(number) => Err(Error::invalid(format!("{name} holds {number}; use finite numbers"))),
        None => Ok(pair),
    }
}
