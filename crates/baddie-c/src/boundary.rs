//! Where pointers are checked, and where errors and panics become codes.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::ptr::NonNull;

use baddie_engine::{Error, ErrorKind, Game, Options, handles};

use crate::api::{SimId, Status};

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Why a call failed.
#[derive(Debug)]
pub struct Failure(pub Status, pub String);

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    pub fn invalid(message: impl Into<String>) -> Self {
        Self(Status::Invalid, message.into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.kind {
            ErrorKind::BadHandle => Status::BadHandle,
            ErrorKind::Invalid => Status::Invalid,
            ErrorKind::Unreadable => Status::Unreadable,
            ErrorKind::Bug => Status::Bug,
            ErrorKind::Unfit => Status::Unfit,
        };
        Self(status, error.message)
    }
}

/// Runs the body of a C function on a simulation.
pub fn with(sim: SimId, call: impl FnOnce(&mut Game) -> Result) -> Status {
    guard(|| handles::enter(sim, call))
}

/// Runs the body of a C function.
pub fn guard(call: impl FnOnce() -> Result) -> Status {
    let result = handles::guard(call);
    let Err(Failure(status, message)) = result else { return Status::Ok };
    // A thread that is ending has nowhere to keep it.
    MESSAGE.try_with(|kept| kept.replace(c_string(&message))).ok();
    status
}

pub fn last_message() -> *const c_char {
    MESSAGE.try_with(|kept| kept.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// An array of no items may be null.
fn check<T>(name: &str, pointer: *const T, count: usize) -> Result<NonNull<T>> {
    let refuse = |fault| Failure(Status::BadPointer, format!("`{name}` is {fault}; pass a valid pointer"));
    match NonNull::new(pointer.cast_mut()) {
        _ if count == 0 => Ok(NonNull::dangling()),
        None => Err(refuse("null")),
        Some(pointer) if !pointer.is_aligned() => Err(refuse("misaligned")),
        Some(_) if count > isize::MAX as usize / size_of::<T>() => {
            Err(Failure::invalid(format!("`{name}` cannot have {count} items; pass its real length")))
        }
        Some(pointer) => Ok(pointer),
    }
}

/// # Safety
/// Unless it is null, it points to `count` items that do not change during `'a`.
pub unsafe fn array<'a, T>(name: &str, pointer: *const T, count: usize) -> Result<&'a [T]> {
    let pointer = check(name, pointer, count)?;
    // SAFETY: it is aligned and of a possible size, and the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts(pointer.as_ptr(), count) })
}

/// # Safety
/// Unless it is null, it points to a terminated string that does not change during `'a`.
pub unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Result<&'a str> {
    check(name, pointer, 1)?;
    // SAFETY: it is not null, and the caller vouches for the rest.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|error| Failure::invalid(format!("`{name}` has {error}; encode it as UTF-8")))
}

/// # Safety
/// As [`text`].
pub unsafe fn optional_text<'a>(name: &str, pointer: *const c_char) -> Result<Option<&'a str>> {
    // SAFETY: the contract is the same.
    (!pointer.is_null()).then(|| unsafe { text(name, pointer) }).transpose()
}

/// Reads options, which may be null.
///
/// # Safety
/// As [`text`].
pub unsafe fn read<T: Options>(options: *const c_char) -> Result<T> {
    // SAFETY: the contract is the same.
    Ok(T::from_toml(unsafe { optional_text("options", options) }?.unwrap_or(""))?)
}

/// Room for results, which may be uninitialised. It is checked before a call changes anything.
pub struct Room<T> {
    start: NonNull<T>,
    capacity: usize,
}

impl<T> Room<T> {
    /// # Safety
    /// Unless it is null, `capacity` items can be written there for as long as this value lives.
    pub unsafe fn new(name: &str, pointer: *mut T, capacity: usize) -> Result<Self> {
        Ok(Self { start: check(name, pointer, capacity)?, capacity })
    }

    /// Writes as many as fit, and returns how many there were.
    pub fn write(&self, items: impl IntoIterator<Item = T>) -> usize {
        items.into_iter().fold(0, |index, item| {
            if index < self.capacity {
                // SAFETY: the index is within what `new` was promised.
                unsafe { self.start.add(index).write(item) };
            }
            index + 1
        })
    }
}

/// Answers a call that reads a list.
///
/// # Safety
/// As [`Room::new`], for both pointers.
pub unsafe fn list<T>(
    (name, out): (&str, *mut T),
    capacity: usize,
    count: *mut usize,
    items: impl IntoIterator<Item = T>,
) -> Result {
    // SAFETY: the contract is the same.
    let (out, count) = unsafe { (Room::new(name, out, capacity)?, Room::new("count", count, 1)?) };
    let needed = out.write(items);
    count.write([needed]);
    if needed <= capacity {
        return Ok(());
    }
    let message = format!("`{name}` has room for {capacity}; call again with room for {needed}");
    Err(Failure(Status::ShortBuffer, message))
}
