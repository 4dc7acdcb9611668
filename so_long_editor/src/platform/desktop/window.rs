//! A native window.

use egui::{Context, IconData, Vec2, ViewportBuilder, ViewportCommand};
use so_long_core::Tile;
use so_long_core::render::{Sprite, Theme};

use crate::error::{Error, Failure};
use crate::platform::{App, Arrival, Content};

/// Opens a window, and returns when it is closed. `start` makes what draws each frame.
pub(crate) fn open_window<C: Content>(
    title: &str,
    size: Vec2,
    least_size: Vec2,
    start: impl FnOnce(&Context) -> C,
) -> Result<(), Error> {
    let viewport = ViewportBuilder::default()
        .with_title(title)
        .with_app_id("so_long")
        .with_inner_size(size)
        .with_min_inner_size(least_size.min(size))
        .with_icon(icon());
    let options = eframe::NativeOptions {
        viewport,
        // Quit in winit's own menu would end the program at once, past any question.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    // eframe's own error texts are not shown, because they name the folders that it was built in.
    eframe::run_native(
        "so_long",
        options,
        Box::new(|creation| Ok(Box::new(App(start(&creation.egui_ctx))))),
    )
    .map_err(|error| {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        if !matches!(error, eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_)) {
            Error::NoOpenGl
        } else if is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") {
            Error::DisplayUnreachable
        } else {
            Error::NoDisplay
        }
    })
}

pub(crate) fn set_title(context: &Context, title: &str) {
    context.send_viewport_cmd(ViewportCommand::Title(title.to_owned()));
}

/// Does nothing, because on a desktop a screen reader gets these words from the widgets themselves.
pub(crate) fn announce(_: &str) {}

/// Returns the paths that were dropped on the window in this frame.
pub(crate) fn take_arrivals(context: &Context) -> Vec<Arrival> {
    context.input(|input| {
        input.raw.dropped_files.iter().map(|file| Arrival::Path(file.path().to_owned())).collect()
    })
}

/// Asks for the clipboard's text, which then comes as an event.
pub(crate) fn request_paste(context: &Context) -> Result<(), Failure> {
    context.send_viewport_cmd(ViewportCommand::RequestPaste);
    Ok(())
}

fn icon() -> IconData {
    const SIDE: u32 = 64;
    let theme = Theme::default();
    let ranger = &theme.pictures()[theme.picture_of(Sprite::Tile(Tile::Player))];
    let side = ranger.side() as u32;
    let small = image::RgbaImage::from_raw(side, side, ranger.rgba().to_vec()).unwrap_or_default();
    let large = image::imageops::resize(&small, SIDE, SIDE, image::imageops::FilterType::Nearest);
    IconData { rgba: large.into_raw(), width: SIDE, height: SIDE }
}
