//! Work that is asked for on one frame, and may be answered on a later one, so that the window never freezes.

#[cfg_attr(target_arch = "wasm32", path = "inline.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "thread.rs")]
mod place;

use std::ops::Deref;
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use web_time::Instant;

/// Work that takes longer than this is shown as busy.
pub const NOTICEABLE: Duration = Duration::from_millis(250);

/// The way to wherever the work is done.
pub trait Link<Question, Answer> {
    fn send(&mut self, question: Question);

    fn receive(&mut self, patience: Duration) -> Result<Answer, RecvTimeoutError>;
}

/// Answers one question at a time.
pub struct Worker<Question, Answer> {
    link: Box<dyn Link<Question, Answer>>,
    asked: Option<Instant>,
    has_crashed: bool,
}

impl<Question: Send + 'static, Answer: Send + 'static> Worker<Question, Answer> {
    pub fn spawn(work: impl FnMut(Question) -> Answer + Send + 'static) -> Self {
        Self::of(place::spawn(work))
    }

    pub fn of(link: impl Link<Question, Answer> + 'static) -> Self {
        Self { link: Box::new(link), asked: None, has_crashed: false }
    }

    pub fn ask(&mut self, question: Question) {
        self.link.send(question);
        self.asked = Some(Instant::now());
    }

    /// Waits until `patience` has passed since the question, so quick work shows in the same frame.
    pub fn answer(&mut self, patience: Duration) -> Option<Answer> {
        let result = self.link.receive(patience.saturating_sub(self.asked?.elapsed()));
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
