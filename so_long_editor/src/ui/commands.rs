//! Every command, with its name and its shortcut.

use std::path::PathBuf;

use egui::{Key, KeyboardShortcut, Modifiers};
use so_long_core::lint::Diagnostic;
use so_long_core::project::{Campaign, Change, TextureKey};
use so_long_core::{Document, Position, Tile};

use super::dialogs::Purpose;
use super::timeline::Seek;
use super::{Overlay, Section};
use crate::model::Lines;
use crate::model::{
    GeneratorSettings, Gesture, MapSize, Margins, Place, PlaySettings, ScopeChoice, Tool, Turn,
};
use crate::platform::{self, ABILITIES};

/// Something that would leave unsaved changes behind, and so must ask first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Intent {
    CloseTab,
    Quit,
    #[cfg(target_family = "wasm")]
    DownloadProject,
}

/// The commands that only a page has.
#[cfg(target_family = "wasm")]
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PageCommand {
    DownloadMap,
    DownloadProject,
    Projects,
    OpenProject(PathBuf),
    DeleteProject(PathBuf),
    /// Opens the browser's picker for pictures, or for that of one sprite.
    PickSprite(Option<TextureKey>),
    TakeFiles(super::dialogs::OnClash),
}

/// What to do under a name that the user types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Naming {
    Add,
    Duplicate,
    Rename,
}

/// Which of the unsaved changes to the rules are to be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WhichRules {
    All,
    OfShownMap,
}

/// What would replace a file. A save has what to do after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Overwriting {
    Save(Option<Intent>),
    Export,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    New,
    AskForSize,
    SaveAll,
    Open,
    OpenRecent(PathBuf),
    Reload,
    Save,
    SaveAs,
    Export,
    ImportTiled,
    ExportTiled,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Erase,
    SelectAll,
    Turn(Turn),
    Resize,
    /// A line is inserted before the cursor or the selection, or with `true` after it.
    Insert(Lines, bool),
    Delete(Lines),
    Generate,
    Fix(Box<Diagnostic>),
    FixAll,
    Repair,
    PlayTest,
    ZoomIn,
    ZoomOut,
    ZoomToFit,
    Toggle(Overlay),
    Timeline,
    Seek(Seek),
    /// The timeline shows the last play-test, or with `false` the solver's game.
    ShowPlayTest(bool),
    /// The number is a remedy's place in the advice.
    PreviewRemedy(Option<usize>),
    ApplyRemedy(usize),
    ShowSection(Section),
    Light,
    Shortcuts,
    CancelWork,
    OpenFolder,
    StartScreen,
    CloseTab,
    CloseTabAt(usize),
    ShowTab(usize),
    NextTab,
    PreviousTab,
    Name(Naming),
    DeleteMap,
    Stamp,
    Replace,
    Show(Position),
    ChangeRules(Change),
    /// A free letter is given this tile, and picked for painting.
    AddPiece(Tile),
    SaveRules,
    RevertRules,
    RemoveSprite(TextureKey),
    UseOfferedSprites,
    DeclineOfferedSprites,
    SetPlaySettings(PlaySettings),
    Paint(Gesture),
    PasteText(String),
    LeaveStartScreen,
    PickSprite(TextureKey),
    PickSpriteFolder,
    KeepSprites,
    PlayFromCursor,
    Watch,
    RunOwnGame,
    PickOwnGame,
    StopOwnGame,
    /// The shown map joins the campaign, or leaves it.
    ToggleLevel,
    /// The campaign that the list shows becomes this one.
    WriteCampaign(Campaign),
    /// The campaign is played from the level with this index.
    PlayCampaign(usize),
    /// The map is shown, and then the command is carried out on it.
    OnMap(PathBuf, Box<Command>),
    DeclineTransparency,
    MapList,
    Inspector,
    Sample(usize),
    Share,
    ShareCampaign,
    EditConfig,
    #[cfg(target_family = "wasm")]
    Page(PageCommand),

    // The commands below are the answers of dialogs.
    UsePath(Purpose, PathBuf),
    Overwrite(PathBuf, Overwriting),
    SaveAndThen(Intent),
    DiscardAndThen(Intent),
    SaveRulesAndThen(Intent),
    DiscardRulesAndThen(Intent),
    WriteConfig,
    SaveRulesInScope {
        place: Place,
        choice: ScopeChoice,
        which: WhichRules,
        then: Option<Intent>,
    },
    NameMap(Naming, String),
    ConfirmDelete,
    NewOfSize(MapSize),
    UseSprite(TextureKey, PathBuf),
    ResizeBy(Margins),
    UseGenerated(Document),
    UseImported(Document, Vec<String>),
    RememberGenerator(GeneratorSettings),
    /// The number is the work's place in the dialog's list.
    RestoreWork(usize),
    DiscardWork(usize),
}

