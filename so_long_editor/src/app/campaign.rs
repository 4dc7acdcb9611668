//! Changes and plays the project's campaign.

use so_long_core::project::Campaign;

use crate::error::Failure;
use crate::model::{Documents, Project};
use crate::play::{self, Records};
use crate::ui::{Levels, Playing, View};

/// Writes the campaign. Its levels may then have other modes and seeds.
pub(super) fn write(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    wanted: &Campaign,
) -> Result<(), Failure> {
    let written = project.write_campaign(wanted);
    project.refresh_listing();
    super::rules::follow(documents, project, view);
    written
}

/// Adds the shown map to the end of the campaign, or takes it out.
pub(super) fn toggle_level(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
) -> Result<(), Failure> {
    let map = documents.shown().path().ok_or(Failure::NotSaved)?;
    let listing = project.listing().ok_or(Failure::NoProject)?;
    let wanted = match listing.level_index_of(map) {
        Some(index) => {
            let mut campaign = listing.campaign.clone();
            campaign.levels.remove(index);
            campaign
        }
        None => listing.campaign_with([map]),
    };
    write(documents, project, view, &wanted)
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
    if levels.rows.iter().skip(first).all(|row| row.game.is_none()) {
        return Err(Failure::NoLevel);
    }
    let tile_size = documents.shown().config().settings().tile_size();
    let mut campaign = play::Campaign::new(&levels.title(), games, tile_size, Records::open(None));
    campaign.start(first - skipped);
    view.play_test = Some(Playing::Campaign(Box::new(campaign)));
    Ok(())
}
