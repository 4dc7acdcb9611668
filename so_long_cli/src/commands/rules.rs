//! `so_long rules`

use so_long_core::lint::Rule;

use crate::output::{self, BOLD, Failure, Outcome};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  so_long rules
  so_long rules ber/open-border")]
pub(crate) struct Args {
    /// The rule to explain
    rule: Option<Rule>,
}

pub(super) fn run(args: &Args) -> Result<Outcome, Failure> {
    output::print(&args.rule.map_or_else(list, explain))?;
    Ok(Outcome::Fine)
}

fn list() -> String {
    let width = Rule::all().map(|rule| rule.name().len()).max().unwrap_or(0);
    let line = |rule: Rule| {
        let fix = if rule.fix_summary().is_some() { "fix" } else { "" };
        format!(
            "{BOLD}{rule:width$}{BOLD:#}  {:7}  {fix:3}  {}\n",
            rule.default_level(),
            rule.summary()
        )
    };
    by_kind().into_iter().map(line).collect()
}

/// Returns every rule, with those for one kind of file together.
pub(crate) fn by_kind() -> Vec<Rule> {
    let kind = |rule: Rule| rule.name().split('/').next();
    let mut rules = Vec::from_iter(Rule::all());
    rules.sort_by_key(|&rule| Rule::all().position(|first| kind(first) == kind(rule)));
    rules
}

fn explain(rule: Rule) -> String {
    let wrap = |text: &str| textwrap::fill(text, output::terminal_width().unwrap_or(80).min(100));
    format!(
        "{BOLD}{rule}{BOLD:#} ({} by default)\n\n{}\n\n{}\n\n{BOLD}Example{BOLD:#}\n{}\n{BOLD}Mended{BOLD:#}\n{}\n{BOLD}Fix{BOLD:#}\n{}\n",
        rule.default_level(),
        wrap(rule.summary()),
        wrap(rule.reason()),
        textwrap::indent(&example(rule), "    "),
        textwrap::indent(rule.mended_example(), "    "),
        wrap(rule.fix_summary().unwrap_or("None.")),
    )
}

/// Returns the rule's example, with each CR made visible.
pub(crate) fn example(rule: Rule) -> String {
    rule.example().replace('\r', "␍")
}
