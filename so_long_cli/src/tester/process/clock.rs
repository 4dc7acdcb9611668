//! The time that a program has really had. On a busy machine, that is far less than has passed.

use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::activity::{Activity, Group};
use super::display::Display;

pub(crate) const LOOK_EVERY: Duration = Duration::from_millis(20);
const WORK_UNIT: Duration = Duration::from_millis(10);

/// A clock that runs while a program computes or sleeps by its own choice. It stands still while
/// the program waits for a processor, and while the display does not answer.
pub(crate) struct FairClock {
    group: Group,
    looked: Instant,
    activity: Activity,
    elapsed: Duration,
    /// The program last did something at this time of the clock, and had then done this much work.
    last_stir: (Duration, u64),
}

impl FairClock {
    pub(crate) fn start(group: Pid) -> Self {
        Self {
            group: Group::new(group),
            looked: Instant::now(),
            activity: Activity { work: 0, is_busy: true },
            elapsed: Duration::ZERO,
            last_stir: (Duration::ZERO, 0),
        }
    }

    /// Looks at the program if the last look is old enough, and returns whether it has.
    pub(crate) fn look(&mut self, display: &Display) -> bool {
        let since_last_look = self.looked.elapsed();
        if since_last_look < LOOK_EVERY {
            return false;
        }
        // A program that sleeps may be waiting for the display. Once that has answered us, it has
        // had its turn to answer the program too.
        display.wait_for_answer();
        let before = std::mem::replace(&mut self.activity, self.group.activity());
        let worked = WORK_UNIT * self.activity.work.saturating_sub(before.work) as u32;
        let slept = if self.activity.is_busy || before.is_busy {
            Duration::ZERO
        } else {
            // If we were kept waiting ourselves, so may the program have been.
            since_last_look.min(2 * LOOK_EVERY)
        };
        self.elapsed += worked.min(self.looked.elapsed()).max(slept);
        self.looked = Instant::now();
        if self.activity.is_busy || self.activity.work > self.last_stir.1 + 1 {
            self.last_stir = (self.elapsed, self.activity.work);
        }
        true
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Returns how long the program has been idle.
    pub(crate) fn quiet(&self) -> Duration {
        self.elapsed - self.last_stir.0
    }

    /// Returns the processor time that the program has used.
    pub(crate) fn work(&self) -> Duration {
        WORK_UNIT * self.activity.work as u32
    }
}
