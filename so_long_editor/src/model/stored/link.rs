//! The link that holds a map or a campaign.
//!
//! A link's fragment is `vN.edit.DATA` or `vN.play.DATA`. `DATA` is URL-safe base64 without padding,
//! of a zlib stream, of one line of JSON and then the maps' own bytes. Links are stored by their
//! readers, so every version must always open.
//!
//! Version 2 is version 1 with rules that have a letter's table or `several-exits`, which a page of
//! version 1 would refuse without saying that it is too old. Version 3 is a campaign.

use base64::prelude::*;
use serde::{Deserialize, Serialize};
use so_long_core::Definition;
use so_long_core::project::Config;

use crate::error::LinkError;
use crate::model::SharedMap;

const CAMPAIGN_VERSION: u32 = 3;
pub(crate) const MAX_UNPACKED_BYTES: usize = 4 << 20;
/// A link may have this many bytes, because Chromium follows no address of more than 2 MiB.
const MAX_FRAGMENT_BYTES: usize = 2_000_000;

/// Where a link opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opening {
    Editor,
    Game,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Link {
    Map(SharedMap, Opening),
    /// A campaign's title and its levels. Each level's name is its title.
    Campaign(String, Vec<SharedMap>),
}

#[derive(Serialize, Deserialize)]
struct CampaignHeader {
    title: String,
    levels: Vec<SharedMap>,
    /// The maps follow one after another, and have this many bytes each.
    sizes: Vec<usize>,
}

impl Link {
    pub(crate) fn to_fragment(&self) -> Result<String, LinkError> {
        let (version, opening, header, maps) = match self {
            Self::Map(shared, opening) => (
                version_for(shared),
                *opening,
                serde_json::to_vec(shared),
                std::slice::from_ref(shared),
            ),
            Self::Campaign(_, levels) if levels.is_empty() => return Err(LinkError::NoLevel),
            Self::Campaign(title, levels) => {
                let sizes = levels.iter().map(|level| level.map.len()).collect();
                let header = CampaignHeader { title: title.clone(), levels: levels.clone(), sizes };
                (CAMPAIGN_VERSION, Opening::Game, serde_json::to_vec(&header), levels.as_slice())
            }
        };
        let mut bytes = header.expect("a header is plain data");
        bytes.push(b'\n');
        for shared in maps {
            if bytes.len() + shared.map.len() > MAX_UNPACKED_BYTES {
                return Err(LinkError::TooLarge);
            }
            bytes.extend(&shared.map);
        }
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 3);
        let place = if opening == Opening::Game { "play" } else { "edit" };
        let fragment = format!("v{version}.{place}.{}", BASE64_URL_SAFE_NO_PAD.encode(packed));
        if fragment.len() > MAX_FRAGMENT_BYTES {
            return Err(LinkError::TooLong);
        }
        Ok(fragment)
    }

    #[cfg(any(test, target_family = "wasm"))]
    pub(crate) fn from_fragment(fragment: &str) -> Result<Self, LinkError> {
        use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

        let mut parts = fragment.split('.');
        let version = parts.next().and_then(|part| part.strip_prefix('v')?.parse::<u32>().ok());
        let opening = match (version, parts.next()) {
            (Some(1..=CAMPAIGN_VERSION), Some("edit")) => Opening::Editor,
            (Some(1..=CAMPAIGN_VERSION), Some("play")) => Opening::Game,
            (Some(later), _) if later > CAMPAIGN_VERSION => {
                return Err(LinkError::TooNew);
            }
            _ => return Err(LinkError::Damaged),
        };
        // A chat may stick a bracket, a comma or a space to the end of a link.
        let is_stuck_on = |c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '_');
        let data = parts
            .next()
            .and_then(|data| data.split(is_stuck_on).next())
            .ok_or(LinkError::Damaged)?;
        let packed = BASE64_URL_SAFE_NO_PAD.decode(data).or(Err(LinkError::Damaged))?;
        let mut header =
            decompress_to_vec_zlib_with_limit(&packed, MAX_UNPACKED_BYTES).map_err(|error| {
                if error.status == TINFLStatus::HasMoreOutput {
                    LinkError::TooLarge
                } else {
                    LinkError::Damaged
                }
            })?;
        let map = header.split_off(memchr::memchr(b'\n', &header).ok_or(LinkError::Damaged)? + 1);
        if version != Some(CAMPAIGN_VERSION) {
            return Ok(Self::Map(
                SharedMap { map, ..serde_json::from_slice(&header).or(Err(LinkError::Damaged))? },
                opening,
            ));
        }
        let CampaignHeader { title, mut levels, sizes } =
            serde_json::from_slice(&header).or(Err(LinkError::Damaged))?;
        let mut rest = map.as_slice();
        for (level, size) in levels.iter_mut().zip(sizes) {
            level.map = rest.split_off(..size).ok_or(LinkError::Damaged)?.to_vec();
        }
        Ok(Self::Campaign(title, levels))
    }
}

/// Returns the earliest version that can hold a map's rules.
fn version_for(shared: &SharedMap) -> u32 {
    let Ok(config) = Config::from_toml(&shared.rules, "map.ber") else { return 1 };
    let options = config.settings().options();
    if options.definitions().any(|(_, letter)| letter != Definition::new(letter.tile()))
        || options.several_exits()
    {
        2
    } else {
        1
    }
}
