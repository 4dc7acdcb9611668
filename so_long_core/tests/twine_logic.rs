//! What a Twine story does, and what its reader sees, after an import.

use std::fs;
use std::path::Path;

use so_long_core::convert::{TweeImport, from_twee, from_twine_html, to_twee};
use so_long_core::lint::{Rule, Settings};
use so_long_core::story::{self, Draft, Game, LoadError, Story};

fn sample(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/twine").join(name))
        .unwrap()
}

fn import(twee: &str) -> TweeImport {
    from_twee(&[("a.twee", twee.into())]).unwrap()
}

fn declared(format: &str, passages: &str) -> TweeImport {
    import(&format!(
        ":: StoryData\n{{\"format\": \"{format}\"}}\n:: Start\n{passages}\n:: End\nBye."
    ))
}

fn faults(import: &TweeImport) -> Vec<(Rule, String)> {
    let report = story::check(&import.json().into(), &Settings::default());
    report.diagnostics().iter().map(|found| (found.rule(), found.to_string())).collect()
}

/// Chooses these prompts, and returns the scene as `title: description [prompts]`.
fn after(import: &TweeImport, prompts: &[&str]) -> String {
    let draft = Draft::read(&import.json().into()).unwrap();
    let mut game = draft.play();
    for prompt in prompts {
        let index = game.scene().prompts().position(|shown| shown == *prompt);
        game.input(
            &(index.unwrap_or_else(|| panic!("no `{prompt}` in {}", import.json())) + 1)
                .to_string(),
        );
    }
    let scene = game.scene();
    format!(
        "{}: {} [{}]",
        scene.title(),
        scene.description(),
        Vec::from_iter(scene.prompts()).join("|")
    )
}

#[test]
fn the_boat_takes_its_true_number_of_moves_also_after_an_export() {
    let boat = import(&sample("boat.twee"));
    assert_eq!(faults(&boat), []);
    let story = Story::read(&boat.json().into()).unwrap();
    let again = Story::read(&import(&to_twee(&story).0).json().into()).unwrap();
    for story in [story, again] {
        assert_eq!(Vec::from_iter(story.walkthroughs().map(|way| way.inputs().len())), [18, 2]);
    }
}

#[test]
fn both_bugs_of_the_broken_boat_are_named() {
    let boat = import(&sample("boat_broken.twee"));
    assert_eq!(
        boat.warnings(),
        ["a.twee:35: the passage `Door` reads `$kye`, which is never set; did you mean `$key`?"]
    );
    let closed =
        Vec::from_iter(faults(&boat).into_iter().filter(|(rule, _)| *rule == Rule::StoryNeverOpen));
    assert!(
        closed.len() == 2
            && closed[1].1.contains("`coins >= 4`")
            && closed[1].1.contains("from 0 to 2"),
        "{closed:?}"
    );
}

#[test]
fn nothing_is_dropped_or_invented() {
    for (name, start, rules) in [
        ("chapbook_vars", "A hall. Go down [Go down]", &[Rule::StoryNotProved; 2][..]),
        ("empty_passage", " [Left|Right]", &[Rule::StoryDeadEnd]),
        ("end_tag_start", "A title page. Begin [Begin]", &[]),
        ("html", "A room. [Out]", &[]),
        (
            "included_twice",
            "First verse.\nRow, Ann, row!\nSecond verse.\nRow, Ann, row! [End]",
            &[],
        ),
        ("no_ending", " [Sign|Road]", &[Rule::StoryTrap]),
        ("quoted_label", " [A 9\" nail|A rope]", &[]),
        ("relative_address", "Next Manual [Next]", &[]),
        ("script_tag", " [Read the play]", &[]),
        ("slash_star", "yes/no Next left/right [Next]", &[]),
        ("verbatim", "[[not a link]] and [[nor this]] and [[nor that]] [Shed]", &[]),
        ("widget_named_end", " [Next]", &[]),
        ("widget_target", "A room. On [On]", &[]),
    ] {
        let story = import(&sample(&format!("{name}.twee")));
        assert_eq!(after(&story, &[]), format!("Start: {start}"), "{name}");
        assert_eq!(
            Vec::from_iter(faults(&story).into_iter().map(|(rule, _)| rule)),
            rules,
            "{name}"
        );
    }
    let error =
        from_twine_html("a.html", &sample("cut_short.html").as_str().into(), None).unwrap_err();
    assert!(error.to_string().contains("cut short"));
}

