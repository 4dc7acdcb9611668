//! Reads and writes the project's campaign. Unlike a rule, a change to it is written at once, since
//! it can break no map.

use std::path::{Path, PathBuf};

use so_long_core::project::Campaign;

use super::{Place, Project};
use crate::error::Failure;
use crate::platform::files;

impl Project {
    /// Returns the config that holds the campaign: the open project's, or else that of the shown map.
    pub(crate) fn campaign_file(&self, shown: &Place) -> PathBuf {
        if self.folder().is_some() {
            self.config_file_of(&self.place_for_new_map())
        } else {
            self.config_file_of(shown)
        }
    }

    pub(crate) fn read_campaign(&self, file: &Path) -> Result<Campaign, Failure> {
        Ok(self.rules.read_config(file)?.campaign())
    }

    /// Writes the campaign, unless somebody else has changed it since the list has read it.
    pub(crate) fn write_campaign(&self, after: &Campaign) -> Result<(), Failure> {
        let listing = self.listing().ok_or(Failure::NoProject)?;
        let file = &listing.campaign_file;
        if self.rules.is_isolated() {
            return Err(Failure::Isolated);
        }
        let mut text = self.rules.read_config(file)?;
        if text.campaign() != listing.campaign {
            return Err(Failure::CampaignChanged);
        }
        text.set_campaign(after);
        Ok(files::write(file, &text.to_document().to_bytes())?)
    }

    /// Takes a map that has been deleted out of the campaigns that may name it.
    pub(crate) fn forget_level(&self, map: &Path) -> Result<(), Failure> {
        for file in self.configs_that_may_list(map) {
            let mut text = self.rules.read_config(&file)?;
            if text.remove_level(map) {
                files::write(&file, &text.to_document().to_bytes())?;
            }
        }
        Ok(())
    }

    /// Gives a map its new name in the campaigns of the configs above its own.
    pub(super) fn rename_level_above(&self, old: &Path, new: &Path) -> Result<(), Failure> {
        for file in self.configs_that_may_list(old).iter().skip(1) {
            let mut text = self.rules.read_config(file)?;
            if text.rename_level(old, new) {
                files::write(file, &text.to_document().to_bytes())?;
            }
        }
        Ok(())
    }

    /// Returns a map's own config, and then the project's if that is another.
    fn configs_that_may_list(&self, map: &Path) -> Vec<PathBuf> {
        let place = Place::of_file(map);
        let mut configs = vec![self.config_file_of(&place), self.campaign_file(&place)];
        configs.dedup();
        configs
    }
}
