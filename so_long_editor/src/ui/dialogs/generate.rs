//! Generates a map, with a preview.

use egui::{
    Color32, ColorImage, DragValue, Grid, Image, Rect, Sense, TextureHandle, TextureOptions, Ui,
    vec2,
};
use so_long_core::generate::Style;
use so_long_core::render::Theme;
use so_long_core::{Document, MapOptions, Tile};

use super::super::{Command, Snapshot};
use super::{Answer, CANCEL, Reply, buttons};
use crate::error::WorkError;
use crate::model::{GeneratorSettings, Preferences};
use crate::platform;
use crate::platform::Job;
use crate::scene::NIGHT;
use crate::work::{Generate, Generated, Subject};

type Made = Result<Generated, WorkError>;

pub(crate) struct Generation {
    wanted: GeneratorSettings,
    /// The settings that the job or the preview is for.
    started: Option<GeneratorSettings>,
    job: Option<Job<Made>>,
    preview: Option<Result<(Generated, TextureHandle), WorkError>>,
}

impl Generation {
    /// Opens the dialog with the settings that it was last left with.
    pub(crate) fn new(preferences: &Preferences) -> Self {
        let first = || GeneratorSettings {
            style: Style::default().to_string(),
            width: 25,
            height: 13,
            collectibles: 6,
            enemies: 3,
            hazards: 0,
            seed: 1,
            par: None,
            win_rate: None,
            must_be_won: false,
        };
        Self {
            wanted: preferences.generator.clone().unwrap_or_else(first),
            started: None,
            job: None,
            preview: None,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: Snapshot) -> Reply {
        ui.heading("Generate a map");
        self.fields(ui, editor.map().options());
        let has_started = self.follow(ui, editor);
        let (room, _) = ui.allocate_exact_size(
            vec2(
                ui.available_width(),
                (ui.ctx().content_rect().height() - 360.0).clamp(80.0, 230.0),
            ),
            Sense::hover(),
        );
        ui.painter().rect_filled(room, 4.0, NIGHT);
        match &self.preview {
            Some(Ok((Generated { seed, verdict, .. }, texture))) => {
                let size = texture.resolution_vec2()
                    * (room.shrink(6.0).size() / texture.resolution_vec2()).min_elem();
                Image::from_texture(texture)
                    .paint_at(ui, Rect::from_center_size(room.center(), size));
                ui.label(format!(
                    "This is seed {seed}. It replaces the whole map, and Undo brings yours back. {verdict}"
                ))
            }
            Some(Err(why)) => ui.colored_label(ui.visuals().error_fg_color, why.to_string()),
            None => ui.label("Generating…"),
        };
        match (
            buttons(
                ui,
                &[("Use this map", Answer::Confirm), ("Next seed", Answer::NextSeed), CANCEL],
            ),
            &self.preview,
        ) {
            (Some(Answer::Confirm), Some(Ok((made, _)))) => {
                Reply::CloseWith(Command::UseGenerated(made.text.as_str().into()))
            }
            (Some(Answer::NextSeed), preview) => {
                let shown = if let Some(Ok((made, _))) = preview {
                    made.seed as u32
                } else {
                    self.wanted.seed
                };
                self.wanted.seed = shown.wrapping_add(1);
                Reply::Stay
            }
            (Some(Answer::Cancel), _) => Reply::Close,
            _ if has_started => Reply::StayWith(Command::RememberGenerator(self.wanted.clone())),
            _ => Reply::Stay,
        }
    }

    fn fields(&mut self, ui: &mut Ui, options: &MapOptions) {
        let wanted = &mut self.wanted;
        ui.horizontal(|ui| {
            for &style in Style::ALL {
                ui.selectable_value(&mut wanted.style, style.to_string(), style.name());
            }
        });
        let field = |ui: &mut Ui, name: &str, value: DragValue, is_enabled: bool| {
            let label = ui.label(name);
            ui.add_enabled(is_enabled, value.speed(0.2))
                .labelled_by(label.id)
                .on_disabled_hover_text("Give it a letter under Rules first");
        };
        Grid::new("wanted").spacing([12.0, 6.0]).show(ui, |ui| {
            field(ui, "Width", DragValue::new(&mut wanted.width).range(3..=4096), true);
            field(ui, "Height", DragValue::new(&mut wanted.height).range(3..=4096), true);
            ui.end_row();
            field(
                ui,
                "Collectibles",
                DragValue::new(&mut wanted.collectibles).range(1..=1_000_000),
                true,
            );
            field(
                ui,
                "Enemies",
                DragValue::new(&mut wanted.enemies).range(0..=1_000_000),
                options.symbol(Tile::Enemy).is_some(),
            );
            ui.end_row();
            field(
                ui,
                "Hazards",
                DragValue::new(&mut wanted.hazards).range(0..=1_000_000),
                options.symbol(Tile::Hazard).is_some(),
            );
            field(ui, "Seed", DragValue::new(&mut wanted.seed), true);
        });
        ui.horizontal_wrapped(|ui| {
            let mut has_par = wanted.par.is_some();
            let (mut least, mut most) = wanted.par.unwrap_or((60, 80));
            ui.checkbox(&mut has_par, "Par from");
            ui.add_enabled(has_par, DragValue::new(&mut least)).accessible_name("Least par");
            ui.label("to");
            ui.add_enabled(has_par, DragValue::new(&mut most)).accessible_name("Most par");
            wanted.par = has_par.then_some((least, most.max(least)));
            ui.checkbox(&mut wanted.must_be_won, "Can be won alive")
                .on_hover_text("In the mode and with the seed that are chosen under Play");
        });
        ui.horizontal_wrapped(|ui| {
            let mut has_rate = wanted.win_rate.is_some();
            let (mut least, mut most) = wanted.win_rate.unwrap_or((40, 70));
            let percent = |value| DragValue::new(value).range(0..=100).suffix("%");
            ui.checkbox(&mut has_rate, "Win rate from")
                .on_hover_text("How often a simulated player wins it");
            ui.add_enabled(has_rate, percent(&mut least)).accessible_name("Least win rate");
            ui.label("to");
            ui.add_enabled(has_rate, percent(&mut most)).accessible_name("Most win rate");
            wanted.win_rate = has_rate.then_some((least, most.max(least)));
        });
    }

    /// Starts a job for the present settings, and returns whether it has. One job runs at a time,
    /// however fast a number is dragged.
    fn follow(&mut self, ui: &Ui, editor: Snapshot) -> bool {
        let was_at_work = self.job.is_some();
        let failure =
            |job: &Option<_>| (was_at_work && job.is_none()).then_some(Err(WorkError::Crashed));
        if let Some(made) = Job::take_result(&mut self.job).or_else(|| failure(&self.job)) {
            self.preview = Some(made.map(|made| {
                let image = thumbnail(&made, editor.view.art.atlas.theme());
                (made, ui.ctx().load_texture("preview", image, TextureOptions::NEAREST))
            }));
        }
        if self.started.as_ref() != Some(&self.wanted) {
            self.preview = None;
            if self.job.is_none() {
                self.started = Some(self.wanted.clone());
                let settings = editor.map().config().settings().clone();
                let legend = Subject { document: Document::default(), settings };
                self.job = Some(platform::start_work(
                    ui.ctx(),
                    Generate(legend, self.wanted.clone(), editor.play_settings()),
                ));
                return true;
            }
        }
        false
    }
}

fn thumbnail(made: &Generated, theme: &Theme) -> ColorImage {
    let colours = made.preview.iter().map(|&tile| theme.colour_of(tile));
    ColorImage::new(
        made.preview_size,
        colours.map(|[red, green, blue]| Color32::from_rgb(red, green, blue)).collect(),
    )
}
