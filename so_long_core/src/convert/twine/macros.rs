//! What the macros of Harlowe and SugarCube do to the plot, and how their arguments are written.

/// An effect is what a macro means for where the reader can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// Its arguments are the link's words and its target. Words alone are the target too.
    Link,
    /// As `Link`, but words alone only name what a `Jump` inside it does.
    LinkOrLabel,
    Label,
    /// Its arguments are a target, and perhaps the link's words.
    Jump,
    /// Each argument is a link.
    Links,
    /// Its third argument, if there is one, is a target.
    Input,
    Include,
    Back,
    /// It ends a label.
    Closing,
    Condition,
    Widget,
    /// It leads nowhere, unless it holds a script that does.
    Harmless,
    Unknown,
}

/// Harlowe ignores case, dashes and underscores in a name. An author cannot add macros of this
/// form, so any that is not listed leads nowhere.
pub(super) fn of_harlowe(name: &str) -> Effect {
    match name.to_ascii_lowercase().replace(['-', '_'], "").as_str() {
        "linkgoto" | "linkrevealgoto" | "clickgoto" | "mouseovergoto" | "mouseoutgoto" => {
            Effect::Link
        }
        "link" | "linkreplace" | "linkreveal" | "linkrepeat" | "linkrerun" => Effect::Label,
        "goto" | "redirect" => Effect::Jump,
        "display" => Effect::Include,
        "linkundo" | "undo" | "clickundo" | "mouseoverundo" | "mouseoutundo" => Effect::Back,
        "if" | "elseif" | "unless" | "cond" | "event" | "storylet" => Effect::Condition,
        "linkstorylet" | "openstorylets" | "loadgame" => Effect::Unknown,
        _ => Effect::Harmless,
    }
}

const HARMLESS_IN_SUGARCUBE: &str = "addclass append audio break cacheaudio capture case checkbox \
    continue copy createaudiogroup createplaylist cycle default do done else for forget linkappend \
    linkprepend linkreplace listbox masteraudio next nobr option optionsfrom playlist prepend print \
    radiobutton redo remember remove removeaudiogroup removeclass removeplaylist repeat replace run \
    set silent silently stop textarea timed toggleclass type unset waitforaudio";

/// An author can add macros to SugarCube, so any that is not listed may lead anywhere.
pub(super) fn of_sugarcube(name: &str) -> Effect {
    match name {
        "link" | "button" | "click" => Effect::LinkOrLabel,
        "goto" | "choice" => Effect::Jump,
        "actions" => Effect::Links,
        "textbox" | "numberbox" => Effect::Input,
        "include" | "display" => Effect::Include,
        "back" | "return" => Effect::Back,
        "/link" | "/button" | "/click" | "endlink" | "endbutton" | "endclick" => Effect::Closing,
        "if" | "elseif" | "switch" => Effect::Condition,
        "widget" => Effect::Widget,
        _ if name.is_empty() || name.starts_with('/') || name.starts_with("end") => {
            Effect::Harmless
        }
        _ if HARMLESS_IN_SUGARCUBE.split(' ').any(|known| known == name) => Effect::Harmless,
        _ => Effect::Unknown,
    }
}

/// Returns whether JavaScript calls one of the functions by which a story format changes the passage.
pub(super) fn script_leads_on(script: &str) -> bool {
    ["Engine.play", "Engine.go", "Engine.backward", "state.display", "story.show", "goToPassage"]
        .iter()
        .any(|call| script.contains(call))
}

/// Returns whether a computed target is the passage that the reader came from. `$return` is the name that
/// SugarCube's manual suggests for it.
pub(super) fn means_back(code: &str) -> bool {
    let code: String = code.split_whitespace().collect();
    ["previous()", "$return", "(history:)'slast", "lastof(history:)"]
        .contains(&code.trim_matches('`'))
}

/// Splits a Harlowe macro's arguments, which start at the start of `text`. It returns them, and the
/// length up to and with the closing bracket.
pub(super) fn harlowe_arguments(text: &str) -> Option<(Vec<&str>, usize)> {
    let mut arguments = Vec::new();
    let mut start = 0;
    let mut at = 0;
    let mut depth = 0;
    loop {
        match *text.as_bytes().get(at)? {
            b'"' | b'\'' if opens_string(text, at) => at += string_length(&text[at..])? - 1,
            b'(' => depth += 1,
            b')' if depth > 0 => depth -= 1,
            end @ (b',' | b')') if depth == 0 => {
                arguments.extend(Some(text[start..at].trim()).filter(|part| !part.is_empty()));
                if end == b')' {
                    return Some((arguments, at + 1));
                }
                start = at + 1;
            }
            _ => {}
        }
        at += 1;
    }
}

/// Splits a SugarCube macro's arguments at the spaces that are in no string, link or brackets.
pub(super) fn sugarcube_arguments(text: &str) -> Vec<&str> {
    let mut arguments = Vec::new();
    let mut start = 0;
    let mut at = 0;
    let mut depth = 0_usize;
    while let Some(&byte) = text.as_bytes().get(at) {
        match byte {
            b'"' | b'\'' | b'`' if depth == 0 && opens_string(text, at) => {
                at += string_length(&text[at..]).unwrap_or(text.len() - at) - 1;
            }
            b'[' | b'(' => depth += 1,
            b']' | b')' => depth = depth.saturating_sub(1),
            _ if depth == 0 && byte.is_ascii_whitespace() => {
                arguments.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
        at += 1;
    }
    arguments.push(&text[start..]);
    arguments.retain(|argument| !argument.is_empty());
    arguments
}

/// Returns the text of an argument that is one string and nothing more.
pub(super) fn literal(argument: &str) -> Option<String> {
    if !argument.starts_with(['"', '\'']) || string_length(argument)? != argument.len() {
        return None;
    }
    let mut text = String::new();
    let mut characters = argument[1..argument.len() - 1].chars();
    while let Some(character) = characters.next() {
        text.extend(if character == '\\' { characters.next() } else { Some(character) });
    }
    Some(text)
}

/// Returns every string in a piece of code.
pub(super) fn literals_in(code: &str) -> Vec<String> {
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(skipped) = code[at..].find(['"', '\'']) {
        at += skipped;
        let length = if opens_string(code, at) { string_length(&code[at..]) } else { Some(1) };
        let Some(length) = length else { break };
        found.extend(literal(&code[at..at + length]));
        at += length;
    }
    found
}

/// An apostrophe right after a value starts no string, as in `$bag's last`.
fn opens_string(text: &str, at: usize) -> bool {
    text.as_bytes()[at] != b'\'' || !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == ')')
}

/// Returns the length of the string that `text` starts with, with its quotes.
fn string_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 1;
    while *bytes.get(at)? != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}
