//! Whether what the program did was right.

use super::runner::{Ending, Observation};
use crate::tester::cases::case::{Case, Start};
use crate::tester::cases::label::Label;
use crate::tester::cases::spelling::Habit;
use crate::tester::process::graphics::Frame;
use crate::tester::process::transcript::Transcript;
use so_long_core::Tile;
use so_long_core::text::count;

pub(crate) const TOO_BUSY: &str = "the machine is too busy to tell";
pub(crate) const REFUSED_GOOD_MAP: &str = "refused a good map";

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Status {
    Passed,
    /// The result is worth a look, but is never a failure.
    Noted,
    /// The result cannot be told from what the program does.
    Skipped,
    Failed,
}

/// What the program did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Accepted,
    Refused,
    Crash,
    Hang,
    SilentExit,
    NoMessage,
    ErrorWithoutExit,
    Play,
    Memory,
    Allocation,
    Project,
    NotRun,
}

impl Kind {
    /// Returns whether the program has turned the map down, politely or not.
    pub(crate) fn is_refusal(self) -> bool {
        matches!(self, Self::Refused | Self::NoMessage | Self::SilentExit | Self::ErrorWithoutExit)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Refused => "refused",
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::SilentExit => "silent-exit",
            Self::NoMessage => "no-message",
            Self::ErrorWithoutExit => "error-without-exit",
            Self::Play => "play",
            Self::Memory => "memory",
            Self::Allocation => "allocation",
            Self::Project => "project",
            Self::NotRun => "not-run",
        }
    }
}

#[derive(Clone)]
pub(crate) struct CaseResult {
    pub(crate) case: Case,
    pub(crate) status: Status,
    pub(crate) kind: Kind,
    pub(crate) message: String,
    pub(crate) transcript: Transcript,
    /// The keys that were typed, a backtrace, or a tool's findings.
    pub(crate) details: Vec<String>,
    /// Where in the student's code it went wrong.
    pub(crate) place: Option<Frame>,
    /// The program crashed in a function that calls itself, so the line is only where it gave up.
    pub(crate) is_in_recursion: bool,
    /// The command that shows a failure again.
    pub(crate) repeat: Option<String>,
    /// It is about the program of `make bonus`.
    pub(crate) is_of_bonus: bool,
}

impl CaseResult {
    pub(crate) fn new(case: Case, status: Status, kind: Kind, message: impl Into<String>) -> Self {
        Self {
            case,
            status,
            kind,
            message: message.into(),
            transcript: Transcript::default(),
            details: Vec::new(),
            place: None,
            is_in_recursion: false,
            repeat: None,
            is_of_bonus: false,
        }
    }

    pub(crate) fn skipped(self, reason: impl Into<String>) -> Self {
        Self { status: Status::Skipped, message: reason.into(), ..self }
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.status == Status::Failed
    }

    /// Returns whether this says that no key was seen to move the player.
    pub(crate) fn leaves_game_unplayed(&self) -> bool {
        self.case.name == "play/keys" && self.status == Status::Skipped
    }

    /// Returns the case's name in a report.
    pub(crate) fn name(&self) -> String {
        self.with_program(&self.case.name)
    }

    pub(crate) fn with_program(&self, name: &str) -> String {
        if self.is_of_bonus { format!("bonus/{name}") } else { name.to_owned() }
    }

    /// Returns the first part of the case's name.
    pub(crate) fn group(&self) -> &str {
        self.case.name.split('/').next().unwrap_or_default()
    }
}

#[derive(Clone)]
pub(crate) struct Judge {
    pub(crate) is_strict: bool,
    /// How the program ends on a good map, where it cannot show a window.
    pub(crate) acceptance: Option<Observation>,
    /// Whether it was seen to open a window on a good map.
    pub(crate) expects_window: bool,
    /// Whether it refused a bad map with an error line, or before it opened a window.
    pub(crate) refuses_plainly: bool,
}

impl Judge {
    /// Returns whether it ended as it does on a good map.
    pub(crate) fn looks_accepted(&self, seen: &Observation) -> bool {
        self.acceptance.as_ref().is_some_and(|sign| end_alike(sign, seen))
    }

