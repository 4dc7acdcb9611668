//! Shortcuts, and painting by keyboard.

use egui::{Event, Key, Modifiers, Popup};
use so_long_core::Direction;

use super::Editor;
use super::commands::{Command, TOOLS};
use crate::model::Button;

const LEAP: usize = 10;

/// Takes the events in their order, since a fast typist sends several in one frame.
pub(super) fn read(editor: &mut Editor) {
    let context = editor.context.clone();
    let is_typing = context.text_edit_focused();
    let is_on_canvas =
        context.memory(|memory| memory.focused().is_none()) && !Popup::is_any_open(&context);
    let mut place = None;
    for event in context.input(|input| input.events.clone()) {
        if let Event::Key { physical_key, pressed: true, .. } = event {
            place = physical_key;
        }
        match event {
            _ if editor.dialog.is_some() || editor.play_test.is_some() => break,
            Event::Key { key, modifiers, pressed: true, .. }
                if let Some(command) = command_for(key, modifiers)
                    && (!is_typing || works_while_typing(&command)) =>
            {
                editor.run(command);
                context.request_repaint();
            }
            Event::Key { key: Key::Escape, pressed: true, .. } if editor.shows_start => {
                editor.shows_start = false
            }
            _ if is_typing || editor.shows_start => {}
            Event::Copy => editor.run(Command::Copy),
            Event::Cut => editor.run(Command::Cut),
            Event::Paste(text) => editor.paste(&text),
            Event::Text(text) => text.chars().for_each(|typed| pick(editor, typed, place)),
            Event::Key { key, modifiers, pressed, repeat, .. } if is_on_canvas => {
                paint(editor, key, modifiers, pressed, repeat)
            }
            _ => {}
        }
    }
}

fn works_while_typing(command: &Command) -> bool {
    matches!(command, Command::Save | Command::SaveAs | Command::Quit | Command::PlayTest)
}

#[allow(dead_code, reason = "only a page asks")]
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
        // Layouts differ in which of these need Shift.
        Key::Plus | Key::Equals if modifiers.command => Some(Command::ZoomIn),
        Key::Num0 if modifiers.command => Some(Command::ZoomToFit),
        Key::Y if modifiers.command => Some(Command::Redo),
        Key::Backspace => Some(Command::Erase),
        // The system's own events stand for these.
        Key::X | Key::C | Key::V => None,
        _ => Command::all().find(matches).cloned(),
    }
}

/// Picks the tool or the tile of a typed character. If it is both, the capital is the tile. One
/// that means nothing here, as on a Russian layout, stands for its key's `place` on QWERTY.
fn pick(editor: &mut Editor, typed: char, place: Option<Key>) {
    let open_map = &mut editor.tab.open_map;
    let symbols: Vec<char> = open_map.options().symbols().map(|(symbol, _)| symbol).collect();
    let by_place = place
        .and_then(|key| key.symbol_or_name().parse::<char>().ok())
        .filter(|_| !typed.is_ascii_alphanumeric());
    let by_place = by_place
        .map(|letter| if typed.is_uppercase() { letter } else { letter.to_ascii_lowercase() });
    for typed in [typed].into_iter().chain(by_place) {
        let tool =
            TOOLS.iter().find(|(_, _, key, _)| key.name().starts_with(typed.to_ascii_uppercase()));
        let symbol = [typed, typed.to_ascii_uppercase(), typed.to_ascii_lowercase()]
            .into_iter()
            .find(|symbol| symbols.contains(symbol));
        let current =
            symbols.iter().position(|&symbol| open_map.tools.symbol == symbol.into()).unwrap_or(0);
        match (tool, symbol, typed) {
            (Some(&(tool, ..)), ..) if symbol.is_none() || !typed.is_uppercase() => {
                open_map.tools.tool = tool
            }
            (_, Some(symbol), _) => open_map.tools.pick(symbol),
            (.., '[') => {
                open_map.tools.pick(symbols[(current + symbols.len() - 1) % symbols.len()])
            }
            (.., ']') => open_map.tools.pick(symbols[(current + 1) % symbols.len()]),
            _ => continue,
        }
        return;
    }
}

/// Space is the mouse button. Enter presses it, and the next Enter lets go.
fn paint(editor: &mut Editor, key: Key, modifiers: Modifiers, pressed: bool, repeat: bool) {
    let open_map = &mut editor.tab.open_map;
    let direction = [
        (Key::ArrowUp, Direction::Up),
        (Key::ArrowDown, Direction::Down),
        (Key::ArrowLeft, Direction::Left),
        (Key::ArrowRight, Direction::Right),
    ];
    match (key, pressed) {
        (_, true)
            if let Some(&(_, direction)) = direction.iter().find(|(arrow, _)| *arrow == key) =>
        {
            let steps = if modifiers.shift { LEAP } else { 1 };
            open_map.drag_to(
                (0..steps).fold(open_map.cursor, |place, _| place.step(direction).unwrap_or(place)),
                false,
            );
            editor.tab.canvas.camera.reveal(open_map.cursor);
        }
        _ if repeat => {}
        (Key::Space, false) => open_map.release(),
        (Key::Enter, true) if open_map.tools.is_dragging() => open_map.release(),
        (Key::Space | Key::Enter, true) => open_map.press(open_map.cursor, Button::Paint),
        (Key::Escape, true) => open_map.cancel(),
        _ => {}
    }
}
