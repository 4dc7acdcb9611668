//! `--leaks`: runs the program under valgrind, and judges what is the student's own doing.

mod blame;

use std::ffi::OsString;
use std::fs;
use std::process::Command;

use so_long_core::text::count;
use tempfile::NamedTempFile;

use crate::output::Failure;
use crate::tester::cases::case::Case;
use crate::tester::judge::examiner::Examiner;
use crate::tester::judge::runner::{Launch, Wait};
use crate::tester::judge::verdict::{CaseResult, Kind, Status};
use crate::tester::process::binary::Binary;
use crate::tester::process::transcript::Transcript;
use blame::{Finding, Seriousness};

const SLOWNESS: u32 = 6;
const MAX_FINDINGS: usize = 5;
const FLAGS: &str = "--leak-check=full --show-leak-kinds=all";

pub(crate) fn admit(binary: &Binary) -> Result<(), Failure> {
    binary.admit("--leaks")?;
    if Command::new("valgrind")
        .arg("--version")
        .output()
        .is_ok_and(|answer| answer.status.success())
    {
        Ok(())
    } else {
        Err(Failure("`--leaks` needs valgrind, which is not installed".into()))
    }
}

/// One run under valgrind.
pub(crate) struct Memcheck<'a> {
    examiner: &'a Examiner<'a>,
    log: NamedTempFile,
    pub(crate) launch: Launch,
}

impl<'a> Memcheck<'a> {
    pub(crate) fn new(examiner: &'a Examiner<'a>) -> Result<Self, Failure> {
        let log = NamedTempFile::new()?;
        let plain = examiner.runner.launch();
        let words =
            format!("valgrind -q {FLAGS} --num-callers=40 --child-silent-after-fork=yes --xml=yes");
        let file = format!("--xml-file={}", log.path().to_string_lossy().replace('%', "%%"));
        let wrapper = words.split(' ').map(OsString::from).chain([file.into()]).collect();
        let launch = Launch { wrapper, slowness: SLOWNESS, limit: plain.limit * SLOWNESS, ..plain };
        Ok(Self { examiner, log, launch })
    }

    pub(crate) fn verdict(
        &self,
        case: &Case,
        transcript: Transcript,
        had_window: bool,
    ) -> CaseResult {
        let report = fs::read(self.log.path()).unwrap_or_default();
        let findings = blame::own_findings(
            &String::from_utf8_lossy(&report),
            self.examiner.binary,
            had_window,
        );
        let (status, message) =
            match findings.as_deref().map(|all| all.first().map(|worst| worst.seriousness)) {
                Err(reason) => (Status::Skipped, *reason),
                Ok(None) => (Status::Passed, "no leak or memory error"),
                Ok(Some(Seriousness::Misuse)) => (Status::Failed, "misused memory"),
                Ok(Some(Seriousness::Lost)) => (Status::Failed, "leaked memory"),
                Ok(Some(Seriousness::Reachable)) => (
                    if self.examiner.args.strict { Status::Failed } else { Status::Noted },
                    "did not free memory that is still reachable",
                ),
            };
        let findings = findings.unwrap_or_default();
        let describe = |finding: &Finding| format!("{}, in {}", finding.what, finding.calls);
        CaseResult {
            transcript,
            details: findings.iter().take(MAX_FINDINGS).map(describe).collect(),
            place: findings.first().map(|worst| worst.place.clone()),
            repeat: Some(self.examiner.runner.command_line(case, &format!("valgrind {FLAGS} "))),
            ..CaseResult::new(
                case.clone().named(format!("leaks/{}", case.name)),
                status,
                Kind::Memory,
                message,
            )
        }
    }
}

/// Runs each refusal again. A report is its own evidence, so it needs no second run.
pub(crate) fn refusals(
    examiner: &Examiner,
    verdicts: &[CaseResult],
) -> Result<Vec<CaseResult>, Failure> {
    let refusals: Vec<_> =
        verdicts.iter().filter(|verdict| verdict.kind == Kind::Refused).collect();
    examiner.runner.each("Looking for leaks", &refusals, |refusal| {
        let memcheck = Memcheck::new(examiner)?;
        let seen = examiner.runner.observe(&refusal.case, &memcheck.launch, Wait::Patient)?;
        Ok(memcheck.verdict(&refusal.case, seen.transcript, seen.window_after.is_some()))
    })
}

pub(crate) fn warning(verdicts: &[CaseResult]) -> Option<String> {
    let noted: Vec<_> = verdicts
        .iter()
        .filter(|verdict| verdict.kind == Kind::Memory && verdict.status == Status::Noted)
        .collect();
    let example = noted.first()?.details.first()?;
    Some(format!(
        "{} left memory still reachable, which some evaluators count as a leak, as `--strict` does: {example}",
        count(noted.len(), "run")
    ))
}