    /// Returns what it did with a map that may hold an enemy. Such a game can end with no key, when the
    /// idle player is caught.
    pub(crate) fn behaviour_with_enemies(&self, seen: &Observation) -> (Kind, String) {
        match self.behaviour(seen) {
            (Kind::SilentExit, _) if self.refuses_plainly && seen.window_after.is_some() => {
                (Kind::Accepted, "accepted".into())
            }
            behaviour => behaviour,
        }
    }

    pub(crate) fn verdict(&self, case: &Case, seen: &Observation) -> CaseResult {
        let is_enemy = |&byte: &u8| {
            case.options
                .definition(byte.into())
                .is_some_and(|own| own.tile() == Tile::Enemy || own.is_unknown())
        };
        let has_enemy =
            case.start != Start::Empty && case.map().is_some_and(|map| map.iter().any(is_enemy));
        let (kind, did) =
            if has_enemy { self.behaviour_with_enemies(seen) } else { self.behaviour(seen) };
        let loose_line =
            seen.transcript.error().map(|error| error.line).filter(|&line| line != "Error");
        let (status, message) = match (case.label, kind) {
            (_, Kind::NotRun) => (Status::Skipped, did),
            (_, Kind::Crash | Kind::Hang | Kind::SilentExit) if case.start == Start::Empty => {
                (Status::Failed, format!("without its textures, it {did}"))
            }
            _ if case.start == Start::Empty => {
                (Status::Passed, "played, or ended with an error".into())
            }
            (_, Kind::Crash) => (Status::Failed, did),
            (Label::ForBonus, Kind::Accepted) => {
                (Status::Noted, "accepted an enemy's letter, which only a bonus game may".into())
            }
            (Label::ForBonus, _) => (Status::Passed, "did not take an enemy's letter".into()),
            (Label::Disputed(subject), _) => (Status::Noted, format!("{did} ({subject})")),
            (Label::Valid, Kind::Accepted) => (Status::Passed, did),
            (Label::Valid, Kind::Refused | Kind::NoMessage) => {
                (Status::Failed, refusal_of_good(case).into())
            }
            (Label::Invalid(_), Kind::Refused) if self.is_strict && loose_line.is_some() => {
                (Status::Failed, "refused, but not with the exact line `Error`".into())
            }
            (Label::Invalid(_), Kind::Refused) => (Status::Passed, did),
            (Label::Invalid(_), Kind::Accepted) if matches!(seen.ending, Ending::Crashed(_)) => (
                Status::Failed,
                "accepted a bad map, or crashed on it: with no display they look the same".into(),
            ),
            (Label::Invalid(None), Kind::Accepted) => {
                (Status::Failed, "accepted bad arguments".into())
            }
            (Label::Invalid(_), Kind::Accepted) => (Status::Failed, "accepted a bad map".into()),
            _ => (Status::Failed, did),
        };
        CaseResult {
            transcript: seen.transcript.clone(),
            ..CaseResult::new(case.clone(), status, kind, message)
        }
    }

