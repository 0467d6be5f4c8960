//! Any mixture of the words runs, rolls back and replays.

use baddie::{Recording, Replayed, Rng, Tile};
use baddie_files::Playback;

use super::*;

const BEHAVIOURS: [&str; 13] = [
    "stand", "strike", "walk", "walk", "wander", "go", "keep", "charge", "leap", "drift", "wave", "crawl",
    "hunter",
];
const SETTINGS: [&str; 12] = [
    "speed = 0.1",
    "speed = 9",
    "speed = 200",
    "through = true",
    "invulnerable = true",
    "face = 'toward'",
    "contact_damage = 1",
    "ally_damage = 1",
    "animation = 'x'",
    "gravity = 0",
    "gravity = 300",
    "jump_height = 9",
];
const CONDITIONS: [&str; 16] = [
    "'finished'",
    "'finished'",
    "'blocked'",
    "'sees'",
    "'hears'",
    "'at_wall'",
    "'at_home'",
    "'hurt'",
    "'touched'",
    "{ chance = 1 }",
    "{ every = 0.7 }",
    "{ time = 1 }",
    "{ allies = { within = 3 } }",
    "'stomped'",
    "'landed'",
    "'at_ledge'",
];
const ACTIONS: [&str; 12] = [
    "'turn'",
    "{ turn = 'clockwise' }",
    "{ turn = 'away' }",
    "'fire'",
    "{ fire = 'lobbed', missiles = 2, knockback = 3 }",
    "{ fire = 'leading', speed = 200, stun = 0.2 }",
    "'shout'",
    "{ count = 'n' }",
    "{ tell = 'x' }",
    "{ spawn = 's1', size = 0.6, at = 'row' }",
    "{ spawn = 's2', size = 2, ahead = -3 }",
    "'jump'",
];

fn brain(rng: &mut Rng, world: &str) -> String {
    // The last words of each list are a platformer's.
    let mut pick = |words: &[&'static str], own: usize| {
        words[rng.below((words.len() - own * usize::from(world != "platformer")) as u32) as usize]
    };
    let mut text = format!("world = '{world}'");
    for state in 0..3 {
        let behaviour = pick(&BEHAVIOURS[..if world == "flight" { 11 } else { 13 }], 0);
        let setting = Some(pick(&SETTINGS, 3))
            .filter(|setting| behaviour != "hunter" || !["through = true", "gravity = 0"].contains(setting));
        let [first, second, third] = [(); 3].map(|()| pick(&CONDITIONS, 3));
        let reaction = pick(&ACTIONS, 1);
        let next = (state + 1) % 3;
        let reaction = if reaction.contains("spawn") && state > 0 { "'turn'" } else { reaction };
        text += &format!(
            "; [[state]]; name = 's{state}'; do = '{behaviour}'; {}; minimum_stay = 0.3; exit = {}; \
             on = [{{ when = {first}, then = {reaction} }}, {{ when = {{ any = [{second}, {third}] }}, to = 's{next}' }}]",
            setting.unwrap_or_default(),
            pick(&ACTIONS[..9], 0),
        );
    }
    text
}

#[test]
fn they_roll_back_and_replay_and_no_solid_body_is_in_a_wall() {
    let cases = 90 * std::env::var("BADDIE_CASES").map_or(1, |times| times.parse().unwrap());
    for seed in 0..cases {
        let mut rng = Rng::new(seed);
        let world = ["platformer", "platformer", "topdown", "flight"][seed as usize % 4];
        let tiles: Vec<char> = if world == "platformer" {
            "....................###=H^/\\"
        } else {
            "......................###~^"
        }
        .chars()
        .collect();
        let mut rows = Vec::from_iter(
            (0..10).map(|_| Vec::from_iter((0..18).map(|_| tiles[rng.below(tiles.len() as u32) as usize]))),
        );
        rows[9].fill('#');
        (rows[8][2], rows[8][9], rows[8][12], rows[3][15]) = ('P', 'E', 'E', 'E');
        let text = brain(&mut rng, world);
        let rows = Vec::from_iter(rows.iter().map(String::from_iter)).join(" ");
        let wrap = if world != "platformer" && seed % 3 == 0 { "wrap = 'x'; " } else { "" };
        let moves =
            "['right+jump 40', 'attack 20', 'right 40', 'left+jump 30', 'up+attack 40', 'right+jump 60']";
        let scene = scene(
            &text,
            &rows,
            &format!(
                "{wrap}seed = {seed}; [player]; health = 50; fight = {{ respawn = 0.3 }}; moves = {moves}"
            ),
        );

        let mut plain = Playback::new(&scene).unwrap();
        let mut twice = plain.clone();
        let mut recording = Recording::new(plain.sim());
        for _ in 0..240 {
            let events = recording.step(plain.prepare()).unwrap();
            assert_eq!(twice.prepare().step_twice(), Ok(events), "{seed}: {text}");
            for actor in plain.sim().actors().filter(|actor| actor.is_alive() && !actor.overrides().through) {
                let cell = [actor.position().x, actor.position().y].map(|at| at.floor() as i32);
                let is_inside = plain.sim().level().contains(cell);
                assert!(
                    !is_inside || plain.sim().level().tile(cell) != Tile::Solid,
                    "{seed}: {} in {}: {text}",
                    actor.name(),
                    actor.state()
                );
            }
        }
        let blueprints = [scene.enemies[0].brain.as_ref().unwrap().blueprint().unwrap().clone()];
        let recording = Recording::from_bytes(&recording.to_bytes()).unwrap();
        let mut again = recording.start(&blueprints).unwrap();
        assert!(
            (0..240).all(|index| recording.play_as_recorded(index, &mut again) == Ok(Replayed::Same)),
            "{seed}"
        );
    }
}