/// The menus, each with its commands in groups.
pub(crate) const MENUS: [(&str, &[&[Command]]); 5] = {
    use super::Overlay::{Beats, Danger, Deaths, Grid, Heat, Route, Screen};
    use super::timeline::Seek::{Back, End, Forward, Start};
    use crate::model::Turn::{Clockwise, FlipLeftRight, FlipTopBottom};
    use Command::*;
    use Lines::{Columns, Rows};
    [
        (
            "File",
            &[
                &[New, AskForSize, Open, OpenFolder, StartScreen],
                &[Save, SaveAs, SaveAll, Reload, Export, Share],
                &[ImportTiled, ExportTiled],
                #[cfg(target_family = "wasm")]
                &[
                    Page(PageCommand::DownloadMap),
                    Page(PageCommand::DownloadProject),
                    Page(PageCommand::Projects),
                ],
                &[CloseTab, Quit],
            ],
        ),
        (
            "Edit",
            &[
                &[Undo, Redo],
                &[Cut, Copy, Paste, Erase, SelectAll],
                &[Stamp, Replace],
                &[Turn(FlipLeftRight), Turn(FlipTopBottom), Turn(Clockwise)],
            ],
        ),
        (
            "Map",
            &[
                &[PlayTest, PlayFromCursor, Watch],
                &[RunOwnGame, PickOwnGame],
                &[Generate, Resize, EditConfig],
                &[ToggleLevel, PlayCampaign(0)],
                &[Insert(Rows, false), Insert(Rows, true), Delete(Rows)],
                &[Insert(Columns, false), Insert(Columns, true), Delete(Columns)],
                &[Repair, FixAll],
            ],
        ),
        (
            "View",
            &[
                &[ZoomIn, ZoomOut, ZoomToFit],
                &[
                    Toggle(Grid),
                    Toggle(Route),
                    Toggle(Heat),
                    Toggle(Beats),
                    Toggle(Danger),
                    Toggle(Deaths),
                    Toggle(Screen),
                ],
                &[Seek(Start), Seek(Back), Seek(Forward), Seek(End)],
                &[NextTab, PreviousTab],
                &[MapList, Inspector, Timeline, Light],
            ],
        ),
        ("Help", &[&[Shortcuts]]),
    ]
};

/// The tools, each with its name, its key and its tooltip.
pub(super) const TOOLS: [(Tool, &str, Key, &str); 6] = [
    (Tool::Brush, "Brush", Key::B, "Paint as you drag"),
    (Tool::Line, "Line", Key::L, "Drag a straight line"),
    (Tool::Rectangle, "Rectangle", Key::R, "Drag a rectangle"),
    (Tool::Fill, "Fill", Key::F, "Fill the area of equal tiles"),
    (Tool::Select, "Select", Key::S, "Drag to select, and drag the selection to move it"),
    (Tool::Picker, "Picker", Key::I, "Take a tile from the map"),
];

impl Command {
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> {
        MENUS
            .iter()
            .flat_map(|(_, groups)| groups.iter().copied().flatten())
            .filter(|command| command.is_offered())
    }

    /// Returns whether this platform has the command. A page has no disk, and a desktop no address.
    pub(super) fn is_offered(&self) -> bool {
        match self {
            Self::RunOwnGame | Self::PickOwnGame | Self::StartScreen | Self::Quit => {
                ABILITIES.has_disk
            }
            Self::Share => platform::page_address().is_some(),
            _ => true,
        }
    }

