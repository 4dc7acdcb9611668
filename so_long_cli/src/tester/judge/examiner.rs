//! A calibrated program, and the rule that every failure is confirmed.

use std::sync::OnceLock;

use so_long_core::MapOptions;

use super::probe::Probe;
use super::runner::{Launch, Runner};
use super::verdict::{CaseResult, Judge, Kind, Status};
use crate::args::test_program::Args;
use crate::output::Failure;
use crate::tester::cases::case::Case;
use crate::tester::cases::spelling::Spelling;
use crate::tester::process::binary::Binary;

pub(crate) struct Examiner<'a> {
    pub(crate) args: &'a Args,
    pub(crate) options: &'a MapOptions,
    pub(crate) runner: &'a Runner,
    pub(crate) binary: &'a Binary,
    pub(crate) judge: Judge,
    pub(crate) spelling: Spelling,
    /// The probe is built when it is first needed.
    pub(crate) probe: OnceLock<Result<Probe, Failure>>,
}

impl Examiner<'_> {
    /// Returns a case with this map, in the spelling that the program takes.
    pub(crate) fn case(&self, name: &str, map: &str) -> Case {
        Case::of_map(name, None, map.into(), self.options).spelled(self.spelling)
    }

    pub(crate) fn probe(&self) -> Result<&Probe, Failure> {
        self.probe.get_or_init(|| Probe::build(self.binary)).as_ref().map_err(Clone::clone)
    }

    /// A failure stands only if it comes again with twice the patience. Call this while nothing
    /// else runs. A crash is run once more for its backtrace, since the probe could hide it.
    pub(crate) fn confirm(
        &self,
        first: CaseResult,
        mut run: impl FnMut(&Launch) -> Result<CaseResult, Failure>,
    ) -> Result<CaseResult, Failure> {
        if !first.has_failed() {
            return Ok(first);
        }
        let launch = Launch { slowness: 2, ..self.runner.launch() };
        let mut second = run(&launch)?;
        if first.kind == Kind::Crash && !second.has_failed() {
            let message = format!("{} once, but not when it was run again", first.message);
            return Ok(CaseResult { status: Status::Noted, message, ..first });
        }
        if second.kind == Kind::Crash
            && second.place.is_none()
            && let Ok(probe) = self.probe()
        {
            let recording = probe.record(&launch)?;
            run(&recording.launch)?;
            recording.explain_crash(&mut second);
        }
        Ok(second)
    }
}
