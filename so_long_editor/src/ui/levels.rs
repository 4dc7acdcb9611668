//! A campaign's levels as they are now, and what the solver says of each.

use std::path::Path;

use egui::Context;
use so_long_core::game::Game;
use so_long_core::project::{Campaign, CampaignLevel};

use crate::error::Failure;
use crate::model::{Documents, Outcome, Place, Project, SharedMap, rules_text};
use crate::platform::{self, Job, files};
use crate::work::{Solve, Solved, Subject};

pub(crate) struct Levels {
    pub(crate) campaign: Campaign,
    /// There is one for each level of the campaign.
    pub(crate) rows: Vec<Row>,
}

pub(crate) struct Row {
    /// The level as a link would hold it. `None` if its map is missing.
    pub(crate) shared: Option<SharedMap>,
    /// `None` if the map is missing or invalid.
    pub(crate) game: Option<Game>,
    pub(crate) outcome: Option<Outcome>,
    is_started: bool,
    solving: Option<Job<Option<Solved>>>,
}

impl Levels {
    /// Reads the campaign and its maps. A map with a tab is taken as it is there, saved or not.
    pub(crate) fn load(documents: &Documents, project: &Project) -> Result<Self, Failure> {
        let file = project.campaign_file(&documents.shown().place());
        let campaign = project.read_campaign(&file)?;
        let row = |level: &CampaignLevel| {
            let shared = shared_map(level, &file, documents, project);
            let game = shared.as_ref().and_then(SharedMap::game);
            Row { shared, game, outcome: None, is_started: false, solving: None }
        };
        let rows = campaign.levels.iter().map(row).collect();
        Ok(Self { campaign, rows })
    }

    /// Works on one level at a time.
    pub(crate) fn follow(&mut self, context: &Context) {
        for row in &mut self.rows {
            let Some(game) = &row.game else { continue };
            if !std::mem::replace(&mut row.is_started, true) {
                let solve = Solve {
                    subject: Subject::of_valid(game.map()),
                    mode: Some(game.mode()),
                    seed: game.seed(),
                };
                row.solving = Some(platform::start_work(context, solve));
            }
            if let Some(Some(solved)) = Job::take_result(&mut row.solving) {
                row.outcome = Some(Outcome::of(&solved.verdict));
            }
            if row.solving.is_some() {
                return;
            }
        }
    }

    pub(crate) fn title(&self) -> String {
        self.campaign.title.clone().unwrap_or_else(|| "Campaign".to_owned())
    }
}

impl Row {
    /// Returns why this level cannot be played to its end, if that is known.
    pub(crate) fn trouble(&self) -> Option<&'static str> {
        match (&self.shared, &self.game, self.outcome) {
            (None, ..) => Some("is missing"),
            (_, None, _) => Some("is invalid"),
            (.., Some(Outcome::Impossible)) => Some("cannot be won"),
            (.., Some(Outcome::Unknown)) => Some("has no known win"),
            (.., None) if self.is_started && self.solving.is_none() => Some("could not be solved"),
            _ => None,
        }
    }
}

fn shared_map(
    level: &CampaignLevel,
    file: &Path,
    documents: &Documents,
    project: &Project,
) -> Option<SharedMap> {
    let place = files::absolute(&file.with_file_name("").join(&level.path));
    let (config, bytes) = match documents.index_of(&place).map(|index| &documents.all()[index]) {
        Some(tab) => (tab.config().clone(), tab.grid().document().to_bytes()),
        None if files::is_file(&place) => (
            project.config_of(&Place::of_file(&place)).ok()?,
            files::read(&place).ok()??.to_bytes(),
        ),
        None => return None,
    };
    let shared = SharedMap::new(&level.name(), &rules_text(config.settings()), bytes);
    Some(SharedMap { mode: level.mode, seed: level.seed.unwrap_or(0), ..shared })
}
