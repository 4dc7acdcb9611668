//! What is under the cursor, and where it leads.

use lsp_types::{Contents, Hover, Location, MarkupContent, MarkupKind};
use so_long_core::text::{Symbol, count};
use so_long_core::{Position, Tile, lint, story};

use super::open_file::{OpenFile, Role};

pub(super) fn hover(file: &OpenFile, cursor: lsp_types::Position) -> Option<Hover> {
    let settings = file.map_settings()?;
    let document = file.text.document();
    let offset = file.text.offset(cursor);
    let (y, line) = document.lines().enumerate().find(|(_, line)| line.span().contains(&offset))?;
    let (x, cell) = line
        .cells(settings.options())
        .enumerate()
        .find(|(_, cell)| cell.span().contains(&offset))?;
    let place = Position::new(x, y);
    let distance = match lint::steps_from_player(&document, settings, place) {
        _ if matches!(cell.tile(), None | Some(Tile::Wall | Tile::Hazard)) => String::new(),
        Some(steps) => format!("\n{} from the player", count(steps, "step")),
        None if file.check_briefly(settings).0.is_reachable(place) == Some(false) => {
            "\nthe player cannot reach it".into()
        }
        None => String::new(),
    };
    let what = cell
        .tile()
        .map_or_else(|| format!("{} is no tile", cell.symbol()), |tile| tile.to_string());
    let mut value = format!("{what}: line {}, column {}{distance}", y + 1, x + 1);
    if let Symbol::Char(letter) = cell.symbol()
        && let Some(definition) = settings.options().definition(letter)
        && definition.declares_movement()
    {
        value += &format!("\nit {}", definition.movement_in_words());
    }
    Some(Hover {
        contents: Contents::MarkupContent(MarkupContent { kind: MarkupKind::PlainText, value }),
        range: Some(file.text.range(cell.span())),
    })
}

/// Leads from a story's `result` or `fail` to the tag of its scene.
pub(super) fn definition(file: &OpenFile, cursor: lsp_types::Position) -> Option<Location> {
    let story = Some(file).filter(|file| file.role() == Role::Story)?.text.document();
    let tag = story::find_target(&story, file.text.offset(cursor))?;
    Some(Location::new(file.uri.clone(), file.text.range(tag)))
}
