//! The `baddie` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    baddie_cli::run(std::env::args_os()).into()
}
