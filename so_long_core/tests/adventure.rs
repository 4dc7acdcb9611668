//! Adventures.

use crate::support::{seeded, text_games};
use proptest::prelude::*;
use serde_json::{Value, json};
use so_long_core::adventure::{self, Files, Game, Limit, Limits, Pack};
use so_long_core::lint::{Rule, Settings};

/// A location for each count of landmarks.
fn texts(landmarks: &[usize], quests: usize) -> [String; 3] {
    let location = |(index, &count): (usize, &usize)| json!({"name": format!("Place_{index}"), "description": "d", "landmarks": (0..count).map(|mark| format!("mark {mark}")).collect::<Value>()});
    let item = |n| json!({"itemAlias": format!("item{n}"), "name": format!("Item {n}"), "description": "", "itemTargetAlias": format!("target{n}")});
    let target = |n| json!({"alias": format!("target{n}"), "name": "Target", "description": "", "requiredItemAlias": format!("item{n}"), "completedDescription": "done"});
    [
        landmarks.iter().enumerate().map(location).collect(),
        (0..quests).map(item).collect(),
        (0..quests).map(target).collect(),
    ]
    .map(|list: Value| list.to_string())
}

fn files([locations, items, targets]: &[String; 3]) -> Files {
    Files::new(locations.as_str().into(), items.as_str().into(), targets.as_str().into())
}

fn limits(values: [usize; 4]) -> Limits {
    Limit::ALL
        .iter()
        .zip(values)
        .fold(Limits::default(), |all, (&limit, value)| all.with(limit, value as u32))
}

fn game(landmarks: &[usize], values: [usize; 4], seed: u64) -> Game {
    Game::new(&Pack::read(&files(&texts(landmarks, 4))).unwrap(), limits(values), seed).unwrap()
}

