//! Opens, changes and plays the project's campaign.

use so_long_core::project::Campaign;

use crate::error::Failure;
use crate::model::{Documents, Project};
use crate::play::{self, Records};
use crate::ui::dialogs::Dialog;
use crate::ui::{Levels, Playing, View};

pub(super) fn open(
    documents: &Documents,
    project: &Project,
    view: &mut View,
) -> Result<(), Failure> {
    view.dialog = Some(Dialog::Campaign(Levels::load(documents, project)?, None));
    Ok(())
}

/// Writes the campaign that the open dialog asks for, and shows it as it then is.
pub(super) fn write(
    documents: &Documents,
    project: &Project,
    view: &mut View,
    wanted: &Campaign,
) -> Result<(), Failure> {
    let Some(Dialog::Campaign(shown, _)) = view.dialog.take() else { return Ok(()) };
    let refusal = project.write_campaign(&shown.file, &shown.campaign, wanted).err();
    let mut levels = Levels::load(documents, project)?;
    levels.keep_results_of(shown);
    view.dialog = Some(Dialog::Campaign(levels, refusal.map(|failure| failure.to_string())));
    Ok(())
}

/// Plays the campaign from one level. A trial makes no records.
pub(super) fn play(
    documents: &Documents,
    project: &Project,
    view: &mut View,
    first: usize,
) -> Result<(), Failure> {
    let levels = Levels::load(documents, project)?;
    let skipped = levels.rows.iter().take(first).filter(|row| row.game.is_none()).count();
    let named = levels.campaign.levels.iter().zip(&levels.rows);
    let games = named.filter_map(|(level, row)| Some((level.name(), row.game.clone()?))).collect();
    let tile_size = documents.shown().config().settings().tile_size();
    let mut campaign = play::Campaign::new(&levels.title(), games, tile_size, Records::open(None));
    campaign.start(first - skipped);
    view.play_test = Some(Playing::Campaign(Box::new(campaign)));
    Ok(())
}
