//! The language server. It answers messages in their order, and checks files when none is waiting.

mod actions;
mod diagnostics;
mod navigation;
mod open_file;
mod text;
mod wire;

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::{
    CodeActionOptions, CodeActionParams, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, DidSaveTextDocumentParams, InitializeResult,
    LspNotificationMethod as Note, LspRequestMethod as Method, PublishDiagnosticsParams,
    SaveOptions, ServerCapabilities, ServerInfo, TextDocumentIdentifier,
    TextDocumentPositionParams, TextDocumentSyncKind, TextDocumentSyncOptions, Uri,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};

use so_long_core::lint::Report;
use so_long_core::project::Project;

use crate::output::{self, Failure, Outcome};
use open_file::OpenFile;
use text::Unit;
use wire::Incoming;

const LOOK_AT_DISK: Duration = Duration::from_secs(1);
/// A long proof about enemies starts after a pause of this length, since more typing would outdate it.
const PAUSE_BEFORE_PROOF: Duration = Duration::from_millis(200);
/// The files that an editor is asked to watch. Pictures count for an adventure.
const WATCHED: [&str; 3] = [
    "**/so_long.toml",
    "**/{locations,items,itemTargets}.json",
    "**/images/{locations,itemTargets}/*",
];

enum Event {
    /// `None` is the end of the input.
    Input(Option<Incoming>),
    /// The thread that proves has ended, with no report if it has panicked.
    Proved(Option<Report>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
    /// The server has ended. As the protocol asks, that is a failure unless the client has shut it
    /// down first.
    Ended(Outcome),
}

struct Server {
    project: Project,
    phase: Phase,
    unit: Unit,
    files: Vec<OpenFile>,
    /// The files whose published diagnostics are out of date.
    stale: VecDeque<Uri>,
    /// The maps whose published diagnostics still lack a proof about enemies.
    unproved: Vec<Uri>,
    /// Whether a proof is under way. There is one at a time.
    is_proving: bool,
    /// The map that the proof is for, unless that has changed since.
    proof_for: Option<Uri>,
    events: Sender<Event>,
    can_register_watchers: bool,
}

type Refusal = (ErrorCode, String);

pub(crate) fn serve(project: Project) -> Result<Outcome, Failure> {
    let (events, inbox) = mpsc::channel();
    let sender = events.clone();
    wire::listen(move |message| _ = sender.send(Event::Input(message)));
    let mut server = Server {
        project,
        phase: Phase::Starting,
        unit: Unit::default(),
        files: Vec::new(),
        stale: VecDeque::new(),
        unproved: Vec::new(),
        is_proving: false,
        proof_for: None,
        events,
        can_register_watchers: false,
    };
    loop {
        if let Phase::Ended(outcome) = server.phase {
            return Ok(outcome);
        } else if let Some(uri) = server.stale.pop_front() {
            server.check(&uri, &inbox)?;
            continue;
        }
        let pause = if server.unproved.is_empty() { LOOK_AT_DISK } else { PAUSE_BEFORE_PROOF };
        let event = inbox.recv_timeout(pause);
        server.follow_disk();
        match event {
            Ok(event) => server.take_all([event].into_iter().chain(inbox.try_iter()))?,
            Err(_) => server.start_proof(),
        }
    }
}

impl Server {
    /// Checks a file and publishes the result, unless the file has changed or closed in the
    /// meantime.
    fn check(&mut self, uri: &Uri, inbox: &Receiver<Event>) -> Result<(), Failure> {
        let Some(file) = self.file(uri) else { return Ok(()) };
        let version = file.version;
        let checked = diagnostics::of_file(file, &self.files);
        self.proof_for.take_if(|proved| proved == uri);
        self.unproved.retain(|other| other != uri);
        if !checked.is_complete {
            self.unproved.push(uri.clone());
        }
        self.take_all(inbox.try_iter())?;
        let is_current =
            self.phase == Phase::Running && self.file(uri).is_some() && !self.stale.contains(uri);
        if is_current { publish(uri.clone(), checked.diagnostics, Some(version)) } else { Ok(()) }
    }

