//! Why a level is not won, and the changes that would mend it.

use egui::{Button, Ui, vec2};
use so_long_core::lint::Severity;
use so_long_core::route::Verdict;
use so_long_core::text::count;

use super::problems::show_button;
use crate::ui::analysis::Solved;
use crate::ui::widgets::look::bad;
use crate::ui::{Command, Snapshot};

/// Shows the solver's answer for a level that it has not won.
pub(super) fn show(ui: &mut Ui, editor: Snapshot, solved: &Solved) -> Option<Command> {
    let advice = &editor.tab().analysis.advice;
    let mut place = None;
    if let Verdict::Impossible(cause) = &solved.verdict {
        ui.colored_label(bad(ui, Severity::Error), format!("cannot be won ({})", solved.game));
        ui.strong(cause.message());
        place = Some(cause.position());
    } else {
        ui.colored_label(bad(ui, Severity::Warning), format!("no win was found ({})", solved.game));
    }
    let Some(advice) = advice.result.as_ref().filter(|advice| !advice.remedies.is_empty()) else {
        if advice.is_at_work() {
            ui.weak("Looking for a remedy…");
        }
        return place.filter(|&place| show_button(ui, place)).map(Command::Show);
    };
    let enemies = if advice.blamed.len() == 1 {
        "enemy".to_owned()
    } else {
        count(advice.blamed.len(), "enemy")
    };
    ui.label(format!("It can be won without the framed {enemies}."));
    let mut asked = advice
        .blamed
        .first()
        .filter(|&&enemy| show_button(ui, enemy))
        .map(|&enemy| Command::Show(enemy));
    ui.label("To mend it, click one:");
    let mut hovered = None;
    for (index, remedy) in advice.remedies.iter().enumerate() {
        let (first_letter, rest) = remedy.words.split_at(1);
        let words = format!(
            "{}{rest}: won in {}",
            first_letter.to_uppercase(),
            count(remedy.moves, "move")
        );
        let button = ui.add(Button::new(words).wrap().min_size(vec2(ui.available_width(), 0.0)));
        if button.clicked() {
            asked = Some(Command::ApplyRemedy(index));
        } else if button.hovered() || button.has_focus() {
            hovered = Some(index);
        }
    }
    if asked.is_none() && hovered != editor.tab().previewed_remedy {
        return Some(Command::PreviewRemedy(hovered));
    }
    asked
}
