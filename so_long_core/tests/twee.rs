//! Stories to and from Twee, and as a page or a drawn graph.

use crate::support::seeded;
use proptest::prelude::*;
use serde_json::{Value, json};
use so_long_core::Document;
use so_long_core::convert::{from_twee, from_twine_html, to_html, to_svg, to_twee};
use so_long_core::story::{Diagram, Story};

const CAVE: &str = r#":: StoryTitle
The Cave

:: Hall [dark big] {"position":"100,200"}
You may [[Rest]] here. <!-- [[Hidden]]
still hidden -->
\:: no header
* [[Climb|Odd [1] one]]
[[a->b->Rest]]
[[Mouth<-Leave]]

:: StoryData
{"start": "Mouth", "format": "SugarCube"}

:: Code [script]
[[Hall]]

:: Mouth
<<set $a to [[1], [2]]>>(note: wind)
<<link [[Enter|Hall]]>><</link>> [[Dig|Pit][$b to 1]] [[Map|https://example.com]]

:: Rest
Tom &amp; you sleep (for $5).<style>p {}</style>

:: Odd \[1\] one
<<goto $next>>
"#;

fn import(text: &str) -> (Value, Vec<String>) {
    let import = from_twee(&[("a.twee", text.into())]).unwrap();
    (serde_json::from_str(import.json()).unwrap(), import.warnings().to_vec())
}

fn story_saying(text: &str) -> Document {
    let locked = json!({"prompt": text, "result": 1, "password": {"value": "-->", "fail": 0}});
    let scenes = json!([
        {"tag": 0, "title": text, "description": text, "gameOver": false, "actions": [locked]},
        {"tag": 1, "title": text, "description": "", "gameOver": true, "actions": []},
    ]);
    scenes.to_string().as_str().into()
}

#[test]
fn passages_become_scenes_with_the_start_first() {
    let (scenes, warnings) = import(CAVE);
    let dig = json!({"prompt": "Dig", "result": 4, "set": {"b": 1}});
    let go = |prompt, result| json!({"prompt": prompt, "result": result});
    let mouth = ["(note: wind)", "Enter Dig Map"];
    assert_eq!(
        scenes,
        json!([
            {"tag": 0, "storyTitle": "The Cave", "sceneId": "Mouth", "variables": {"b": 0, "next": false}, "title": "Mouth", "description": mouth, "gameOver": false,
             "actions": [go("Enter", 1), dig]},
            {"tag": 1, "sceneId": "Hall", "title": "Hall", "description": ["You may Rest here.", ":: no header"], "gameOver": false,
             "actions": [go("Rest", 2), go("Climb", 3), go("a->b", 2), go("Leave", 0)]},
            {"tag": 2, "sceneId": "Rest", "title": "Rest", "description": "Tom & you sleep (for $5).", "gameOver": true, "actions": []},
            {"tag": 3, "sceneId": "Odd [1] one", "title": "Odd [1] one", "description": "", "unreadCode": "<<goto $next>>", "gameOver": false, "actions": []},
        ])
    );
    assert_eq!(
        warnings,
        [
            "a.twee:20: the passage `Mouth` links to `Pit`, which is no passage; that is tag 4",
            "a.twee:26: the passage `Odd [1] one` reads `$next`, which is never set",
        ]
    );
    assert_eq!(import(&format!("\u{FEFF}{}", CAVE.replace('\n', "\r\n"))), (scenes, warnings));
}

/// Returns each scene as `title: prompt>target, …`, with `!` after an ending.
fn plot(scenes: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let link = |action: &Value| {
        format!(
            "{}>{}",
            text(&action["prompt"]),
            text(&scenes[action["result"].as_u64().unwrap() as usize]["title"])
        )
    };
    let scene = |scene: &Value| {
        let links = Vec::from_iter(scene["actions"].as_array().unwrap().iter().map(link));
        format!(
            "{}{} {}",
            text(&scene["title"]),
            if scene["gameOver"] == true { "!" } else { ":" },
            links.join(", ")
        )
    };
    scenes.as_array().unwrap().iter().map(scene).collect()
}

#[test]
fn a_link_with_a_literal_target_is_a_link_however_it_is_written() {
    for (markup, prompt) in [
        (r#"(link-goto: "Go", "B")"#, "Go"),
        ("(Link-Goto: 'B')", "B"),
        (r#"(link-goto: "B", (t8n: "dissolve"))"#, "B"),
        (r#"(live: 2s)[(go-to: "B")]"#, "Continue"),
        (r#"(if: $a's last is "x")[(redirect: "B")]"#, "Continue"),
        (r#"(link: "Go (now)")[(set: $a to 1)(goto: "B")]"#, "Go (now)"),
        (r#"(link-reveal-goto: "Go", "B")[(set: $a to 1)]"#, "Go"),
        (r#"Go (click-goto: "Go", "B")"#, "Go"),
        (r#"(if: $a)[[[Go->B]]]"#, "Go"),
        (r#"<<link "Go" "B">><</link>>"#, "Go"),
        (r#"<<button "Go">><<set $a[1] to 2>><<goto "B">><</button>>"#, "Go"),
        ("<<link [[B]]>><</link>>", "B"),
        ("[img[Go|a.png][B][$a to 1]]", "Go"),
        (r#"<a data-passage="B" class="x">Go</a>"#, "Go"),
        ("[[Go|B][$a to $b[1]]] /* [[C]] */ /% [[D]] %/", "Go"),
        (r#"(display: "Part")"#, "Go"),
        ("<<include 'Part'>>", "Go"),
        ("<<door>>", "Go"),
    ] {
        let widget = ":: W [widget]\n<<widget \"door\">><<include Part>><</widget>>";
        let text = format!(
            ":: Start\n{markup}\n:: B\nBye.\n:: Part\n(display: \"Part\")[[Go|B]]\n{widget}"
        );
        assert_eq!(
            plot(&import(&text).0),
            [format!("Start: {prompt}>B"), "B! ".into()],
            "{markup}"
        );
    }
}

#[test]
fn endings_and_back_links_are_as_the_author_meant() {
    let text = ":: Start\n[[A]] [[Note]] [[Bye]]\n:: A\n[[Note]] [[Won]]\n:: Note\n<<back>>\n\
                :: Bye\nBye &mdash; A & B, $name.(set: $a to 1)\n:: Won [Ending]\n[[Start]]\n:: Test [debug-header]\n";
    let (scenes, _) = import(text);
    assert_eq!(plot(&scenes)[2..], ["Note: Back>Start, Back>A", "Bye! ", "Won! "]);
    assert_eq!(scenes[3]["description"], "Bye — A & B, {name}.");
    assert_eq!(plot(&import(":: Start\n[[A]]\n:: A\n[[Again|Start]]\n:: Notes").0)[1], "A! ");
    assert_eq!(
        plot(&import(":: Start\n[[A]][[B]]\n:: A\n[[Start]]\n:: B\nBye.").0)[1],
        "A: Start>Start"
    );
}

#[test]
fn what_is_assumed_or_skipped_is_said() {
    let text = ":: StoryData\n{\n,}\n:: Start\n[[Go on|]]\n(if: $a is 0)[(goto: (either: \"A\", $b))]\n:: A";
    let import = from_twee(&[("a.twee", text.into())]).unwrap();
    assert!(import.json().contains(r#""unreadCode": "(goto: (either: \"A\", $b))""#));
    for start in [
        "a.twee:3: the passage `StoryData` is not JSON",
        "a.twee:5: the passage `Start` has a link with no",
    ] {
        assert!(import.warnings().iter().any(|warning| warning.starts_with(start)), "{import:?}");
    }
    let scenes = String::from_iter((0..80).map(|n| format!(":: {n}\n<<include Long>>\n")));
    let text = format!("{scenes}:: Long\n{}", "a".repeat(1 << 20));
    let error = from_twee(&[("a.twee", text.as_str().into())]).unwrap_err();
    assert!(error.to_string().contains("larger than"));
}

#[test]
fn a_published_story_is_read_and_an_archive_needs_a_name() {
    let story = |name| {
        format!(
            "<script>'<tw-storydata>'</script><tw-storydata name=\"{name}\" startnode=2>\n\
             <tw-passagedata pid=1 name=\"A &amp; B\" tags=end>&amp;lt;3 [[Go]]</tw-passagedata>\n\
             <tw-passagedata pid=2 name=Go>[[on-&gt;A &amp; B]]\n[[x|]]</tw-passagedata></tw-storydata>"
        )
    };
    let read = |html: &str, name| from_twine_html("a.html", &html.into(), name);
    let import = read(&story("One"), None).unwrap();
    let scenes: Value = serde_json::from_str(import.json()).unwrap();
    assert_eq!(plot(&scenes), ["Go: on>A & B", "A & B! "]);
    assert_eq!(
        (&scenes[0]["storyTitle"], &scenes[1]["description"]),
        (&json!("One"), &json!("<3 Go"))
    );
    assert!(import.warnings()[0].starts_with("a.html:4: "));
    let archive = story("One") + &story("Two");
    assert!(read(&archive, None).unwrap_err().to_string().contains("`One`, `Two`"));
    assert!(read(&archive, Some("Two")).unwrap().json().contains("Two"));
    assert!(read("<p>Hello", None).unwrap_err().to_string().contains("no Twine story"));
}

#[test]
fn an_export_has_nothing_that_harlowe_takes_for_markup() {
    for (text, name) in [
        ("Ending (good: 1 of 3)", "Ending good: 1 of 3"),
        ("*Bang*", "Bang"),
        ("# One", "One"),
        ("_x (10:30)", "x 10:30"),
    ] {
        let (twee, _) = to_twee(&Story::read(&story_saying(text)).unwrap());
        assert!(
            twee.contains(&format!("\n:: {name}\n"))
                && !twee.split_once("\"start\"").unwrap().1.contains('('),
            "{twee}"
        );
    }
}

#[test]
fn what_is_no_story_is_refused_by_its_cause() {
    for (text, cause) in [
        (&b"Once upon a time"[..], "no passage"),
        (b":: StoryData\n{\"start\": \"B\"}\n:: A\n", "`B`"),
        (b":: Start\ncaf\xE9\n", "line 2 of a.twee is not UTF-8"),
    ] {
        let error =
            from_twee(&[("a.twee", Document::from_bytes(text.into()))]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_authors_text_stays_text_in_every_format() {
    let text = ":: [[a->b]] </script><b>&amp; $x (go-to: 'x') direction TB";
    let document = story_saying(text);
    let story = Story::read(&document).unwrap();
    let (twee, note) = to_twee(&story);
    let (scenes, warnings) = import(&twee);
    assert_eq!((&scenes[0]["description"], warnings.len()), (&json!(text), 0));
    assert_eq!(
        scenes[0]["actions"][1],
        json!({"prompt": format!("{text}, with a wrong password"), "result": 0})
    );
    assert!(note.unwrap().contains("1 locked action"));

    let page = to_html(&story);
    assert!(!page.contains("<b>") && page.matches("</script>").count() == 2);
    let diagram = Diagram::new(&document).unwrap();
    assert!(!diagram.to_mermaid().contains("direction"));
    let svg = to_svg(&diagram).unwrap();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(
        svg.descendants().any(|node| node.text().is_some_and(|text| text.contains("</script><b>")))
    );
}

#[test]
fn a_graph_past_its_limit_is_refused_or_warned_of() {
    let diagram = |links: usize| {
        let actions = vec![json!({"prompt": "a", "result": 0}); links];
        Diagram::new(&json!([{"tag": 0, "actions": actions}]).to_string().as_str().into()).unwrap()
    };
    assert_eq!(diagram(500).mermaid_warning(), None);
    assert!(diagram(501).mermaid_warning().unwrap().contains("501 links"));
    assert!(to_svg(&diagram(1001)).is_err() && to_svg(&diagram(3)).is_ok());
    assert!(to_svg(&Diagram::new(&"[]".into()).unwrap()).is_ok());
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_imports_soundly(parts in prop::collection::vec(prop::sample::select(&[
        "\n:: A\n", "\n:: B [t]\n", "\n:: Start\n", "\n::", "[[A]]", "[[x->B]]", "[[", "]]", "[", "|", "->", "<-",
        "A", "é", " ", "\n", "\r", "\\", "<<a", ">>", "<!--", "-->", "$v", "(a:", "&#32;", "&#10;", "\u{1b}", "-",
        "(goto:", "(link:", "(display:", "<<link ", "<<back>>", "\"A\"", "'", ")", "]", "][", "[img[", "/*", "<%", "%>",
        "(set: $v to 1)", "(set: $v to it + 1)", "(set: $w to 'A')", "(if: $v > 1)[", "(else:)[", "<<if $v>>", "<<else>>", "<</if>>", "<</link>>",
        "(link: 'x')[", "(goto: $w)", "{", "}", "|a)[", "(show: ?a)", "`", "*", "<b>", "<<return>>", "(if: visits is 2)[", "(if: $u)[",
    ][..]), 0..24)) {
        crate::support::twee::import_is_sound(parts.concat().as_bytes());
    }

    #[test]
    fn any_html_imports_soundly(parts in prop::collection::vec(prop::sample::select(&[
        "<tw-passagedata pid=1 name=A>", "<tw-passagedata name=B tags=end>", "<tw-passagedata>", "</tw-passagedata>",
        "[[A]]", "[[B]]", "&lt;&lt;back&gt;&gt;", "&lt;a data-passage=B&gt;", "<script>", "<!--", "&#0;", "é", "\r\n", "<",
    ][..]), 0..16)) {
        crate::support::twee::html_import_is_sound(format!("<tw-storydata startnode=1>{}", parts.concat()).as_bytes());
    }
}

#[test]
fn an_address_in_brackets_is_not_exported_as_a_macro() {
    crate::support::twee::import_is_sound(b":: Start\nSee (https://example.org).\n");
}

#[test]
fn a_target_made_by_the_text_macro_is_computed_and_no_style() {
    let text = ":: Start\n(link-goto: \"Go\", (text: $next))\n:: Go";
    let import = from_twee(&[("a.twee", text.into())]).unwrap();
    assert!(import.json().contains("unreadCode"), "{import:?}");
}
