//! Work that is done as it is asked for, since a page has no threads. It has to be short, or stop in time.

use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::Link;

struct Inline<Work, Answer> {
    work: Work,
    answer: Option<Answer>,
}

pub fn spawn<Question, Answer>(work: impl FnMut(Question) -> Answer) -> impl Link<Question, Answer> {
    Inline { work, answer: None }
}

impl<Question, Answer, Work: FnMut(Question) -> Answer> Link<Question, Answer> for Inline<Work, Answer> {
    fn send(&mut self, question: Question) {
        self.answer = Some((self.work)(question));
    }

    fn receive(&mut self, _: Duration) -> Result<Answer, RecvTimeoutError> {
        self.answer.take().ok_or(RecvTimeoutError::Timeout)
    }
}
