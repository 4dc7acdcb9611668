//! The panel at the right, whose sections fold.

use egui::{CollapsingHeader, DragValue, RichText, ScrollArea, Ui};
use so_long_core::game::Mode;

use super::{problems, rules, sprites};
use crate::model::PlaySettings;
use crate::ui::Snapshot;
use crate::ui::commands::Command;

pub(crate) fn show(ui: &mut Ui, editor: Snapshot) -> Vec<Command> {
    let mut asked = Vec::new();
    let view = editor.view;
    let tallest_list = 0.5 * ui.available_height();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        asked.extend(sprites::offer(ui, &view.art));
        let open = |name| header(name).default_open(true);
        asked.extend(section(ui, open("Problems"), |ui| problems::show(ui, editor, tallest_list)));
        asked.extend(section(ui, open("Rules"), |ui| rules::show(ui, editor)));
        asked.extend(section(ui, open("Try it"), |ui| try_it(ui, editor.play_settings())));
        // A picture that cannot be read must not be reported in a folded section.
        let sprites = header("Sprites").open(view.art.has_problems().then_some(true));
        asked.extend(section(ui, sprites, |ui| {
            sprites::show(ui, &view.art, editor.map().options())
        }));
        // Last, since its height changes whenever a rating arrives.
        section(ui, open("Difficulty"), |ui| difficulty(ui, editor));
    });
    asked
}

fn header(name: &str) -> CollapsingHeader<'static> {
    CollapsingHeader::new(RichText::new(name).strong())
}

fn section(
    ui: &mut Ui,
    header: CollapsingHeader,
    body: impl FnOnce(&mut Ui) -> Option<Command>,
) -> Option<Command> {
    ui.add_space(4.0);
    let asked = header.show_unindented(ui, body).body_returned.flatten();
    ui.separator();
    asked
}

/// Shows the rating of the map, in the mode that is tried.
fn difficulty(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
    let analysis = &editor.tab().analysis;
    let Some(rating) = analysis.rating.result else {
        ui.weak(if analysis.rating.has_failed {
            "The rating has failed."
        } else if analysis.rating.is_at_work() || analysis.solved.is_at_work() {
            "Rating…"
        } else if editor.map().verdict().is_some_and(|verdict| !verdict.unknown_letters.is_empty())
        {
            "A map with an unknown letter is not rated."
        } else {
            "Only a valid map of a level's size is rated."
        });
        return None;
    };
    ui.label(format!("A greedy player needs {} moves.", rating.greedy()))
        .on_hover_text("They ignore enemies, and always walk to the nearest collectible");
    ui.label(format!("Risk: {:.2}", rating.risk()))
        .on_hover_text("The share of 100 seeds in which the shortest route dies");
    let (won, impossible, unknown) =
        (rating.seeds_won(), rating.seeds_impossible(), rating.seeds_unknown());
    ui.label(format!("Of 20 seeds: {won} won, {impossible} impossible, {unknown} unknown."));
    if let Some(solved) =
        analysis.solved.result.as_ref().filter(|solved| !solved.assumed.is_empty())
    {
        ui.weak(format!("If {}.", solved.assumed.replace('`', "")));
    }
    None
}

/// Shows the settings of the game that the solver and the play-test take.
fn try_it(ui: &mut Ui, shown: PlaySettings) -> Option<Command> {
    let mut chosen = shown;
    let mut asked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.selectable_value(&mut chosen.mode, None, "auto")
            .on_hover_text("Real time with enemies or the bonus dialect, as `play` does");
        for &mode in Mode::ALL {
            ui.selectable_value(&mut chosen.mode, Some(mode), mode.name());
        }
    });
    ui.horizontal(|ui| {
        let label = ui.label("Seed").on_hover_text("Decides the enemies' random steps");
        ui.add(DragValue::new(&mut chosen.seed).speed(0.1)).labelled_by(label.id);
    });
    ui.horizontal_wrapped(|ui| {
        for (name, command) in [
            ("Play", Command::PlayTest),
            ("From the cursor", Command::PlayFromCursor),
            ("Watch", Command::Watch),
        ] {
            if ui.button(name).on_hover_text(command.name()).clicked() {
                asked = Some(command);
            }
        }
    });
    if chosen == shown { asked } else { Some(Command::SetPlaySettings(chosen)) }
}
