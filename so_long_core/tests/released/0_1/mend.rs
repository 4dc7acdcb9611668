//! Lists the faults of a map, and prints it mended.
//!
//! `cargo run -p so_long_core --example mend < maps/invalid/diagonal_only.ber`

use std::error::Error;
use std::io::{self, Read, Write};

use so_long_core::lint::{self, FixSafety, Settings};
use so_long_core::{Document, Map};

fn main() -> Result<(), Box<dyn Error>> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let (document, settings) = (Document::from_bytes(bytes), Settings::default());
    for fault in lint::check(&document, &settings).diagnostics() {
        let line = fault.span().map(|span| format!(" on line {}", span.start().line()));
        writeln!(io::stderr(), "{}{}: {fault}", fault.rule(), line.unwrap_or_default())?;
    }
    let mended = lint::fix(&document, &settings, FixSafety::Unsafe).unwrap_or(document);
    Ok(write!(io::stdout(), "{}", Map::read(&mended, settings.options())?)?)
}