    fn start_proof(&mut self) {
        if self.is_proving || !self.stale.is_empty() {
            return;
        }
        let Some(uri) = self.unproved.pop() else { return };
        let Some(check) = self.file(&uri).and_then(OpenFile::full_check) else { return };
        self.is_proving = true;
        self.proof_for = Some(uri);
        let events = self.events.clone();
        std::thread::spawn(move || {
            let report = std::panic::catch_unwind(std::panic::AssertUnwindSafe(check));
            let _ = events.send(Event::Proved(report.ok()));
        });
    }

    fn finish_proof(&mut self, report: Option<Report>) -> Result<(), Failure> {
        self.is_proving = false;
        if let Some(uri) = self.proof_for.take()
            && self.phase == Phase::Running
            && !self.stale.contains(&uri)
            && let Some((file, report)) = self.file(&uri).zip(report)
        {
            return publish(uri, diagnostics::convert_all(file, &report), Some(file.version));
        }
        Ok(())
    }

    fn take_all(&mut self, events: impl Iterator<Item = Event>) -> Result<(), Failure> {
        for event in events {
            let message = match event {
                _ if matches!(self.phase, Phase::Ended(_)) => break,
                Event::Input(Some(message)) => message,
                Event::Input(None) => {
                    self.end();
                    break;
                }
                Event::Proved(report) => {
                    self.finish_proof(report)?;
                    continue;
                }
            };
            match message {
                Ok(Message::Request(Request { id, method, params })) => {
                    wire::send(match self.answer(&method, params) {
                        Ok(result) => Response::new_ok(id, result),
                        Err((code, reason)) => Response::new_err(id, code as i32, reason),
                    })?
                }
                Ok(Message::Notification(Notification { method, params })) => {
                    self.note(&method, params)
                        .unwrap_or_else(|why| output::warn(&format!("{method}: {}", why.0)));
                }
                Ok(Message::Response(_)) => {}
                Err(garbled) => wire::refuse(garbled)?,
            }
        }
        Ok(())
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        match (self.phase, Method::from(method)) {
            (Phase::Starting, Method::Initialize) => Ok(json!(self.initialize(&params))),
            (Phase::Starting, _) => {
                Err((ErrorCode::ServerNotInitialized, "`initialize` comes first".into()))
            }
            (Phase::ShutDown, _) | (_, Method::Initialize) => {
                Err((ErrorCode::InvalidRequest, format!("it is too late for `{method}`")))
            }
            (_, Method::Shutdown) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (_, Method::TextDocumentCodeAction) => {
                let asked: CodeActionParams = parameters(params)?;
                Ok(json!(
                    self.file(&asked.text_document.uri).map(|file| actions::offered(file, &asked))
                ))
            }
            (_, Method::TextDocumentFormatting) => {
                let asked: TextDocumentIdentifier = parameters(params["textDocument"].clone())?;
                Ok(json!(
                    self.file(&asked.uri).map(|file| Vec::from_iter(actions::safe_fixes(file)))
                ))
            }
            (_, asked @ (Method::TextDocumentHover | Method::TextDocumentDefinition)) => {
                let TextDocumentPositionParams { text_document, position } = parameters(params)?;
                Ok(self.file(&text_document.uri).map_or(Value::Null, |file| match asked {
                    Method::TextDocumentHover => json!(navigation::hover(file, position)),
                    _ => json!(navigation::definition(file, position)),
                }))
            }
            _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
        }
    }

