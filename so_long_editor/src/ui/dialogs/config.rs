//! Edits the text of a `so_long.toml`, for what no panel sets, and to mend a mistake in it.

use std::path::PathBuf;

use egui::{ScrollArea, TextEdit, Ui};
use so_long_core::Document;
use so_long_core::project::{ConfigText, Error};
use so_long_core::text::printable;

use super::{Answer, CANCEL, Reply, buttons, introduce};
use crate::error::Failure;
use crate::platform::files;
use crate::ui::Command;

pub(crate) struct ConfigForm {
    pub(crate) file: PathBuf,
    /// The file as it was when it was last read.
    pub(crate) opened: Document,
    pub(crate) refusal: Option<Failure>,
    text: String,
    fault: Option<Error>,
    wants_focus: bool,
}

impl ConfigForm {
    pub(crate) fn open(file: PathBuf) -> Result<Self, Failure> {
        let opened = files::read(&file)?.unwrap_or_default();
        let text = String::from_utf8_lossy(opened.text()).replace("\r\n", "\n");
        let mut form = Self { file, opened, refusal: None, text, fault: None, wants_focus: true };
        form.check();
        Ok(form)
    }

    /// Returns the text in the file's own encoding and line ends.
    pub(crate) fn to_document(&self) -> Document {
        let line_end =
            if memchr::memmem::find(self.opened.text(), b"\r\n").is_some() { "\r\n" } else { "\n" };
        let mut document = self.opened.clone();
        document.splice(0..usize::MAX, self.text.replace('\n', line_end).as_bytes());
        document
    }

    fn check(&mut self) {
        self.fault = ConfigText::parse(&files::storage(), &self.file, &self.to_document())
            .and_then(|text| text.check_for_any_map())
            .err();
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Reply {
        introduce(ui, "Edit so_long.toml", &printable(&self.file.to_string_lossy()));
        let tallest = (ui.ctx().content_rect().height() - 260.0).max(90.0);
        ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).show(ui, |ui| {
            let field = TextEdit::multiline(&mut self.text)
                .code_editor()
                .desired_rows(12)
                .desired_width(f32::INFINITY);
            let field = ui.add(field).accessible_name("The text of so_long.toml");
            if ui.is_visible() && std::mem::take(&mut self.wants_focus) {
                field.request_focus();
            }
            if field.changed() {
                self.check();
            }
        });
        match (&self.fault, &self.refusal) {
            (Some(fault), _) => ui.colored_label(ui.visuals().error_fg_color, in_words(fault)),
            (None, Some(reason)) => {
                ui.colored_label(ui.visuals().error_fg_color, format!("Not saved: {reason}."))
            }
            (None, None) => ui.weak("No mistakes."),
        };
        match buttons(ui, &[("Save", Answer::Confirm), CANCEL]) {
            Some(Answer::Confirm) => Reply::StayWith(Command::WriteConfig),
            Some(_) => Reply::Close,
            None => Reply::Stay,
        }
    }
}

fn in_words(fault: &Error) -> String {
    let line = fault.location().map(|place| format!("Line {}: ", place.line())).unwrap_or_default();
    line + &printable(&fault.reason())
}
