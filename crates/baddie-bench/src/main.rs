//! Prints the table of speed and memory, or one of the reports on quality.

use std::path::PathBuf;
use std::process::ExitCode;

use baddie_bench::games::Knowledge;
use baddie_bench::table::{self, Levels};
use baddie_bench::{
    Failure, any_angle, chasers, classics, corpus, flight, games, hunter, moving, packs, platformer,
};

const USAGE: &str = "usage: baddie-bench [--json] [KEY...]
       baddie-bench any-angle | bodies | chasers | classics | flight | packs | hunter [BODY...]
       baddie-bench moving [KIND...] [BODY...]
       baddie-bench (games | fitted | typed) [watch FOLDER] | games goals
Set BADDIE_LEVELS to a folder with a MANIFEST.tsv to measure on real levels.
BADDIE_CASE picks one case of `stall`, or one brain or world of `growth` and `worst_tick`.
BADDIE_GAME, BADDIE_LEVEL and BADDIE_TRIP narrow the last three, and BADDIE_SEED gives them and `moving` other trips.";

fn run() -> Result<(), Failure> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let folder = std::env::var_os("BADDIE_LEVELS").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let platformers = folder.as_deref().map_or(Ok(Vec::new()), corpus::read)?;
    match words[..] {
        ["--help" | "-h"] => {
            println!("{USAGE}\nThe keys are {}.", table::keys().join(", "));
            Ok(())
        }
        ["any-angle"] => any_angle::report(folder.as_deref()),
        ["bodies"] => platformer::bodies::report(&platformers),
        ["chasers"] => chasers::report(),
        ["games", "goals"] => games::list_goals(&platformers),
        [name] if let Some(knowledge) = Knowledge::named(name) => games::report(&platformers, knowledge),
        [name, "watch", folder] if let Some(knowledge) = Knowledge::named(name) => {
            games::watch(&platformers, knowledge, folder.as_ref())
        }
        ["flight"] => flight::report(),
        ["packs"] => packs::report(),
        ["moving", ref names @ ..] => moving::report(names),
        ["classics"] => classics::report(&platformers),
        ["hunter", ..] => hunter::report(&platformers, &arguments[1..]),
        _ => {
            let keys: Vec<&str> = words.iter().copied().filter(|&word| word != "--json").collect();
            table::report(&Levels { folder, platformers }, &keys, words.contains(&"--json"))
        }
    }
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}