#[test]
fn harlowe_runs_from_top_to_bottom() {
    for (passages, prompts, wanted) in [
        (
            "(if: not $seen)[New $n.(set: $seen to true)](else:)[Old $n.](set: $n to it + 1) Now $n. [[Start]]",
            &["Start"][..],
            "Start: Old 1. Now 2. Start [Start]",
        ),
        (
            "(set: $a to 2)(if: $a is 1 or 2)[yes](else-if: $a > 0 and < 5)[no] [[End]]",
            &[],
            "Start: yes End [End]",
        ),
        (
            "(if: visits is 2)[Twice.] (if: (history:) contains \"Start\")[Again.]\n[[Start]]",
            &["Start"],
            "Start: Twice. Again. [Start]",
        ),
        (
            "(set: $bag to (a: 'key', 'map'))[[B]]\n:: B\n(set: $bag to it - (a: 'key'))$bag\n(if: $bag contains 'key')[[[End]]]",
            &["B"],
            "B: map []",
        ),
        ("[[B]]\n:: B\n(if: $a is 0)[(go-to: 'C')](set: $a to 5)\n:: C\n$a", &["B"], "C: 0 []"),
        (
            "A [box]<b|.|secret)[ A key! [[End]]](click: ?b)[(show: ?secret)]",
            &[],
            "Start: A box. [box]",
        ),
        (
            "A [box]<b|.|secret)[ A key! [[End]]](click: ?b)[(show: ?secret)]",
            &["box"],
            "Start: A box. A key! End [End]",
        ),
        ("(set: $to to 'End')(link-goto: 'Go', $to)", &["Go"], "End: Bye. []"),
        (
            "(set: $red to (color: red))$red[**Hot** ''tea''] {a\nb} \\\nc `*d*`\n# Head\n[[End]]",
            &[],
            "Start: Hot tea a b c *d*\nHead [End]",
        ),
        (
            "(if: $f is false)[Unset is not false.]Text\n[[B]]\n:: B\n(set: $f to false)[[Start]]",
            &[],
            "Start: Text [B]",
        ),
        (
            "[[<img src=a.png alt=\"A cat\">->End]] [[<div\ntitle='Tail'></div>->End]] [[<img src=b>->End]]",
            &[],
            "Start:  [A cat|Tail|End]",
        ),
        (
            "[[B]]\n:: Up [startup]\n(set: $n to 1)(set: $n to it * 3)\n:: Top [header]\n$n:\n:: B\n(set: $n to 4)[[Start]]",
            &["B", "Start"],
            "Start: 4: [B]",
        ),
    ] {
        assert_eq!(after(&declared("Harlowe", passages), prompts), wanted, "{passages}");
    }
}

#[test]
fn sugarcube_runs_from_top_to_bottom() {
    for (passages, prompts, wanted) in [
        (
            "[[Pay|B][$gold -= 2; $paid to true]]\n:: StoryInit\n<<set $gold = 5>>\n:: B\n$gold <<if $paid>>paid<<else>>free<</if>>",
            &["Pay"][..],
            "B: 3 paid []",
        ),
        (
            "<<set $me to {hp: 2}>><<set $me.hp++>><<switch $me.hp>><<case 1 2>>low<<case 3>>full<<default>>odd<</switch>>",
            &[],
            "Start: full []",
        ),
        (
            "<<if $n lt 1>>small<</if>><<if ndef $n>>unset<</if>>\n[[B]]\n:: B\n<<set $n to 0>>",
            &[],
            "Start: unset [B]",
        ),
        (
            "[[A]] [[B]]\n:: A\n[[Map]]\n:: B\n[[Map]]\n:: Map\n<<return>>",
            &["B", "Map", "Return"],
            "B:  [Map]",
        ),
        (
            "[[A]] [[B]]\n:: A\n[[Map]]\n:: B\n[[Map]] [[End]]\n:: Map\n<<back>>",
            &["A", "Map", "Back"],
            "A:  [Map]",
        ),
        (
            "<<link 'Roll'>><<if visited('End')>><<goto 'Start'>><<else>><<goto 'End'>><</if>><</link>>",
            &["Roll"],
            "End: Bye. []",
        ),
        (
            "A box. <<link 'Open'>>no<<replace '#a'>>A key! [[End]]<</replace>><</link>>",
            &["Open"],
            "Start: A box. Open A key! End [Open|End]",
        ),
        ("<<timed 2s>><<goto 'End'>><</timed>>Wait.", &[], "Start: Wait. [Continue]"),
        (
            "<<set $bag to []>><<run $bag.push('key')>><<if $bag.includes('key')>>[[End]]<</if>>",
            &[],
            "Start:  [End]",
        ),
        (
            "!Head\n@@.red;Hot@@ //tea//<br>$$5 /* no */<<silently>>no<</silently>>\n[[End]]",
            &[],
            "Start: Head\nHot tea\n$5 [End]",
        ),
    ] {
        assert_eq!(after(&declared("SugarCube", passages), prompts), wanted, "{passages}");
    }
}

