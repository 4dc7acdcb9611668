//! Runs the program under valgrind, and keeps what is the student's own doing.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use roxmltree::Node;

use super::case::Case;
use super::runner::Runner;
use super::transcript::Transcript;
use super::verdict::{Kind, Status, Verdict};
use so_long_core::text::count;

use crate::output::Failure;

pub(super) const SLOWNESS: u32 = 6;
const STILL_REACHABLE: &str = "Leak_StillReachable";
/// Functions of the graphics libraries, which are linked into the program's own file.
const LIBRARIES: [&str; 6] = ["mlx_", "_mlx", "glfw", "_glfw", "lodepng", "glad"];

pub(super) struct Valgrind {
    program: PathBuf,
}

impl Valgrind {
    pub(super) fn find(program: &Path) -> Result<Self, Failure> {
        if !Command::new("valgrind")
            .arg("--version")
            .output()
            .is_ok_and(|answer| answer.status.success())
        {
            return Err(Failure("`--leaks` needs valgrind, which is not installed".into()));
        } else if fs::read(program)?.starts_with(b"#!") {
            return Err(Failure::at(
                program,
                "`--leaks` needs the compiled program, and this is a script",
            ));
        }
        Ok(Self { program: fs::canonicalize(program)? })
    }

    /// What comes before the program, for a run whose report goes to `log`.
    pub(super) fn wrapper(&self, log: &Path) -> Vec<OsString> {
        let flags = [
            "valgrind",
            "-q",
            "--leak-check=full",
            "--show-leak-kinds=all",
            "--num-callers=30",
            "--child-silent-after-fork=yes",
            "--xml=yes",
        ];
        let file = format!("--xml-file={}", log.to_string_lossy().replace('%', "%%"));
        flags.into_iter().map(OsString::from).chain([file.into()]).collect()
    }

    pub(super) fn refusal(
        &self,
        case: &Case,
        runner: &Runner,
        is_strict: bool,
    ) -> Result<Verdict, Failure> {
        let log = tempfile::NamedTempFile::new()?;
        let (process, _) = runner.start(case, &self.wrapper(log.path()), true, SLOWNESS)?;
        Ok(self.verdict(case, log.path(), Transcript::new(&process.output), is_strict))
    }

    pub(super) fn verdict(
        &self,
        case: &Case,
        log: &Path,
        transcript: Transcript,
        is_strict: bool,
    ) -> Verdict {
        let findings =
            self.own_findings(&String::from_utf8_lossy(&fs::read(log).unwrap_or_default()));
        let is_grave = |(kind, _): &(String, String)| kind != STILL_REACHABLE;
        let (status, message) = match findings.as_deref() {
            None => (Status::Skipped, "the program did not end under valgrind"),
            Some([]) => (Status::Passed, "no leak or memory error"),
            Some(all) if all.iter().any(|(kind, _)| !kind.starts_with("Leak")) => {
                (Status::Failed, "misused memory")
            }
            Some(all) if all.iter().any(is_grave) => (Status::Failed, "leaked memory"),
            Some(_) => (
                if is_strict { Status::Failed } else { Status::Noted },
                "did not free memory that is still reachable",
            ),
        };
        let mut findings = findings.unwrap_or_default();
        findings.sort_by_key(|finding| !is_grave(finding));
        let case = Case { name: format!("leaks/{}", case.name), ..case.clone() };
        Verdict {
            case,
            status,
            kind: Kind::Memory,
            message: message.into(),
            transcript,
            details: findings.into_iter().map(|(_, text)| text).take(5).collect(),
        }
    }

    /// The kind and the words of each. `None` if the report is not whole.
    fn own_findings(&self, xml: &str) -> Option<Vec<(String, String)>> {
        let report = roxmltree::Document::parse(xml).ok()?;
        let finding = |error: Node| {
            let is_runtime = |frame: &Node| {
                field(*frame, "obj").is_some_and(|object| {
                    ["/vgpreload_", "/libc.so", "/libc-"].iter().any(|name| object.contains(name))
                })
            };
            let is_own = |frame: &Node| {
                field(*frame, "obj").is_some_and(|object| self.program == Path::new(object))
                    && field(*frame, "fn")
                        .is_none_or(|name| !LIBRARIES.iter().any(|start| name.starts_with(start)))
            };
            let frames = error
                .children()
                .find(|node| node.has_tag_name("stack"))?
                .children()
                .filter(Node::is_element);
            let places: Vec<String> =
                frames.skip_while(is_runtime).take_while(is_own).take(4).map(place).collect();
            let what =
                field(error, "what").or(field(error, "text"))?.split(" in loss record").next()?;
            (!places.is_empty()).then(|| {
                Some((
                    field(error, "kind")?.to_owned(),
                    format!("{what}, in {}", places.join(", called by ")),
                ))
            })?
        };
        Some(
            report
                .root_element()
                .children()
                .filter(|node| node.has_tag_name("error"))
                .filter_map(finding)
                .collect(),
        )
    }
}

pub(super) fn warning(verdicts: &[Verdict]) -> Option<String> {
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

fn field<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.descendants().find(|inner| inner.has_tag_name(name))?.text()
}

fn place(frame: Node) -> String {
    let line = field(frame, "file")
        .zip(field(frame, "line"))
        .map(|(file, line)| format!(" ({file}:{line})"));
    format!("{}{}", field(frame, "fn").unwrap_or("?"), line.unwrap_or_default())
}
