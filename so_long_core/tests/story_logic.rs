//! Stories with variables: the game, the proof and the saves.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use proptest::prelude::*;
use serde_json::{Value, json};
use so_long_core::lint::{Diagnostic, Rule, Settings};
use so_long_core::story::{self, Draft, Game, LoadError, Story};

use crate::support::{seeded, text_games};

const LAMPLIGHTER: &str = include_str!("../../stories/lamplighter.story.json");

fn scene(tag: usize, actions: Value) -> Value {
    json!({"tag": tag, "title": format!("S{tag}"), "description": "", "gameOver": actions == json!([]), "actions": actions})
}

/// Returns a story of a start with these variables and actions, and an ending with tag 1.
fn start_with(variables: Value, actions: Value) -> Value {
    let mut start = scene(0, actions);
    start["variables"] = variables;
    json!([start, scene(1, json!([]))])
}

fn faults(story: &Value) -> Vec<Diagnostic> {
    story::check(&story.to_string().as_str().into(), &Settings::default()).diagnostics().to_vec()
}

fn rules(story: &Value) -> Vec<Rule> {
    faults(story).iter().map(Diagnostic::rule).collect()
}

fn read(story: &Value) -> Story {
    Story::read(&story.to_string().as_str().into()).unwrap()
}

/// The state of a random story: its scene, `n`, `f`, and the scenes visited.
type State = (usize, i32, bool, u8);

