//! Work on a thread of its own. Once dropped, it ends with its present work.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::Link;

struct Thread<Question, Answer> {
    questions: Sender<Question>,
    answers: Receiver<Answer>,
}

pub fn spawn<Question: Send + 'static, Answer: Send + 'static>(
    mut work: impl FnMut(Question) -> Answer + Send + 'static,
) -> impl Link<Question, Answer> {
    let (questions, inbox) = channel();
    let (outbox, answers) = channel();
    std::thread::spawn(move || inbox.into_iter().try_for_each(|question| outbox.send(work(question))).ok());
    Thread { questions, answers }
}

impl<Question, Answer> Link<Question, Answer> for Thread<Question, Answer> {
    fn send(&mut self, question: Question) {
        self.questions.send(question).ok();
    }

    fn receive(&mut self, patience: Duration) -> Result<Answer, RecvTimeoutError> {
        self.answers.recv_timeout(patience)
    }
}
