//! `so_long server`, as an editor talks to it.

use std::io::{self, BufReader, Write};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::support::{BINARY, OPEN, Project, VALID, sample};
use lsp_server::{Message, Notification, Request, Response};
use serde_json::{Value, json};

struct Client {
    project: Project,
    server: Child,
    answers: Receiver<io::Result<Message>>,
}

impl Client {
    fn start(files: &[(&str, &str)], encoding: &str) -> Self {
        let project = Project::with(files);
        let mut server = project.command(&["server"]).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, answers) = mpsc::channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| Message::read(&mut output).transpose())
                .try_for_each(|read| sender.send(read).ok())
        });
        let mut client = Self { project, server, answers };
        let started = client.ask(
            "initialize",
            json!({"capabilities": {"general": {"positionEncodings": [encoding]}, "workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}}}),
        );
        assert_eq!(started["capabilities"]["positionEncoding"], encoding);
        client
    }

    fn file(&self, name: &str) -> Value {
        let path = self.project.path(name).to_str().unwrap().replace('\\', "/").replace(' ', "%20");
        json!({"uri": format!("file:///{}", path.trim_start_matches('/'))})
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn next(&self) -> io::Result<Message> {
        self.answers.recv_timeout(Duration::from_secs(60)).unwrap()
    }

    /// The result, or the error's code.
    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), params));
        loop {
            if let Message::Response(Response { response_result, .. }) = self.next().unwrap() {
                return response_result.unwrap_or_else(|error| error.code.into());
            }
        }
    }

    fn ask_at(&mut self, method: &str, name: &str, line: u32, character: u32) -> Value {
        let params = json!({"textDocument": self.file(name), "position": {"line": line, "character": character},
            "range": range(line, character, character), "context": {"diagnostics": []}});
        self.ask(&format!("textDocument/{method}"), params)
    }

    fn published(&mut self, name: &str) -> Value {
        loop {
            match self.next().unwrap() {
                Message::Notification(published)
                    if published.params["uri"] == self.file(name)["uri"] =>
                {
                    return published.params;
                }
                _ => {}
            }
        }
    }

    /// Returns the diagnostics.
    fn open(&mut self, name: &str, text: &str) -> Value {
        let item =
            json!({"uri": self.file(name)["uri"], "languageId": "", "version": 1, "text": text});
        self.send(Notification::new("textDocument/didOpen".into(), json!({"textDocument": item})));
        self.published(name)["diagnostics"].take()
    }

    fn change(&mut self, name: &str, version: u32, change: Value) {
        let file = json!({"uri": self.file(name)["uri"], "version": version});
        self.send(Notification::new(
            "textDocument/didChange".into(),
            json!({"textDocument": file, "contentChanges": [change]}),
        ));
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.server.stdin.take();
        self.server.wait().unwrap();
    }
}

fn range(line: u32, from: u32, to: u32) -> Value {
    json!({"start": {"line": line, "character": from}, "end": {"line": line, "character": to}})
}

#[test]
fn positions_are_right_in_either_encoding_with_crlf() {
    for (encoding, column) in [("utf-16", 4), ("utf-8", 6)] {
        let mut client = Client::start(
            &[("so_long.toml", "legend = {'🌲' = 'floor'}\nrules.'ber/crlf' = 'off'")],
            encoding,
        );
        let found = client.open("my maps/a.ber", "1111111\r\n1P🌲?CE1\r\n1111111\r\n");
        assert_eq!(
            (&found[0]["code"], &found[0]["range"]),
            (&json!("ber/unknown-tile"), &range(1, column, column + 1))
        );
        assert!(found[0]["message"].as_str().unwrap().contains("\nhelp: "));
        client.change(
            "my maps/a.ber",
            2,
            json!({"range": range(1, column, column + 1), "text": "0"}),
        );
        assert_eq!(client.published("my maps/a.ber")["diagnostics"], json!([]));
        let hover = client.ask_at("hover", "my maps/a.ber", 1, column + 1);
        assert_eq!(
            hover["contents"]["value"],
            "collectible: line 2, column 5\n3 steps from the player"
        );
    }
}

