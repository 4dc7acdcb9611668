//! Messages on standard input and output. lsp-server's own reader ends at the first bad message,
//! and allocates whatever a header claims, so only its types and its writer are used.

use std::io::{self, BufRead, Read};

use lsp_server::{ErrorCode, Message, RequestId, Response};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::output::{self, Failure};

/// A message may have this many bytes, which is room for the largest map with its line ends
/// escaped.
const MAX_MESSAGE_BYTES: u64 = 512 << 20;
const MAX_HEADER_BYTES: u64 = 1 << 10;

/// A message that could not be read.
pub(super) struct Garbled {
    id: Option<RequestId>,
    code: ErrorCode,
    reason: String,
}

pub(super) type Incoming = Result<Message, Garbled>;

/// Reads on a thread of its own, so that the server can tell whether more is waiting.
/// `pass_on` gets `None` at the end of the input.
pub(super) fn listen(pass_on: impl Fn(Option<Incoming>) + Send + 'static) {
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(message) = read(&mut input) {
            pass_on(Some(message));
        }
        pass_on(None);
    });
}

pub(super) fn send(message: impl Into<Message>) -> Result<(), Failure> {
    let mut bytes = Vec::new();
    message.into().write(&mut bytes)?;
    output::print_bytes(&bytes)
}

pub(super) fn refuse(Garbled { id, code, reason }: Garbled) -> Result<(), Failure> {
    if let Some(id) = id {
        return send(Response::new_err(id, code as i32, reason));
    }
    // A `Response` cannot have the null id that is due here.
    let body =
        json!({"jsonrpc": "2.0", "id": null, "error": {"code": code as i32, "message": reason}})
            .to_string();
    output::print_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
}

/// Reads one message, or returns `None` at the end of the input.
fn read(input: &mut impl BufRead) -> Option<Incoming> {
    let length = content_length(input)?;
    let mut body = Vec::new();
    let mut rest = input.take(length);
    if length > MAX_MESSAGE_BYTES {
        io::copy(&mut rest, &mut io::sink()).ok()?;
        let reason = format!("a message may have {} MiB", MAX_MESSAGE_BYTES >> 20);
        return Some(Err(Garbled { id: None, code: ErrorCode::InvalidRequest, reason }));
    }
    rest.read_to_end(&mut body).ok()?;
    Some(parse(&body))
}

/// Reads up to the blank line after a `Content-Length`, past any other text.
fn content_length(input: &mut impl BufRead) -> Option<u64> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, digits)) = line.rsplit_once("content-length:") {
            length = digits.trim().parse().ok();
        } else if line.trim().is_empty() && length.is_some() {
            return length;
        }
    }
}

fn parse(body: &[u8]) -> Incoming {
    let garbled =
        |id, code, error: serde_json::Error| Garbled { id, code, reason: error.to_string() };
    let value: Value = serde_json::from_slice(body)
        .map_err(|error| garbled(None, ErrorCode::ParseError, error))?;
    let id = RequestId::deserialize(&value["id"]).ok();
    serde_json::from_value(value).map_err(|error| garbled(id, ErrorCode::InvalidRequest, error))
}
