//! An errand and its answer as bytes, since a Web Worker shares no memory with its page.

use baddie::blueprint::Blueprint;
use baddie_files::{Files, Scene, SceneOptions};
use serde::{Deserialize, Serialize};

use super::Stop;
use super::errand::{Errand, Question};
use super::findings::Findings;
use super::starts::Starts;

const SCENE: &str = "scene.toml";

#[derive(Serialize, Deserialize)]
struct Parcel {
    errand: String,
    /// The paths and texts of the scene and its brains.
    files: Vec<(String, String)>,
    selected: Option<String>,
}

impl Parcel {
    fn scene(&self) -> Result<Scene, String> {
        let mut options = SceneOptions::default();
        options.read.files = Files::in_memory();
        self.files.iter().for_each(|(path, text)| options.read.files.insert(path, text.as_str()));
        Scene::read_with(SCENE, &options).map_err(|error| error.to_string())
    }

    fn answer<Answer: Errand>(&self) -> Vec<u8> {
        let run = |scene| Answer::run(&scene, self.selected.as_deref(), &Stop::default());
        bytes_of(&self.scene().and_then(run))
    }
}

pub fn wrap<Answer: Errand>(question: &Question) -> Vec<u8> {
    let mut files = Vec::<(String, String)>::new();
    let text = question.draft.scene().to_toml(|blueprint: &Blueprint| {
        let name = format!("/{}.toml", blueprint.name());
        let known = files.iter().position(|(path, text)| path.ends_with(&name) && text == blueprint.source());
        // Two brains can have one name, so each gets a folder.
        let path = format!("{}{name}", known.unwrap_or(files.len()));
        files.extend(known.is_none().then(|| (path.clone(), blueprint.source().into())));
        path
    });
    files.push((SCENE.into(), text));
    bytes_of(&Parcel { errand: Answer::NAME.into(), files, selected: question.selected.clone() })
}

/// The worker's side.
pub fn answer(bytes: &[u8]) -> Option<Vec<u8>> {
    let parcel: Parcel = postcard::from_bytes(bytes).ok()?;
    match parcel.errand.as_str() {
        Findings::NAME => Some(parcel.answer::<Findings>()),
        Starts::NAME => Some(parcel.answer::<Starts>()),
        _ => None,
    }
}

pub fn open<Answer: Errand>(bytes: &[u8]) -> Result<Answer, String> {
    postcard::from_bytes(bytes).map_err(|error| format!("its worker's answer is damaged: {error}"))?
}

fn bytes_of(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("it holds only plain data")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::Draft;
    use crate::files::gallery;

    fn question(scene: &Scene) -> Question {
        Question { draft: Draft::new(scene.clone()).into(), selected: None }
    }

    fn assert_arrives_whole(scene: &Scene) {
        let question = question(scene);
        let sent = question.draft.scene();
        let parcel: Parcel = postcard::from_bytes(&wrap::<Starts>(&question)).unwrap();
        let received = parcel.scene().unwrap_or_else(|error| panic!("{}: {error}", sent.level.name));
        assert!(received.level.level.fingerprint() == sent.level.level.fingerprint(), "{}", sent.level.name);
        let text = |scene: &Scene| scene.to_toml(|blueprint| blueprint.source().into());
        assert_eq!(text(&received), text(&sent));
    }

    #[test]
    fn every_built_in_scene_arrives_whole() {
        gallery::read().unwrap().iter().for_each(|exhibit| assert_arrives_whole(&exhibit.scene));
    }

    #[test]
    #[ignore = "needs BADDIE_LEVELS"]
    fn every_real_level_arrives_whole() {
        let folder = std::path::PathBuf::from(std::env::var_os("BADDIE_LEVELS").unwrap());
        let manifest = std::fs::read_to_string(folder.join("MANIFEST.tsv")).unwrap();
        let mut options = SceneOptions::default();
        options.read.best_guess = true;
        let paths = manifest.lines().filter_map(|line| line.split('\t').next());
        let scenes = paths.filter_map(|path| Scene::read_level(folder.join(path), &options).ok());
        assert!(scenes.filter(|scene| scene.misfit().is_none()).inspect(assert_arrives_whole).count() > 20);
    }

    #[test]
    fn a_worker_answers_as_a_thread_does() {
        fn compare<Answer: Errand>(scene: &Scene) -> Answer {
            let reply = answer(&wrap::<Answer>(&question(scene))).unwrap();
            let direct = Answer::run(scene, None, &Stop::default());
            let opened = open::<Answer>(&reply);
            assert_eq!(bytes_of(&opened), bytes_of(&direct));
            opened.unwrap()
        }
        let gallery = gallery::read().unwrap();
        let mut scene = gallery.into_iter().find(|exhibit| exhibit.name == "no-route").unwrap().scene;
        assert!(!compare::<Findings>(&scene).found.is_empty());
        scene.players.clear();
        assert!(compare::<Starts>(&scene).cast().unwrap().player.is_some());
    }
}
