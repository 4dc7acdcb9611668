//! An adventure in a window.

mod chart;
mod gallery;
mod passage;
#[cfg(test)]
mod tests;

use egui::{
    Align, Button, CentralPanel, Color32, Context, Frame, Key, Layout, Panel, RichText, ScrollArea,
    TextStyle, Ui, ViewportCommand, vec2,
};
use so_long_core::adventure::{Choice, Game};
use so_long_core::project::PackFolder;
use so_long_core::text::printable;

use crate::window::Error;
use gallery::Gallery;

const PAGE: Color32 = Color32::from_rgb(0x14, 0x17, 0x22);
const MARGIN: Color32 = Color32::from_rgb(0x1B, 0x1F, 0x2E);
const INK: Color32 = Color32::from_rgb(0xE4, 0xE2, 0xD8);
const GOLD: Color32 = Color32::from_rgb(0xF7, 0xCE, 0x52);

pub(crate) fn open(folder: PackFolder, game: Game) -> Result<(), Error> {
    crate::platform::open_window(
        &format!("so_long - {}", printable(&folder.name())),
        vec2(1100.0, 720.0),
        vec2(640.0, 480.0),
        |context| {
            let mut view = AdventureView::new(context, folder, game);
            move |ui: &mut Ui| view.show(ui)
        },
    )
}

struct AdventureView {
    name: String,
    game: Game,
    gallery: Gallery,
    has_begun: bool,
    /// Grows with each choice, so that new text starts at its top.
    page: u64,
}

impl AdventureView {
    fn new(context: &Context, folder: PackFolder, game: Game) -> Self {
        context.set_theme(egui::Theme::Dark);
        context.global_style_mut(|style| {
            style.visuals.override_text_color = Some(INK);
            style.interaction.selectable_labels = false;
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
        let mut letters = folder.name().replace(['_', '-'], " ").chars().collect::<Vec<_>>();
        letters.first_mut().into_iter().for_each(char::make_ascii_uppercase);
        Self {
            name: printable(&String::from_iter(letters)).into_owned(),
            game,
            gallery: Gallery::new(folder),
            has_begun: false,
            page: 0,
        }
    }

    fn show(&mut self, ui: &mut Ui) {
        if ui.input(|input| input.key_pressed(Key::Escape))
            && ui.memory(|memory| memory.focused().is_none())
        {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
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
        if let Some(choice) = page.show(ui, |ui| self.scene(ui)).inner.or(from_journal) {
            self.game.choose(choice);
            self.page += 1;
            ui.ctx().request_repaint();
        }
    }

    fn title_page(&mut self, ui: &mut Ui) {
        ui.vertical_centered(|ui| {
            let size = vec2(ui.available_width(), ui.available_height() * 0.62);
            let picture = self.gallery.show(ui, &self.game.subject(), size, "Begin");
            ui.add_space(18.0);
            ui.label(RichText::new(&self.name).size(44.0).color(GOLD));
            ui.label("Find who needs help, find what they need, and bring it to them.");
            ui.add_space(14.0);
            let play =
                ui.add(Button::new(RichText::new("Play").size(24.0)).min_size(vec2(180.0, 48.0)));
            self.has_begun = play.clicked()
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
        let text = ScrollArea::vertical().id_salt(self.page).auto_shrink(false).show(ui, |ui| {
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
        let room = ui.available_height() - 44.0;
        let choice = ScrollArea::both()
            .id_salt("map")
            .max_height(room)
            .auto_shrink(false)
            .show(ui, |ui| chart::show(ui, &self.game))
            .inner;
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if ui.button("Restart").on_hover_text("Start again in a new world").clicked() {
                self.game.restart();
            }
            ui.label(
                RichText::new(format!("Seed {}", self.game.seed())).small().color(Color32::GRAY),
            );
        });
        choice
    }
}
