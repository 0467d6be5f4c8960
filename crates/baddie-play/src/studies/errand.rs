//! Long work on a whole scene that cannot be paused. In a browser it goes to a Web Worker.

use baddie_files::Scene;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Stop, Study};
use crate::draft::Draft;
use crate::worker::Shared;

#[derive(Clone, PartialEq)]
pub struct Question {
    pub draft: Shared<Draft>,
    /// The actor that it is about, if not the first that suits.
    pub selected: Option<String>,
}

pub trait Errand: Serialize + DeserializeOwned + Send + 'static {
    /// What a Web Worker knows it by.
    #[cfg(any(test, target_arch = "wasm32"))]
    const NAME: &str;

    fn run(scene: &Scene, selected: Option<&str>, stop: &Stop) -> Result<Self, String>;
}

pub type Runner<Answer> = Study<Question, Result<Answer, String>>;

#[cfg(not(target_arch = "wasm32"))]
pub fn spawn<Answer: Errand>() -> Runner<Answer> {
    Study::spawn(|Question { draft, selected }, stop| {
        Some(Answer::run(&draft.scene(), selected.as_deref(), stop))
    })
}

#[cfg(target_arch = "wasm32")]
pub fn spawn<Answer: Errand>() -> Runner<Answer> {
    Study::of(crate::worker::Worker::of(crate::web::Remote::default()))
}