#[test]
fn an_unescaped_path_is_checked_and_fix_all_has_the_kind_that_was_asked() {
    let mut client = Client::start(&[("[old]/so_long.toml", "enemies = 'M'")], "utf-16");
    let found = client.open("[old]/a.ber", "111111\r\n1PMCE1\r\n111111\r\n");
    assert_eq!(found.as_array().unwrap().len(), 1, "{found}");
    for (only, kind) in
        [("source", "source.fixAll"), ("source.fixAll.so_long", "source.fixAll.so_long")]
    {
        let document = client.file("[old]/a.ber");
        let context = json!({"diagnostics": [], "only": [only]});
        let asked = json!({"textDocument": document, "range": range(0, 0, 0), "context": context});
        assert_eq!(client.ask("textDocument/codeAction", asked)[0]["kind"], kind);
    }
}

#[test]
fn quick_fixes_are_marked_and_formatting_is_only_safe() {
    let mut client = Client::start(&[], "utf-16");
    client.open("a.ber", "110111\n1P0CE1 \n111111\n");
    let actions = client.ask_at("codeAction", "a.ber", 0, 0);
    let uri = client.file("a.ber")["uri"].take();
    let edit = |index: usize| &actions[index]["edit"]["changes"][uri.as_str().unwrap()];
    assert!(actions[0]["title"].as_str().unwrap().contains("(unsafe)"));
    assert_eq!(
        (&edit(0)[0]["newText"], &edit(1)[0]["newText"]),
        (&json!("111111\n"), &json!("1P0CE1\n"))
    );
    assert_eq!(actions[1]["kind"], "source.fixAll");
    assert_eq!(&client.ask_at("formatting", "a.ber", 0, 0), edit(1));
}

#[test]
fn the_config_applies_and_is_followed() {
    let mut client = Client::start(&[("so_long.toml", "exclude = ['old.ber']")], "utf-16");
    assert_eq!(client.open("old.ber", OPEN), json!([]));
    assert_eq!(client.open("a.ber", OPEN)[0]["code"], "ber/open-border");
    client.project.write("new", "expect = 'invalid'");
    std::fs::rename(client.project.path("new"), client.project.path("so_long.toml")).unwrap();
    assert_eq!(client.published("a.ber")["diagnostics"], json!([]));
    assert_eq!(client.open("so_long.toml", "\ndialect = 'bonsu'")[0]["range"], range(1, 10, 17));
    client.project.write("sub/so_long.toml", "dialect = 3");
    assert!(
        client.open("sub/a.ber", VALID)[0]["message"]
            .as_str()
            .unwrap()
            .contains("so_long.toml:1:11")
    );
}

#[test]
fn text_games_are_checked_unsaved_and_other_json_is_left_alone() {
    let read = |name| std::fs::read_to_string(sample(&format!("stories/mistvale/{name}"))).unwrap();
    let files = ["locations.json", "items.json", "itemTargets.json"].map(|name| (name, read(name)));
    let mut client =
        Client::start(&files.each_ref().map(|(name, text)| (*name, text.as_str())), "utf-8");
    assert_eq!(client.open("itemTargets.json", &files[2].1), json!([]));
    assert_eq!(client.open("items.json", &files[1].1), json!([]));
    client.change("items.json", 2, json!({"text": "[]"}));
    assert_eq!(
        client.published("itemTargets.json")["diagnostics"][0]["code"],
        "adventure/alias-mismatch"
    );
    assert_eq!(client.open("package.json", "{}"), json!([]));
    let story = "[{\"tag\": 0, \"actions\": [{\"result\":\n7}]},\n{\"tag\": 7}]";
    assert_eq!(client.open("a.story.json", story)[0]["code"], "story/schema");
    assert_eq!(client.ask_at("definition", "a.story.json", 1, 0)["range"], range(2, 8, 9));
}

#[test]
fn bad_messages_get_errors_and_the_server_goes_on() {
    let mut client = Client::start(&[], "utf-16");
    assert_eq!(client.ask("textDocument/hover", json!(7)), -32602);
    assert_eq!(client.ask("no/such", json!({})), -32601);
    client.send(Notification::new("textDocument/didOpen".into(), json!({})));
    client
        .server
        .stdin
        .as_mut()
        .unwrap()
        .write_all(b"noise\r\n\r\nContent-Length: 2\r\n\r\n{\xFF")
        .unwrap();
    let refusal = client.next().unwrap_err().to_string();
    assert!(refusal.contains("-32700"), "lsp-server takes no null id, but quotes it: {refusal}");
    client.open("a.ber", "é");
    client.change("a.ber", 2, json!({"range": {"start": {"line": 99, "character": 9}, "end": {"line": 0, "character": 0}}, "text": VALID}));
    assert_eq!(client.published("a.ber")["diagnostics"], json!([]));
    assert_eq!(client.ask("shutdown", Value::Null), Value::Null);
    client.send(Notification::new("exit".into(), Value::Null));
    assert!(client.server.wait().unwrap().success());
}

