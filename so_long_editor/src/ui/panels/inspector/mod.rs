//! The panel at the right, with its tabs.

mod letters;
mod play;
mod problems;
mod remedies;
mod rules;
mod sprites;

use egui::{Frame, Panel, RichText, ScrollArea, Ui};
use so_long_core::lint::Severity;

use crate::ui::Snapshot;
use crate::ui::commands::Command;
use crate::ui::widgets::look;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Section {
    Problems,
    Rules,
    Play,
    Sprites,
}

impl Section {
    pub(crate) const ALL: [Self; 4] = [Self::Problems, Self::Rules, Self::Play, Self::Sprites];

    fn name(self) -> &'static str {
        match self {
            Self::Problems => "Problems",
            Self::Rules => "Rules",
            Self::Play => "Play",
            Self::Sprites => "Sprites",
        }
    }
}

pub(crate) fn show(ui: &mut Ui, editor: Snapshot) -> Vec<Command> {
    let mut asked = Vec::from_iter(tabs(ui, editor));
    ui.separator();
    // What comes and goes is at the bottom, so that no row moves under the pointer.
    let notices =
        Panel::bottom("notices").frame(Frame::NONE).show_separator_line(false).resizable(false);
    notices.show(ui, |ui| {
        asked.extend(sprites::offers(ui, editor));
        asked.extend(rules::unsaved_changes(ui, editor));
    });
    let section = editor.view.section;
    ScrollArea::vertical().id_salt(section).auto_shrink(false).show(ui, |ui| {
        asked.extend(match section {
            Section::Problems => problems::show(ui, editor),
            Section::Rules => rules::show(ui, editor),
            Section::Play => play::show(ui, editor),
            Section::Sprites => sprites::show(ui, editor),
        });
    });
    let is_advice_hidden = section != Section::Problems;
    if is_advice_hidden && editor.tab().previewed_remedy.is_some() {
        asked.push(Command::PreviewRemedy(None));
    }
    asked
}

fn tabs(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
    let mut asked = None;
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for section in Section::ALL {
            let needs_a_look = match section {
                Section::Problems => problems::has_any(editor),
                Section::Sprites => editor.view.art.has_problems(),
                Section::Rules | Section::Play => false,
            };
            let mut name = RichText::new(section.name()).strong();
            if needs_a_look {
                name = name.color(look::bad(ui, Severity::Warning));
            }
            if ui.selectable_label(section == editor.view.section, name).clicked() {
                asked = Some(Command::ShowSection(section));
            }
        }
    });
    asked
}

/// Shows a box that sets its contents apart.
fn card<T>(ui: &mut Ui, body: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new().fill(ui.visuals().faint_bg_color).corner_radius(5).inner_margin(7);
    let contents = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        body(ui)
    };
    frame.show(ui, contents).inner
}
