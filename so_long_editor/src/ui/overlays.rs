//! What is drawn over the map. The choice holds for all tabs.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overlay {
    Grid,
    Route,
    Heat,
    Beats,
    Danger,
    Deaths,
    Screen,
}

/// The overlays that are on.
pub(crate) struct Overlays(Vec<Overlay>);

impl Default for Overlays {
    fn default() -> Self {
        Self(vec![Overlay::Grid])
    }
}

impl Overlays {
    pub(crate) fn has(&self, overlay: Overlay) -> bool {
        self.0.contains(&overlay)
    }

    pub(crate) fn turn_off(&mut self, overlay: Overlay) {
        self.0.retain(|&other| other != overlay);
    }

    pub(crate) fn toggle(&mut self, overlay: Overlay) {
        if self.has(overlay) {
            self.turn_off(overlay);
        } else {
            self.0.push(overlay);
        }
    }

    /// Returns whether one of them can only be shown for a valid map.
    pub(crate) fn need_valid_map(&self) -> bool {
        self.0.iter().any(|overlay| !matches!(overlay, Overlay::Grid | Overlay::Screen))
    }
}