    fn initialize(&mut self, params: &Value) -> InitializeResult {
        let offered = Vec::deserialize(&params["capabilities"]["general"]["positionEncodings"]);
        self.can_register_watchers = params["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"]
            == true;
        self.phase = Phase::Running;
        self.unit = Unit::among(&offered.unwrap_or_default());
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::Incremental),
            // Neovim reports no change when the line ends of a buffer change, so a save brings the text.
            save: Some(SaveOptions { include_text: Some(true) }.into()),
            ..Default::default()
        };
        let actions = CodeActionOptions {
            code_action_kinds: Some(actions::KINDS.into()),
            ..Default::default()
        };
        InitializeResult {
            capabilities: ServerCapabilities {
                position_encoding: Some(self.unit.kind()),
                text_document_sync: Some(sync.into()),
                code_action_provider: Some(actions.into()),
                document_formatting_provider: Some(true.into()),
                hover_provider: Some(true.into()),
                definition_provider: Some(true.into()),
                ..Default::default()
            },
            server_info: Some(ServerInfo {
                name: "so_long".into(),
                version: Some(env!("CARGO_PKG_VERSION").into()),
            }),
        }
    }

    fn note(&mut self, method: &str, params: Value) -> Result<(), Failure> {
        match Note::from(method) {
            Note::Exit => self.end(),
            _ if self.phase != Phase::Running => {}
            Note::Initialized if self.can_register_watchers => register_watchers()?,
            Note::TextDocumentDidOpen => {
                let DidOpenTextDocumentParams { text_document } = from_value(params)?;
                let file = OpenFile::new(text_document, self.unit, &self.project);
                let uri = file.uri.clone();
                self.files.retain(|other| other.uri != uri);
                self.files.push(file);
                self.outdate(&uri);
            }
            Note::TextDocumentDidChange => {
                let DidChangeTextDocumentParams { text_document, content_changes } =
                    from_value(params)?;
                let uri = text_document.text_document_identifier.uri;
                for file in self.files.iter_mut().filter(|file| file.uri == uri) {
                    file.version = text_document.version;
                    file.text.change(&content_changes);
                }
                self.outdate(&uri);
            }
            Note::TextDocumentDidClose => {
                let DidCloseTextDocumentParams { text_document: TextDocumentIdentifier { uri } } =
                    from_value(params)?;
                self.outdate(&uri);
                self.files.retain(|file| file.uri != uri);
                publish(uri, Vec::new(), None)?;
            }
            Note::TextDocumentDidSave => {
                let DidSaveTextDocumentParams { text_document, text } = from_value(params)?;
                let file = self.files.iter_mut().find(|file| file.uri == text_document.uri);
                if let Some((file, text)) = file.zip(text) {
                    file.text = file.text.like(text);
                }
                self.reload_all();
            }
            Note::WorkspaceDidChangeWatchedFiles | Note::WorkspaceDidChangeConfiguration => {
                self.reload_all()
            }
            _ => {}
        }
        Ok(())
    }

    fn reload_all(&mut self) {
        for file in &mut self.files {
            file.reload(&self.project);
        }
        self.stale = self.files.iter().map(|file| file.uri.clone()).collect();
    }

    fn end(&mut self) {
        self.phase = Phase::Ended(if self.phase == Phase::ShutDown {
            Outcome::Fine
        } else {
            Outcome::Findings
        });
    }

    fn file(&self, uri: &Uri) -> Option<&OpenFile> {
        self.files.iter().find(|file| file.uri == *uri)
    }

    /// Marks a file for a new check, with the other files of its pack, since a change to one may
    /// mend or break those.
    fn outdate(&mut self, uri: &Uri) {
        let is_in_pack = self.file(uri).is_some_and(|file| file.pack.is_some());
        for file in &self.files {
            if (file.uri == *uri || is_in_pack && file.pack.is_some())
                && !self.stale.contains(&file.uri)
            {
                self.stale.push_back(file.uri.clone());
            }
        }
    }

    fn follow_disk(&mut self) {
        for index in 0..self.files.len() {
            if self.files[index].follow_disk(&self.project) {
                self.outdate(&self.files[index].uri.clone());
            }
        }
    }
}

fn register_watchers() -> Result<(), Failure> {
    let method: String = Note::WorkspaceDidChangeWatchedFiles.into();
    let watchers = WATCHED.map(|pattern| json!({"globPattern": pattern}));
    let params = json!({"registrations": [{"id": "files", "method": method, "registerOptions": {"watchers": watchers}}]});
    wire::send(Request::new(
        "watch".to_owned().into(),
        Method::ClientRegisterCapability.into(),
        params,
    ))
}

fn parameters<P: DeserializeOwned>(params: Value) -> Result<P, Refusal> {
    from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

fn publish(
    uri: Uri,
    found: Vec<lsp_types::Diagnostic>,
    version: Option<i32>,
) -> Result<(), Failure> {
    let params = PublishDiagnosticsParams { uri, version, diagnostics: found };
    wire::send(Notification::new(Note::TextDocumentPublishDiagnostics.into(), params))
}
