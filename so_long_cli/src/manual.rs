//! Keeps the generated pages of the manual true. `UPDATE_DOCS=1 cargo test` writes them.

use std::path::Path;

use clap::CommandFactory;

use crate::cli::Cli;
use crate::commands::rules::{by_kind, example};

fn assert_current(name: &str, wanted: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs").join(name);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, wanted).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == wanted,
        "docs/{name} is stale: run `UPDATE_DOCS=1 cargo test --workspace`"
    );
}

#[test]
fn the_rule_reference_matches_the_rule_table() {
    let mut page = "# Rules\n\nThis page is generated from the rule table. `so_long rules RULE` prints the same.\n\n\
                    | rule | level | when |\n|---|---|---|\n"
        .to_owned();
    for rule in by_kind() {
        page += &format!(
            "| [`{rule}`](#{}) | {} | {} |\n",
            rule.name().replace('/', ""),
            rule.default_level(),
            rule.summary()
        );
    }
    for rule in by_kind() {
        page += &format!(
            "\n## {rule}\n\n{} {}\n\nBroken:\n\n```text\n{}```\n\nMended:\n\n```text\n{}```\n",
            rule.summary(),
            rule.reason(),
            example(rule),
            rule.mended_example()
        );
        page.extend(rule.fix_summary().map(|fix| format!("\n**Fix.** {fix}\n")));
    }
    assert_current("rules.md", &page);
}

#[test]
fn the_man_page_matches_the_command_line() {
    let mut cli = Cli::command().disable_help_subcommand(true);
    cli.build();
    let mut page = Vec::new();
    clap_mangen::Man::new(cli.clone()).render(&mut page).unwrap();
    for command in cli.get_subcommands() {
        let mut part = Vec::new();
        let man = clap_mangen::Man::new(command.clone());
        man.render_synopsis_section(&mut part).unwrap();
        man.render_options_section(&mut part).unwrap();
        man.render_extra_section(&mut part).unwrap();
        let part = String::from_utf8(part).unwrap().replace(".SH ", ".SS ");
        page.extend(
            format!(".SH \"SO_LONG {}\"\n{part}", command.get_name().to_uppercase()).bytes(),
        );
    }
    let page = String::from_utf8(page).unwrap();
    assert_current(
        "so_long.1",
        &page
            .replace(".SH EXTRA\nExamples:", ".SH EXAMPLES")
            .replace(".SS EXTRA\nExamples:", ".SS EXAMPLES"),
    );
}

#[test]
fn every_command_has_examples_in_its_help() {
    for command in Cli::command().get_subcommands() {
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        assert!(
            examples.contains(&format!("so_long {}", command.get_name())),
            "{}",
            command.get_name()
        );
    }
}
