//! Builds `probe.c`, preloads it into the program, and reads what it wrote.

use std::fs;
use std::process::Command;

use tempfile::{NamedTempFile, TempDir};

use super::runner::Launch;
use super::verdict::CaseResult;
use crate::output::Failure;
use crate::tester::process::binary::Binary;
use crate::tester::process::graphics::{self, Frame};

const MAX_FRAMES: usize = 8;

pub(crate) struct Probe {
    binary: Binary,
    folder: TempDir,
}

/// One run with the probe in it.
pub(crate) struct Recording<'a> {
    probe: &'a Probe,
    log: NamedTempFile,
    pub(crate) launch: Launch,
}

impl Probe {
    pub(crate) fn build(binary: &Binary) -> Result<Self, Failure> {
        let refusal = |reason: &str| Failure(format!("`--malloc` needs {reason}"));
        binary.admit("--malloc")?;
        if !cfg!(all(target_os = "linux", target_env = "gnu")) {
            return Err(refusal("Linux with glibc"));
        }
        let folder = tempfile::tempdir()?;
        if folder.path().to_string_lossy().contains([' ', ':']) {
            return Err(refusal(
                "a temporary folder with no space or colon in its path; set TMPDIR",
            ));
        }
        fs::write(folder.path().join("probe.c"), include_str!("probe.c"))?;
        let works = |program: &str, arguments: &[&str]| {
            let run = Command::new(program).args(arguments).current_dir(&folder).output();
            run.is_ok_and(|run| run.status.success())
        };
        if !works("cc", &["-shared", "-fPIC", "-o", "probe.so", "probe.c"])
            || !works("addr2line", &["--version"])
        {
            return Err(refusal("`cc` and `addr2line` (the packages gcc and binutils)"));
        }
        Ok(Self { binary: binary.clone(), folder })
    }

    pub(crate) fn record(&self, launch: &Launch) -> Result<Recording<'_>, Failure> {
        let log = NamedTempFile::new_in(&self.folder)?;
        let mut launch = launch.clone();
        launch.environment.extend([
            ("LD_PRELOAD", self.folder.path().join("probe.so").into()),
            ("SO_LONG_LOG", log.path().into()),
        ]);
        Ok(Recording { probe: self, log, launch })
    }

    /// Returns the calls at these offsets, up to `main`.
    pub(crate) fn stack(&self, offsets: &str) -> Vec<Frame> {
        let mut command = Command::new("addr2line");
        command.args(["--functions", "--basenames", "-e"]).arg(&self.binary.path);
        let printed = command.args(offsets.split_whitespace()).output().map(|run| run.stdout);
        let printed = String::from_utf8_lossy(&printed.unwrap_or_default()).into_owned();
        let lines: Vec<&str> = printed.lines().collect();
        let frame = |pair: &[&str]| Frame {
            function: pair[0].replace("??", ""),
            line: pair[1].split(" (").next().filter(|line| !line.contains('?')).map(Into::into),
        };
        lines.chunks_exact(2).map(frame).take_while(|frame| frame.function != "_start").collect()
    }
}

impl Recording<'_> {
    /// Makes one allocation fail: the `turn`th, counted from 1, of those whose offsets start with
    /// `site`.
    pub(crate) fn failing(mut self, site: &str, turn: usize) -> Self {
        self.launch
            .environment
            .extend([("SO_LONG_SITE", site.into()), ("SO_LONG_TURN", turn.to_string().into())]);
        self
    }

    /// Returns the offsets of each allocation that the program's own file made.
    pub(crate) fn allocations(&self) -> Vec<String> {
        self.lines("a ")
    }

    pub(crate) fn has_failed_one(&self) -> bool {
        !self.lines("f ").is_empty()
    }

    /// Adds the backtrace, if the program crashed.
    pub(crate) fn explain_crash(&self, verdict: &mut CaseResult) {
        let Some(offsets) = self.lines("c ").pop() else { return };
        let stack = self.probe.stack(&offsets);
        if stack.iter().all(|frame| frame.function.is_empty()) {
            return;
        }
        let students_frame = self.probe.binary.graphics.entry(&stack).map_or(0, |entry| entry + 1);
        // A recursion dies on any of its lines or in any helper, but it is one fault.
        let recursion =
            stack.iter().skip(students_frame).find(|frame| frame.repeats_in(&stack) > 1);
        verdict.place = recursion.or(stack.get(students_frame)).cloned();
        verdict.is_in_recursion = recursion.is_some();
        verdict.details.push("It crashed in:".into());
        let shown = graphics::folded(&stack[students_frame.saturating_sub(1)..]);
        verdict.details.extend(shown.iter().take(MAX_FRAMES).map(|line| format!("  {line}")));
        if stack.get(students_frame).is_some_and(|frame| frame.line.is_none()) {
            verdict.details.push("Compile with `-g` to see files and lines.".into());
        }
    }

    fn lines(&self, kind: &str) -> Vec<String> {
        let log = fs::read_to_string(self.log.path()).unwrap_or_default();
        log.lines().filter_map(|line| line.strip_prefix(kind)).map(Into::into).collect()
    }
}
