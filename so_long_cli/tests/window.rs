//! The real windows under Xvfb, driven by xdotool: `cargo test --workspace -- --ignored`.

#![cfg(all(target_os = "linux", feature = "gui"))]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::support::{Project, VALID};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Desktop {
    _server: Running,
    display: String,
    project: Project,
}

fn until(what: &str, mut holds: impl FnMut() -> bool) {
    assert!(
        (0..600).any(|_| {
            sleep(Duration::from_millis(100));
            holds()
        }),
        "never happened: {what}"
    );
}

impl Desktop {
    fn new() -> Self {
        let mut server = Running(
            Command::new("Xvfb")
                .args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset"])
                .stdout(Stdio::piped())
                .spawn()
                .unwrap(),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self {
            _server: server,
            display: format!(":{number}"),
            project: Project::with(&[("a.ber", VALID)]),
        }
    }

    fn xdotool(&self, words: &str) -> String {
        let output = Command::new("xdotool")
            .args(words.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    fn open(&self, arguments: &[&str]) -> (Running, String) {
        let program = Running(
            self.project
                .command(arguments)
                .env("DISPLAY", &self.display)
                .env("XDG_STATE_HOME", self.project.path("state"))
                .env("XDG_DATA_HOME", self.project.path("data"))
                .spawn()
                .unwrap(),
        );
        let find = || {
            self.xdotool(&format!(
                "search --onlyvisible --all --pid {} --name ^so_long",
                program.0.id()
            ))
        };
        until("a window opens", || !find().is_empty());
        let window = find();
        self.xdotool(&format!("windowmove {window} 0 0 windowfocus --sync {window} sleep 1"));
        (program, window)
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_classic_form_is_won_in_its_window() {
    let desktop = Desktop::new();
    let (mut game, window) = desktop.open(&["a.ber"]);
    until("the window grows to suit the screen", || {
        desktop.xdotool(&format!("getwindowgeometry {window}")).ends_with("768x417")
    });
    desktop.xdotool("key --delay 100 w d Right d");
    let lines: Vec<String> =
        BufReader::new(game.0.stdout.take().unwrap()).lines().take(5).map(Result::unwrap).collect();
    assert_eq!(lines, ["Moves: 1", "Moves: 2", "Collected: 1/1", "Moves: 3", "You win!"]);
    desktop.xdotool("sleep 0.5");
    assert!(game.0.try_wait().unwrap().is_none());
    desktop.xdotool("key Escape");
    until("the game ends", || game.0.try_wait().unwrap().is_some());
    assert_eq!(game.0.wait().unwrap().code(), Some(0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_editor_paints_and_saves_what_lint_then_sees() {
    let desktop = Desktop::new();
    let (_editor, window) = desktop.open(&["edit", "a.ber"]);
    // The third tile of the middle row, left of the canvas's centre.
    desktop.xdotool("key 1 mousemove 493 388 sleep 0.3 click 1");
    until("the title shows the change", || {
        desktop.xdotool(&format!("getwindowname {window}")) == "so_long - a.ber *"
    });
    desktop.xdotool("key ctrl+s");
    until("the file is saved", || desktop.project.read("a.ber") == "111111\n1P1CE1\n111111\n");
    assert!(desktop.project.run("lint a.ber").out.contains("ber/unreachable-exit"));
}
