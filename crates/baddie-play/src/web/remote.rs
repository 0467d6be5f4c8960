//! Errands in a Web Worker, which starts when it is needed and is stopped by ending it.

use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::host::Courier;
use crate::studies::errand::{Errand, Question};
use crate::studies::{Stop, parcel};
use crate::worker::Link;

#[derive(Default)]
pub struct Remote {
    courier: Option<Courier>,
    stop: Stop,
}

impl Remote {
    fn end(&mut self) {
        self.courier.take().iter().for_each(Courier::stop);
    }
}

impl<Answer: Errand> Link<(Question, Stop), Option<Result<Answer, String>>> for Remote {
    fn send(&mut self, (question, stop): (Question, Stop)) {
        self.courier.get_or_insert_with(Courier::new).send(&parcel::wrap::<Answer>(&question));
        self.stop = stop;
    }

    fn receive(&mut self, _: Duration) -> Result<Option<Result<Answer, String>>, RecvTimeoutError> {
        let answer = match self.courier.as_ref().map(Courier::receive) {
            Some(Ok(Some(bytes))) => return Ok(Some(parcel::open(&bytes))),
            Some(Ok(None)) if !self.stop.is_set() => return Err(RecvTimeoutError::Timeout),
            Some(Err(cause)) => {
                Some(Err(format!("its worker stopped: {}", cause.as_string().unwrap_or_default())))
            }
            _ => None,
        };
        self.end();
        Ok(answer)
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.end();
    }
}