    /// Returns what is odd about the program as a whole, each said once for the run.
    pub(crate) fn warnings(
        &self,
        verdicts: &[CaseResult],
        observed: &[Observation],
    ) -> Vec<String> {
        let refusals = || {
            verdicts
                .iter()
                .zip(observed)
                .filter(|(verdict, _)| {
                    verdict.kind == Kind::Refused && verdict.status != Status::Skipped
                })
                .map(|(_, seen)| seen)
        };
        let loose: Vec<&str> = refusals()
            .filter_map(|seen| seen.transcript.error())
            .map(|error| error.line)
            .filter(|&line| line != "Error")
            .collect();
        let zeros = refusals().filter(|seen| seen.ending == Ending::Exited(0)).count();
        let good: Vec<_> = verdicts.iter().filter(|verdict| verdict.group() == "valid").collect();
        let mut warnings = Vec::new();
        if !self.is_strict
            && let Some(line) = loose.first()
        {
            let refusals = count(loose.len(), "refusal");
            let example: String = line.chars().take(60).collect();
            warnings.push(format!(
                "{refusals} lack the exact line `Error` that the subject asks for, such as \
                 `{example}`; `--strict` fails them"
            ));
        }
        if zeros > 0 {
            let refusals = count(zeros, "refusal");
            warnings
                .push(format!("{refusals} ended with exit status 0; some evaluators want another"));
        }
        if observed.iter().any(|seen| seen.ending == Ending::Starved) {
            warnings.push(format!("{TOO_BUSY}; run this again when it has less to do"));
        }
        if self.acceptance.is_some() {
            let warning = "no window can be seen here, so a map counts as accepted if the program \
                           ends as it does on a good one; Xvfb makes this exact";
            warnings.push(warning.to_owned());
        }
        if good.len() > 1 && good.iter().all(|verdict| verdict.status == Status::Failed) {
            let warning = "no good map was accepted, so no refusal counts; run this in the folder \
                           with your textures, and check `--dialect`";
            warnings.push(warning.to_owned());
        }
        warnings
    }

    pub(crate) fn behaviour(&self, seen: &Observation) -> (Kind, String) {
        match (seen.ending, seen.transcript.error()) {
            (Ending::Starved, _) => (Kind::NotRun, TOO_BUSY.into()),
            _ if self.looks_accepted(seen) => (Kind::Accepted, "accepted".into()),
            (Ending::Crashed(signal), None) => (Kind::Crash, crash(signal)),
            (Ending::Crashed(signal), Some(_)) => {
                (Kind::Crash, format!("printed an error, and then {}", crash(signal)))
            }
            (Ending::TimedOut, _) => {
                (Kind::Hang, "hung: it was still computing at the time limit".into())
            }
            (Ending::Running, None) if self.expects_window && seen.window_after.is_none() => {
                (Kind::Hang, "hung: it neither opened its window nor ended".into())
            }
            (Ending::Running, None) => (Kind::Accepted, "accepted".into()),
            (Ending::Running, Some(_)) => {
                (Kind::ErrorWithoutExit, "printed an error, but did not end".into())
            }
            (Ending::Exited(code), None) => (
                Kind::SilentExit,
                format!("exited with status {code}, with no line that starts with `Error`"),
            ),
            (Ending::Exited(_), Some(error)) if error.message.is_none() => {
                (Kind::NoMessage, "printed `Error`, but no message after it".into())
            }
            (Ending::Exited(_), Some(_)) => (Kind::Refused, "refused".into()),
        }
    }
}

/// Returns whether two runs ended the same way, with the same complaint.
pub(crate) fn end_alike(one: &Observation, other: &Observation) -> bool {
    let complaint = |seen: &Observation| {
        seen.transcript.error().map(|error| without_specifics(error.message.unwrap_or(error.line)))
    };
    one.ending == other.ending && complaint(one) == complaint(other)
}

fn refusal_of_good(case: &Case) -> &'static str {
    match case.habit {
        Some(Habit::LineEnds) => "refused a good map for its LF line ends",
        Some(Habit::FinalNewline) if case.map().is_some_and(|map| map.ends_with(b"\n")) => {
            "refused a good map for its final newline"
        }
        Some(Habit::FinalNewline) => "refused a good map for having no final newline",
        Some(Habit::NoEnemy) | None => REFUSED_GOOD_MAP,
    }
}

pub(crate) fn crash(signal: Option<i32>) -> String {
    let cause = signal.map_or("the sanitizer stopped it".into(), |number| {
        signal_hook::low_level::signal_name(number)
            .map_or(format!("signal {number}"), str::to_owned)
    });
    format!("crashed ({cause})")
}

/// Returns a message without the file name and the numbers in it, so that two can be compared.
pub(crate) fn without_specifics(message: &str) -> String {
    message
        .split_whitespace()
        .filter(|word| !word.contains(|c: char| c == '/' || c.is_ascii_digit()))
        .collect()
}
