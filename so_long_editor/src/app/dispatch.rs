//! Carries out the commands.

use super::{Editor, campaign, closing, editing, opening, own_game, playing, rules, saving};
use crate::error::Failure;
use crate::model::{Gesture, MapSize, Tool};
use crate::platform;
use crate::ui::dialogs::{
    ConfigForm, Dialog, Generation, NameField, Purpose, ResizeForm, Share, SpritePicker,
};
use crate::ui::{Command, Intent, Overwriting, WhichRules};
use crate::work::Mending;

/// A step of zooming by a key changes the scale by this factor.
const ZOOM_STEP: f64 = 1.5;

impl Editor {
    pub(crate) fn run(&mut self, command: Command) {
        if !matches!(command, Command::Paint(_)) {
            self.documents.shown_mut().release();
        }
        // The start screen hides the map, which no command may change unseen.
        self.view.shows_start &= matches!(
            command,
            Command::Open
                | Command::OpenFolder
                | Command::Light
                | Command::Shortcuts
                | Command::Quit
        );
        if let Err(reason) = self.try_run(command) {
            self.view.tell(self.documents.shown(), format!("Not done: {reason}."));
        }
        self.view.follow_tabs(&self.documents);
        self.project.follow_tabs(&self.documents);
        self.view.context.request_repaint();
    }

