//! What must hold for any story or pack. The proptests and the fuzz targets both run these.

#![allow(dead_code, unreachable_pub, reason = "test binaries and the fuzz crate share this file")]

use std::collections::HashSet;

use so_long_core::Document;
use so_long_core::adventure::{self, Files, Limits, Pack};
use so_long_core::lint::{Report, Rule, Settings};
use so_long_core::story::{self, Diagram, Reply, Story};

fn is_printable(report: &Report) -> bool {
    report.diagnostics().iter().all(|found| !found.to_string().contains(char::is_control))
}

/// Returns whether the story is valid.
pub fn story_is_sound(bytes: &[u8]) -> bool {
    let document = Document::from_bytes(bytes.to_vec());
    let report = story::check(&document, &Settings::default());
    let story = Story::read(&document);
    assert_eq!(report.is_valid(), story.is_ok());
    assert!(is_printable(&report));
    let mut spans = report
        .diagnostics()
        .iter()
        .flat_map(|found| found.labels())
        .filter_map(|label| label.span());
    assert!(
        spans.all(|span| str::from_utf8(&document.text()[span.bytes()]).is_ok()
            || span.bytes().len() == 1)
    );
    if let Ok(diagram) = Diagram::new(&document) {
        assert!(
            !(diagram.to_dot() + &diagram.to_mermaid())
                .contains(|c: char| c.is_control() && c != '\n')
        );
    }
    let Ok(story) = story.inspect_err(|invalid| assert!(!invalid.diagnostics().is_empty())) else {
        return false;
    };
    let is_proved = report.diagnostics().iter().all(|found| found.rule() != Rule::StoryNotProved);
    assert!(story.walkthroughs().next().is_some() || !is_proved);
    for walkthrough in story.walkthroughs() {
        let mut game = story::Game::new(&story);
        assert!(walkthrough.inputs().iter().all(|line| game.input(line) == Reply::Show));
        assert!(game.scene().is_ending() && game.scene().tag() == walkthrough.tag());
    }
    true
}

/// Returns whether the pack is valid.
pub fn pack_is_sound(files: &Files, limits: Limits, seed: u64) -> bool {
    let report = adventure::check(files, limits, &Settings::default());
    let game = Pack::read(files).and_then(|pack| adventure::Game::new(&pack, limits, seed));
    assert_eq!(report.is_valid(), game.is_ok());
    assert!(is_printable(&report));
    let Ok(mut game) = game.inspect_err(|invalid| assert!(!invalid.diagnostics().is_empty()))
    else {
        return false;
    };
    let mut searched = HashSet::new();
    for number in game.walkthrough().unwrap() {
        assert!(!game.is_won() && !game.text().is_empty());
        let choice = game.pick(&number.to_string()).unwrap();
        if game.sought().is_none() {
            searched.clear();
        } else if game.describe(choice).starts_with("Search") {
            assert!(searched.insert((game.here(), number)), "a landmark is searched twice");
        }
        game.choose(choice);
    }
    assert!(game.is_won() && game.choices().is_empty() && game.inventory().next().is_none());
    true
}
