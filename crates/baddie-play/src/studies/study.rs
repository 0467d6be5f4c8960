//! Keeps the answer to a question that changes, and stops work that nobody waits for.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use crate::worker::{NOTICEABLE, Worker};

/// How much of each frame a study may take, where it has no thread.
const SLICE: Option<Duration> = if crate::IN_BROWSER { Some(Duration::from_millis(8)) } else { None };

/// Tells work that its answer is no longer wanted, or that its slice is over.
#[derive(Clone, Default)]
pub struct Stop {
    flag: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

struct Stopped;

impl Stop {
    /// Ends the work here if it is to stop. That unwinds, since a callback has no other way out of a check.
    pub fn check(&self) {
        if self.is_set() {
            resume_unwind(Box::new(Stopped));
        }
    }

    fn set(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    pub(super) fn after(slice: Option<Duration>) -> Self {
        Self { deadline: slice.map(|slice| Instant::now() + slice), ..Self::default() }
    }

    /// Whether work that can be taken up again should return. If it is still wanted, it is asked again.
    pub fn is_due(&self) -> bool {
        self.is_set() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn is_set(&self) -> bool {
        self.flag.load(Ordering::Relaxed)
    }
}

/// `None` if the work was stopped.
fn unless_stopped<T>(work: impl FnOnce() -> T) -> Option<T> {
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
    /// Since when an answer has been awaited, over however many slices.
    begun: Option<Instant>,
    answered: Option<Question>,
    pub answer: Option<Answer>,
}

impl<Question: Clone + PartialEq + Send + 'static, Answer: Send + 'static> Study<Question, Answer> {
    /// The work gives `None` if it stops before it has the answer.
    pub fn spawn(mut work: impl FnMut(Question, &Stop) -> Option<Answer> + Send + 'static) -> Self {
        Self::of(Worker::spawn(move |(question, stop)| unless_stopped(|| work(question, &stop)).flatten()))
    }

    pub fn of(worker: Worker<(Question, Stop), Option<Answer>>) -> Self {
        Self { worker, asked: None, stop: Stop::default(), begun: None, answered: None, answer: None }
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
            self.begun = None;
            return is_new;
        }
        self.begun.get_or_insert_with(Instant::now);
        if let Some(question) = question.filter(|_| self.worker.is_idle()) {
            (self.asked, self.stop) = (Some(question.clone()), Stop::after(SLICE));
            self.worker.ask((question, self.stop.clone()));
            is_new |= self.take_answer(patience);
        }
        is_new || self.begun.is_some()
    }

    /// Whether an answer that is wanted is taking long.
    pub fn is_slow(&self) -> bool {
        self.begun.is_some_and(|begun| begun.elapsed() > NOTICEABLE)
    }

    fn take_answer(&mut self, patience: Duration) -> bool {
        let answer = self.worker.answer(patience).flatten().filter(|_| !self.stop.is_set());
        let Some(answer) = answer else { return false };
        (self.answered, self.answer, self.begun) = (self.asked.take(), Some(answer), None);
        true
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
            Some(gate.recv().map(|()| number).ok())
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
    fn work_that_stops_short_is_asked_again_on_each_frame() {
        let mut slices = 0;
        let mut study = Study::spawn(move |number: u32, _: &Stop| {
            slices += 1;
            (slices == number).then_some(slices)
        });
        let frames = (0..).take_while(|_| study.follow(Some(4), Duration::from_secs(60))).count();
        assert_eq!((frames, study.answer), (4, Some(4)));
    }

    #[test]
    fn going_back_to_the_last_question_or_leaving_stops_the_work() {
        let (release, gate) = channel();
        let (log, finished) = channel();
        let mut study = Study::spawn(move |number: u32, stop: &Stop| {
            gate.recv().unwrap();
            stop.check();
            log.send(number).unwrap();
            Some(number)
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