    fn try_run(&mut self, command: Command) -> Result<(), Failure> {
        let Self { documents, project, view, memory, .. } = self;
        let tab_count = documents.all().len();
        match command {
            // Opening, naming and closing maps.
            Command::New => opening::open_new(documents, project, view, MapSize::USUAL),
            Command::AskForSize => view.dialog = Some(Dialog::Size(MapSize::USUAL)),
            Command::NewOfSize(size) => opening::open_new(documents, project, view, size),
            Command::OnMap(path, command) => {
                opening::open_path(documents, project, view, &path);
                if documents.shown().path() == Some(&path) {
                    self.try_run(*command)?;
                }
            }
            #[cfg(target_family = "wasm")]
            Command::Open | Command::OpenFolder | Command::ImportTiled => {
                super::page::pick(view, command == Command::OpenFolder, None)
            }
            #[cfg(target_family = "wasm")]
            Command::Page(command) => super::page::run(documents, project, view, command)?,
            #[cfg(not(target_family = "wasm"))]
            Command::Open => opening::ask_for_path(documents, project, view, Purpose::Open),
            #[cfg(not(target_family = "wasm"))]
            Command::OpenFolder => {
                opening::ask_for_path(documents, project, view, Purpose::OpenFolder)
            }
            Command::UseImported(document, left_out) => {
                opening::open_imported(documents, project, view, document, &left_out)
            }
            #[cfg(not(target_family = "wasm"))]
            Command::ImportTiled => {
                opening::ask_for_path(documents, project, view, Purpose::ImportTiled)
            }
            Command::OpenRecent(path)
            | Command::UsePath(Purpose::Open | Purpose::OpenFolder | Purpose::ImportTiled, path) => {
                opening::open_path(documents, project, view, &path);
                view.shows_maps &= !view.is_on_phone();
            }
            Command::Sample(index) => opening::open_sample(documents, project, view, index)?,
            Command::RestoreWork(index) => {
                if let Some(work) = opening::take_lost_work(view, index) {
                    opening::restore(documents, project, view, work);
                }
            }
            Command::DiscardWork(index) => {
                if let Some(work) = opening::take_lost_work(view, index) {
                    work.discard();
                }
            }
            Command::Name(naming) => {
                view.dialog =
                    Some(Dialog::Name(NameField::new(naming, documents.shown(), project)));
            }
            Command::NameMap(naming, name) => {
                opening::name_map(documents, project, view, naming, &name)
            }
            Command::DeleteMap => view.dialog = Some(Dialog::Delete),
            Command::ConfirmDelete => closing::delete_shown(documents, project, view),
            Command::CloseTab => closing::request(documents, project, view, Intent::CloseTab),
            Command::CloseTabAt(index) => {
                documents.show(index);
                closing::request(documents, project, view, Intent::CloseTab);
            }
            Command::Quit => closing::request(documents, project, view, Intent::Quit),
            Command::DiscardAndThen(intent) => {
                closing::discard_shown(documents, project, view, intent)
            }
            Command::DiscardRulesAndThen(intent) => {
                closing::finish(documents, project, view, intent)
            }
            Command::ShowTab(index) => documents.show(index),
            Command::NextTab => documents.show((documents.shown_index() + 1) % tab_count),
            Command::PreviousTab => {
                documents.show((documents.shown_index() + tab_count - 1) % tab_count);
            }

            // Writing files.
            Command::Save => saving::save(documents, project, view, None),
            Command::SaveAndThen(intent) => saving::save(documents, project, view, Some(intent)),
            Command::SaveAll => saving::save_all(documents, project, view),
            Command::SaveAs => opening::ask_for_path(documents, project, view, Purpose::Save(None)),
            Command::UsePath(Purpose::Save(then), path) => {
                saving::save_to(documents, project, view, &path, false, then);
            }
            Command::Overwrite(path, Overwriting::Save(then)) => {
                saving::save_to(documents, project, view, &path, true, then);
            }
            Command::Export => opening::ask_for_path(documents, project, view, Purpose::Export),
            Command::ExportTiled => {
                opening::ask_for_path(documents, project, view, Purpose::ExportTiled)
            }
            Command::UsePath(Purpose::Export | Purpose::ExportTiled, path) => {
                editing::request_export(documents.shown(), view, path)?;
            }
            Command::Overwrite(path, Overwriting::Export) => {
                editing::start_export(documents.shown(), view, path)?;
            }
            Command::Share | Command::ShareCampaign => {
                let page = platform::page_address().ok_or(Failure::NoLinks)?;
                let share = Share::new(self.snapshot(), page, command == Command::ShareCampaign);
                self.view.dialog = Some(Dialog::Share(Box::new(share)));
            }
            Command::ToggleLevel => campaign::toggle_level(documents, project, view)?,
            Command::WriteCampaign(wanted) => campaign::write(documents, project, view, &wanted)?,
            Command::PlayCampaign(first) => campaign::play(documents, project, view, first)?,

            // Changing the rules and the sprites.
            Command::ChangeRules(change) => rules::change(documents, project, view, &[change]),
            Command::AddPiece(tile) => rules::add_piece(documents, project, view, tile),
            Command::RevertRules => rules::revert(documents, project, view),
            Command::EditConfig => {
                view.dialog = Some(Dialog::Config(ConfigForm::open(
                    project.config_file_of(&documents.shown().place()),
                )?))
            }
            Command::WriteConfig => rules::write_config(documents, project, view),
            Command::SaveRules => {
                saving::save_rules(documents, project, view, WhichRules::All, None)
            }
            Command::SaveRulesAndThen(intent) => {
                saving::save_rules(documents, project, view, WhichRules::All, Some(intent));
            }
            Command::SaveRulesInScope { place, choice, which, then } => {
                if saving::save_rules_of(
                    documents,
                    project,
                    view,
                    &place,
                    Some(&choice),
                    which,
                    then,
                ) {
                    saving::save_rules(documents, project, view, which, then);
                }
            }
            Command::PickSprite(key) => {
                let folder =
                    view.art.folder_for_picker(key).unwrap_or_else(|| project.folder_for_new_map());
                view.dialog = Some(Dialog::Sprite(SpritePicker::new(key, &folder)));
            }
            Command::PickSpriteFolder => {
                opening::ask_for_path(documents, project, view, Purpose::SpriteFolder)
            }
            Command::UsePath(Purpose::SpriteFolder, folder) => view.art.search_in(folder),
            Command::UseSprite(key, file) => {
                rules::use_sprite(documents, project, view, key, &file);
            }
            Command::RemoveSprite(key) => rules::remove_sprite(documents, project, view, key),
            Command::UseOfferedSprites => {
                let offered = std::mem::take(&mut view.art.offered);
                rules::use_sprites(documents, project, view, offered);
            }
            Command::DeclineOfferedSprites => view.art.offered.clear(),
            Command::DeclineTransparency => view.art.is_transparency_declined = true,
            Command::KeepSprites => {
                rules::use_sprites(documents, project, view, view.art.used_files());
                saving::save_rules(documents, project, view, WhichRules::OfShownMap, None);
            }

            // Changing the shown map.
            Command::Paint(gesture) => {
                documents.shown_mut().perform(gesture);
                if matches!(gesture, Gesture::MoveCursor(..)) {
                    view.tab_mut(documents.shown()).canvas.camera.reveal(documents.shown().cursor);
                }
            }
            Command::Show(place) => {
                documents.shown_mut().drag_to(place, false);
                view.tab_mut(documents.shown()).canvas.camera.jump_to(documents.shown().cursor);
            }
            Command::Reload => documents.shown_mut().reload()?,
            Command::Undo => {
                let changes = documents.shown_mut().history.undo();
                rules::apply(documents, project, view, &changes);
            }
            Command::Redo => {
                let changes = documents.shown_mut().history.redo();
                rules::apply(documents, project, view, &changes);
            }
            Command::Cut => editing::cut(documents.shown_mut(), view)?,
            Command::Copy => editing::copy(documents.shown(), view),
            Command::Paste => platform::request_paste(&view.context)?,
            Command::PasteText(text) => editing::paste(documents.shown_mut(), view, &text),
            Command::Erase => documents.shown_mut().erase(),
            Command::SelectAll => documents.shown_mut().select_all(),
            Command::Stamp => documents.shown_mut().use_stamp()?,
            Command::Replace => documents.shown_mut().tools.tool = Tool::Replace,
            Command::Turn(turn) => documents.shown_mut().turn(turn)?,
            Command::Insert(lines, is_after) => documents.shown_mut().insert(lines, is_after)?,
            Command::Delete(lines) => documents.shown_mut().delete(lines),
            Command::Resize => view.dialog = Some(Dialog::Resize(ResizeForm::new())),
            Command::ResizeBy(margins) => editing::resize(documents.shown_mut(), view, margins),
            Command::Generate => {
                view.dialog =
                    Some(Dialog::Generate(Box::new(Generation::new(&memory.preferences))));
            }
            Command::RememberGenerator(settings) => {
                memory.update(|preferences| preferences.generator = Some(settings));
            }
            Command::UseGenerated(document) => {
                documents.shown_mut().history.replace(&document)?;
                view.tab_mut(documents.shown()).canvas.camera.fit();
            }
            Command::Fix(diagnostic) => {
                editing::start_fix(documents.shown(), view, Mending::of(&diagnostic))
            }
            Command::ApplyRemedy(index) => {
                editing::apply_remedy(documents.shown_mut(), view, index)
            }
            Command::FixAll => editing::start_fix(documents.shown(), view, Mending::All),
            Command::Repair => editing::start_fix(documents.shown(), view, Mending::Walls),
            Command::CancelWork => editing::cancel_work(documents.shown(), view),

            // Changing only the view.
            Command::PlayTest => playing::play(documents.shown(), view)?,
            Command::PlayFromCursor => playing::play_from_cursor(documents.shown(), view)?,
            Command::Watch => playing::watch(documents.shown(), view)?,
            Command::RunOwnGame => own_game::run(documents, project, view, memory),
            Command::PickOwnGame => {
                opening::ask_for_path(documents, project, view, Purpose::Program)
            }
            Command::UsePath(Purpose::Program, program) => {
                own_game::choose(documents, project, view, memory, &program);
            }
            Command::StopOwnGame => view.own_game = None,
            Command::SetPlaySettings(settings) => {
                let map = documents.shown_mut();
                if map.play_settings.is_some()
                    || map.config().mode().is_some()
                    || map.config().seed().is_some()
                {
                    map.play_settings = Some(settings);
                } else {
                    view.play_settings = settings;
                    memory.update(|preferences| preferences.play_settings = settings);
                }
            }
            Command::Toggle(overlay) => view.overlays.toggle(overlay),
            Command::Timeline => view.shows_timeline ^= true,
            Command::Seek(seek) => {
                view.shows_timeline = true;
                let tab = view.tab_mut(documents.shown());
                tab.timeline.seek(seek, &tab.analysis);
            }
            Command::ShowPlayTest(is_shown) => {
                view.tab_mut(documents.shown()).timeline.shows_play_test = is_shown
            }
            Command::PreviewRemedy(index) => {
                view.tab_mut(documents.shown()).previewed_remedy = index
            }
            Command::ShowSection(section) => view.section = section,
            Command::ZoomIn => view.tab_mut(documents.shown()).canvas.camera.zoom(ZOOM_STEP, None),
            Command::ZoomOut => {
                view.tab_mut(documents.shown()).canvas.camera.zoom(1.0 / ZOOM_STEP, None)
            }
            Command::ZoomToFit => view.tab_mut(documents.shown()).canvas.camera.fit(),
            Command::MapList => {
                view.shows_maps = !view.has_room_for_list();
                view.shows_inspector &= !(view.shows_maps && view.is_narrow());
            }
            Command::Inspector => view.shows_inspector ^= true,
            Command::StartScreen => view.shows_start = true,
            Command::LeaveStartScreen => view.shows_start = false,
            Command::Shortcuts => view.dialog = Some(Dialog::Shortcuts),
            Command::Light => {
                let is_light = !memory.preferences.is_light;
                memory.update(|preferences| preferences.is_light = is_light);
            }
        }
        Ok(())
    }
}
