//! An order of stops as a ring, changed by flips that can be undone.
//!
//! The last stop and the first are joined by an edge that no flip may remove.

pub(crate) struct Tour {
    ring: Vec<usize>,
    place: Vec<usize>,
    journal: Vec<[usize; 4]>,
    pub(crate) swaps: usize,
}

impl Tour {
    pub(crate) fn new(order: Vec<usize>) -> Self {
        let mut place = vec![0; order.len()];
        for (index, &stop) in order.iter().enumerate() {
            place[stop] = index;
        }
        Self { ring: order, place, journal: Vec::new(), swaps: 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.ring.len()
    }

    pub(crate) fn order(&self) -> Vec<usize> {
        let forwards = self.next(0, true) != self.len() - 1;
        std::iter::successors(Some(0), |&stop| Some(self.next(stop, forwards)))
            .take(self.len())
            .collect()
    }

    pub(crate) fn place(&self, stop: usize) -> usize {
        self.place[stop]
    }

    #[inline]
    pub(crate) fn next(&self, stop: usize, forwards: bool) -> usize {
        let place = self.place[stop] + if forwards { 1 } else { self.len() - 1 };
        self.ring[if place >= self.len() { place - self.len() } else { place }]
    }

    #[inline]
    pub(crate) fn is_fixed(&self, a: usize, b: usize) -> bool {
        a.abs_diff(b) == self.len() - 1
    }

    /// Returns whether `stop` lies on the way from `from` to `to`, both included.
    #[inline]
    pub(crate) fn is_between(&self, from: usize, stop: usize, to: usize, forwards: bool) -> bool {
        let (from, to) = if forwards { (from, to) } else { (to, from) };
        let from = self.place[from];
        let stop = self.place[stop];
        let to = self.place[to];
        if from <= to { from <= stop && stop <= to } else { from <= stop || stop <= to }
    }

    /// Turns `a b … c d` into `a c … b d`.
    pub(crate) fn flip(&mut self, edges: [usize; 4]) {
        self.journal.push(edges);
        self.reverse(edges);
    }

    pub(crate) fn commit(&mut self) {
        self.journal.clear();
    }

    /// Undoes all but the first `kept` flips since the last commit.
    pub(crate) fn roll_back(&mut self, kept: usize) {
        for [a, b, c, d] in self.journal.split_off(kept).into_iter().rev() {
            self.reverse([a, c, b, d]);
        }
    }

    /// Reverses the inside or the outside, whichever is shorter: the ring is the same.
    fn reverse(&mut self, [a, b, c, d]: [usize; 4]) {
        let size = self.len();
        let (first, last) = if self.next(a, true) == b { (b, c) } else { (a, d) };
        let (mut low, mut high) = (self.place[first], self.place[last]);
        let mut count = (high + size - low) % size + 1;
        if 2 * count > size {
            (low, high, count) = ((high + 1) % size, (low + size - 1) % size, size - count);
        }
        self.swaps += count / 2;
        for _ in 0..count / 2 {
            self.ring.swap(low, high);
            self.place[self.ring[low]] = low;
            self.place[self.ring[high]] = high;
            low = if low + 1 == size { 0 } else { low + 1 };
            high = high.checked_sub(1).unwrap_or(size - 1);
        }
    }
}
