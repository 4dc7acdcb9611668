//! Stories.

use std::collections::BTreeSet;

use crate::support::{seeded, text_games};
use proptest::prelude::*;
use serde_json::{Value, json};
use so_long_core::Document;
use so_long_core::lint::{Rule, Settings};
use so_long_core::story::{self, Diagram, Game, Prompt, Reply, Story};

/// For each scene, each action's result, and where a wrong password leads.
type Plot = Vec<Vec<(usize, Option<usize>)>>;

/// One scene on each line.
fn write(plot: &Plot) -> String {
    let action = |&(result, fail): &(usize, Option<usize>)| json!({"prompt": "go", "result": result, "password": fail.map(|fail| json!({"value": (["0", " Wrong ", "Öl"][fail % 3]), "fail": fail}))});
    let scene = |(tag, actions): (usize, &Vec<_>)| {
        json!({"tag": tag, "title": "t", "description": "", "gameOver": actions.is_empty(), "actions": actions.iter().map(action).collect::<Value>()}).to_string()
    };
    format!("[{}]", plot.iter().enumerate().map(scene).collect::<Vec<_>>().join(",\n"))
}

fn plots() -> impl Strategy<Value = Plot> {
    (1..9usize).prop_flat_map(|scenes| {
        proptest::collection::vec(
            proptest::collection::vec(
                (0..scenes, proptest::option::weighted(0.3, 0..scenes)),
                0..3,
            ),
            scenes,
        )
    })
}

/// The fewest inputs to each scene, by relaxing every link until nothing changes.
fn plain_distances(plot: &Plot, start: usize) -> Vec<Option<usize>> {
    let mut distances: Vec<_> =
        (0..plot.len()).map(|scene| (scene == start).then_some(0)).collect();
    for (from, actions) in plot.iter().enumerate().cycle().take(plot.len() * plot.len()) {
        for &(result, fail) in actions {
            for to in fail.into_iter().chain([result]) {
                distances[to] = distances[from]
                    .map(|so_far| so_far + 1 + usize::from(fail.is_some()))
                    .into_iter()
                    .chain(distances[to])
                    .min();
            }
        }
    }
    distances
}

fn rules(text: impl AsRef<[u8]>) -> Vec<Rule> {
    text_games::story_is_sound(text.as_ref());
    story::check(&Document::from_bytes(text.as_ref().to_vec()), &Settings::default())
        .diagnostics()
        .iter()
        .map(|found| found.rule())
        .collect()
}

fn gate() -> String {
    write(&vec![vec![(1, None), (2, Some(0))], vec![(2, Some(2))], vec![]])
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn traps_and_walkthroughs_agree_with_a_plain_search(plot in plots()) {
let text = write(&plot);
let distances = plain_distances(&plot, 0);
        let can_end = |scene| plain_distances(&plot, scene).iter().zip(&plot).any(|(distance, actions)| distance.is_some() && actions.is_empty());
        let trapped: BTreeSet<_> = (0..plot.len()).filter(|&scene| distances[scene].is_some() && !can_end(scene)).collect();
        let report = story::check(&text.as_str().into(), &Settings::default());
        let marked = report.diagnostics().iter().filter(|found| found.rule() == Rule::StoryTrap).flat_map(|found| found.labels());
        prop_assert_eq!(&marked.map(|label| label.span().unwrap().start().line() - 1).collect::<BTreeSet<_>>(), &trapped);
        prop_assert_eq!(text_games::story_is_sound(text.as_bytes()), trapped.is_empty());
        if let Ok(story) = Story::read(&text.as_str().into()) {
            let wanted = (0..plot.len()).filter(|&scene| plot[scene].is_empty()).filter_map(|scene| Some((scene as u64, distances[scene]?)));
            prop_assert!(story.walkthroughs().map(|walkthrough| (walkthrough.tag(), walkthrough.inputs().len())).eq(wanted));
        }
    }
}