#[test]
fn a_link_that_is_taken_away_is_closed() {
    let one_coin = [
        (
            "Harlowe",
            "|pile>[(link-repeat: 'Take')[(set: $coins to it + 1)(replace: ?pile)[Empty.]]]",
        ),
        ("Harlowe", "|pile>[(link-repeat: 'Take')[(set: $coins to it + 1)(hide: ?pile)]]"),
        (
            "SugarCube",
            "<div id='pile'><div></div><<link 'Take'>><<set $coins++>><<replace '#pile'>>Empty.<</replace>><</link>></div>",
        ),
        (
            "SugarCube",
            "@@#pile;<<link 'Take'>><<set $coins++>><<remove '#lamp, #pile'>><</link>>@@",
        ),
    ];
    for (format, pile) in one_coin {
        let (start, gate) = match format {
            "Harlowe" => ("(set: $coins to 0)", "(if: $coins > 1)[[[Buy->End]]]"),
            _ => ("<<set $coins to 0>>", "<<if $coins > 1>>[[Buy->End]]<</if>>"),
        };
        let story = declared(format, &format!("{start}{pile}\n[[Shop]]\n:: Shop\n{gate}\n[[End]]"));
        assert!(after(&story, &[]).ends_with("[Take|Shop]"), "{pile}");
        assert!(after(&story, &["Take"]).ends_with("[Shop]"), "{pile}");
        let rules = Vec::from_iter(faults(&story).into_iter().map(|(rule, _)| rule));
        assert_eq!(rules, [Rule::StoryNeverOpen], "{pile}");
    }
}

#[test]
fn a_hook_shows_only_its_last_contents_and_its_first_at_each_visit() {
    let story = declared(
        "Harlowe",
        "|view>[A hall. [[Out->End]]]\n\
        (link-repeat: 'Left')[(replace: ?view)[A stair. [[Up->Start]]]]\n\
        (link-repeat: 'Right')[(replace: ?view)[A wall.]]",
    );
    for (inputs, contents, actions) in [
        (&["Left"][..], "A stair.", "[Left|Up|Right]"),
        (&["Left", "Right"], "A wall.", "[Left|Right]"),
        (&["Left", "Up"], "A hall.", "[Out|Left|Right]"),
    ] {
        let shown = after(&story, inputs);
        assert!(shown.contains(contents) && shown.ends_with(actions), "{shown}");
        assert_eq!(shown.matches("A ").count(), 1, "{shown}");
    }
    let delayed =
        declared("Harlowe", "|view>[[[Run->End]]](after: 5s)[(replace: ?view)[Too late.]]");
    assert!(after(&delayed, &[]).ends_with("[Run]"));
}

#[test]
fn a_replacement_that_is_written_before_its_element_keeps_its_links() {
    let story = declared(
        "SugarCube",
        "<<done>><<replace '#door'>>[[End]]<</replace>><</done>><div id='door'>Shut.</div>",
    );
    assert!(after(&story, &[]).ends_with("[End]"));
    assert_eq!(faults(&story), []);
}

#[test]
fn a_menu_that_draws_itself_again_keeps_its_links() {
    let harlowe = declared(
        "Harlowe",
        "(set: $coins to 0)|menu>[(display: 'Menu')]\n:: Menu\n\
        (link: 'Dig')[(if: $coins < 2)[(set: $coins to it + 1)](replace: ?menu)[(display: 'Menu')]]\n\
        (link: 'Help')[(replace: ?menu)[(link: 'Back')[(replace: ?menu)[(display: 'Menu')]]]]\n\
        [[Shop]]\n:: Shop\n(if: $coins > 1)[[[Buy->End]]](else:)[[[Start]]]",
    );
    let sugarcube = declared(
        "SugarCube",
        "<<set $coins to 0>><div id='menu'><<include 'Menu'>></div>\n:: Menu\n\
        <<link 'Dig'>><<if $coins < 2>><<set $coins++>><</if>><<replace '#menu'>><<include 'Menu'>><</replace>><</link>>\n\
        <<link 'Help'>><<replace '#menu'>><<link 'Back'>><<replace '#menu'>><<include 'Menu'>><</replace>><</link>><</replace>><</link>>\n\
        [[Shop]]\n:: Shop\n<<if $coins > 1>>[[Buy->End]]<<else>>[[Start]]<</if>>",
    );
    for story in [harlowe, sugarcube] {
        assert!(after(&story, &["Dig", "Help"]).ends_with("[Back]"));
        assert!(after(&story, &["Help", "Back", "Dig"]).ends_with("[Dig|Help|Shop]"));
        assert!(after(&story, &["Dig", "Dig", "Shop"]).ends_with("[Buy]"));
        assert_eq!(faults(&story), []);
    }
    let unlocked = declared(
        "Harlowe",
        "(set: $key to false)|menu>[(display: 'Menu')]\n:: Menu\n\
        (link: 'Dig')[(set: $key to true)(replace: ?menu)[(display: 'Menu')]](if: $key)[[[End]]]",
    );
    let found = faults(&unlocked);
    assert!(!found.is_empty() && found.iter().all(|(rule, _)| *rule == Rule::StoryNotProved));
}

