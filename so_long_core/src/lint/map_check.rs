//! Runs the rules about maps.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::Path;
use std::sync::LazyLock;

use super::diagnostic::Diagnostic;
use super::entry::{Check, MapRule};
use super::fixing::unlisted_fix;
use super::rules::Rule;
use super::scan::Scan;
use super::settings::Settings;
use super::survey::Survey;
use crate::ber::Layout;
use crate::fault::Faults;
use crate::grid::MapOptions;
use crate::text::{Document, Encoding};

/// The rules about maps, in the order in which they check.
pub(super) fn map_rules() -> impl Iterator<Item = (Rule, &'static MapRule)> {
    static SORTED: LazyLock<Vec<(Rule, &MapRule)>> = LazyLock::new(|| {
        let mut rules: Vec<_> =
            Rule::all().filter_map(|rule| Some((rule, rule.for_maps()?))).collect();
        rules.sort_by_key(|(_, code)| code.check.rank());
        rules
    });
    SORTED.iter().copied()
}

/// A map's file on its way through the rules.
pub(super) struct MapFile<'a> {
    pub(super) path: Option<&'a Path>,
    /// That of the text, unless the file was too large to read.
    pub(super) size: usize,
    pub(super) document: &'a Document,
    pub(super) settings: &'a Settings,
    pub(super) find_rows: fn(&'a [u8], &'a MapOptions) -> Layout<'a>,
    /// Asked now and then during wall repair.
    pub(super) goes_on: &'a dyn Fn() -> bool,
    /// Set if the caller has already surveyed the text.
    survey: OnceCell<Option<&'a Survey>>,
    scan: OnceCell<Option<Scan<'a>>>,
}

impl<'a> MapFile<'a> {
    pub(super) fn new(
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
            goes_on: &|| true,
            survey: OnceCell::new(),
            scan: OnceCell::new(),
        }
    }

    /// `None` says that the text is not tidy.
    pub(super) fn with_survey(self, survey: Option<&'a Survey>) -> Self {
        Self { survey: survey.into(), ..self }
    }

    /// `None` if the text has no row. The rows are found on first use.
    pub(super) fn scan(&self) -> Option<&Scan<'a>> {
        let scan = self.scan.get_or_init(|| {
            let (options, screen) = (self.settings.options(), self.settings.screen);
            let survey = match self.survey.get() {
                Some(given) => given.map(Cow::Borrowed),
                None => Survey::of_text(self.document.text(), options).map(Cow::Owned),
            };
            if let Some(survey) = survey {
                return Some(Scan::of_survey(self.document, survey, options, screen));
            }
            Scan::new(
                self.document,
                (self.find_rows)(self.document.text(), options),
                options,
                screen,
            )
        });
        scan.as_ref()
    }

    /// The scan, if the checks got as far as the rows.
    pub(super) fn scanned(&self) -> Option<&Scan<'a>> {
        self.scan.get()?.as_ref()
    }

    pub(super) fn into_scan(self) -> Option<Scan<'a>> {
        self.scan.into_inner()?
    }

    /// The faults of the rules that are `wanted`, whose lines and columns are not yet worked out.
    pub(super) fn diagnostics(
        &self,
        wanted: impl Fn(Rule) -> bool,
    ) -> impl Iterator<Item = Diagnostic> {
        let mut rules = map_rules().filter(move |&(rule, _)| wanted(rule));
        let mut is_over = false;
        let each_rule = std::iter::from_fn(move || {
            let (rule, code) = rules.next().filter(|_| !is_over)?;
            let mut faults = self.run(code.check);
            is_over = faults.is_fatal;
            if faults.unlisted > 0 {
                faults.unlisted_fix = unlisted_fix(self, code, &faults);
            }
            Some(Diagnostic::all(rule, faults))
        });
        each_rule.flatten()
    }

    /// Whether the text is known to hold only tiles and LF, which spares a search of it for each
    /// rule about encodings and line ends.
    fn is_plain_text(&self) -> bool {
        self.document.encoding() == Encoding::Plain
            && matches!(self.survey.get(), Some(Some(survey)) if !survey.has_crlf)
    }

    pub(super) fn run(&self, check: Check) -> Faults {
        let mut faults = Faults::default();
        match check {
            Check::Name(check) => self.path.into_iter().for_each(|path| check(path, &mut faults)),
            Check::Size(check) => check(self.size, &mut faults),
            Check::Text(_) if self.is_plain_text() => {}
            Check::Text(check) => check(self.document, &mut faults),
            Check::NoRows(_) if self.scan().is_some() => {}
            Check::NoRows(check) => check(self.document, &mut faults),
            Check::Rows(check) => self.scan().into_iter().for_each(|scan| check(scan, &mut faults)),
        }
        faults
    }
}

/// Whether the document is a valid map under `options`. It stops at the first fault.
pub(super) fn is_valid(document: &Document, options: MapOptions) -> bool {
    let settings = Settings::new(options);
    MapFile::new(None, document, &settings).diagnostics(Rule::decides_validity).next().is_none()
}