#[test]
fn bad_input_is_one_clear_fault() {
    for tag in ["-1", "1.5", "1e99", "99999999999999999999999", "\"1\"", "null", "[1]"] {
        assert_eq!(
            rules(gate().replace("\"tag\":1", &format!("\"tag\":{tag}"))),
            [Rule::StorySchema],
            "{tag}"
        );
    }
    for (old, new) in [
        ("gameOver\":true", "gameOver\":null"),
        ("\"value\":\"0\"", "\"value\":321"),
        ("\"value\":\"0\"", "\"value\":\"a\\nb\""),
        ("gameOver\":false,\"tag\":1", "gameOver\":true,\"tag\":1"),
    ] {
        assert_eq!(rules(gate().replace(old, new)), [Rule::StorySchema], "{new}");
    }
    assert_eq!(
        (rules("{}"), rules("[7]"), rules("[]")),
        (vec![Rule::StorySchema], vec![Rule::StorySchema], vec![Rule::StoryMissingStart])
    );
    let broken: [&[u8]; 8] = [
        b"",
        b"[,]",
        b"[\"a\nb\"]",
        b"[\"caf\xE9\"]",
        "[“a”]".as_bytes(),
        b"[] []",
        &[b'['; 100_000],
        &[b' '; (32 << 20) + 1],
    ];
    for text in broken.iter() {
        assert_eq!(rules(text), [Rule::StorySyntax]);
    }
}

#[test]
fn files_as_people_save_them_give_the_same_story() {
    let plain = gate().replace("\"go\"", r#""go # \" // on,]""#);
    let utf16: Vec<u8> =
        format!("\u{FEFF}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spellings = [
        format!("# it's \"mine\r\n{plain} // done"),
        plain.replace("}]}", "},]}").replace("}],", "}, /* x */ ],"),
        format!("\u{FEFF}{plain}"),
    ];
    for bytes in spellings.map(String::into_bytes).into_iter().chain([utf16]) {
        assert!(
            !rules(&bytes).is_empty()
                && rules(&bytes).iter().all(|&rule| rule == Rule::StoryNonstandardJson)
        );
        assert_eq!(
            Story::read(&Document::from_bytes(bytes)).unwrap(),
            Story::read(&plain.as_str().into()).unwrap()
        );
    }
}

#[test]
fn the_menu_passwords_and_saves_work() {
    let story = Story::read(&gate().as_str().into()).unwrap();
    let after = |lines: &[&str]| {
        let mut game = Game::new(&story);
        let reply = lines.iter().map(|line| game.input(line)).last().unwrap();
        (reply, game.prompt(), game.save())
    };
    for nonsense in ["", "3", "x", "-1"] {
        assert_eq!(after(&[nonsense]), (Reply::Retry, Prompt::Action, "0".into()));
    }
    assert_eq!(after(&["2", "0"]), (Reply::Show, Prompt::Action, "2".into()));
    assert_eq!(after(&["2", "no"]), (Reply::Show, Prompt::Action, "0".into()));
    assert_eq!(after(&["1", "1", " "]), (Reply::Retry, Prompt::Password, "1".into()));
    assert_eq!(after(&["1", "1", "0", "1"]), (Reply::Show, Prompt::Password, "1".into()));
    assert_eq!(after(&["1", "1", "0", "2"]), (Reply::Save, Prompt::Action, "1".into()));
    assert_eq!(after(&["0", "4"]).0, Reply::Quit);
    let mut game = Game::new(&story);
    game.load(&"\u{FEFF}1\r\n".into()).unwrap();
    assert!(["", "9", "one"].iter().all(|&save| game.load(&save.into()).is_err()));
    assert_eq!(game.scene().tag(), 1);
}

#[test]
fn diagrams_mark_endings_and_faults_and_keep_titles_as_text() {
    let text = gate()
        .replacen("\"t\"", r#""a\"];\\N <b>&amp; `x` %%{init}%% \u001b""#, 1)
        .replace("\"result\":1", "\"result\":9");
    let diagram = Diagram::new(&text.as_str().into()).unwrap();
    insta::assert_snapshot!(diagram.to_dot() + &diagram.to_mermaid());
}

#[test]
fn a_whole_number_may_have_a_point_and_paste_damage_is_named() {
    assert_eq!(rules(gate().replace("\"tag\":1", "\"tag\":1.00")), []);
    for (text, cause) in [
        (format!("```json\n{}\n```", gate()), "Markdown"),
        ("[“a”]".into(), "curly"),
        ("[NaN]".into(), "digits"),
    ] {
        assert!(
            Story::read(&text.as_str().into()).unwrap_err().to_string().contains(cause),
            "{text}"
        );
    }
}
