//! `hivelint completions`.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, CommandFactory};
use clap_complete::Shell;

use super::{Cli, Status, print};
use crate::rules::all_rules;

const EXAMPLES: &str = "\
Examples:
  source <(hivelint completions bash)    In ~/.bashrc
  source <(hivelint completions zsh)     In ~/.zshrc, after compinit
  hivelint completions fish | source     In ~/.config/fish/config.fish";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The shell to write the script for
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

/// The real parser takes any name, so that a wrong one gets a suggestion and not a list of them all.
fn offer_rules(argument: Arg) -> Arg {
    match argument.get_id().as_str() {
        "rule" | "select" | "ignore" => {
            argument.value_parser(PossibleValuesParser::new(all_rules().map(|rule| rule.name)))
        }
        _ => argument,
    }
}

pub(super) fn run(arguments: &Arguments) -> miette::Result<Status> {
    let mut command = Cli::command().mut_subcommands(|command| command.mut_args(offer_rules));
    // The generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "hivelint", &mut script);
    print(|out| out.write_all(&script))?;
    Ok(Status::Clean)
}
