//! Fixes and wall repair.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use so_long_core::lint::{self, Diagnostic, FixSafety, Fixer};
use so_long_core::text::count;

use super::Subject;
use crate::platform::Work;
use so_long_core::Stop;

#[derive(Serialize, Deserialize)]
pub(crate) struct Mend(pub(crate) Subject, pub(crate) Mending);

#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) enum Mending {
    /// The fault with this rule, place and message is mended.
    One(String, Option<Range<usize>>, String),
    All,
    Walls,
}

impl Mending {
    pub(crate) fn of(found: &Diagnostic) -> Self {
        Self::One(
            found.rule().to_string(),
            found.span().map(|span| span.bytes()),
            found.message().into(),
        )
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Mended {
    /// The new file, if anything has changed.
    pub(crate) bytes: Option<Vec<u8>>,
    pub(crate) message: String,
}

impl Work for Mend {
    const NAME: &'static str = "mend";
    type Output = Mended;

    fn run(self, stop: &Stop) -> Mended {
        let Self(Subject { document, settings }, mending) = &self;
        let (changed, or_else) = match mending {
            Mending::One(rule, ..) => {
                let report = lint::check(document, settings);
                let found =
                    report.diagnostics().iter().find(|found| Mending::of(found) == *mending);
                let fixed = found.and_then(|found| lint::fix_one(document, settings, found));
                (
                    fixed.map(|fixed| (fixed.to_bytes(), format!("Fixed {rule}."))),
                    "This fix no longer applies.",
                )
            }
            Mending::All => {
                let fixed =
                    Fixer::new(settings).with_stop(stop.clone()).fix(document, FixSafety::Unsafe);
                (
                    fixed.map(|fixed| (fixed.to_bytes(), "Applied every fix.".into())),
                    "No problem here has a fix.",
                )
            }
            Mending::Walls => {
                let repair = Fixer::new(settings).with_stop(stop.clone()).repair_walls(document);
                (
                    repair.map(|repair| (repair.document().to_bytes(), describe(&repair))),
                    "No wall to open: nothing is sealed off, or other problems come first.",
                )
            }
        };
        let (bytes, message) = changed.unzip();
        Mended { bytes, message: message.unwrap_or_else(|| or_else.into()) }
    }
}

fn describe(repair: &lint::Repair) -> String {
    let proof = if repair.is_optimal() {
        "the fewest possible".to_owned()
    } else {
        format!("at least {} had to go", repair.lower_bound())
    };
    format!("Opened {}: {proof}.", count(repair.opened(), "wall"))
}
