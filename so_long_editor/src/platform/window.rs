//! What a window shows.

use egui::Ui;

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

pub(crate) struct App<C>(pub(crate) C);

impl<C: Content> eframe::App for App<C> {
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.0.logic();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        // Asking to close lets the content ask about unsaved work first.
        if cfg!(target_os = "macos")
            && ui.input_mut(|input| input.consume_key(egui::Modifiers::MAC_CMD, egui::Key::Q))
        {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
        }
        self.0.show(ui);
    }
}
