//! Keeps the answer to a question that changes, and stops work that nobody waits for.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::worker::Worker;

/// Tells work that its answer is no longer wanted.
#[derive(Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

struct Stopped;

impl Stop {
    /// Ends the work here if it is to stop. That unwinds, since a callback has no other way out of a check.
    pub fn check(&self) {
        if self.is_set() {
            resume_unwind(Box::new(Stopped));
        }
    }

    pub(super) fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// `None` if the work was stopped.
pub(super) fn unless_stopped<T>(work: impl FnOnce() -> T) -> Option<T> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Err(cause) if !cause.is::<Stopped>() => resume_unwind(cause),
        result => result.ok(),
    }
}

/// Questions that come while it is busy are skipped, all but the last.
pub struct Study<Question, Answer> {
    worker: Worker<(Question, Stop), Option<Answer>>,
    /// What the worker has in hand.
    asked: Option<Question>,
    stop: Stop,
    answered: Option<Question>,
    pub answer: Option<Answer>,
}

impl<Question: Clone + PartialEq + Send + 'static, Answer: Send + 'static> Study<Question, Answer> {
    pub fn spawn(mut work: impl FnMut(Question, &Stop) -> Answer + Send + 'static) -> Self {
        let worker = Worker::spawn(move |(question, stop)| unless_stopped(|| work(question, &stop)));
        Self { worker, asked: None, stop: Stop::default(), answered: None, answer: None }
    }

    /// Returns whether another frame is needed to show the answer.
    pub fn follow(&mut self, question: Option<Question>, patience: Duration) -> bool {
        if question.is_none() {
            (self.answered, self.answer) = (None, None);
        }
        // Quick work is left to finish, so that a drag shows its answers on the way.
        if question != self.asked && (question == self.answered || self.worker.is_slow()) {
            self.stop.set();
        }
        let mut is_new = self.take_answer(Duration::ZERO);
        if question == self.answered || self.worker.has_crashed() {
            return is_new;
        }
        if let Some(question) = question.filter(|_| self.worker.is_idle()) {
            (self.asked, self.stop) = (Some(question.clone()), Stop::default());
            self.worker.ask((question, self.stop.clone()));
            is_new |= self.take_answer(patience);
        }
        is_new || !self.worker.is_idle()
    }

    /// Whether an answer that is wanted is taking long.
    pub fn is_slow(&self) -> bool {
        self.worker.is_slow() && !self.stop.is_set()
    }

    fn take_answer(&mut self, patience: Duration) -> bool {
        let answer = self.worker.answer(patience).flatten().filter(|_| !self.stop.is_set());
        answer.map(|answer| (self.answered, self.answer) = (self.asked.take(), Some(answer))).is_some()
    }
}

impl<Question, Answer> Drop for Study<Question, Answer> {
    fn drop(&mut self) {
        self.stop.set();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn slow_work_holds_up_no_frame_and_only_the_last_question_waits() {
        let (release, gate) = channel();
        let (log, asked) = channel();
        let mut study = Study::spawn(move |number: u32, _: &Stop| {
            log.send(number).unwrap();
            gate.recv().map(|()| number).ok()
        });
        for number in 1..=5 {
            assert!(study.follow(Some(number), Duration::ZERO));
            assert_eq!(study.answer, None);
        }
        (0..2).for_each(|_| release.send(()).unwrap());
        while study.follow(Some(5), Duration::ZERO) {}
        assert_eq!((study.answer, Vec::from_iter(asked.try_iter())), (Some(Some(5)), vec![1, 5]));
    }

    #[test]
    fn going_back_to_the_last_question_or_leaving_stops_the_work() {
        let (release, gate) = channel();
        let (log, finished) = channel();
        let mut study = Study::spawn(move |number: u32, stop: &Stop| {
            gate.recv().unwrap();
            stop.check();
            log.send(number).unwrap();
            number
        });
        release.send(()).unwrap();
        while study.follow(Some(1), Duration::ZERO) {}
        assert!(study.follow(Some(2), Duration::ZERO));
        assert!(!study.follow(Some(1), Duration::ZERO) && study.answer == Some(1));

        (0..2).for_each(|_| release.send(()).unwrap());
        while study.follow(Some(3), Duration::ZERO) {}
        assert_eq!(study.answer, Some(3));
        study.follow(Some(4), Duration::ZERO);
        drop(study);
        release.send(()).unwrap();
        assert_eq!(Vec::from_iter(finished), [1, 3]);
    }
}
