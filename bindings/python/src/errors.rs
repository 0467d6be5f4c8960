//! The engine's errors as the exceptions of `baddie._errors`.

use baddie_engine::{Error, ErrorKind};
use pyo3::{PyErr, import_exception};

import_exception!(baddie._errors, BugError);
import_exception!(baddie._errors, HandleError);
import_exception!(baddie._errors, InvalidError);
import_exception!(baddie._errors, UnfitError);
import_exception!(baddie._errors, UnreadableError);

pub fn exception(Error { kind, message }: Error) -> PyErr {
    match kind {
        ErrorKind::BadHandle => HandleError::new_err(message),
        ErrorKind::Invalid => InvalidError::new_err(message),
        ErrorKind::Unreadable => UnreadableError::new_err(message),
        ErrorKind::Bug => BugError::new_err(message),
        ErrorKind::Unfit => UnfitError::new_err(message),
    }
}
