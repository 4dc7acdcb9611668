//! The game's text, with what can be clicked in it, and the number key of each.

use egui::{Color32, CursorIcon, Label, RichText, Sense, Ui, WidgetInfo};
use so_long_core::adventure::{Choice, Game, Phrase, Role};
use so_long_core::text::printable;

pub(super) const GREEN: Color32 = Color32::from_rgb(0x7F, 0xDC, 0x8A);
pub(super) const RED: Color32 = Color32::from_rgb(0xFF, 0x80, 0x78);
const BLUE: Color32 = Color32::from_rgb(0x7D, 0xB8, 0xFF);

pub(super) fn show(ui: &mut Ui, game: &Game) -> Option<Choice> {
    let mut chosen = None;
    let choices = game.choices();
    let key_of =
        |choice| Some((choices.iter().take(10).position(|&listed| listed == choice)? + 1) % 10);
    for paragraph in game.text() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for phrase in &paragraph {
                chosen = show_phrase(ui, phrase).or(chosen);
                if let Some(key) = phrase.choice().and_then(key_of) {
                    ui.label(
                        RichText::new(format!("\u{A0}{key}")).small_raised().color(super::GOLD),
                    );
                }
            }
        });
        ui.add_space(6.0);
    }
    chosen
}

/// Shows a phrase. Each role has a mark of its own beside its colour.
fn show_phrase(ui: &mut Ui, phrase: &Phrase) -> Option<Choice> {
    let words = phrase
        .text()
        .split('\n')
        .map(|line| printable(&line.trim_end_matches('\r').replace('\t', " ")).into_owned())
        .collect::<Vec<_>>()
        .join("\n");
    let text = match phrase.role() {
        Role::Location if phrase.choice().is_none() => RichText::new(&words).color(GREEN),
        Role::Location => RichText::new(&words).color(GREEN).underline(),
        Role::Landmark => RichText::new(&words).color(GREEN).underline().italics(),
        Role::Item => RichText::new(format!("«{words}»")).color(RED),
        Role::Action => RichText::new(format!("[ {words} ]").replace(' ', "\u{A0}")).color(BLUE),
        _ => RichText::new(&words),
    };
    let Some(choice) = phrase.choice() else {
        ui.label(text);
        return None;
    };
    let link =
        ui.add(Label::new(text).sense(Sense::click())).on_hover_cursor(CursorIcon::PointingHand);
    link.widget_info(|| WidgetInfo::labeled(egui::Role::Link, true, &words));
    link.clicked().then_some(choice)
}
