//! What the benchmarks need. It may change in any release.
#![allow(missing_docs, missing_debug_implementations, reason = "only the benchmarks use these")]

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use egui::{Context, RawInput, Rect, Ui, pos2};
use so_long_core::Position;
use so_long_core::game::Game;
use so_long_core::render::Theme;

use crate::app::Editor;
use crate::model::{Button, Environment, OpenMap, Project};
use crate::platform::Content;
use crate::play::{Driver, GameView};
use crate::scene::Atlas;
use crate::ui::Command;

/// A window of 1920×1080 with no display, at 60 frames a second.
#[derive(Default)]
struct Screen {
    context: Context,
    frames: u32,
}

impl Screen {
    /// Runs one frame, and returns the vertices that would go to the GPU.
    fn frame(&mut self, events: Vec<egui::Event>, show: impl FnMut(&mut Ui)) -> usize {
        self.frames += 1;
        let screen_rect = Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(1920.0, 1080.0)));
        let mut output = self.context.run_ui(
            RawInput {
                screen_rect,
                time: Some(f64::from(self.frames) / 60.0),
                events,
                ..RawInput::default()
            },
            show,
        );
        output.textures_delta.clear();
        let vertices = |clipped: egui::ClippedPrimitive| match clipped.primitive {
            egui::epaint::Primitive::Mesh(mesh) => mesh.vertices.len(),
            _ => 0,
        };
        self.context.tessellate(output.shapes, 1.0).into_iter().map(vertices).sum()
    }
}

pub struct GameBench(Screen, Atlas, GameView);

impl GameBench {
    pub fn new(game: Game) -> Self {
        let screen = Screen::default();
        let atlas = Atlas::new(&screen.context, Theme::default(), 32);
        Self(screen, atlas, GameView::new(Driver::Person(game), 32, "quit"))
    }

    /// One tick and one frame. Returns the vertices and the game.
    pub fn frame(&mut self) -> (usize, &Game) {
        (self.0.frame(Vec::new(), |ui| drop(self.2.show(ui, &self.1))), self.2.game())
    }
}

pub struct EditorBench(Screen, Editor, Receiver<()>);

impl EditorBench {
    pub fn open(map: &Path, state_folder: &Path) -> Result<Self, crate::error::Error> {
        let (sender, woken) = mpsc::channel();
        let wake = Arc::new(move || sender.send(()).unwrap_or_default());
        let environment =
            Environment { files: Default::default(), state_folder: state_folder.to_owned(), wake };
        let screen = Screen::default();
        let project = Project::new(environment);
        let editor = Editor::new(&screen.context, OpenMap::open(map, &project)?, project);
        Ok(Self(screen, editor, woken))
    }

    /// Opens more maps in tabs behind the first.
    pub fn open_behind(&mut self, maps: &[PathBuf]) {
        for map in maps {
            self.1.run(Command::OpenRecent(map.clone()));
        }
        self.1.run(Command::ShowTab(0));
    }

    /// Opens a folder as the project, and waits for the verdict on each map. Returns their number.
    pub fn list(&mut self, folder: &Path) -> usize {
        self.1.run(Command::OpenRecent(folder.to_owned()));
        loop {
            self.frame(Vec::new());
            match self.1.project.listing() {
                Some(project) if project.summaries.len() < project.maps.len() => {
                    _ = self.2.recv();
                }
                project => return project.map_or(0, |project| project.maps.len()),
            }
        }
    }

    /// Paints one tile, and waits for the verdict: whether the map is valid.
    pub fn paint_and_check(&mut self, place: Position, symbol: char) -> bool {
        let open_map = self.1.documents.shown_mut();
        open_map.tools.pick(symbol);
        open_map.press(place, Button::Paint);
        open_map.release();
        loop {
            open_map.sync();
            match open_map.verdict() {
                Some(verdict) => return verdict.report.is_valid(),
                None => _ = self.2.recv(),
            }
        }
    }

    pub fn zoom_to(&mut self, points_a_tile: f64) {
        let camera = &mut self.1.view.tab_mut(self.1.documents.shown()).canvas.camera;
        camera.zoom(points_a_tile / f64::from(camera.viewport().scale()), None);
    }

    /// One frame of the whole window, in which these events arrive. Returns the vertices.
    pub fn frame(&mut self, events: Vec<egui::Event>) -> usize {
        self.0.frame(events, |ui| self.1.show(ui))
    }
}
