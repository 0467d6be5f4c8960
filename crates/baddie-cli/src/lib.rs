//! The `baddie` program: flags in; reports, traces and pictures out. It holds no AI.
//!
//! It is a library too, so that a package for another language can have the same command.

mod commands;
mod console;
mod failure;
mod flags;
mod journey;
mod output;
mod picture;
mod progress;
mod setup;
mod trace;

use std::ffi::OsString;

use clap::Parser;

use flags::{Command, Flags};

const ANSWER_IS_NO: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Runs the program, and returns its exit status. The first argument is its own name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let answer = match Flags::try_parse_from(arguments) {
        Ok(Flags { command: Command::Run(flags) }) => commands::run(&flags),
        Ok(Flags { command: Command::Route(flags) }) => commands::route(&flags),
        Ok(Flags { command: Command::Inspect(flags) }) => commands::inspect(&flags),
        Ok(Flags { command: Command::Check(flags) }) => commands::check(&flags),
        Ok(Flags { command: Command::Fit(flags) }) => commands::fit(&flags),
        Ok(Flags { command: Command::Bake(flags) }) => commands::bake(&flags),
        Ok(Flags { command: Command::Hints(flags) }) => commands::hints(&flags),
        Ok(Flags { command: Command::Replay(flags) }) => commands::replay(&flags),
        Ok(Flags { command: Command::Graph(flags) }) => commands::graph(&flags),
        Ok(Flags { command: Command::New(flags) }) => commands::new(&flags),
        Err(usage) if usage.use_stderr() => {
            usage.to_string().lines().for_each(console::message);
            return BAD_INPUT;
        }
        Err(help) => Ok(console::Answer::lines(help.to_string().lines().map(String::from))),
    };
    match answer.and_then(|answer| answer.print().map(|()| answer.is_no)) {
        Ok(false) => 0,
        Ok(true) => ANSWER_IS_NO,
        Err(failure) => {
            console::message(format!("error: {failure}"));
            failure.choices.iter().for_each(console::message);
            BAD_INPUT
        }
    }
}
