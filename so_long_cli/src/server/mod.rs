//! The language server. It answers messages in their order, and checks files when none is waiting.

mod actions;
mod diagnostics;
mod navigation;
mod open_file;
mod text;
mod wire;

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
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

use so_long_core::project::Project;

use crate::output::{self, Failure, Outcome};
use open_file::{Depth, OpenFile};
use text::Unit;
use wire::Incoming;

const CONFIG_POLL: Duration = Duration::from_secs(1);
/// A long proof about enemies waits for a pause of this length, so that it holds up no typing.
const PAUSE_BEFORE_PROOF: Duration = Duration::from_millis(200);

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
}

type Refusal = (ErrorCode, String);

pub(crate) fn serve(project: Project) -> Result<Outcome, Failure> {
    let inbox = wire::listen();
    let mut server = Server {
        project,
        phase: Phase::Starting,
        unit: Unit::default(),
        files: Vec::new(),
        stale: VecDeque::new(),
        unproved: Vec::new(),
    };
    loop {
        if let Phase::Ended(outcome) = server.phase {
            return Ok(outcome);
        } else if let Some(uri) = server.stale.pop_front() {
            server.check(&uri, Depth::Brief, &inbox)?;
            continue;
        }
        let pause = if server.unproved.is_empty() { CONFIG_POLL } else { PAUSE_BEFORE_PROOF };
        match inbox.recv_timeout(pause) {
            Ok(message) => {
                server.follow_configs();
                server.take_all([message].into_iter().chain(inbox.try_iter()))?;
            }
            Err(RecvTimeoutError::Timeout) => {
                server.follow_configs();
                if let Some(uri) = server.unproved.pop() {
                    server.check(&uri, Depth::Full, &inbox)?;
                }
            }
            Err(RecvTimeoutError::Disconnected) => server.end(),
        }
    }
}

impl Server {
    /// Checks a file and publishes the result, unless the file has changed or closed in the
    /// meantime.
    fn check(
        &mut self,
        uri: &Uri,
        depth: Depth,
        inbox: &Receiver<Incoming>,
    ) -> Result<(), Failure> {
        let Some(file) = self.file(uri) else { return Ok(()) };
        let version = file.version;
        let checked = diagnostics::of_file(file, &self.files, depth);
        self.unproved.retain(|other| other != uri);
        if !checked.is_complete {
            self.unproved.push(uri.clone());
        }
        self.take_all(inbox.try_iter())?;
        let is_current =
            self.phase == Phase::Running && self.file(uri).is_some() && !self.stale.contains(uri);
        if is_current { publish(uri.clone(), checked.diagnostics, Some(version)) } else { Ok(()) }
    }

    fn take_all(&mut self, messages: impl Iterator<Item = Incoming>) -> Result<(), Failure> {
        for message in messages {
            match message {
                _ if matches!(self.phase, Phase::Ended(_)) => break,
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

    fn follow_configs(&mut self) {
        for index in 0..self.files.len() {
            if self.files[index].follow_config(&self.project) {
                self.outdate(&self.files[index].uri.clone());
            }
        }
    }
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
