//! The editor's panels and dialogs. Each reads what it shows and returns commands. Only `app`
//! carries those out.

mod analysis;
mod art;
mod canvas;
mod commands;
pub(crate) mod dialogs;
mod keyboard;
mod levels;
mod list_solver;
mod overlays;
mod panels;
mod timeline;
mod view;
mod widgets;

#[cfg(test)]
pub(crate) use commands::MENUS;
pub(crate) use commands::{Command, Intent, Naming, Overwriting, WhichRules};
use egui::{CentralPanel, Panel, Ui};
pub(crate) use keyboard::Keyboard;
#[cfg(target_family = "wasm")]
pub(crate) use keyboard::is_shortcut;
pub(crate) use levels::Levels;
pub(crate) use overlays::Overlay;
pub(crate) use panels::inspector::Section;
pub(crate) use panels::tabs::marked_name;
use panels::{inspector, map_list, menus, start, status, tabs, toolbox};
pub(crate) use view::{Playing, Snapshot, View};
#[cfg(target_family = "wasm")]
pub(crate) use {art::check_picture, commands::PageCommand};

/// Shows all that surrounds the map, or else the start screen, and returns what was asked for.
pub(crate) fn show_panels(ui: &mut Ui, editor: Snapshot) -> Vec<Command> {
    let width = ui.available_width();
    let mut asked = Vec::new();
    let menu_bar = Panel::top("menus").show_separator_line(false);
    asked.extend(menu_bar.show(ui, |ui| menus::show(ui, editor)).inner);
    if editor.view.shows_start {
        asked.extend(CentralPanel::default().show(ui, |ui| start::show(ui, editor)).inner);
        return asked;
    }
    asked.extend(Panel::top("toolbar").show(ui, |ui| toolbox::toolbar(ui, editor)).inner);
    asked.extend(Panel::bottom("status").show(ui, |ui| status::show(ui, editor)).inner);
    if editor.is_listing_maps() {
        let list =
            Panel::left("maps").default_size(220.0).size_range(150.0..=(0.25 * width).max(150.0));
        asked.extend(list.show(ui, |ui| map_list::show(ui, editor)).inner);
    }
    let strip = egui::Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(3, 4));
    let palette = Panel::left("palette").frame(strip).resizable(false).exact_size(44.0);
    asked.extend(palette.show(ui, |ui| toolbox::palette(ui, editor)).inner);
    if editor.view.shows_inspector {
        // With the palette, it leaves two thirds of a small window to the map.
        let inspector = Panel::right("inspector").default_size(280.0).size_range(
            160.0..=if editor.view.is_on_phone() {
                width - 50.0
            } else {
                (width / 3.0 - 48.0).max(160.0)
            },
        );
        asked.extend(inspector.show(ui, |ui| inspector::show(ui, editor)).inner);
    }
    if editor.view.shows_timeline {
        let timeline =
            Panel::bottom("timeline").resizable(false).exact_size(panels::timeline::HEIGHT);
        asked.extend(timeline.show(ui, |ui| panels::timeline::show(ui, editor)).inner);
    }
    let tab_bar = Panel::top("tabs").show_separator_line(false);
    asked.extend(tab_bar.show(ui, |ui| tabs::show(ui, editor)).inner);
    asked
}
