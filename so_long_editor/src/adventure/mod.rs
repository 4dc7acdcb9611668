//! An adventure in a window.

mod chart;
mod gallery;
mod passage;
mod save_file;
#[cfg(test)]
mod tests;

use std::path::Path;

use egui::style::ScrollStyle;
use egui::{
    Button, CentralPanel, Color32, Context, Event, Frame, Key, Panel, RichText, ScrollArea,
    TextStyle, Ui, vec2,
};
use so_long_core::adventure::{Choice, Game};
use so_long_core::project::PackFolder;
use so_long_core::text::printable;

use crate::error::Error;
use gallery::Gallery;
use save_file::{Parting, SaveFile};

const PAGE: Color32 = Color32::from_rgb(0x14, 0x17, 0x22);
const MARGIN: Color32 = Color32::from_rgb(0x1B, 0x1F, 0x2E);
const INK: Color32 = Color32::from_rgb(0xE4, 0xE2, 0xD8);
const GOLD: Color32 = Color32::from_rgb(0xF7, 0xCE, 0x52);

pub(crate) fn open(folder: PackFolder, game: Game, save: &Path) -> Result<(), Error> {
    crate::platform::open_window(
        &format!("so_long - {}", printable(&folder.title())),
        vec2(1100.0, 720.0),
        vec2(640.0, 480.0),
        |context| {
            let mut view = AdventureView::new(context, folder, game, save);
            move |ui: &mut Ui| view.show(ui)
        },
    )
}

struct AdventureView {
    name: String,
    game: Game,
    gallery: Gallery,
    has_begun: bool,
    save_file: SaveFile,
}

impl AdventureView {
    fn new(context: &Context, folder: PackFolder, game: Game, save: &Path) -> Self {
        context.set_theme(egui::Theme::Dark);
        context.global_style_mut(|style| {
            style.visuals.override_text_color = Some(INK);
            style.interaction.selectable_labels = false;
            style.spacing.scroll = ScrollStyle { foreground_color: true, ..ScrollStyle::solid() };
            style.spacing.menu_margin = 16.into();
            style.spacing.button_padding = vec2(14.0, 6.0);
            for (text, size) in [
                (TextStyle::Body, 17.0),
                (TextStyle::Button, 17.0),
                (TextStyle::Heading, 28.0),
                (TextStyle::Small, 13.0),
            ] {
                style.text_styles.entry(text).and_modify(|font| font.size = size);
            }
        });
        Self {
            name: printable(&folder.title()).into_owned(),
            game,
            gallery: Gallery::new(folder),
            has_begun: false,
            save_file: SaveFile::new(save),
        }
    }

    fn show(&mut self, ui: &mut Ui) {
        let takes_keys = !self.save_file.is_asking();
        self.save_file.show(&mut self.game, ui.ctx());
        if takes_keys
            && ui.input(|input| input.key_pressed(Key::Escape))
            && ui.memory(|memory| memory.focused().is_none())
        {
            self.save_file.request(Parting::Quit, &mut self.game, ui.ctx());
            ui.ctx().request_repaint();
        }
        let page = CentralPanel::no_frame().frame(Frame::new().fill(PAGE).inner_margin(20));
        if !self.has_begun {
            page.show(ui, |ui| self.title_page(ui));
            return;
        }
        let margin = Panel::right("journal")
            .exact_size(300.0)
            .resizable(false)
            .frame(Frame::new().fill(MARGIN).inner_margin(16));
        let from_journal = margin.show(ui, |ui| self.journal(ui)).inner;
        let typed = match pressed_number(ui) {
            Some(number) if takes_keys => self.game.pick(number),
            _ => None,
        };
        if let Some(choice) = page.show(ui, |ui| self.scene(ui)).inner.or(from_journal).or(typed) {
            self.game.choose(choice);
            self.save_file.message.clear();
            ui.ctx().request_repaint();
        }
    }

