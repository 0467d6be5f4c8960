//! Where files are read and saved: the disk, or in a browser those that were dropped, and downloads.

#[cfg(target_arch = "wasm32")]
mod page;
#[cfg(not(target_arch = "wasm32"))]
mod real;

#[cfg(target_arch = "wasm32")]
pub use page::*;
#[cfg(not(target_arch = "wasm32"))]
pub use real::*;

/// A file's text, if it is UTF-8.
pub fn read_text(files: &baddie_files::Files, path: &std::path::Path) -> Result<String, String> {
    let bytes = files.read(path).map_err(|error| error.to_string())?;
    String::from_utf8(bytes.into()).map_err(|error| error.to_string())
}
