//! Work on another thread, so that the window never freezes.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

/// Work that takes longer than this is shown as busy.
const NOTICEABLE: Duration = Duration::from_millis(250);

/// A thread that answers one question at a time. Once dropped, it ends with its present work.
pub struct Worker<Question, Answer> {
    questions: Sender<Question>,
    answers: Receiver<Answer>,
    asked: Option<Instant>,
    has_crashed: bool,
}

impl<Question: Send + 'static, Answer: Send + 'static> Worker<Question, Answer> {
    pub fn spawn(mut work: impl FnMut(Question) -> Answer + Send + 'static) -> Self {
        let (questions, inbox) = channel();
        let (outbox, answers) = channel();
        std::thread::spawn(move || {
            inbox.into_iter().try_for_each(|question| outbox.send(work(question))).ok()
        });
        Self { questions, answers, asked: None, has_crashed: false }
    }

    pub fn ask(&mut self, question: Question) {
        self.questions.send(question).ok();
        self.asked = Some(Instant::now());
    }

    /// Waits until `patience` has passed since the question, so quick work shows in the same frame.
    pub fn answer(&mut self, patience: Duration) -> Option<Answer> {
        let result = self.answers.recv_timeout(patience.saturating_sub(self.asked?.elapsed()));
        if !matches!(result, Err(RecvTimeoutError::Timeout)) {
            (self.asked, self.has_crashed) = (None, result.is_err());
        }
        result.ok()
    }

    pub fn is_idle(&self) -> bool {
        self.asked.is_none()
    }

    pub fn is_slow(&self) -> bool {
        self.asked.is_some_and(|asked| asked.elapsed() > NOTICEABLE)
    }

    pub fn has_crashed(&self) -> bool {
        self.has_crashed
    }
}

/// A large value that never changes, so that it equals only itself.
pub struct Shared<T>(Arc<T>);

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
