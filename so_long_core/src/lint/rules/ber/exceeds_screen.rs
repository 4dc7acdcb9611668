//! `ber/exceeds-screen`

use crate::fault::{Fault, Faults};
use crate::lint::maps::parsed_map::ParsedMap;
use crate::lint::settings::Screen;
use crate::lint::table::entry::{Check, Code, Entry, MapRule, Streaming};
use crate::lint::table::level::Level;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Off,
    summary: "The window would not fit `screen` at `tile-size`.",
    reason: "Most so_long games open a window as large as the map, and cannot scroll. The defaults are \
             32 px tiles on 1920×1080, which is 60×33 tiles.",
    example: "1111111111111111111111111111111111111111111111111111111111111\n\
              1P000000000000000000000000000C00000000000000000000000000000E1\n\
              1111111111111111111111111111111111111111111111111111111111111\n",
    mended: "1111111111111111111111111111111\n\
             1P000000000000C00000000000000E1\n\
             1111111111111111111111111111111\n",
    code: Code::Map(MapRule {
        check: Check::Rows(check),
        fix: None,
        streaming: Streaming::StepsAside,
    }),
};

fn check(map: &ParsedMap, faults: &mut Faults) {
    let Screen { width: across, height: down, tile_size: tile } = map.settings.screen;
    let pixels = |tiles: usize| tiles as u64 * u64::from(tile);
    let (width, height) = (pixels(map.layout.width()), pixels(map.layout.height()));
    if width > across.into() || height > down.into() {
        faults.add(|| {
            let message =
                format!("the window would be {width}×{height} px, on a {across}×{down} screen");
            let help = format!("at {tile} px a tile, {}×{} tiles fit", across / tile, down / tile);
            Fault::new(message).with_help(help)
        });
    }
}
