//! The rules' documentation as Markdown, for `explain` and for the rule reference.

use clap::ValueEnum;

use super::{Answers, Proof, Rule};
use crate::syntax::{Engine, Engines};

impl Rule {
    pub fn level_name(&self) -> String {
        self.level.severity().map_or("off".to_owned(), |severity| severity.to_string())
    }

    /// The rule's page, without its heading.
    pub fn page(&self) -> String {
        let example = &self.example;
        let code = |title: &str, sql: &str| {
            if sql.is_empty() { String::new() } else { format!("\n{title}\n\n```sql\n{sql}\n```\n") }
        };
        let engine = example.engine.to_possible_value().filter(|_| example.engine != Engine::Any);
        let bad = engine.map_or("Bad:".to_owned(), |engine| format!("Bad, with `--engine {}`:", engine.get_name()));
        let examples = code("Given:", example.setup) + &code(&bad, example.bad) + &code("Good:", example.good);
        format!(
            "{} Default level: {}.\n\n{}\n{examples}{}",
            self.summary,
            self.level_name(),
            self.explanation,
            self.evidence()
        )
    }

    fn evidence(&self) -> String {
        let shown = |answer: &str| match answer {
            "" => "no rows, no error".to_owned(),
            _ => format!("`{}`", answer.replace('\t', ", ").replace('\n', " / ").replace('|', "\\|")),
        };
        match &self.proof {
            Proof::NotNeeded => String::new(),
            Proof::Source(source) => format!("\nNot shown on a running engine. It rests on {source}\n"),
            Proof::Run { file, answers } => {
                let data = file
                    .map(|text| format!(", with a file in `${{dir}}/in` that holds {}", shown(text)))
                    .unwrap_or_default();
                let row = |Answers(engine, bad, good): &Answers| {
                    format!("| {} | {} | {} |\n", Engines::from(*engine), shown(bad), shown(good))
                };
                format!(
                    "\nRun on real engines{data}:\n\n| Engine | Bad | Good |\n|---|---|---|\n{}",
                    answers.iter().map(row).collect::<String>()
                )
            }
        }
    }
}
