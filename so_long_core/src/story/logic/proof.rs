//! What the search has found out about a story.

use fixedbitset::FixedBitSet;

use super::plot::Plot;
use super::routes::Routes;
use super::states::States;
use super::variables::{FALSE, MAYBE, TRUE};

pub(crate) struct Proof {
    pub(crate) states: States,
    /// The routes that rest on no `maybe`.
    pub(crate) sure: Routes,
    /// The routes that take each `maybe` as open. `None` if the search met none.
    pub(crate) hopeful: Option<Routes>,
    /// The scenes that some state has.
    pub(crate) scenes: FixedBitSet,
    /// For each action of each scene, the highest truth that its condition ever has.
    pub(crate) openness: Vec<Vec<i32>>,
}

impl Proof {
    pub(crate) fn new(plot: &Plot, start: usize) -> Self {
        let mut openness =
            Vec::from_iter(plot.nodes.iter().map(|node| vec![FALSE; node.choices.len()]));
        let mut has_met_maybe = false;
        let states = States::explore(plot, start, |step| {
            has_met_maybe |= !step.is_sure;
            if let Some(pick) = step.pick {
                let best = &mut openness[step.from][pick.action];
                *best = (*best).max(if step.is_sure { TRUE } else { MAYBE });
            }
        });
        let mut scenes = FixedBitSet::with_capacity(plot.nodes.len());
        scenes.extend((0..states.len()).map(|state| states.scene(state)));
        let sure = Routes::new(&states, true);
        let hopeful = has_met_maybe.then(|| Routes::new(&states, false));
        Self { states, sure, hopeful, scenes, openness }
    }
}