    fn title_page(&mut self, ui: &mut Ui) {
        ui.vertical_centered(|ui| {
            let size = vec2(ui.available_width(), ui.available_height() * 0.55);
            let picture = self.gallery.show(ui, &self.game.subject(), size, "Begin");
            ui.add_space(18.0);
            ui.label(RichText::new(&self.name).size(44.0).color(GOLD));
            ui.label("Find who needs help, find what they need, and bring it to them.");
            ui.add_space(14.0);
            let play =
                ui.add(Button::new(RichText::new("Play").size(24.0)).min_size(vec2(180.0, 48.0)));
            let continues =
                self.save_file.has_save() && ui.button("Continue the saved game").clicked();
            ui.label(printable(&self.save_file.message));
            self.has_begun = continues && self.save_file.load(&mut self.game)
                || play.clicked()
                || picture.clicked()
                || ui.input(|input| input.key_pressed(Key::Enter));
        });
    }

    fn scene(&mut self, ui: &mut Ui) -> Option<Choice> {
        let size = vec2(ui.available_width(), (ui.available_height() * 0.48).round());
        let looks = self
            .gallery
            .show(ui, &self.game.subject(), size, "The picture: click to look around")
            .clicked();
        ui.add_space(10.0);
        ui.heading(RichText::new(printable(&self.game.title())).color(GOLD));
        // Each turn has an id of its own, so that new text starts at its top.
        let text = ScrollArea::vertical()
            .id_salt((self.game.seed(), self.game.turns()))
            .auto_shrink(false)
            .show(ui, |ui| {
                let choice = passage::show(ui, &self.game);
                if self.game.is_won() {
                    ui.heading(RichText::new("THE END").color(GOLD));
                    if ui.button("Play again in a new world").clicked() {
                        self.game.restart();
                    }
                }
                choice
            });
        text.inner.or(looks.then_some(Choice::LOOK_AROUND))
    }

    fn journal(&mut self, ui: &mut Ui) -> Option<Choice> {
        let caption = |ui: &mut Ui, text: &str| {
            ui.add_space(8.0);
            ui.label(RichText::new(text).small().color(GOLD));
        };
        let (done, all) = self.game.quests();
        ui.label(format!("Quests done: {done} of {all}"));
        caption(ui, "LOOKING FOR");
        ui.label(
            self.game.sought().map_or(RichText::new("nothing").color(Color32::GRAY), |item| {
                RichText::new(printable(item)).color(passage::RED)
            }),
        );
        caption(ui, "INVENTORY");
        ScrollArea::vertical().id_salt("inventory").max_height(110.0).show(ui, |ui| {
            for (item, description) in self.game.inventory() {
                ui.label(RichText::new(printable(item)).color(passage::RED))
                    .on_hover_text(printable(description));
            }
            if self.game.inventory().next().is_none() {
                ui.label(RichText::new("empty").color(Color32::GRAY));
            }
        });
        caption(ui, "MAP");
        let foot = Panel::bottom("buttons").frame(Frame::NONE).show_separator_line(false);
        foot.show(ui, |ui| self.buttons(ui));
        let map = ScrollArea::both().id_salt("map").auto_shrink(false);
        map.show(ui, |ui| chart::show(ui, &self.game)).inner
    }

    fn buttons(&mut self, ui: &mut Ui) {
        let line = match self.save_file.message.as_str() {
            "" => RichText::new(format!("Seed {}", self.game.seed())).color(Color32::GRAY),
            message => RichText::new(printable(message)),
        };
        ui.label(line.small());
        ui.horizontal(|ui| {
            if ui.button("Save").clicked() {
                self.save_file.save(&self.game);
            }
            if ui.add_enabled(self.save_file.has_save(), Button::new("Load")).clicked() {
                self.save_file.request(Parting::Load, &mut self.game, ui.ctx());
            }
            if ui.button("Restart").on_hover_text("Start again in a new world").clicked() {
                self.save_file.request(Parting::Restart, &mut self.game, ui.ctx());
            }
        });
    }
}

/// Returns the number that was typed. The key's place counts too, since AZERTY types digits only
/// with Shift. `0` is the tenth.
fn pressed_number(ui: &Ui) -> Option<&'static str> {
    let digit = |key: Key| Some(key.name()).filter(|name| name.parse::<u8>().is_ok());
    let number = ui.input(|input| {
        input.events.iter().find_map(|event| match *event {
            Event::Key { key, physical_key, pressed: true, repeat: false, modifiers }
                if !modifiers.command =>
            {
                digit(key).or(physical_key.and_then(digit))
            }
            _ => None,
        })
    });
    number.map(|number| if number == "0" { "10" } else { number })
}
