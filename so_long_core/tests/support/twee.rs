//! What must hold for any Twee file. The proptest and the fuzz target both run this.

#![allow(dead_code, unreachable_pub, reason = "test binaries and the fuzz crate share this file")]

use so_long_core::Document;
use so_long_core::convert::{TweeImport, from_twee, from_twine_html, to_twee};
use so_long_core::lint::{Rule, Settings};
use so_long_core::story::{self, Scene, Story};

/// An import is a well-formed story, and one that is valid keeps its walkthroughs through an export.
/// If it has no variables, it keeps every link.
pub fn import_is_sound(bytes: &[u8]) {
    if let Ok(import) = from_twee(&[("a.twee", Document::from_bytes(bytes.to_vec()))]) {
        is_sound(&import);
    }
}

pub fn html_import_is_sound(bytes: &[u8]) {
    if let Ok(import) = from_twine_html("a.html", &Document::from_bytes(bytes.to_vec()), None) {
        is_sound(&import);
    }
}

fn is_sound(import: &TweeImport) {
    assert!(import.warnings().iter().all(|warning| !warning.contains(char::is_control)));
    let report = story::check(&import.json().into(), &Settings::default());
    let of_the_plot = [
        Rule::StoryDanglingResult,
        Rule::StoryDeadEnd,
        Rule::StoryTrap,
        Rule::StoryUnreachableScene,
        Rule::StoryNeverOpen,
        Rule::StoryNotProved,
    ];
    assert!(
        report.diagnostics().iter().all(|found| of_the_plot.contains(&found.rule())),
        "{report:?}"
    );
    let Ok(story) = Story::read(&import.json().into()) else { return };
    // An export has no unread code, and a line behind a condition may be read back as an ending.
    if import.json().contains("unreadCode")
        || import.json().contains("\"text\"")
        || import.json().contains("maybe")
    {
        return;
    }
    let again =
        from_twee(&[("b.twee", to_twee(&story).0.as_str().into())]).expect("an export is Twee");
    assert_eq!(again.warnings(), [""; 0]);
    let ways = |story: &Story| {
        Vec::from_iter(
            story.walkthroughs().map(|way| (way.tag(), way.inputs().len(), way.is_proved())),
        )
    };
    let exported = Story::read(&again.json().into()).expect("the plot is the same");
    assert_eq!(ways(&exported), ways(&story));
    if !import.json().contains("\"variables\"") {
        let links = |story: &Story| {
            Vec::from_iter(story.scenes().iter().map(Scene::targets).map(Vec::from_iter))
        };
        assert_eq!(links(&exported), links(&story));
    }
}
