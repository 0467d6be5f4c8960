//! A bake that can be stopped and taken up again.

use baddie::Level;
use baddie::platformer::{Baker, Graph, Motor, Progress};

use super::Stop;

/// The steps that each thread bakes between looks at whether to stop.
const STEPS: usize = if crate::IN_BROWSER { 1 } else { 64 };

#[derive(Default)]
pub struct Oven {
    /// Kept until the next is whole, so that going back to its body bakes nothing.
    baked: Option<Graph>,
    baking: Option<(Key, Baker)>,
}

/// What an update cannot change for less than a whole bake.
type Key = (Motor, [i32; 2]);

fn key(level: &Level, motor: &Motor) -> Key {
    (motor.clone(), [level.width(), level.height()])
}

impl Oven {
    /// `None` if it had to stop first.
    pub fn graph(&mut self, level: &Level, motor: &Motor, stop: &Stop) -> Option<&Graph> {
        let wanted = key(level, motor);
        self.baking.take_if(|(key, _)| *key != wanted);
        if self.baked.as_ref().is_none_or(|graph| key(graph.level(), graph.motor()) != wanted) {
            let threads = std::thread::available_parallelism().map_or(1, usize::from);
            let (_, baker) =
                self.baking.get_or_insert_with(|| (wanted, Baker::new(level, motor).with_threads(threads)));
            while baker.advance(STEPS * threads) != Progress::Done {
                if stop.is_due() {
                    return None;
                }
            }
            self.baked = self.baking.take().map(|(_, baker)| baker.finish());
        }
        let graph = self.baked.as_mut().expect("it has just been baked");
        graph.update(level);
        Some(graph)
    }
}

#[cfg(test)]
mod tests {
    use baddie::platformer::Body;

    use super::*;

    #[test]
    fn a_stopped_bake_keeps_the_last_graph_and_can_be_taken_up() {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let floor = format!("{0}\n{0}\n{1}\n", ".".repeat(60), "#".repeat(60));
        let level: Level = floor.repeat(STEPS * threads / 6).parse().unwrap();
        let [old, new] = [60, 30].map(|rate| Motor::new(&Body::default(), rate).unwrap());
        let mut oven = Oven::default();
        let stop = Stop::default();
        oven.graph(&level, &old, &stop);
        let stop = Stop::after(Some(std::time::Duration::ZERO));
        let mut bake = |motor| oven.graph(&level, motor, &stop).cloned();
        assert!(bake(&new).is_none() && bake(&old).is_some());
        assert!((0..9).find_map(|_| bake(&new)) == Some(Graph::bake(&level, &new)));
    }
}
