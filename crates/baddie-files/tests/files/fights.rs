//! Teams, fight keys and cues in scenes, legends and spawn fields.

use baddie::{Brain, Event, World};
use baddie_files::{FileError, Playback, Scene, SceneOptions};

use crate::support::*;

const ROOM: &str = "rows = '''\n.P......E.\n##########\n'''\n";

fn scene(text: &str) -> Result<Scene, FileError> {
    Scene::read(Folder::new().write("a.toml", format!("{ROOM}{text}")))
}

fn level(legend: &str, fields: &str) -> Result<Scene, FileError> {
    let fields = fields.split('|').filter_map(|field| field.split_once('='));
    let fields: String =
        fields.map(|(key, text)| format!(r#"<property name="{key}" value="{text}"/>"#)).collect();
    let spawn = format!(r#"<object name="enemy" x="24" y="16"><properties>{fields}</properties></object>"#);
    let mut options = SceneOptions::default();
    options.read = with_legend(legend);
    options.read.world = Some(World::Platformer);
    let map = tmx("", &(layer("solid", "0,0,0,0,1,1,1,1") + &objects("spawns", &spawn)));
    Scene::read_level(Folder::new().write("a.tmx", map), &options)
}

#[test]
fn cues_are_done_on_their_ticks_and_a_run_is_not_over_while_a_revival_is_to_come() {
    let text = "teams = ['red']
        cue = [
            { tick = 200, to = 'player', revive = [9, 0], health = 2, invulnerability = 0.5 },
            { tick = 5, to = 'enemy1', team = 'red', stun = 0.1, velocity = [6, -3] },
        ]";
    let scene = scene(text).unwrap();
    let again = Scene::read(Folder::new().write("b.toml", scene.to_toml(|_| String::new()))).unwrap();
    assert_eq!((&again.cues, &again.teams), (&scene.cues, &scene.teams));
    let mut playback = Playback::new(&scene).unwrap();
    let mut story = Vec::new();
    while !playback.is_over() {
        let tick = playback.sim().tick() + 1;
        story.extend(playback.step().iter().filter_map(|event| match event {
            Event::TeamChanged { .. }
            | Event::Stunned { .. }
            | Event::Knocked { .. }
            | Event::Revived { .. } => Some(tick),
            Event::Caught { .. } => Some(0),
            _ => None,
        }));
    }
    assert_eq!(story, [5, 5, 5, 0, 200, 0]);
    assert_eq!(playback.sim().actors().next().unwrap().health(), 2);
}

#[test]
fn a_player_can_have_any_brain() {
    for &(world, name) in Brain::ALL {
        let text =
            format!("world = '{world}'\nenemy = []\n[player]\nbrain = '{name}'\nfight = {{ respawn = 1 }}");
        let mut playback = Playback::new(&scene(&text).unwrap()).unwrap();
        assert!(matches!(playback.step()[0], Event::Started { .. }), "{name}");
    }
}

#[test]
fn mistakes_are_refused_at_their_place() {
    for (text, message) in [
        (
            "teams = ['red']\n[player]\nteam = 'rde'",
            "a.toml:7:8: there is no team `rde`; the teams are `enemies`, `players`",
        ),
        ("teams = [' ']", "a.toml:5:10:"),
        ("[player]\nfight = { poise = 2 }", "a.toml:6:19: `poise` is 2; use a number from 0 to 1"),
        ("[player]\nfight = { lives = 2 }", "a.toml:6:9: `lives` counts a player's respawns"),
        ("[[enemy]]\nfight = { respawn = 2 }", "a.toml:6:9: `respawn` is for players"),
        ("[[enemy]]\ncontact_damage = 1", "a.toml:6:1: `contact_damage` goes in `fight`"),
        ("[[enemy]]\nparams = { contact_damage = 1 }", "`contact_damage` goes in `fight`"),
        ("[player]\nattack = { knockback = -1 }", "`knockback` is -1"),
        ("cue = { tick = 1, to = 'player' }", "the cue does nothing"),
        ("cue = { tick = 1, to = 'nobody', stun = 1 }", "`to` cannot be `nobody`"),
        ("cue = { tick = 1, to = 'player', stun = 601 }", "a.toml:5:41: `stun` is 601"),
        (
            "cue = { tick = 1, to = 'player', revive = [0, 1] }",
            "a.toml:5:43: a body at cell 0,1 is inside a wall",
        ),
        ("cue = { tick = 1, to = 'player', health = 4 }", "a.toml:5:43:"),
        ("cue = { tick = 1, to = 'enemy1', revive = [0, 0] }", "`revive` is for players"),
        ("cue = { tick = 1, to = 'enemy1', velocity = 3 }", "two speeds"),
    ] {
        assert_says(scene(text).unwrap_err(), message);
    }
}

#[test]
fn a_spawn_joins_a_team_of_the_legend_and_has_fight_keys_as_fields() {
    for brain in ["brain=hunter|", "brain=guard|", ""] {
        let fields = format!("{brain}Team=Red_Army|contact_damage=2|knockback=3");
        let scene = level("teams = ['red-army']", &fields).unwrap();
        let enemy = &scene.enemies[0];
        assert_eq!((enemy.team.as_deref(), enemy.fight.contact_damage), (Some("red-army"), Some(2)));
        let strike = enemy.brain.as_ref().and_then(Brain::attack).unwrap_or(&enemy.attack);
        assert_eq!((strike.knockback, &scene.level.warnings[..]), (3.0, &[][..]));
        let playback = Playback::new(&scene).unwrap();
        assert_eq!(playback.sim().team_name(playback.sim().actors().next().unwrap().team()), "red-army");
        assert_says(level("teams = ['red']", &format!("{brain}team=2")).unwrap_err(), "there is no team `2`");
    }
    assert_says(level("", "brain=hunter|team=red").unwrap_err(), "the teams are `enemies`");
    assert_says(
        &level("teams = 'red'", "brain=hunter|contact_damge=1").unwrap().level.warnings[0],
        "`contact_damage`",
    );
}

#[test]
fn a_team_field_is_the_games_own_where_nothing_else_speaks_of_teams() {
    let scene = level("", "team=blue|contact_damage=lots").unwrap();
    assert_eq!((&scene.enemies[0].team, scene.enemies[0].fight.contact_damage), (&None, None));
}

#[test]
fn a_legend_keeps_its_teams_when_it_is_written() {
    let legend = baddie_files::Legend::parse("teams = ['a \"b\"', 'players', 'c', 'c']", "").unwrap();
    assert_eq!(baddie_files::Legend::parse(&legend.to_toml(), "").unwrap().teams(), ["a \"b\"", "c"]);
}
