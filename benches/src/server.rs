//! A real `so_long server`, through its pipes.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use so_long_core::Position;

/// A server that has been started, and whose last opened map can be typed in.
#[derive(Debug)]
pub struct Server {
    process: Child,
    output: BufReader<ChildStdout>,
    uri: String,
    version: u32,
}

impl Server {
    /// Starts the server of this `so_long`.
    pub fn start(program: &Path) -> Self {
        let mut command = Command::new(program);
        command.arg("server").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().expect("the program is built");
        let output = BufReader::new(process.stdout.take().expect("the output is piped"));
        let mut server = Self { process, output, uri: String::new(), version: 0 };
        server.send(Request::new(1.into(), "initialize".into(), json!({})).into());
        server
    }

    /// Opens a map, and returns the rules of its diagnostics.
    pub fn open(&mut self, path: &Path, text: &str) -> Vec<String> {
        self.uri = format!("file://{}", path.display());
        self.version += 1;
        let file =
            json!({"uri": self.uri, "languageId": "ber", "version": self.version, "text": text});
        self.notify("didOpen", json!({"textDocument": file}))
    }

    /// Types over one tile, and returns the rules of the first diagnostics for the new text.
    pub fn type_over(&mut self, place: Position, key: char) -> Vec<String> {
        self.version += 1;
        let at = |character| json!({"line": place.y, "character": character});
        let change = json!({"range": {"start": at(place.x), "end": at(place.x + 1)}, "text": key});
        let file = json!({"uri": self.uri, "version": self.version});
        self.notify("didChange", json!({"textDocument": file, "contentChanges": [change]}))
    }

    fn send(&mut self, message: Message) {
        let input = self.process.stdin.as_mut().expect("the input is piped");
        message.write(input).expect("the server listens");
    }

    fn notify(&mut self, method: &str, params: Value) -> Vec<String> {
        self.send(Notification::new(format!("textDocument/{method}"), params).into());
        loop {
            let message =
                Message::read(&mut self.output).ok().flatten().expect("the server answers");
            if let Message::Notification(published) = message
                && published.params["version"] == self.version
            {
                let diagnostics = published.params["diagnostics"].as_array().into_iter().flatten();
                return diagnostics
                    .filter_map(|found| found["code"].as_str())
                    .map(str::to_owned)
                    .collect();
            }
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.stdin.take();
        self.process.wait().expect("the server ends with its input");
    }
}
