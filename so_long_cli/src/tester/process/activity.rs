//! Whether a process group is computing or waiting.

use rustix::process::Pid;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Activity {
    /// The processor time so far, in hundredths of a second.
    pub(crate) work: u64,
    /// Whether any of its threads runs, or waits for a processor or a disk.
    pub(crate) is_busy: bool,
}

/// A process group that is looked at again and again.
pub(crate) struct Group {
    leader: Pid,
    /// The processes that were seen to be in other groups, and are not read again.
    #[cfg(target_os = "linux")]
    strangers: std::collections::HashSet<std::ffi::OsString>,
}

impl Group {
    pub(crate) fn new(leader: Pid) -> Self {
        Self {
            leader,
            #[cfg(target_os = "linux")]
            strangers: Default::default(),
        }
    }

    pub(crate) fn activity(&mut self) -> Activity {
        members(self).into_iter().fold(Activity::default(), |all, one| Activity {
            work: all.work + one.work,
            is_busy: all.is_busy || one.is_busy,
        })
    }
}

#[cfg(target_os = "linux")]
fn members(group: &mut Group) -> Vec<Activity> {
    let entries =
        |folder: &std::path::Path| std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut members = Vec::new();
    for process in entries("/proc".as_ref()) {
        let name = process.file_name();
        if !name.as_encoded_bytes()[0].is_ascii_digit() || group.strangers.contains(&name) {
            continue;
        }
        let Some((leader, mut activity)) = read_stat(&process.path()) else { continue };
        if leader != group.leader.as_raw_nonzero().get() {
            group.strangers.insert(name);
            continue;
        }
        // A process has the work of all its threads, but only the state of its first.
        let is_busy = |thread: std::fs::DirEntry| {
            read_stat(&thread.path()).is_some_and(|(_, own)| own.is_busy)
        };
        activity.is_busy = activity.is_busy || entries(&process.path().join("task")).any(is_busy);
        members.push(activity);
    }
    members
}

/// Returns the group of a process or a thread, and what it does.
#[cfg(target_os = "linux")]
fn read_stat(folder: &std::path::Path) -> Option<(i32, Activity)> {
    let stat = std::fs::read(folder.join("stat")).ok()?;
    // The fields are counted from the end of the program's name, which may hold any character.
    let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
    let fields: Vec<&str> = after_name.split_whitespace().collect();
    let work = fields.get(11..15)?.iter().filter_map(|ticks| ticks.parse::<u64>().ok()).sum();
    Some((fields[2].parse().ok()?, Activity { work, is_busy: matches!(fields[0], "R" | "D") }))
}

#[cfg(target_os = "macos")]
fn members(group: &mut Group) -> Vec<Activity> {
    let group = group.leader.as_raw_nonzero().to_string();
    let listing = std::process::Command::new("/bin/ps")
        .args(["-ax", "-o", "pgid=,state=,time="])
        .output()
        .map(|ps| ps.stdout)
        .unwrap_or_default();
    let member = |line: &str| {
        let [own_group, state, time] =
            line.split_whitespace().collect::<Vec<_>>().try_into().ok()?;
        let seconds = time
            .split(':')
            .filter_map(|part| part.parse::<f64>().ok())
            .fold(0.0, |total, part| total * 60.0 + part);
        (own_group == group).then_some(Activity {
            work: (seconds * 100.0) as u64,
            is_busy: state.starts_with(['R', 'U']),
        })
    };
    String::from_utf8_lossy(&listing).lines().filter_map(member).collect()
}