/// Each is an expression, and the same in Rust. `None` is `maybe`.
type Test = (&'static str, fn(State) -> Option<bool>);
const TESTS: [Test; 9] = [
    ("true", |_| Some(true)),
    ("f", |state| Some(state.2)),
    ("not f or n == 1", |state| Some(!state.2 || state.1 == 1)),
    ("n >= 2", |state| Some(state.1 >= 2)),
    ("n < 1 and not visited(1)", |state| Some(state.1 < 1 && state.3 & 2 == 0)),
    ("visited(2) != f", |state| Some((state.3 & 4 != 0) != state.2)),
    ("-n * 2 + 1 < -2", |state| Some(state.1 > 1)),
    ("maybe and f", |state| if state.2 { None } else { Some(false) }),
    ("not maybe", |_| None),
];

type Change = (&'static str, fn(State) -> State);
const CHANGES: [Change; 5] = [
    ("{}", |state| state),
    (r#"[{"if": "n < 3", "set": {"n": "n + 1"}}]"#, |(scene, n, f, seen)| {
        (scene, (n + 1).min(3), f, seen)
    }),
    (r#"{"f": "not f"}"#, |(scene, n, f, seen)| (scene, n, !f, seen)),
    (r#"{"n": 0, "f": "n > 0"}"#, |(scene, n, _, seen)| (scene, 0, n > 0, seen)),
    (r#"[{"set": {"n": 2}}, {"if": "n == 2", "set": {"f": true}}]"#, |(scene, _, _, seen)| {
        (scene, 2, true, seen)
    }),
];

/// For each scene, its change, and each action's test, change and result.
type Plot = Vec<(usize, Vec<(usize, usize, usize)>)>;

fn plots() -> impl Strategy<Value = Plot> {
    (3..7_usize).prop_flat_map(|scenes| {
        let action = (prop_oneof![Just(0), 0..TESTS.len()], 0..CHANGES.len(), 0..scenes);
        prop::collection::vec((0..CHANGES.len(), prop::collection::vec(action, 0..4)), scenes)
    })
}

/// Writes one scene on each line.
fn write(plot: &Plot) -> String {
    let change = |index: usize| serde_json::from_str::<Value>(CHANGES[index].0).unwrap();
    let mut lines = Vec::new();
    for (tag, (entry, actions)) in plot.iter().enumerate() {
        let action = |&(test, set, result): &(usize, usize, usize)| json!({"prompt": "go", "if": TESTS[test].0, "set": change(set), "result": result});
        let mut scene = scene(tag, actions.iter().map(action).collect());
        scene["set"] = change(*entry);
        if tag == 0 {
            scene["variables"] = json!({"n": 0, "f": false});
        }
        lines.push(scene.to_string());
    }
    format!("[{}]", lines.join(",\n"))
}

fn enter(plot: &Plot, scene: usize, (_, n, f, seen): State) -> State {
    CHANGES[plot[scene].0].1((scene, n, f, seen | 1 << scene))
}

/// Returns the fewest moves to each state, with every `maybe` open or with none.
fn plain_search(plot: &Plot, start: State, maybe: bool) -> BTreeMap<State, usize> {
    let mut distances = BTreeMap::from([(start, 0)]);
    let mut waiting = VecDeque::from([start]);
    while let Some(state) = waiting.pop_front() {
        for &(test, change, result) in &plot[state.0].1 {
            let next = enter(plot, result, CHANGES[change].1(state));
            if TESTS[test].1(state).unwrap_or(maybe) && !distances.contains_key(&next) {
                distances.insert(next, distances[&state] + 1);
                waiting.push_back(next);
            }
        }
    }
    distances
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_proof_agrees_with_a_plain_search(plot in plots()) {
        let text = write(&plot);
        let start = enter(&plot, 0, (0, 0, false, 0));
        let sure = plain_search(&plot, start, false);
        let possible = plain_search(&plot, start, true);
        let is_ending = |state: &State| plot[state.0].1.is_empty();
        let can_end = |state: State, maybe| plain_search(&plot, state, maybe).keys().any(is_ending);
        let report = story::check(&text.as_str().into(), &Settings::default());
        let found = |rule| Vec::from_iter(report.diagnostics().iter().filter(|found| found.rule() == rule));
        let scene_of = |found: &&Diagnostic| found.labels()[0].span().unwrap().start().line() - 1;

        let nearest_trap = sure.iter().filter(|(state, _)| !can_end(**state, true)).map(|(_, moves)| *moves).min();
        let choices_in = |found: &&Diagnostic| found.message().split(' ').nth(1).unwrap().parse().unwrap_or(0);
        prop_assert_eq!(found(Rule::StoryTrap).iter().map(choices_in).min(), nearest_trap);

        let unreached = BTreeSet::from_iter((0..plot.len()).filter(|&scene| possible.keys().all(|state| state.0 != scene)));
        prop_assert_eq!(&BTreeSet::from_iter(found(Rule::StoryUnreachableScene).iter().map(scene_of)), &unreached);

        let mut closed = Vec::new();
        for (scene, (_, actions)) in plot.iter().enumerate().filter(|(scene, _)| !unreached.contains(scene)) {
            let is_closed = |test: usize| possible.keys().all(|&state| state.0 != scene || TESTS[test].1(state) == Some(false));
            closed.extend(actions.iter().filter(|action| is_closed(action.0)).map(|_| scene));
        }
        prop_assert_eq!(Vec::from_iter(found(Rule::StoryNeverOpen).iter().map(scene_of)), closed);

        if found(Rule::StoryNotProved).is_empty() && nearest_trap.is_none() {
            prop_assert!(possible.keys().all(|&state| can_end(state, false)));
        }
        prop_assert_eq!(text_games::story_is_sound(text.as_bytes()), nearest_trap.is_none());
        if let Ok(story) = Story::read(&text.as_str().into()) {
            for tag in (0..plot.len()).filter(|&tag| plot[tag].1.is_empty()) {
                let nearest = |states: &BTreeMap<State, usize>| states.iter().filter(|(state, _)| state.0 == tag).map(|(_, moves)| *moves).min();
                let wanted = nearest(&sure).map(|moves| (moves, true)).or(nearest(&possible).map(|moves| (moves, false)));
                prop_assert_eq!(story.walkthrough(tag as u64).map(|way| (way.inputs().len(), way.is_proved())), wanted);
            }
        }
    }
}

#[test]
fn expressions_have_their_precedence_and_are_clamped() {
    for (expression, wanted) in [
        ("1 + 2 * -3 - -1", "-4"),
        ("10 - 3 - 2", "5"),
        ("1000000000 * 1000000000 - 1", "999999999"),
        ("-1000000000 - 1000000000", "-1000000000"),
        ("not 1 > 2 and (false or true)", "true"),
        ("true or false and false", "true"),
        ("'it''s' == 'it''s'", "true"),
        ("'it''s'", "it's"),
    ] {
        let first = serde_json::from_str(wanted).unwrap_or(json!(""));
        let story = read(&start_with(
            json!({"a": first}),
            json!([{"prompt": "go", "result": 1, "set": {"a": expression}}]),
        ));
        let mut game = Game::new(&story);
        game.input("1");
        assert_eq!(game.value("a").unwrap(), wanted, "{expression}");
    }
}

#[test]
fn a_bad_expression_is_one_fault_inside_its_string() {
    let deep = "(".repeat(100_000);
    for (condition, marked, words) in [
        ("\t'é\"' == 'a' or cions > 1", "cions", "did you mean `coins`?"),
        ("coins = 1", "=", "compare with `==`"),
        ("1 < coins < 3", "<", "do not chain"),
        ("coins + true > 1", "+", "needs a number"),
        ("coins == 'a'", "==", "a number with a string"),
        ("visited(9)", "visited(9)", "no scene has tag 9"),
        ("coins", "coins", "true or false"),
        ("coins >", ">", "ends where a value"),
        ("coins > 1000000001", "1000000001", "too large"),
        (&deep, "(", "deeper than 64"),
    ] {
        let story = start_with(
            json!({"coins": 0}),
            json!([{"prompt": "go", "result": 1, "if": condition}]),
        );
        let [fault] = &faults(&story)[..] else { panic!("{condition}") };
        assert_eq!(&story.to_string()[fault.labels()[0].span().unwrap().bytes()], marked);
        assert!(
            fault.rule() == Rule::StoryExpression && fault.to_string().contains(words),
            "{fault}"
        );
    }
    for set in [json!({"coins": true}), json!({"key": "maybe"}), json!({"gold": 1})] {
        let story = start_with(
            json!({"coins": 0, "key": false}),
            json!([{"prompt": "go", "result": 1, "set": set}]),
        );
        assert_eq!(rules(&story), [Rule::StoryExpression], "{set}");
    }
}

#[test]
fn a_trap_tells_its_choices_its_values_and_what_is_missing() {
    let actions = json!([
        {"prompt": "Pay the ferry", "result": 1, "if": "coins >= 2"},
        {"prompt": "Buy a drink", "result": 0, "if": "coins > 0", "set": {"coins": "coins - 1"}},
    ]);
    let [trap] = &faults(&start_with(json!({"coins": 3}), actions))[..] else { panic!() };
    assert_eq!(
        trap.message(),
        "after 2 choices, no ending can be reached any more: the reader is in the scene `S0`, with coins = 1"
    );
    assert_eq!(
        trap.help().unwrap(),
        "to get there, type 2, 2 (`Buy a drink` → `Buy a drink`); give the reader a way to make `coins >= 2` true, or another ending"
    );
}

#[test]
fn a_counter_that_only_rises_is_proved_and_one_without_end_is_not() {
    let work = json!({"prompt": "Work", "result": 0, "set": {"n": "n + 2"}});
    let leave = |condition| json!({"prompt": "Leave", "result": 1, "if": condition});
    let story = |condition| start_with(json!({"n": 0}), json!([work, leave(condition)]));
    assert_eq!(rules(&story("n >= 5")), []);
    assert_eq!(read(&story("n >= 5")).walkthrough(1).unwrap().inputs(), ["1", "1", "1", "2"]);
    assert!(faults(&story("n == 4"))[0].message().contains("after 3 choices"));
    // Large states meet the limit sooner.
    let mut endless = story("n == 999999998");
    for index in 0..600 {
        let name = format!("v{index}");
        endless[0]["variables"][&name] = json!(0);
        endless[0]["actions"][1]["if"] =
            json!(format!("{name} == 0 and {}", endless[0]["actions"][1]["if"].as_str().unwrap()));
    }
    let [fault] = &faults(&endless)[..] else { panic!() };
    assert!(
        fault.rule() == Rule::StoryNotProved
            && fault.help().unwrap().starts_with("`n` has gone from 0")
    );
}

#[test]
fn unread_code_is_no_dead_end_and_may_lead_anywhere() {
    let mut story = json!([scene(0, json!([])), scene(1, json!([]))]);
    story[0]["gameOver"] = json!(false);
    story[0]["unreadCode"] = json!("<<go>>");
    let [fault] = &faults(&story)[..] else { panic!() };
    assert!(
        fault.rule() == Rule::StoryNotProved
            && fault.to_string().contains("`<<go>>`")
            && fault.to_string().contains("`S1`")
    );
}

#[test]
fn a_reader_sees_values_and_only_what_is_open() {
    let mut story = start_with(
        json!({"n": 1, "key": false}),
        json!([
            {"prompt": "Unlock", "result": 1, "if": "key"},
            {"prompt": "Guess {n}", "result": 0, "password": {"value": "\"a\"", "fail": 0}, "set": {"key": true}},
        ]),
    );
    story[0]["set"] = json!([{"if": "n < 5", "set": {"n": "n + 1"}}]);
    story[0]["description"] = json!([["{n} {{n}} {m} {{m}}", {"if": "key", "text": "!"}], {"if": "key", "text": "Open."}, {"if": "maybe", "text": "Hm."}]);
    let story = read(&story);
    let mut game = Game::new(&story);
    assert_eq!(game.scene().description(), "2 {n} {m} {{m}}\nHm.");
    for line in ["1", "b"] {
        game.input(line);
    }
    assert!(game.was_answer_wrong() && game.scene().prompts().eq(["Guess 3"]));
    for line in ["1", "“A”"] {
        game.input(line);
    }
    assert_eq!(game.scene().description(), "4 {n} {m} {{m}}!\nOpen.\nHm.");
    assert!(game.scene().prompts().eq(["Unlock", "Guess 4"]));
    game.go_to(0).unwrap();
    assert!(game.scene().prompts().eq(["Guess 2"]));
}

#[test]
fn a_scene_that_leads_on_for_ever_is_a_trap_and_does_not_hang_a_draft() {
    let mut story = start_with(json!({}), json!([{"prompt": "go", "result": 1}]));
    story[0]["leadsOn"] = json!([{"result": 0}]);
    assert!(rules(&story).contains(&Rule::StoryTrap));
    let draft = Draft::read(&story.to_string().as_str().into()).unwrap();
    assert_eq!(draft.play().scene().prompts().count(), 0);
}

#[test]
fn a_save_restores_values_applies_nothing_and_knows_its_story() {
    let story = Story::read(&LAMPLIGHTER.into()).unwrap();
    let mut game = Game::new(&story);
    game.input("3");
    assert_eq!(game.save(), include_str!("format_1/lamplighter.save.txt").replace('\r', ""));
    let save = game.save().as_str().into();
    let load_in = |text: &str| {
        let story = Story::read(&text.into()).unwrap();
        let mut game = Game::new(&story);
        game.load(&save)?;
        game.input("1");
        Ok((game.value("coins").unwrap(), game.scene().prompts().count()))
    };
    assert_eq!(
        load_in(&LAMPLIGHTER.replace("The Lamplighter", "Another title")),
        Ok(("4".into(), 4))
    );
    assert_eq!(
        load_in(&LAMPLIGHTER.replace("so_long sample", "other")),
        Err(LoadError::OtherStory("The Lamplighter".into()))
    );
    assert_eq!(
        load_in(&LAMPLIGHTER.replace("'cold'", "'wet'")),
        Err(LoadError::OtherValue("mood".into()))
    );
    assert_eq!(
        game.load(&game.save().replace("\"version\": 1", "\"version\": 2").as_str().into()),
        Err(LoadError::LaterVersion(2))
    );
    assert!(matches!(game.load(&game.save()[..60].into()), Err(LoadError::NotASave(_))));
    game.load(&"4".into()).unwrap();
    assert_eq!(game.scene().title(), "The Tower Door");
}

#[test]
fn a_name_in_an_expression_leads_to_its_declaration() {
    let target = |mark: &str| {
        let found = story::find_target(
            &LAMPLIGHTER.into(),
            LAMPLIGHTER.find(mark).unwrap() + mark.len() - 1,
        );
        found.map(|bytes| bytes.start)
    };
    assert_eq!(target("\"if\": \"bell"), LAMPLIGHTER.find("\"bell\""));
    assert_eq!(
        target("not visited(3"),
        LAMPLIGHTER.find("3,\n    \"title").or(LAMPLIGHTER.find("3,\r\n    \"title"))
    );
}
