//! Shortcuts, and painting by keyboard.

use egui::{Context, Event, Key, Modifiers, Popup};
use so_long_core::{Direction, MapOptions};

use super::Snapshot;
use super::commands::{Command, TOOLS};
use crate::model::Gesture;

/// With Shift, an arrow moves the cursor by this many tiles.
const LEAP: usize = 10;

/// Turns one frame's events into commands. It takes them one at a time, because a fast typist sends
/// several in a frame, and each may change what the next one means.
pub(crate) struct Keyboard {
    is_typing: bool,
    is_on_canvas: bool,
    /// The last pressed key, named by its place on a QWERTY keyboard.
    physical_key: Option<Key>,
}

impl Keyboard {
    pub(crate) fn new(context: &Context) -> Self {
        let has_focus = context.memory(|memory| memory.focused().is_some());
        Self {
            is_typing: context.text_edit_focused(),
            is_on_canvas: !has_focus && !Popup::is_any_open(context),
            physical_key: None,
        }
    }

    pub(crate) fn read(&mut self, event: Event, editor: Snapshot) -> Vec<Command> {
        if let Event::Key { key, physical_key, modifiers, pressed: true, .. } = event {
            self.physical_key = physical_key;
            if let Some(command) = command_for(key, modifiers)
                && (!self.is_typing || works_while_typing(&command))
            {
                return vec![command];
            }
            if key == Key::Escape && editor.view.shows_start {
                return vec![Command::LeaveStartScreen];
            }
        }
        if self.is_typing || editor.view.shows_start {
            return Vec::new();
        }
        match event {
            Event::Copy => vec![Command::Copy],
            Event::Cut => vec![Command::Cut],
            Event::Paste(text) => vec![Command::PasteText(text)],
            Event::Text(text) => {
                let pick = |typed| self.pick(typed, editor.map().options());
                text.chars().filter_map(pick).map(Command::Paint).collect()
            }
            Event::Key { key, modifiers, pressed, repeat, .. } if self.is_on_canvas => {
                Vec::from_iter(paint(key, modifiers, pressed, repeat).map(Command::Paint))
            }
            _ => Vec::new(),
        }
    }

    /// Picks the tool or the tile of a typed character. A character that means nothing here, as on
    /// a Russian layout, stands for the letter that its key has on QWERTY.
    fn pick(&self, typed: char, options: &MapOptions) -> Option<Gesture> {
        let by_character = tool_or_tile(typed, options);
        if by_character.is_some() || typed.is_ascii_alphanumeric() {
            return by_character;
        }
        let letter: char = self.physical_key?.symbol_or_name().parse().ok()?;
        tool_or_tile(
            if typed.is_uppercase() { letter } else { letter.to_ascii_lowercase() },
            options,
        )
    }
}

/// If a letter names both a tool and a tile, its capital means the tile.
fn tool_or_tile(typed: char, options: &MapOptions) -> Option<Gesture> {
    let tool =
        TOOLS.iter().find(|(_, _, key, _)| key.name().starts_with(typed.to_ascii_uppercase()));
    let symbol = [typed, typed.to_ascii_uppercase(), typed.to_ascii_lowercase()]
        .into_iter()
        .find(|&symbol| options.tile(symbol).is_some());
    match (tool, symbol, typed) {
        (Some(&(tool, ..)), ..) if symbol.is_none() || !typed.is_uppercase() => {
            Some(Gesture::PickTool(tool))
        }
        (_, Some(symbol), _) => Some(Gesture::PickSymbol(symbol)),
        (.., '[') => Some(Gesture::PickPreviousSymbol),
        (.., ']') => Some(Gesture::PickNextSymbol),
        _ => None,
    }
}

fn works_while_typing(command: &Command) -> bool {
    matches!(command, Command::Save | Command::SaveAs | Command::Quit | Command::PlayTest)
}

#[cfg(target_family = "wasm")]
pub(crate) fn is_shortcut(key: Key, modifiers: Modifiers) -> bool {
    command_for(key, modifiers).is_some()
}

fn command_for(key: Key, modifiers: Modifiers) -> Option<Command> {
    let matches = |command: &&Command| {
        command.shortcut().is_some_and(|shortcut| {
            shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers)
        })
    };
    match key {
        // Layouts differ in which of these keys need Shift.
        Key::Plus | Key::Equals if modifiers.command => Some(Command::ZoomIn),
        Key::Num0 if modifiers.command => Some(Command::ZoomToFit),
        Key::Y if modifiers.command => Some(Command::Redo),
        Key::Backspace => Some(Command::Erase),
        // The system sends its own events for cut, copy and paste.
        Key::X | Key::C | Key::V => None,
        _ => Command::all().find(matches).cloned(),
    }
}

/// Space acts as the mouse button. Enter presses it, and the next Enter lets go.
fn paint(key: Key, modifiers: Modifiers, pressed: bool, repeat: bool) -> Option<Gesture> {
    let steps = if modifiers.shift { LEAP } else { 1 };
    match (key, pressed) {
        (Key::ArrowUp, true) => Some(Gesture::MoveCursor(Direction::Up, steps)),
        (Key::ArrowDown, true) => Some(Gesture::MoveCursor(Direction::Down, steps)),
        (Key::ArrowLeft, true) => Some(Gesture::MoveCursor(Direction::Left, steps)),
        (Key::ArrowRight, true) => Some(Gesture::MoveCursor(Direction::Right, steps)),
        _ if repeat => None,
        (Key::Space, true) => Some(Gesture::PressAtCursor),
        (Key::Space, false) => Some(Gesture::Release),
        (Key::Enter, true) => Some(Gesture::ToggleDrag),
        (Key::Escape, true) => Some(Gesture::Cancel),
        _ => None,
    }
}
