//! Every kind of long work, as data, so that a thread or a Web Worker can take it.

mod explaining;
mod importing;
mod making;
mod measuring;
mod mending;
mod subject;
mod tasks;

pub(crate) use explaining::{Advice, Advise, Record, Remedy, Simulate};
pub(crate) use importing::{Answers, Import, Imported, PICTURE_SIDE, Question};
pub(crate) use making::{Export, Exported, Generate, Generated};
pub(crate) use measuring::{FindBeats, FindDanger, Heat, Measure, Rate, Solve, SolveList, Solved};
pub(crate) use mending::{Mend, Mended, Mending};
pub(crate) use subject::Subject;
pub(crate) use tasks::{ExportTask, FixTask};

use so_long_core::Stop;

use crate::platform::Work;

/// Does the work that `order` holds in postcard's encoding, and answers in the same.
#[allow(dead_code, reason = "a thread needs no encoding")]
pub(crate) fn perform(name: &str, order: &[u8]) -> Option<Vec<u8>> {
    fn run<W: Work>(order: &[u8]) -> Option<Vec<u8>> {
        let work: W = postcard::from_bytes(order).ok()?;
        postcard::to_stdvec(&work.run(&Stop::default())).ok()
    }
    match name {
        Solve::NAME => run::<Solve>(order),
        SolveList::NAME => run::<SolveList>(order),
        Measure::NAME => run::<Measure>(order),
        FindBeats::NAME => run::<FindBeats>(order),
        FindDanger::NAME => run::<FindDanger>(order),
        Rate::NAME => run::<Rate>(order),
        Record::NAME => run::<Record>(order),
        Simulate::NAME => run::<Simulate>(order),
        Advise::NAME => run::<Advise>(order),
        Import::NAME => run::<Import>(order),
        Mend::NAME => run::<Mend>(order),
        Export::NAME => run::<Export>(order),
        Generate::NAME => run::<Generate>(order),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use so_long_core::project::Config;
    use so_long_core::render::Theme;

    use super::*;
    use crate::model::{GeneratorSettings, PlaySettings};

    fn subject(rows: &str) -> Subject {
        let config = Config::from_toml("enemies = 'M'\nlegend = { 'é' = 'wall' }", "a.ber");
        Subject { document: rows.into(), settings: config.unwrap().settings().clone() }
    }

    /// Returns the output, after checking that the way through bytes gives the same.
    fn both_ways<W: Work>(work: W) -> W::Output {
        let answer = perform(W::NAME, &postcard::to_stdvec(&work).unwrap()).unwrap();
        assert_eq!(answer, postcard::to_stdvec(&work.run(&Stop::default())).unwrap());
        postcard::from_bytes(&answer).unwrap()
    }

    #[test]
    fn work_gives_the_same_in_a_web_worker() {
        let level = || subject("é1111111\n1P00MCE1\n11011111\n11111111\n");
        let solved = both_ways(Solve { subject: level(), mode: None, seed: 0 }).unwrap();
        assert_eq!(solved.verdict.name(), "won");
        assert_eq!(both_ways(Measure(level())).unwrap().farthest, 5);
        assert!(!both_ways(FindBeats(level())).unwrap().is_empty());
        assert_eq!(both_ways(Rate(level(), None)).unwrap().greedy(), 5);
        assert!(!both_ways(FindDanger(level(), None)).unwrap().is_empty());
        let route = solved.verdict.route().cloned();
        let game = PlaySettings::default();
        assert!(both_ways(Record(level(), game, route.clone())).unwrap().moments().len() > 5);
        assert_eq!(both_ways(Simulate(level(), game)).unwrap().played(), 100);
        let corridor = subject("11111111\n1P00MCE1\n11111111\n");
        assert_eq!(both_ways(Advise(corridor, game)).unwrap().blamed.len(), 1);
        let export =
            Export { subject: level(), theme: Theme::default(), route, name: "a.png".into() };
        assert!(both_ways(export).unwrap().file.starts_with(b"\x89PNG"));
        let mended = both_ways(Mend(subject("11011\n1PCE1\n11111\n"), Mending::All));
        assert_eq!(mended.bytes.unwrap(), b"11111\n1PCE1\n11111\n");
        let wanted = GeneratorSettings {
            hazards: 0,
            style: "maze".into(),
            width: 9,
            height: 7,
            collectibles: 2,
            enemies: 1,
            seed: 4,
            par: Some((1, 99)),
            win_rate: None,
            must_be_won: false,
        };
        assert!(
            both_ways(Generate(level(), wanted, PlaySettings::default()))
                .unwrap()
                .text
                .contains('M')
        );
    }
}