#[test]
fn what_cannot_be_read_is_never_claimed() {
    for (passages, named) in [
        ("<<travel 'End'>>", "<<travel 'End'>>"),
        ("<<script>>Engine.play('End')<</script>>", "Engine.play"),
        (
            "<<run leave()>>\n:: Code [script]\nfunction leave() { next(); }\nfunction next() { Engine.play('End'); }",
            "leave()",
        ),
        (
            "<<set $key to false>><<run State.variables.key = true>><<if $key>>[[End]]<</if>>",
            "maybe",
        ),
        ("<<set $die to random(1, 6)>><<set $six to $die is 6>><<if $six>>[[End]]<</if>>", "maybe"),
        (
            "<<set $n to 0>><<gain>><<if $n gt 0>>[[End]]<</if>>\n:: Code [script]\nMacro.add('gain', {handler() { State.variables.n++; }});",
            "maybe",
        ),
        ("<<textbox '$word' ''>><<if $word is 'heron'>>[[End]]<</if>>", "maybe"),
    ] {
        let found = faults(&declared("SugarCube", passages));
        assert!(
            found.iter().all(|(rule, _)| *rule == Rule::StoryNotProved)
                && found[0].1.contains(named),
            "{passages}: {found:?}"
        );
    }
}

#[test]
fn a_branch_that_says_the_end_is_an_ending_and_a_footer_gives_no_warning() {
    let passages = "[[Fight]] [[End]]\n:: Fight\n(set: $hits to it + 1)(if: $hits > 1)[GAME OVER](else:)[[[Start]]]\n\
                    :: Foot [footer]\n(if: $hits > 0)[[[Rest->End]]]";
    let story = declared("Harlowe", passages);
    assert_eq!(faults(&story), []);
    assert_eq!(after(&story, &["Fight", "Start", "Fight"]), "Fight: GAME OVER []");
}

#[test]
fn a_save_finds_its_passage_after_an_edit() {
    let read = |twee: &str| Story::read(&import(twee).json().into()).unwrap();
    let first = read(":: Start\n[[A]] [[B]]\n:: A\n[[C]]\n:: B\n[[C]]\n:: C\nBye.");
    let save_at = |input| {
        let mut game = Game::new(&first);
        game.input(input);
        game.save().as_str().into()
    };
    let second = read(":: Start\n[[B]]\n:: B\n[[C]]\n:: C\nBye.");
    let mut game = Game::new(&second);
    game.load(&save_at("2")).unwrap();
    assert_eq!(game.scene().title(), "B");
    assert_eq!(game.load(&save_at("1")), Err(LoadError::SceneGone("A".into())));
}

#[test]
fn a_long_name_with_many_back_links_grows_only_as_its_source() {
    let name = "n".repeat(50_000);
    let links = String::from_iter((0..300).map(|page| format!("[[{page}]]")));
    for back in ["<<back>>", "<<return>>"] {
        let pages = String::from_iter((0..300).map(|page| format!(":: {page}\n{back}\n")));
        let twee = format!(":: Start\n[[{name}]]{links}\n:: {name}\n{links}\n{pages}");
        assert!(import(&twee).json().len() < 20 * twee.len());
    }
}

#[test]
fn deep_nesting_is_refused() {
    for opening in ["(if: $a)[", "<<if $a>>", "(link: 'a')["] {
        let twee = format!(":: Start\n{}", opening.repeat(20_000));
        assert!(
            from_twee(&[("a.twee", twee.as_str().into())])
                .unwrap_err()
                .to_string()
                .contains("nested deeper")
        );
    }
}