#[test]
fn each_result_belongs_to_the_version_that_it_names() {
    let mut client = Client::start(&[], "utf-16");
    client.open("a.ber", OPEN);
    for version in 2..=40 {
        client.change(
            "a.ber",
            version,
            json!({"text": if version % 2 == 0 { VALID } else { OPEN }}),
        );
    }
    let mut last = 1;
    while last < 40 {
        let published = client.published("a.ber");
        let version = published["version"].as_u64().unwrap();
        assert!(
            version > last
                && published["diagnostics"].as_array().unwrap().len() as u64 == version % 2
        );
        last = version;
    }
}

#[test]
#[ignore = "needs Neovim 0.11 or later"]
fn neovim_mends_a_map_with_the_manuals_setup() {
    let manual = std::fs::read_to_string(sample("docs/text-editors.md")).unwrap();
    let setup = manual.split("```lua").nth(1).unwrap().split("```").next().unwrap();
    let project =
        Project::with(&[("a.ber", "110111\r\n1P1CE1\r\n111111\r\n"), ("init.lua", setup)]);
    let until = |count: usize| {
        format!(
            "+lua if not vim.wait(20000, function() return #vim.diagnostic.get(0) == {count} end) then vim.cmd('cquit') end"
        )
    };
    let fix = "+lua vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find('border') or action.title:find('collectible') end })";
    let folders = std::env::split_paths(&std::env::var_os("PATH").unwrap()).collect::<Vec<_>>();
    let path = std::env::join_paths(
        std::path::Path::new(BINARY).parent().into_iter().chain(folders.iter().map(AsRef::as_ref)),
    );
    let mut neovim = Command::new("nvim");
    neovim.args([
        "--headless",
        "-n",
        "-i",
        "NONE",
        "-u",
        "init.lua",
        "a.ber",
        &format!("{} vim.cmd('set fileformat=unix') vim.cmd('write')", until(4)),
        &until(3),
        fix,
        &until(2),
        "+2",
        fix,
        &until(0),
        "+wq",
    ]);
    let status = neovim
        .env("PATH", path.unwrap())
        .env("XDG_STATE_HOME", project.path(""))
        .current_dir(project.path(""))
        .status();
    assert!(status.unwrap().success());
    assert_eq!(project.read("a.ber"), VALID);
}

#[test]
fn a_long_proof_about_an_enemy_follows_the_usual_faults() {
    let config = "enemies = 'M'\nrules.'ber/enemy-blocks' = 'warning'";
    let mut client = Client::start(&[("so_long.toml", config)], "utf-8");
    let corridor = |half: usize| {
        let (wall, floor) = ("1".repeat(2 * half + 6), "0".repeat(half));
        format!("{wall}\r\n1P{floor}M{floor}CE1\r\n{wall}\r\n")
    };
    let codes = |diagnostics: &Value| -> Vec<Value> {
        diagnostics.as_array().unwrap().iter().map(|found| found["code"].clone()).collect()
    };
    assert_eq!(codes(&client.open("short.ber", &corridor(4))), ["ber/crlf", "ber/enemy-blocks"]);
    assert_eq!(codes(&client.open("long.ber", &corridor(100))), ["ber/crlf"]);
    let proved = client.published("long.ber");
    assert_eq!(codes(&proved["diagnostics"]), ["ber/crlf", "ber/enemy-blocks"]);
}

#[test]
fn a_change_to_a_packs_other_file_is_seen_with_or_without_the_editors_help() {
    let read = |name| std::fs::read_to_string(sample(&format!("stories/mistvale/{name}"))).unwrap();
    let files = ["locations.json", "items.json", "itemTargets.json"].map(|name| (name, read(name)));
    let mut client =
        Client::start(&files.each_ref().map(|(name, text)| (*name, text.as_str())), "utf-8");
    client.send(Notification::new("initialized".into(), json!({})));
    let Message::Request(registration) = client.next().unwrap() else { panic!("no request") };
    assert_eq!(registration.method, "client/registerCapability");
    assert!(registration.params.to_string().contains("itemTargets"));

    assert_eq!(client.open("itemTargets.json", &files[2].1), json!([]));
    client.project.write("items.json", "[]");
    assert_ne!(client.published("itemTargets.json")["diagnostics"], json!([]));
}
