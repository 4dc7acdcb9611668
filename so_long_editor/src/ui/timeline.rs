//! Which game the timeline of a tab shows, and which moment of it.

use so_long_core::game::{Moment, Recording};

use super::analysis::Analysis;
use crate::model::OpenMap;

#[derive(Default)]
pub(crate) struct Timeline {
    /// It outlasts an edit, so that the same moment of the new answer is shown.
    step: usize,
    /// The last play-test, with the number of the map's verdict at that time.
    play_test: Option<(Recording, u64)>,
    pub(crate) shows_play_test: bool,
}

/// A way to move along the timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seek {
    Start,
    Back,
    Forward,
    End,
    To(usize),
}

impl Timeline {
    /// Shows a game that has just been played, at its end.
    pub(crate) fn keep_play_test(&mut self, recording: Recording, map: &OpenMap) {
        if recording.moments().len() > 1
            && let Some(verdict) = map.verdict()
        {
            self.step = recording.moments().len() - 1;
            self.play_test = Some((recording, verdict.number));
            self.shows_play_test = true;
        }
    }

    /// Forgets the play-test once the map or its rules have changed.
    pub(crate) fn follow(&mut self, map: &OpenMap) {
        let number = map.verdict().map(|verdict| verdict.number);
        if self.play_test.take_if(|(_, played)| Some(*played) != number).is_some()
            && self.shows_play_test
        {
            *self = Self::default();
        }
    }

    pub(crate) fn has_play_test(&self) -> bool {
        self.play_test.is_some()
    }

    pub(crate) fn recording<'a>(&'a self, analysis: &'a Analysis) -> Option<&'a Recording> {
        match &self.play_test {
            Some((recording, _)) if self.shows_play_test => Some(recording),
            _ => analysis.recording.result.as_ref(),
        }
    }

    /// Returns the game and the moment that are shown.
    pub(crate) fn now<'a>(&'a self, analysis: &'a Analysis) -> Option<Now<'a>> {
        let recording = self.recording(analysis)?;
        Some(Now { recording, step: self.step.min(recording.moments().len() - 1) })
    }

    pub(crate) fn seek(&mut self, seek: Seek, analysis: &Analysis) {
        let Some(Now { recording, step }) = self.now(analysis) else { return };
        let last = recording.moments().len() - 1;
        self.step = match seek {
            Seek::Start => 0,
            Seek::Back => step.saturating_sub(1),
            Seek::Forward => last.min(step + 1),
            Seek::End => last,
            Seek::To(wanted) => last.min(wanted),
        };
    }
}

/// One moment of a recorded game.
#[derive(Clone, Copy)]
pub(crate) struct Now<'a> {
    pub(crate) recording: &'a Recording,
    pub(crate) step: usize,
}

impl<'a> Now<'a> {
    pub(crate) fn moment(self) -> &'a Moment {
        &self.recording.moments()[self.step]
    }
}
