//! Imports a map from Tiled, and asks what each of its unknown tiles is.

use std::path::{Path, PathBuf};

use egui::{
    ColorImage, ComboBox, Context, Image, ScrollArea, TextureHandle, TextureOptions, Ui, Vec2,
};
use so_long_core::lint::Settings;
use so_long_core::text::{count, printable};
use so_long_core::{Document, MapOptions, Tile};

use super::super::Command;
use super::{Answer, CANCEL, Reply, buttons, close_button, introduce};
use crate::platform::{self, Job, files};
use crate::work::{Answers, Import, Imported, PICTURE_SIDE, Question, Subject};

pub(crate) struct TiledImport {
    path: PathBuf,
    settings: Settings,
    answers: Answers,
    job: Option<Job<Imported>>,
    questions: Vec<(Question, Option<TextureHandle>)>,
    refusal: Option<String>,
}

impl TiledImport {
    pub(crate) fn new(context: &Context, path: &Path, settings: Settings) -> Self {
        let mut import = Self {
            path: path.to_owned(),
            settings,
            answers: Answers::default(),
            job: None,
            questions: Vec::new(),
            refusal: None,
        };
        import.start(context);
        import
    }

    fn start(&mut self, context: &Context) {
        let subject = Subject { document: Document::default(), settings: self.settings.clone() };
        let path = self.path.clone();
        let answers = self.answers.clone();
        let files = files::Carried::for_tiled_map(&path);
        self.job = Some(platform::start_work(context, Import { subject, path, files, answers }));
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Reply {
        let name = self.path.to_string_lossy().into_owned();
        let was_at_work = self.job.is_some();
        match Job::take_result(&mut self.job) {
            Some(Imported::Map(bytes, left_out)) => {
                return Reply::CloseWith(Command::UseImported(
                    Document::from_bytes(bytes),
                    left_out,
                ));
            }
            Some(Imported::Questions(questions)) => self.ask(ui.ctx(), questions),
            Some(Imported::Refused(reason)) => self.refusal = Some(reason),
            None if was_at_work && self.job.is_none() => {
                self.refusal = Some("importing has failed".into())
            }
            None => {}
        }
        if let Some(reason) = &self.refusal {
            return super::questions::failure(ui, "Not opened", &format!("{name}: {reason}"));
        } else if self.job.is_some() {
            introduce(ui, "Import from Tiled", &format!("Reading {name}…"));
            return close_button(ui, "Cancel");
        }
        introduce(
            ui,
            "What is each tile?",
            &format!(
                "{name} does not say what these tiles are. Choose for a whole layer, or for one tile."
            ),
        );
        let tallest = (ui.ctx().content_rect().height() - 260.0).max(90.0);
        ScrollArea::vertical()
            .max_height(tallest)
            .min_scrolled_height(tallest)
            .auto_shrink([false, true])
            .show(ui, |ui| self.show_questions(ui));
        ui.separator();
        ui.horizontal(|ui| {
            choose(ui, "Every other tile", "", &mut self.answers.others, self.settings.options());
            ui.label("Every other tile");
        });
        match buttons(ui, &[("Import", Answer::Confirm), CANCEL]) {
            Some(Answer::Confirm) => self.start(ui.ctx()),
            Some(_) => return Reply::Close,
            None => {}
        }
        Reply::Stay
    }

    fn ask(&mut self, context: &Context, questions: Vec<Question>) {
        self.answers.others = self.answers.others.or(self.settings.options().symbol(Tile::Floor));
        self.questions.clear();
        for question in questions {
            let image = question
                .picture
                .as_ref()
                .map(|bytes| ColorImage::from_rgba_unmultiplied([PICTURE_SIDE as usize; 2], bytes));
            let texture =
                image.map(|image| context.load_texture("tile", image, TextureOptions::NEAREST));
            self.questions.push((question, texture));
        }
    }

    fn show_questions(&mut self, ui: &mut Ui) {
        let options = self.settings.options();
        for in_layer in self.questions.chunk_by(|(a, _), (b, _)| a.layer == b.layer) {
            let layer = &in_layer[0].0.layer;
            let heading = format!("Layer {}", printable(layer));
            ui.horizontal(|ui| {
                let mut chosen = self.answers.layers.remove(layer);
                choose(ui, &heading, "tile by tile", &mut chosen, options);
                self.answers.layers.extend(chosen.map(|character| (layer.clone(), character)));
                ui.strong(&heading);
            });
            for (question, texture) in in_layer {
                ui.horizontal(|ui| {
                    let size = Vec2::splat(PICTURE_SIDE as f32);
                    match texture {
                        Some(texture) => {
                            ui.add(Image::from_texture(texture).fit_to_exact_size(size))
                        }
                        None => ui
                            .add_sized(size, egui::Label::new("?"))
                            .on_hover_text("Its picture cannot be read"),
                    };
                    if let Some(id) = question.id {
                        let mut chosen = self.answers.tiles.remove(&id);
                        let unset = if self.answers.layers.contains_key(layer) {
                            "as its layer"
                        } else {
                            "as the others"
                        };
                        choose(ui, &format!("Tile {id} in {heading}"), unset, &mut chosen, options);
                        self.answers.tiles.extend(chosen.map(|character| (id, character)));
                    }
                    ui.add(
                        egui::Label::new(format!(
                            "{}, in {}",
                            question.description,
                            count(question.cells, "cell")
                        ))
                        .wrap(),
                    );
                });
            }
        }
    }
}

/// Offers the characters of the legend, and no choice at all unless `unset` is empty.
fn choose(ui: &mut Ui, name: &str, unset: &str, chosen: &mut Option<char>, options: &MapOptions) {
    let in_words = |choice: Option<char>| {
        let named = choice
            .and_then(|character| Some(format!("{} ({character})", options.tile(character)?)));
        named.unwrap_or_else(|| unset.into())
    };
    let menu = ComboBox::from_id_salt(name).width(120.0).selected_text(in_words(*chosen)).show_ui(
        ui,
        |ui| {
            let characters = options.symbols().map(|(character, _)| Some(character));
            for choice in (!unset.is_empty()).then_some(None).into_iter().chain(characters) {
                ui.selectable_value(chosen, choice, in_words(choice));
            }
        },
    );
    menu.response.accessible_name(name);
}