/// The most locations in a branch that has these steps and wrong turns left.
fn capacity(steps: usize, turns: usize, has_turned: bool) -> usize {
    match (steps, turns) {
        (0, _) => 1,
        (_, 0) if has_turned => 1,
        (_, 0) => 1 + steps,
        _ => 1 + capacity(steps - 1, turns, has_turned) + 3 * capacity(steps - 1, turns - 1, true),
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_world_is_grown_and_won_whenever_one_exists(
        landmarks in proptest::collection::vec(prop_oneof![Just(0), 0..5usize], 0..30),
        values @ [depth, turns, countdown, quests] in [1..6usize, 0..4, 1..25, 1..5],
        seed: u64,
    ) {
        let mut later = landmarks.get(2..).unwrap_or_default().to_vec();
        later.sort_by(|a, b| b.cmp(a));
        later.truncate(capacity(depth - 1, turns, false) - 1);
        let exists = landmarks.len() > depth && quests <= 3
            && landmarks[0] + landmarks[1] + later.iter().sum::<usize>() >= countdown + quests
            && later.first().unwrap_or(&landmarks[1]) > &0;
        prop_assert_eq!(text_games::pack_is_sound(&files(&texts(&landmarks, 3)), limits(values), seed), exists);
        if exists {
            let places = game(&landmarks, values, seed).places();
            let steps = |place| std::iter::successors(Some(place), |&at: &usize| places[at].parent()).count() - 1;
            let onward = |place| places.iter().filter(|other| other.parent() == Some(place)).count();
            prop_assert_eq!((places[0].name(), places[1].name(), onward(0)), ("Place 0", "Place 1", 1));
            prop_assert_eq!((0..places.len()).map(steps).max(), Some(depth));
            prop_assert!((0..places.len()).all(|place| onward(place) <= 4 && places[..place].iter().all(|other| other.name() != places[place].name())));
        }
    }
}

#[test]
fn onward_paths_have_their_chances() {
    let pack = Pack::read(&files(&texts(&[3; 12], 1))).unwrap();
    let mut tally = [0usize; 4];
    for seed in 0..4000 {
        tally[Game::new(&pack, limits([2, 2, 1, 1]), seed).unwrap().places().len() - 3] += 1;
    }
    assert!(
        tally.iter().zip([800, 1600, 1200, 400]).all(|(&seen, wanted)| seen.abs_diff(wanted) < 100),
        "{tally:?}"
    );
}

#[test]
fn only_searches_after_picking_the_item_count_and_repeats_do() {
    let mut game = game(&[4, 1], [1, 0, 4, 1], 0);
    let choose = |game: &mut Game, start: &str| {
        game.choose(
            game.choices()
                .into_iter()
                .find(|&choice| game.describe(choice).starts_with(start))
                .unwrap(),
        )
    };
    for start in
        ["Search", "Go to", "Search", "Look for", "Search", "Go back", "Search", "Search", "Search"]
            .iter()
    {
        choose(&mut game, start);
    }
    assert_eq!((game.sought().is_some(), game.inventory().count()), (true, 0));
    choose(&mut game, "Search");
    assert_eq!((game.sought(), game.inventory().count()), (None, 1));
}

#[test]
fn each_fault_is_one_diagnostic() {
    let found = |file: usize, old: &str, new: &str, values| {
        let mut texts = texts(&[2; 6], 2);
        texts[file] = texts[file].replacen(old, new, 1);
        let report = adventure::check(&files(&texts), limits(values), &Settings::default());
        report
            .diagnostics()
            .iter()
            .map(|found| {
                (
                    found.rule(),
                    found
                        .labels()
                        .iter()
                        .map(|label| label.file().unwrap()[..6].to_owned())
                        .collect::<Vec<_>>()
                        .join(" "),
                )
            })
            .collect::<Vec<_>>()
    };
    const USUAL: [usize; 4] = [4, 2, 4, 1];
    for (file, old, new, values, rule, places) in [
        (0, "[", "", USUAL, Rule::AdventureSyntax, "locati"),
        (0, "\"Place_3\"", "\" \"", USUAL, Rule::AdventureSchema, "locati"),
        (1, "\"item0\"", "7", USUAL, Rule::AdventureSchema, "items."),
        (0, "Place_3", "Place_2", USUAL, Rule::AdventureDuplicateName, "locati locati"),
        (2, "target1", "target0", USUAL, Rule::AdventureDuplicateName, "itemTa itemTa"),
        (1, "target0", "target1", USUAL, Rule::AdventureAliasMismatch, "items. itemTa"),
        (1, "target0", "typo", USUAL, Rule::AdventureAliasMismatch, "items. itemTa"),
        (1, "item0", "typo", USUAL, Rule::AdventureAliasMismatch, "items. itemTa"),
        (2, "item1", "typo", USUAL, Rule::AdventureAliasMismatch, "items. itemTa"),
        (2, "}]", "},]", USUAL, Rule::AdventureNonstandardJson, "itemTa"),
        (0, "", "", [1_000_000, 2, 4, 1], Rule::AdventureTooFewLocations, ""),
        (0, "", "", [4, 1_000_000, 1_000_000, 1], Rule::AdventureTooFewLandmarks, ""),
        (0, "", "", [4, 2, 4, 1_000_000], Rule::AdventureTooFewQuests, ""),
    ] {
        assert_eq!(found(file, old, new, values), [(rule, places.to_owned())], "{old} to {new}");
    }
}

/// A seed is a file format: this snapshot must never change.
#[test]
fn seeds_are_pinned() {
    let landmarks: Vec<usize> = (0..30).map(|index| index % 4).collect();
    let world = |(values, seed)| {
        let mut game = game(&landmarks, values, seed);
        let mut lines = vec![
            game.places()
                .iter()
                .map(|place| format!("{}<{}", place.name(), place.parent().unwrap_or(0)))
                .collect::<Vec<_>>()
                .join(", "),
        ];
        for number in game.walkthrough().unwrap() {
            let choice = game.choices()[number - 1];
            lines.push(format!("{number} {}", game.describe(choice)));
            game.choose(choice);
        }
        lines.join("; ")
    };
    insta::assert_snapshot!([([4, 2, 4, 1], 7), ([3, 1, 12, 2], u64::MAX)].map(world).join("\n"));
}
