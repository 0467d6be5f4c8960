//! The words that designers use for terrain and spawns.

use std::collections::BTreeMap;
use std::sync::LazyLock;

/// What a name is about. When its words disagree, the earliest here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sense {
    /// Said to be not solid.
    Open,
    Moving,
    Scenery,
    OneWay,
    Ladder,
    Hazard,
    Water,
    /// Neither terrain nor an actor: a pickup, a door, a trigger, a route.
    Thing,
    /// Solid, in words that are never used for art.
    Collision,
    Slope,
    Bounds,
    Platform,
    Wall,
    /// Solid when seen from the side, and walked over when seen from above.
    Floor,
    Enemy,
    Player,
    Material,
    /// A spawn that does not say whose it is.
    Start,
    /// It was made a moving part, or the path of one. No word says this.
    Part,
    /// Adds nothing to the words around it.
    Filler,
}

/// Singular, and with phrases run together.
const VOCABULARY: [(Sense, &str); 19] = [
    (Sense::Open, "empty air passable walkable noclip sensor fake"),
    (Sense::Moving, "moving movement movable moveable elevator lift kinematic"),
    (
        Sense::Scenery,
        "background backdrop back bg foreground fg decor deco decoration decorative decal detail parallax sky \
         cloud shadow shading light lighting overlay fringe art scenery overhead graphic visual fondo fond \
         hintergrund extra",
    ),
    (
        Sense::OneWay,
        "oneway onesided semisolid jumpthrough jumpthru passthrough passthru dropthrough fallthrough softplatform",
    ),
    (Sense::Ladder, "ladder climb climbable vine escalera escada echelle échelle leiter"),
    (
        Sense::Hazard,
        "hazard spike lava acid kill killing killer death deadly lethal damage damaging danger dangerous hurt \
         harmful trap saw thorn donttouch donottouch bomb poison toxic magma dead abyss laser pit pitfall pincho espinho",
    ),
    (Sense::Water, "water liquid river lake pond ocean agua eau wasser"),
    (
        Sense::Thing,
        "coin gem key item pickup powerup collectible collectable loot chest health ammo door exit goal portal \
         teleport teleporter trigger checkpoint camera text label sign switch button secret route path patrol \
         waypoint bullet projectile hint interact interaction",
    ),
    (
        Sense::Collision,
        "collision collide collider collidable solid hitbox physic obstacle blocked blocker blocking impassable \
         unwalkable colision colisión colisiones colission collison colisao colisão kollision",
    ),
    (Sense::Slope, "slope ramp"),
    (Sense::Bounds, "bound boundary barrier stopper"),
    (Sense::Platform, "platform ledge plataforma plateforme plattform"),
    (Sense::Wall, "wall terrain ceiling mur muro pared parede wand"),
    (Sense::Floor, "ground floor dirt earth soil suelo chao chão boden"),
    (
        Sense::Enemy,
        "enemy baddie foe mob monster boss hunter guard slime blob zombie skeleton goblin orc ghost bat fly spider \
         snake lizard rat robot turret crawler walker wolf beetle snail crab goomba koopa enemigo inimigo \
         ennemi gegner",
    ),
    (Sense::Player, "player hero protagonist playable jugador jogador joueur spieler"),
    (Sense::Material, "block brick stone rock pipe breakable destructible"),
    (Sense::Start, "spawn start starting entrance character"),
    (
        Sense::Filler,
        "is can has a the layer tile object entity point position pos location zone area main level default \
         initial",
    ),
];

const NEGATIONS: [&str; 6] = ["no", "non", "not", "without", "dont", "ignore"];
/// Before "player", these give a layer's place in the drawing order.
const DEPTHS: [&str; 8] = ["above", "below", "over", "under", "behind", "front", "beneath", "ontop"];
const LONGEST_NAME: usize = 120;

static SENSES: LazyLock<BTreeMap<&str, Sense>> = LazyLock::new(|| {
    VOCABULARY.iter().flat_map(|(sense, words)| words.split_whitespace().map(|word| (word, *sense))).collect()
});

impl Sense {
    pub(super) fn is_solid(self) -> bool {
        (Self::Collision..=Self::Floor).contains(&self) || self == Self::Material
    }
}

/// A name without its case and separators, for comparing.
pub(crate) fn fold(name: &str) -> String {
    let folded: String =
        name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    if folded.is_empty() { name.trim().to_owned() } else { folded }
}

/// Lower-case words, split at separators, digits and capitals.
pub(super) fn split(name: &str) -> Vec<String> {
    let letters: Vec<_> =
        name.chars().take(LONGEST_NAME).filter(|letter| !matches!(letter, '\'' | '’')).collect();
    let mut spaced = String::new();
    for (index, letter) in letters.iter().enumerate() {
        let lower_at = |index: usize| letters.get(index).is_some_and(|letter| letter.is_lowercase());
        if !letter.is_alphabetic()
            || letter.is_uppercase() && (lower_at(index.wrapping_sub(1)) || lower_at(index + 1))
        {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|letter| letter.is_alphabetic()));
    }
    spaced.split_whitespace().flat_map(split_compound).map(str::to_owned).collect()
}

/// Parts `playerspawn` and `nonsolid`, but not `underground`: both halves must be known.
fn split_compound(word: &str) -> Vec<&str> {
    let known = |part: &str| part.len() > 1 && (look_up(part).is_some() || NEGATIONS.contains(&part));
    let mut halves = word.char_indices().map(|(index, _)| word.split_at(index));
    match halves.find(|(head, tail)| known(head) && known(tail)) {
        Some((head, tail)) if !known(word) => vec![head, tail],
        _ => vec![word],
    }
}

