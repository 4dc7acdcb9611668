//! A published story or an archive, by Twine 2's HTML specifications.

use std::collections::BTreeMap;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::passages::Passage;
use super::read::{self, Source, TweeImport};
use super::{Error, Format};
use crate::text::{Document, quoted};

pub(super) type Attributes = BTreeMap<String, String>;

/// Reads a story from the HTML that Twine 2 publishes, or from an archive, as [`from_twee`](super::from_twee)
/// reads Twee. `story` is the name of the story to take from an archive.
///
/// # Errors
/// If the file is not UTF-8, has over 32 MiB, or holds no such story. An archive of several stories
/// needs a name, and the error lists them.
pub fn from_twine_html(
    file: &str,
    document: &Document,
    story: Option<&str>,
) -> Result<TweeImport, Error> {
    read::check_texts([(file, document)].into_iter())?;
    let mut stories = stories_in(file, document.text());
    let name_of = |source: &Source| source.title.clone().unwrap_or_default();
    let names =
        Vec::from_iter(stories.iter().take(100).map(|source| quoted(&name_of(source)))).join(", ");
    let index = match (story, stories.len()) {
        (_, 0) => {
            return Err(Error::malformed(
                "this is no Twine story: it has no `<tw-storydata>`, as Twine 2 writes it",
            ));
        }
        (None, 1) => 0,
        (None, several) => {
            return Err(Error::Choice(format!(
                "this archive has {several} stories; choose one with `--story`: {names}"
            )));
        }
        (Some(wanted), _) => {
            stories.iter().position(|source| name_of(source) == wanted.trim()).ok_or_else(|| {
                Error::Choice(format!("there is no story {} here, only {names}", quoted(wanted)))
            })?
        }
    };
    if stories[index].is_cut_short {
        return Err(Error::malformed("the file is cut short: it ends before `</tw-storydata>`"));
    }
    read::import(stories.swap_remove(index))
}

fn stories_in<'a>(file: &'a str, html: &[u8]) -> Vec<Source<'a>> {
    let mut stories: Vec<Source> = Vec::new();
    let mut start_id = None;
    let mut is_in_passage = false;
    let mut is_in_script = false;
    let mut line = 1;
    let mut counted = 0;
    for token in tokens(html) {
        match (token, stories.last_mut()) {
            (Token::StartTag(tag), _) if tag.name == b"tw-storydata" => {
                let mut attributes = attributes_of(&tag);
                start_id = attributes.remove("startnode");
                let title = attributes.get("name").map(|name| name.trim().to_owned());
                stories.push(Source {
                    title,
                    id: attributes.remove("ifid").filter(|id| !id.is_empty()),
                    format: Format::named(attributes.get("format").map_or("", String::as_str)),
                    is_cut_short: true,
                    ..Source::default()
                });
            }
            (Token::EndTag(tag), Some(story)) if tag.name == b"tw-storydata" => {
                story.is_cut_short = false
            }
            (Token::StartTag(tag), Some(story))
                if tag.name == b"script" && story.is_cut_short && !is_in_passage =>
            {
                is_in_script = true;
                story.passages.push(Passage::script(file, line, String::new()));
            }
            (Token::EndTag(tag), _) if tag.name == b"script" => is_in_script = false,
            (Token::StartTag(tag), Some(story)) if tag.name == b"tw-passagedata" => {
                let end = tag.span.end.clamp(counted, html.len());
                line += memchr::memchr_iter(b'\n', &html[counted..end]).count();
                counted = end;
                is_in_passage = true;
                let mut attributes = attributes_of(&tag);
                let name = attributes.remove("name").unwrap_or_default().trim().to_owned();
                if start_id.is_some()
                    && attributes.get("pid") == start_id.as_ref()
                    && !name.is_empty()
                {
                    story.start = Some(name.clone());
                }
                let tags = attributes.remove("tags").unwrap_or_default();
                story.passages.push(Passage {
                    file,
                    line,
                    text_line: line,
                    name,
                    tags,
                    text: String::new(),
                });
            }
            (Token::EndTag(tag), _) if tag.name == b"tw-passagedata" => is_in_passage = false,
            (Token::String(text), Some(story)) if is_in_passage || is_in_script => {
                if let Some(passage) = story.passages.last_mut() {
                    passage.text += &String::from_utf8_lossy(&text);
                }
            }
            _ => {}
        }
    }
    stories
}

/// Returns the attributes of the tag that `html` starts with.
pub(super) fn first_tag(html: &str) -> Option<Attributes> {
    tokens(html.as_bytes()).find_map(|token| match token {
        Token::StartTag(tag) => Some(attributes_of(&tag)),
        _ => None,
    })
}

fn tokens(html: &[u8]) -> impl Iterator<Item = Token<usize>> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    // A story format's own script mentions the elements of a story, so a script must be read as text.
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

fn attributes_of(tag: &StartTag<usize>) -> Attributes {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    tag.attributes.iter().map(|(key, value)| (text(key), text(value))).collect()
}
