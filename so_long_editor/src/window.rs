//! Opens a native window.

use std::fmt;

use egui::{IconData, Ui, Vec2, ViewportBuilder};
use so_long_core::Tile;
use so_long_core::render::{Sprite, Theme};

/// Why a window could not be opened, or not for this file. It is one line of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&so_long_core::text::printable(&self.0))
    }
}

impl std::error::Error for Error {}

/// What a window shows. A function that draws a frame will do.
pub(crate) trait Content {
    fn show(&mut self, ui: &mut Ui);

    /// Runs before each frame, and also while the window is hidden and draws none.
    fn logic(&mut self) {}
}

impl<F: FnMut(&mut Ui)> Content for F {
    fn show(&mut self, ui: &mut Ui) {
        self(ui);
    }
}

struct App<C>(C);

impl<C: Content> eframe::App for App<C> {
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.0.logic();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
    }
}

/// `start` makes what draws each frame. Returns when the window is closed.
pub(crate) fn run<C: Content>(
    title: &str,
    size: Vec2,
    least_size: Vec2,
    start: impl FnOnce(&egui::Context) -> C,
) -> Result<(), Error> {
    let viewport = ViewportBuilder::default()
        .with_title(title)
        .with_app_id("so_long")
        .with_inner_size(size)
        .with_min_inner_size(least_size.min(size))
        .with_icon(icon());
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    // eframe's own texts name the folders that it was built in.
    eframe::run_native(
        "so_long",
        options,
        Box::new(|creation| Ok(Box::new(App(start(&creation.egui_ctx))))),
    )
    .map_err(|error| {
        Error(match error {
            eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => {
                let is_named = ["DISPLAY", "WAYLAND_DISPLAY"]
                    .iter()
                    .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
                let cause = if is_named {
                    "the display does not answer, or its X11 or Wayland libraries are not installed"
                } else {
                    "there is no display (DISPLAY and WAYLAND_DISPLAY are not set)"
                };
                format!("cannot open a window: {cause}")
            }
            _ => "cannot open a window: the display offers no working OpenGL".into(),
        })
    })
}

fn icon() -> IconData {
    const SIDE: u32 = 64;
    let theme = Theme::default();
    let ranger = &theme.pictures()[theme.picture_of(Sprite::Tile(Tile::Player))];
    let large = image::imageops::resize(
        &crate::scene::as_image(ranger),
        SIDE,
        SIDE,
        image::imageops::FilterType::Nearest,
    );
    IconData { rgba: large.into_raw(), width: SIDE, height: SIDE }
}
