//! The tab for trying a level: its game, its place in the campaign, and its difficulty.

use egui::{ComboBox, DragValue, RichText, Ui};
use so_long_core::game::Mode;

use crate::model::PlaySettings;
use crate::ui::panels::menus;
use crate::ui::widgets::optional_text;
use crate::ui::{Command, Overlay, Snapshot};

pub(super) fn show(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
    ui.strong("Try it");
    let mut asked = try_it(ui, editor.play_settings());
    ui.separator();
    if editor.project.listing().is_some() {
        asked = level(ui, editor).or(asked);
        ui.separator();
    }
    // Last, since its height changes whenever a rating arrives.
    ui.strong("Difficulty");
    asked = menus::button(ui, editor, &Command::Toggle(Overlay::Deaths)).or(asked);
    difficulty(ui, editor);
    asked
}

/// Shows the settings of the game that the solver and the play-test take.
fn try_it(ui: &mut Ui, shown: PlaySettings) -> Option<Command> {
    let mut chosen = shown;
    let mut asked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.selectable_value(&mut chosen.mode, None, "auto")
            .on_hover_text("Real time if there are enemies, as `play` does");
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
            ("Play-test", Command::PlayTest),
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

/// Shows what the campaign says of the shown map.
fn level(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
    let toggled = menus::button(ui, editor, &Command::ToggleLevel);
    let Some((listing, index)) = editor.project.listing().zip(editor.level_index()) else {
        return toggled;
    };
    let mut campaign = listing.campaign.clone();
    let level = &mut campaign.levels[index];
    optional_text(ui, &mut level.title, "Its title").accessible_name("Title of the level");
    ui.horizontal(|ui| {
        let name_of = |mode: Option<Mode>| mode.map_or("auto", Mode::name);
        let modes = ComboBox::from_id_salt("mode")
            .width(90.0)
            .selected_text(name_of(level.mode))
            .show_ui(ui, |ui| {
                for mode in [None].into_iter().chain(Mode::ALL.iter().copied().map(Some)) {
                    ui.selectable_value(&mut level.mode, mode, name_of(mode));
                }
            });
        modes.response.accessible_name("Mode of the level");
        let mut seed = level.seed.unwrap_or(0);
        let field = DragValue::new(&mut seed)
            .prefix("seed ")
            .speed(0.1)
            .range(0..=u32::MAX)
            .clamp_existing_to_range(false);
        if ui.add(field).accessible_name("Seed of the level").changed() {
            level.seed = Some(seed);
        }
    });
    if campaign == listing.campaign { toggled } else { Some(Command::WriteCampaign(campaign)) }
}

/// Shows the rating of the map, in the mode that is tried.
fn difficulty(ui: &mut Ui, editor: Snapshot) {
    let analysis = &editor.tab().analysis;
    let Some(plays) = &analysis.plays.result else {
        ui.weak(if analysis.plays.has_failed {
            "The rating has failed."
        } else if analysis.plays.is_at_work() {
            "Rating…"
        } else if editor.map().verdict().is_some_and(|verdict| !verdict.unknown_letters.is_empty())
        {
            "A map with an unknown letter is not rated."
        } else {
            "Only a valid map of a level's size is rated."
        });
        return;
    };
    ui.label(
        RichText::new(format!("Win rate: {:.0}%", 100.0 * plays.win_rate())).size(18.0).strong(),
    );
    ui.label(format!("That is of {} games of a simulated player, who looks a few moves ahead and sometimes slips.", plays.played()));
    let Some((rating, solved)) = analysis.rating.result.zip(analysis.solved.result.as_ref()) else {
        return;
    };
    ui.label(format!("A greedy player needs {} moves.", rating.greedy()))
        .on_hover_text("They ignore enemies, and always walk to the nearest collectible");
    if solved.uses_seed {
        ui.label(format!("Risk: {:.2}", rating.risk()))
            .on_hover_text("The share of 100 seeds in which the shortest route dies");
        ui.label(format!(
            "Of 20 seeds: {} won, {} impossible, {} unknown.",
            rating.seeds_won(),
            rating.seeds_impossible(),
            rating.seeds_unknown()
        ));
    }
    if !solved.assumed.is_empty() {
        ui.weak(format!("If {}.", solved.assumed.replace('`', "")));
    }
}