    pub(crate) fn name(&self) -> &'static str {
        self.row().0
    }

    pub(crate) fn shortcut(&self) -> Option<KeyboardShortcut> {
        self.row().1.map(|(modifiers, key)| KeyboardShortcut::new(modifiers, key))
    }

    /// Returns a command's name and its shortcut. Plain letters are left to the tools and the
    /// palette.
    fn row(&self) -> (&'static str, Option<(Modifiers, Key)>) {
        let plain = |key| Some((Modifiers::NONE, key));
        let control = |key| Some((Modifiers::COMMAND, key));
        let shifted = |key| Some((Modifiers::COMMAND | Modifiers::SHIFT, key));
        let for_tabs = |key| Some((ABILITIES.tab_modifier, key));
        match self {
            Self::Share => ("Share…", control(Key::L)),
            #[cfg(target_family = "wasm")]
            Self::Page(PageCommand::DownloadMap) => ("Download this map", control(Key::J)),
            #[cfg(target_family = "wasm")]
            Self::Page(PageCommand::DownloadProject) => ("Download the project", for_tabs(Key::J)),
            #[cfg(target_family = "wasm")]
            Self::Page(PageCommand::Projects) => ("Projects…", for_tabs(Key::P)),
            Self::EditConfig => ("Edit so_long.toml…", control(Key::Comma)),
            Self::New => ("New", for_tabs(Key::N)),
            Self::Open => ("Open…", control(Key::O)),
            Self::Reload => ("Reload the saved file", None),
            Self::Save => ("Save", control(Key::S)),
            Self::SaveAs => ("Save as…", shifted(Key::S)),
            Self::Export => ("Export picture…", control(Key::E)),
            Self::ImportTiled => ("Import from Tiled…", None),
            Self::ExportTiled => ("Export for Tiled…", None),
            Self::Quit => ("Quit", control(Key::Q)),
            Self::Undo => ("Undo", control(Key::Z)),
            Self::Redo => ("Redo", shifted(Key::Z)),
            Self::Cut => ("Cut", control(Key::X)),
            Self::Copy => ("Copy", control(Key::C)),
            Self::Paste => ("Paste", control(Key::V)),
            Self::Erase => ("Erase", plain(Key::Delete)),
            Self::SelectAll => ("Select all", control(Key::A)),
            Self::Turn(Turn::FlipLeftRight) => ("Flip left to right", control(Key::F)),
            Self::Turn(Turn::FlipTopBottom) => ("Flip top to bottom", shifted(Key::F)),
            Self::Turn(Turn::Clockwise) => ("Rotate clockwise", for_tabs(Key::T)),
            Self::Resize => ("Resize…", control(Key::R)),
            Self::Insert(Lines::Rows, false) => ("Insert row above", control(Key::ArrowUp)),
            Self::Insert(Lines::Rows, true) => ("Insert row below", control(Key::ArrowDown)),
            Self::Insert(Lines::Columns, false) => ("Insert column left", control(Key::ArrowLeft)),
            Self::Insert(Lines::Columns, true) => ("Insert column right", control(Key::ArrowRight)),
            Self::Delete(Lines::Rows) => ("Delete rows", control(Key::D)),
            Self::Delete(Lines::Columns) => ("Delete columns", shifted(Key::D)),
            Self::Generate => ("Generate…", control(Key::G)),
            Self::FixAll => ("Fix all", plain(Key::F9)),
            Self::Repair => ("Repair: open the fewest walls", plain(Key::F8)),
            Self::PlayTest => ("Play-test", plain(Key::F5)),
            Self::ZoomIn => ("Zoom in", control(Key::Plus)),
            Self::ZoomOut => ("Zoom out", control(Key::Minus)),
            Self::ZoomToFit => ("Zoom to fit", control(Key::Num0)),
            Self::AskForSize => ("New, with a size…", None),
            Self::SaveAll => ("Save all", Some((Modifiers::COMMAND | Modifiers::ALT, Key::S))),
            Self::Timeline => ("Timeline", None),
            Self::Seek(Seek::Start) => ("Back to the start", plain(Key::Home)),
            Self::Seek(Seek::Back) => ("One step back", plain(Key::PageUp)),
            Self::Seek(Seek::Forward) => ("One step on", plain(Key::PageDown)),
            Self::Seek(Seek::End) => ("On to the end", plain(Key::End)),
            Self::Toggle(Overlay::Deaths) => ("Where players die", control(Key::F7)),
            Self::Toggle(Overlay::Grid) => ("Grid", plain(Key::F4)),
            Self::Toggle(Overlay::Route) => ("Shortest route", plain(Key::F6)),
            Self::Toggle(Overlay::Heat) => ("Distance heat map", plain(Key::F7)),
            Self::Light => ("Light theme", None),
            Self::Shortcuts => ("Shortcuts", plain(Key::F1)),
            Self::OpenFolder => ("Open a folder…", shifted(Key::O)),
            Self::StartScreen => ("Start screen", None),
            Self::CloseTab => ("Close tab", for_tabs(Key::W)),
            Self::NextTab => ("Next tab", for_tabs(Key::PageDown)),
            Self::PreviousTab => ("Previous tab", for_tabs(Key::PageUp)),
            Self::Name(Naming::Add) => ("Add a map", None),
            Self::Name(Naming::Duplicate) => ("Duplicate this map", None),
            Self::Name(Naming::Rename) => ("Rename this map", None),
            Self::DeleteMap => ("Delete this map", None),
            Self::Stamp => ("Stamp with the selection", control(Key::B)),
            // On a Mac, Cmd+H hides the window.
            Self::Replace => ("Replace a tile everywhere", Some((Modifiers::CTRL, Key::H))),
            Self::PlayFromCursor => {
                ("Play-test from the cursor", Some((Modifiers::SHIFT, Key::F5)))
            }
            Self::Watch => ("Watch the solver win", control(Key::F5)),
            Self::RunOwnGame => ("Run in my game", plain(Key::F10)),
            Self::PickOwnGame => ("Choose my game…", None),
            Self::ToggleLevel => ("A level of the campaign", control(Key::K)),
            Self::PlayCampaign(_) => ("Play the campaign", shifted(Key::K)),
            Self::Toggle(Overlay::Danger) => ("Danger map", Some((Modifiers::SHIFT, Key::F7))),
            Self::Toggle(Overlay::Beats) => ("Enemies' beats", Some((Modifiers::SHIFT, Key::F6))),
            Self::Toggle(Overlay::Screen) => {
                ("What fits the screen", Some((Modifiers::SHIFT, Key::F4)))
            }
            Self::MapList => ("List of maps", plain(Key::F2)),
            Self::Inspector => ("Right panel", plain(Key::F3)),
            // The other commands are in no menu. The panel that asks for one has its own words.
            _ => ("", None),
        }
    }
}
