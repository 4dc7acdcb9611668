//! Runs `make`, and records how it calls the compiler, which a Makefile need not print.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use super::copy;
use crate::output::Failure;
use crate::tester::judge::verdict::CaseResult;
use crate::tester::process::child::Process;
use crate::tester::process::transcript::Transcript;

pub(super) const UNSEEN: &str =
    "the Makefile calls no `cc`, `gcc` or `clang` by that name, so its compiling cannot be seen";
const LIMIT: Duration = Duration::from_secs(600);
const SHOWN_LINES: usize = 16;
/// A script that stands in for a compiler: it writes down the call, and hands it to the real one.
const RECORDER: &str = r#"#!/bin/sh
tools=${0%/*}/..
real=$(readlink "$tools/real/${0##*/}")
printf '%s\0' "$(pwd -P)" "$real" "$@" > "$(mktemp "$tools/calls/XXXXXXXX")"
exec "$real" "$@"
"#;

pub(super) struct Make<'a> {
    copy: &'a Path,
    tools: PathBuf,
    path: OsString,
}

pub(super) struct Run {
    pub(super) has_worked: bool,
    goal: String,
    transcript: Transcript,
}

/// One call of the compiler.
pub(super) struct Compilation {
    pub(super) folder: PathBuf,
    pub(super) compiler: PathBuf,
    pub(super) arguments: Vec<OsString>,
    /// The student's C files among its arguments.
    pub(super) own_sources: Vec<PathBuf>,
}

impl<'a> Make<'a> {
    pub(super) fn new(copy: &'a Path, tools: &Path) -> Result<Self, Failure> {
        ["bin", "real", "calls"]
            .into_iter()
            .try_for_each(|name| fs::create_dir_all(tools.join(name)))?;
        let folders: Vec<PathBuf> =
            env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        for name in ["cc", "gcc", "clang"] {
            if let Some(real) =
                folders.iter().map(|folder| folder.join(name)).find(|real| real.is_file())
            {
                std::os::unix::fs::symlink(
                    std::path::absolute(real)?,
                    tools.join("real").join(name),
                )?;
                fs::write(tools.join("bin").join(name), RECORDER)?;
                fs::set_permissions(
                    tools.join("bin").join(name),
                    fs::Permissions::from_mode(0o755),
                )?;
            }
        }
        let path = env::join_paths([tools.join("bin")].into_iter().chain(folders))?;
        Ok(Self { copy, tools: tools.to_owned(), path })
    }

    /// Runs `make` for a goal. An empty goal means the Makefile's first.
    pub(super) fn run(&self, goal: &str) -> Result<Run, Failure> {
        let mut command = Command::new("make");
        command.args(goal.split_whitespace()).current_dir(self.copy).env("PWD", self.copy);
        command.env("PATH", &self.path).env("LC_ALL", "C");
        // Under another `make`, these would change what this one does and prints.
        for name in ["MAKEFLAGS", "GNUMAKEFLAGS", "MFLAGS", "MAKELEVEL", "MAKEOVERRIDES"] {
            command.env_remove(name);
        }
        let start = Instant::now();
        let mut process = Process::spawn(command)?;
        while start.elapsed() < LIMIT {
            if let Some(status) = process.tick()? {
                return Ok(Run {
                    has_worked: status.success(),
                    goal: goal.into(),
                    transcript: Transcript::new(&process.output),
                });
            }
        }
        Err(Failure(format!("`make {goal}` did not end within {} s", LIMIT.as_secs())))
    }

    /// Returns the calls of the compiler since this was last asked.
    pub(super) fn take_compilations(&self) -> Result<Vec<Compilation>, Failure> {
        let mut all = Vec::new();
        for entry in fs::read_dir(self.tools.join("calls"))? {
            let file = entry?.path();
            let record = fs::read(&file)?;
            fs::remove_file(file)?;
            let mut words = record.split(|&byte| byte == 0).map(OsStr::from_bytes);
            let (Some(folder), Some(compiler)) = (words.next().map(PathBuf::from), words.next())
            else {
                continue;
            };
            let arguments: Vec<OsString> = words.map(Into::into).collect();
            let sources = arguments.iter().filter(|word| word.as_bytes().ends_with(b".c"));
            let sources = sources.filter_map(|source| fs::canonicalize(folder.join(source)).ok());
            let own_sources = sources.filter(|source| copy::is_own(source, self.copy)).collect();
            let call = Compilation { folder, compiler: compiler.into(), arguments, own_sources };
            // With one of these flags, a compiler only lists a file's headers.
            if !["-M", "-MM", "-E"].iter().any(|flag| call.has(flag)) {
                all.push(call);
            }
        }
        all.sort_by(|one, other| one.arguments.cmp(&other.arguments));
        Ok(all)
    }

    /// Returns `so_long`, or else what the student's own link made.
    pub(super) fn program(&self, compilations: &[Compilation]) -> Option<PathBuf> {
        let usual = self.copy.join("so_long");
        if usual.is_file() { Some(usual) } else { self.linked(compilations) }
    }

    /// Returns what one of these calls has linked, outside the graphics library.
    pub(super) fn linked(&self, compilations: &[Compilation]) -> Option<PathBuf> {
        let links = compilations.iter().filter(|call| !call.has("-c") && !call.has("-shared"));
        let mut outputs = links.filter_map(|call| fs::canonicalize(call.output()?).ok());
        outputs.find(|path| copy::is_own(path, self.copy))
    }
}

impl Run {
    /// Returns whether it failed for want of something that only macOS has.
    pub(super) fn needs_macos(&self) -> bool {
        const SIGNS: [&str; 6] =
            ["-framework", "cc1obj", "swiftc", "OpenGL/gl", "Cocoa/Cocoa.h", "AppKit/"];
        let is_complaint = |line: &&str| line.contains("error") || line.contains("No such file");
        let mut complaints = self.transcript.0.lines().filter(is_complaint);
        !cfg!(target_os = "macos")
            && !self.has_worked
            && complaints.any(|line| SIGNS.iter().any(|sign| line.contains(sign)))
    }

    pub(super) fn mentions(&self, text: &str) -> bool {
        self.transcript.0.contains(text)
    }
    pub(super) fn lacks_rule(&self, name: &str) -> bool {
        // Older versions of make open a quotation with a backquote.
        let complaint = format!("make: *** No rule to make target '{name}'.");
        self.transcript.0.replace('`', "'").contains(&complaint)
    }

    /// Adds the command and the end of its output to a verdict, since that is where the error is.
    pub(super) fn shown_in(&self, verdict: CaseResult) -> CaseResult {
        let lines: Vec<&str> = self.transcript.0.lines().collect();
        let transcript = Transcript(lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n"));
        CaseResult {
            transcript,
            repeat: Some(format!("make {}", self.goal).trim_end().into()),
            ..verdict
        }
    }
}

impl Compilation {
    pub(super) fn has(&self, flag: &str) -> bool {
        self.arguments.iter().any(|word| word == flag)
    }

    /// Returns the object file that it makes, if it is one of the student's.
    pub(super) fn object(&self) -> Option<PathBuf> {
        if !self.has("-c") {
            return None;
        }
        let source = self.own_sources.first()?;
        self.output().or_else(|| Some(self.folder.join(source.file_name()?).with_extension("o")))
    }

    fn output(&self) -> Option<PathBuf> {
        self.arguments
            .iter()
            .skip_while(|word| *word != "-o")
            .nth(1)
            .map(|name| self.folder.join(name))
    }
}