fn look_up(word: &str) -> Option<Sense> {
    let exact = |word: &str| SENSES.get(word).copied();
    exact(word)
        .or_else(|| exact(word.strip_suffix('s')?))
        .or_else(|| exact(&format!("{}y", word.strip_suffix("ies")?)))
}

/// The sense of each word or phrase that is not filler, with `None` for an unknown one.
fn senses(name: &str) -> Vec<Option<Sense>> {
    let words = split(name);
    let mut senses = Vec::new();
    let mut rest = &words[..];
    let mut negated = false;
    while let Some(first) = rest.first() {
        let phrase = (1..=rest.len().min(3))
            .rev()
            .find_map(|length| Some((look_up(&rest[..length].concat())?, length)));
        rest = &rest[phrase.map_or(1, |(_, length)| length)..];
        match phrase.map(|(sense, _)| sense) {
            None if NEGATIONS.contains(&first.as_str()) => negated = true,
            Some(Sense::Filler) => {}
            sense if std::mem::take(&mut negated) => senses.push(sense.and_then(opposite)),
            sense => senses.push(sense),
        }
    }
    senses
}

/// The sense of "not" this.
pub(super) fn opposite(sense: Sense) -> Option<Sense> {
    match sense {
        Sense::Open => Some(Sense::Collision),
        _ => sense.is_solid().then_some(Sense::Open),
    }
}

/// The sense of a name such as `Ground Decoration` or `player_spawn`.
pub(super) fn sense_of_name(name: &str) -> Option<Sense> {
    let senses = senses(name);
    let known = || senses.iter().flatten().copied();
    let has = |sense| known().any(|other| other == sense);
    if !has(Sense::Collision) && is_depth(name) {
        return Some(Sense::Scenery);
    }
    // `PlayerCollision` stops the player, and `EnemyWalls` only turn enemies round.
    if let Some(last @ (Sense::Collision | Sense::Bounds | Sense::Wall)) = senses.last().copied().flatten()
        && (has(Sense::Player) || has(Sense::Enemy))
    {
        return Some(if has(Sense::Player) { last } else { Sense::Thing });
    }
    // A `SpikeMonster` is a monster, and a `Foreground Collision` layer collides.
    if let Some(actor @ (Sense::Enemy | Sense::Player)) = known().rfind(|sense| *sense != Sense::Start) {
        return Some(actor);
    }
    let sense = known().filter(|sense| *sense != Sense::Scenery || !has(Sense::Collision)).min()?;
    // An `interact_lava` or a `water_sound` is only near what it is named for.
    if sense != Sense::Moving
        && !has(Sense::Collision)
        && has_word(name, &["interact", "interaction", "sound", "ambience"])
    {
        return Some(Sense::Thing);
    }
    // A `MovingSaw` or a `LiftButton` is no platform.
    if sense == Sense::Moving && (has(Sense::Hazard) || has(Sense::Thing) || has(Sense::Scenery)) {
        return Some(Sense::Thing);
    }
    // A `Fire Spawn` is not the player's.
    (sense != Sense::Start || !senses.contains(&None)).then_some(sense)
}

/// The sense of a name that says one thing only: `isSolid`, but not `wall_jump`.
pub(super) fn sole_sense(name: &str) -> Option<Sense> {
    senses(name).iter().all(Option::is_some).then(|| sense_of_name(name))?
}

/// The sense of a name whose known words all agree: `ladderTop`, but not `lava_ground`.
pub(super) fn agreed_sense(name: &str) -> Option<Sense> {
    let mut known = senses(name).into_iter().flatten();
    let first = known.next()?;
    known.all(|sense| sense == first).then_some(first)
}

/// Whether a word is one of these, or its plural.
pub(super) fn is_among(word: &str, singulars: &[&str]) -> bool {
    let forms = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
    forms.iter().flatten().any(|form| singulars.contains(form))
}

pub(super) fn has_word(name: &str, singulars: &[&str]) -> bool {
    split(name).iter().any(|word| is_among(word, singulars))
}

/// The words of a name that say something.
pub(super) fn telling(name: &str) -> Vec<String> {
    split(name).into_iter().filter(|word| look_up(word) != Some(Sense::Filler)).collect()
}

/// Whether a layer's name puts it behind the level.
pub(super) fn is_backdrop(name: &str) -> bool {
    has_word(name, &["background", "backdrop", "back", "bg", "sky", "fondo", "fond", "hintergrund"])
}

/// Whether a layer's name says only that it is in front, which the terrain often is.
pub(super) fn is_foreground(name: &str) -> bool {
    let words = telling(name);
    let is_front = |word: &String| is_among(word, &["foreground", "fg"]);
    words.iter().any(is_front)
        && words.iter().all(|word| is_front(word) || look_up(word) != Some(Sense::Scenery))
}

/// Whether a layer is named for being drawn over or under the player.
pub(super) fn is_depth(name: &str) -> bool {
    has_word(name, &DEPTHS) && senses(name).contains(&Some(Sense::Player))
}

/// Whether a layer of scenery is named for what stands in the level, and not for what is behind or over it.
pub(super) fn is_decoration(name: &str) -> bool {
    has_word(name, &["decor", "deco", "decoration", "detail", "scenery", "extra"])
        && !is_backdrop(name)
        && !is_depth(name)
}
