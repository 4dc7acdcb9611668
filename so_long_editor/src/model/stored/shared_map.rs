//! A map with its rules, as a sample or a link holds it.

use serde::{Deserialize, Serialize};
use so_long_core::game::{Game, Mode};
use so_long_core::lint::Settings;
use so_long_core::project::{Config, ConfigText};
use so_long_core::{Document, Map};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SharedMap {
    pub(crate) name: String,
    /// The text of a `so_long.toml`.
    pub(crate) rules: String,
    pub(crate) mode: Option<Mode>,
    pub(crate) seed: u64,
    #[serde(skip)]
    pub(crate) map: Vec<u8>,
}

impl SharedMap {
    pub(crate) fn new(name: &str, rules: &str, map: Vec<u8>) -> Self {
        Self { name: name.into(), rules: rules.into(), mode: None, seed: 0, map }
    }

    /// Returns its game, if the map is valid under its rules.
    pub(crate) fn game(&self) -> Option<Game> {
        let config = Config::from_toml(&self.rules, "map.ber").ok()?;
        let document = Document::from_bytes(self.map.clone());
        let map = Map::read_lenient(&document, config.settings().options()).ok()?;
        let mode = self.mode.unwrap_or_else(|| Mode::for_map(&map));
        Some(Game::new(map, mode, self.seed))
    }

    /// Returns the name to offer when it is saved. Its own is a stranger's, and may be a level's title.
    pub(crate) fn file_name(&self) -> String {
        let stem = self.name.strip_suffix(".ber").unwrap_or(&self.name);
        let is_plain = |letter: char| letter.is_alphanumeric() || letter == '-';
        let words =
            Vec::from_iter(stem.split(|letter| !is_plain(letter)).filter(|word| !word.is_empty()));
        if words.is_empty() { "shared.ber".to_owned() } else { words.join("_") + ".ber" }
    }
}

/// Returns the text of a `so_long.toml` that gives these settings to every map.
pub(crate) fn rules_text(settings: &Settings) -> String {
    String::from_utf8_lossy(ConfigText::of_settings(settings).to_document().text()).into_owned()
}

#[cfg(test)]
mod tests {
    use base64::prelude::*;

    use super::*;
    use crate::error::LinkError;
    use crate::model::stored::link::MAX_UNPACKED_BYTES;
    use crate::model::{Link, Opening};

    impl SharedMap {
        fn to_link(&self, opening: Opening) -> Result<String, LinkError> {
            Link::Map(self.clone(), opening).to_fragment()
        }

        fn from_link(fragment: &str) -> Result<(Self, Opening), LinkError> {
            match Link::from_fragment(fragment)? {
                Link::Map(shared, opening) => Ok((shared, opening)),
                Link::Campaign(..) => panic!("this is a campaign"),
            }
        }
    }

    #[test]
    fn a_campaign_comes_back_whatever_is_stuck_to_its_link() {
        let link =
            Link::Campaign("Mine".into(), vec![level(), SharedMap::new("Two", "", b"1".into())]);
        let fragment = link.to_fragment().unwrap();
        assert!(fragment.starts_with("v3.play."));
        for end in ["", ")", ",", "%20", ")."] {
            assert_eq!(Link::from_fragment(&format!("{fragment}{end}")).as_ref(), Ok(&link));
        }
    }
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn level() -> SharedMap {
        let map = b"\xEF\xBB\xBF111111\r\n1PCME1\r\n111111".to_vec();
        SharedMap {
            mode: Some(Mode::TurnBased),
            seed: 7,
            ..SharedMap::new("é.ber", "enemies = \"M\"\n", map)
        }
    }

    #[test]
    fn a_link_of_version_1_opens_whole() {
        let stored = include_str!("../../../tests/format_1/link.txt").trim_end();
        assert_eq!(SharedMap::from_link(stored), Ok((level(), Opening::Game)));
    }

    #[test]
    fn a_link_that_was_cut_anywhere_is_damaged() {
        let link = level().to_link(Opening::Editor).unwrap();
        assert_eq!(SharedMap::from_link(&link), Ok((level(), Opening::Editor)));
        assert_eq!(SharedMap::from_link(&format!("{link}.")), Ok((level(), Opening::Editor)));
        for end in 0..link.len() {
            assert_eq!(SharedMap::from_link(&link[..end]), Err(LinkError::Damaged), "{end}");
        }
        assert!(SharedMap::from_link(&link.replacen("v1", "v4", 1)) == Err(LinkError::TooNew));
    }

    #[test]
    fn a_map_past_the_limit_is_neither_packed_nor_unpacked() {
        let map = vec![b'1'; MAX_UNPACKED_BYTES + 1];
        let packed =
            BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&map, 1));
        assert_eq!(SharedMap::from_link(&format!("v1.edit.{packed}")), Err(LinkError::TooLarge));
        assert_eq!(
            SharedMap::new("a.ber", "", map).to_link(Opening::Game),
            Err(LinkError::TooLarge)
        );
    }

    #[test]
    fn a_name_in_a_link_becomes_a_plain_file_name() {
        for (name, offered) in [
            ("../../../a.ber", "a.ber"),
            ("so_long.toml", "so_long_toml.ber"),
            ("Take it, and leave", "Take_it_and_leave.ber"),
            ("", "shared.ber"),
        ] {
            assert_eq!(SharedMap::new(name, "", Vec::new()).file_name(), offered);
        }
    }

    #[test]
    fn the_rules_of_a_link_are_those_of_the_map() {
        let settings = |text: &str| Config::from_toml(text, "a.ber").unwrap().settings().clone();
        let linked = settings(
            r#"dialect = "bonus"
            locked-exit = "blocks"
            screen = "800x600"
            expect = "ber/crlf"
            enemies = "MN"
            legend = { '"' = "wall", "," = "hazard", "é" = "floor" }
            rules = { "ber/sealed-area" = "error" }"#,
        );
        let with_tables = settings(
            r#"dialect = "bonus"
            several-exits = true
            legend.E = { tile = "enemy", moves = "hunt", stopped-by = ["exit"], blocks-path = true }
            legend."." = { tile = "enemy", moves = "patrol", first = "up" }
            legend.H = { tile = "floor", sprite = "hammer.xpm" }"#,
        );
        let with_exits = settings("several-exits = true");
        for (settings_of_map, version) in
            [(linked, "v1."), (with_tables, "v2."), (with_exits, "v2.")]
        {
            let shared = SharedMap::new("a.ber", &rules_text(&settings_of_map), Vec::new());
            let link = shared.to_link(Opening::Game).unwrap();
            assert!(link.starts_with(version), "{link}");
            assert_eq!(settings(&SharedMap::from_link(&link).unwrap().0.rules), settings_of_map);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_bytes_come_back(name: String, map: Vec<u8>) {
            let shared_map = SharedMap::new(&name, &name, map);
            let link = shared_map.to_link(Opening::Game).unwrap();
            prop_assert_eq!(SharedMap::from_link(&link), Ok((shared_map, Opening::Game)));
        }
    }
}
