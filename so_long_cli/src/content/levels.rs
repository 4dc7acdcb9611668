//! The levels that a folder stands for.

use std::path::Path;

use so_long_core::project::{self, Checked, Kind, Listing, Member, Project, natural_order};

use crate::output::Failure;

/// Returns whether a path is a folder that holds no adventure, and so stands for its maps.
pub(crate) fn is_map_folder(path: &Path, project: &Project) -> bool {
    project.storage().is_folder(path) && Kind::of(project.storage(), path) != Kind::Adventure
}

/// Levels in the order in which they are played.
pub(crate) struct Levels {
    pub(crate) title: Option<String>,
    pub(crate) maps: Vec<Result<Level, project::Error>>,
}

pub(crate) struct Level {
    pub(crate) member: Member,
    /// The title that a campaign gives it.
    pub(crate) title: Option<String>,
}

impl Level {
    pub(crate) fn untitled(member: Member) -> Self {
        Self { member, title: None }
    }

    pub(crate) fn name(&self) -> String {
        let stem = self.member.path().file_stem().unwrap_or_default();
        self.title.clone().unwrap_or_else(|| stem.to_string_lossy().into_owned())
    }

    /// Returns whether it is broken on purpose: its config expects a fault, and `lint` finds it.
    pub(crate) fn fails_as_expected(&self) -> bool {
        let is_as_expected =
            |checked: Checked| checked.report().passed() && !checked.report().is_valid();
        self.member.is_expected_to_fail()
            && self.member.path() != "-"
            && self.member.check().is_ok_and(is_as_expected)
    }
}

impl Levels {
    /// Returns the levels of the folder's campaign, or else its own maps.
    pub(crate) fn of_folder(folder: &Path, project: &Project) -> Result<Self, Failure> {
        let none = "this folder has no .ber file of its own, and is no adventure: it has no locations.json, nor has its `data` folder";
        Self::of_campaign_or(folder, project, || project.own_maps(folder), none)
    }

    /// Returns the levels of the current folder's campaign, or else each map that `lint` would find.
    pub(crate) fn of_project(project: &Project) -> Result<Self, Failure> {
        let folder = Path::new(".");
        Self::of_campaign_or(
            folder,
            project,
            || project.list(folder),
            "no map was found in this folder or below it",
        )
    }

    fn of_campaign_or(
        folder: &Path,
        project: &Project,
        list: impl FnOnce() -> Listing,
        if_none: &str,
    ) -> Result<Self, Failure> {
        let campaign = project.campaign(folder)?.unwrap_or_default();
        let mut maps = Vec::new();
        for level in &campaign.levels {
            let member = project.level(folder.strip_prefix(".").unwrap_or(folder), level);
            maps.push(member.map(|member| Level { member, title: level.title.clone() }));
        }
        if maps.is_empty() {
            let Listing { mut members, failures, excluded, ignored, .. } = list();
            members.retain(|member| member.kind() == Kind::Map);
            members.sort_by(|a, b| natural_order(a.path(), b.path()));
            maps.extend(failures.into_iter().map(|(_, error)| Err(error)));
            maps.extend(members.into_iter().map(|member| Ok(Level::untitled(member))));
            if maps.is_empty() && (!excluded.is_empty() || !ignored.is_empty()) {
                return Err(Failure::at(
                    folder,
                    "each .ber file in this folder is excluded by so_long.toml or hidden by an ignore file; name a map to use it",
                ));
            }
        }
        if maps.is_empty() {
            return Err(Failure::at(folder, if_none));
        }
        Ok(Self { title: campaign.title, maps })
    }
}
