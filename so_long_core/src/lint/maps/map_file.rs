//! Runs the rules about maps.

use std::cell::OnceCell;
use std::path::Path;
use std::sync::LazyLock;

use crate::ber::Layout;
use crate::fault::Faults;
use crate::grid::MapOptions;
use crate::lint::fixes::unlisted_fix;
use crate::lint::maps::parsed_map::{PROOF_STEPS, ParsedMap};
use crate::lint::maps::tidy_map::TidyMap;
use crate::lint::results::diagnostic::Diagnostic;
use crate::lint::rules::Rule;
use crate::lint::settings::Settings;
use crate::lint::table::entry::{Check, MapRule};
use crate::stop::Stop;
use crate::text::{Document, Encoding};

/// Returns the rules about maps, in the order in which they check.
pub(crate) fn map_rules() -> impl Iterator<Item = (Rule, &'static MapRule)> {
    static SORTED: LazyLock<Vec<(Rule, &MapRule)>> = LazyLock::new(|| {
        let mut rules: Vec<_> =
            Rule::all().filter_map(|rule| Some((rule, rule.for_maps()?))).collect();
        rules.sort_by_key(|(_, code)| code.check.rank());
        rules
    });
    SORTED.iter().copied()
}

/// A map's file on its way through the rules.
pub(crate) struct MapFile<'a> {
    pub(crate) path: Option<&'a Path>,
    /// The size of the text, or of the file if that was too large to read.
    pub(crate) size: usize,
    pub(crate) document: &'a Document,
    pub(crate) settings: &'a Settings,
    pub(crate) find_rows: fn(&'a [u8], &'a MapOptions) -> Layout<'a>,
    /// Asked now and then during wall repair.
    pub(crate) stop: Stop,
    /// The effort for the proofs about the map's enemies.
    pub(crate) proof_steps: u64,
    /// The text as a `TidyMap`. This is set only if the caller has already tried to make one.
    tidy_map: OnceCell<Option<&'a TidyMap>>,
    parsed: OnceCell<Option<ParsedMap<'a>>>,
}

impl<'a> MapFile<'a> {
    pub(crate) fn new(
        path: Option<&'a Path>,
        document: &'a Document,
        settings: &'a Settings,
    ) -> Self {
        let size = document.text().len();
        Self {
            path,
            size,
            document,
            settings,
            find_rows: Layout::new,
            stop: Stop::default(),
            proof_steps: PROOF_STEPS,
            tidy_map: OnceCell::new(),
            parsed: OnceCell::new(),
        }
    }

    /// Hands over the caller's `TidyMap`, so that the text is not read twice. `None` says that the
    /// text is not tidy.
    pub(crate) fn with_tidy_map(self, tidy_map: Option<&'a TidyMap>) -> Self {
        Self { tidy_map: tidy_map.into(), ..self }
    }

    /// The map's rows and pieces, which are read on first use. It is `None` if the text has no row.
    pub(crate) fn parsed(&self) -> Option<&ParsedMap<'a>> {
        let parsed = self.parsed.get_or_init(|| {
            let options = self.settings.options();
            let text = self.document.text();
            let tidy_map = match self.tidy_map.get() {
                Some(given) => given.cloned(),
                None => TidyMap::of_text(text, options),
            };
            let map = match tidy_map {
                Some(tidy_map) => ParsedMap::of_tidy_map(self.document, tidy_map, self.settings),
                None => {
                    ParsedMap::new(self.document, (self.find_rows)(text, options), self.settings)?
                }
            };
            map.proof_steps.set(self.proof_steps);
            Some(map)
        });
        parsed.as_ref()
    }

    /// The parsed map, if the checks got as far as reading the rows.
    pub(crate) fn parsed_if_done(&self) -> Option<&ParsedMap<'a>> {
        self.parsed.get()?.as_ref()
    }

    pub(crate) fn into_parsed(self) -> Option<ParsedMap<'a>> {
        self.parsed.into_inner()?
    }

    /// The faults of the rules that are `wanted`, whose lines and columns are not yet worked out.
    pub(crate) fn diagnostics(
        &self,
        wanted: impl Fn(Rule) -> bool,
    ) -> impl Iterator<Item = Diagnostic> {
        let mut rules = map_rules().filter(move |&(rule, _)| wanted(rule));
        let mut is_over = false;
        let each_rule = std::iter::from_fn(move || {
            if is_over {
                return None;
            }
            let (rule, code) = rules.next()?;
            let mut faults = self.run(code.check);
            is_over = faults.is_fatal;
            if faults.unlisted > 0 {
                faults.unlisted_fix = unlisted_fix(self, code, &faults);
            }
            Some(Diagnostic::all(rule, faults))
        });
        each_rule.flatten()
    }

    /// Returns whether the text is known to hold only tiles and LF, which spares a search of it for
    /// each rule about encodings and line ends.
    fn is_plain_text(&self) -> bool {
        self.document.encoding() == Encoding::Plain
            && matches!(self.tidy_map.get(), Some(Some(tidy_map)) if !tidy_map.has_crlf)
    }

    pub(crate) fn run(&self, check: Check) -> Faults {
        let mut faults = Faults::default();
        match check {
            Check::Name(check) => {
                if let Some(path) = self.path {
                    check(path, &mut faults);
                }
            }
            Check::Size(check) => check(self.size, &mut faults),
            Check::Text(_) if self.is_plain_text() => {}
            Check::Text(check) => check(self.document, &mut faults),
            Check::NoRows(_) if self.parsed().is_some() => {}
            Check::NoRows(check) => check(self.document, &mut faults),
            Check::Rows(check) => {
                if let Some(map) = self.parsed() {
                    check(map, &mut faults);
                }
            }
        }
        faults
    }
}

/// Returns whether the document is a valid map under `options`. It stops at the first fault.
pub(crate) fn is_valid(document: &Document, options: MapOptions) -> bool {
    let settings = Settings::new(options);
    MapFile::new(None, document, &settings).diagnostics(Rule::decides_validity).next().is_none()
}
