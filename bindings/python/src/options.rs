//! Reads the arguments that are not plain numbers or text: options, paths and bytes.

use std::path::PathBuf;

use baddie_engine::{Options, SimOptions, Table, Value};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyMapping, PyMemoryView, PySequence, PyString};

use crate::errors::InvalidError;

/// The `**options` of a call.
pub type Keywords<'a, 'py> = &'a Bound<'py, PyDict>;

/// No option needs more, and a list that holds itself has no end.
const DEEPEST: usize = 8;

pub fn read<T: Options>(keywords: Option<Keywords>) -> PyResult<T> {
    let Some(keywords) = keywords else { return Ok(T::default()) };
    let options = table(keywords.as_mapping(), 0)?.try_into::<T>();
    options.map_err(|error| InvalidError::new_err(error.to_string().trim().replace('\n', " ")))
}

/// A seed has all 64 bits, which a table cannot hold.
pub fn read_for_sim(keywords: Option<Keywords>) -> PyResult<SimOptions> {
    let pop = |keywords: Keywords| keywords.call_method1("pop", ("seed", 0))?.extract::<Option<u64>>();
    let seed = keywords.map_or(Ok(None), pop)?;
    let mut options: SimOptions = read(keywords)?;
    options.seed = seed.unwrap_or_default();
    Ok(options)
}

/// A key whose value is `None` is left out.
fn table(mapping: &Bound<PyMapping>, depth: usize) -> PyResult<Table> {
    let mut table = Table::new();
    for item in mapping.items()? {
        let (key, given): (String, Bound<PyAny>) = item.extract()?;
        if !given.is_none() {
            table.insert(key.clone(), value(&key, &given, depth + 1)?);
        }
    }
    Ok(table)
}

fn value(key: &str, given: &Bound<PyAny>, depth: usize) -> PyResult<Value> {
    if depth > DEEPEST {
        Err(InvalidError::new_err(format!(
            "`{key}` is nested too deeply; check that it does not hold itself"
        )))
    } else if let Ok(switch) = given.cast::<PyBool>() {
        Ok(switch.is_true().into())
    } else if let Ok(whole) = given.extract::<i64>() {
        Ok(whole.into())
    } else if let Ok(number) = given.extract::<f64>() {
        Ok(number.into())
    } else if given.is_instance_of::<PyString>() {
        Ok(given.extract::<String>()?.into())
    } else if let Ok(path) = given.extract::<PathBuf>() {
        Ok(text(path)?.into())
    } else if let Ok(mapping) = given.cast::<PyMapping>() {
        table(mapping, depth).map(Value::Table)
    } else if given.cast::<PySequence>().is_ok() {
        given.try_iter()?.map(|item| value(key, &item?, depth + 1)).collect::<PyResult<_>>().map(Value::Array)
    } else {
        let kind = given.get_type().name()?;
        Err(PyTypeError::new_err(format!("`{key}` holds a {kind}; use numbers, text, lists and dicts")))
    }
}

pub fn text(path: PathBuf) -> PyResult<String> {
    let refused = |path| InvalidError::new_err(format!("the path {path:?} is not Unicode; rename the file"));
    path.into_os_string().into_string().map_err(refused)
}

/// A copy of anything that has a buffer.
pub fn bytes<'py>(buffer: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyBytes>> {
    Ok(PyMemoryView::from(buffer)?.call_method0(pyo3::intern!(buffer.py(), "tobytes"))?.cast_into()?)
}
