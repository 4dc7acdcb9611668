//! Open ground with scattered walls.

use super::canvas::Canvas;

const PERCENT_OPEN: usize = 80;
const SMALLEST_POCKET: usize = 3;

pub(super) fn draw(canvas: &mut Canvas) {
    canvas.sprinkle(PERCENT_OPEN);
    canvas.join_areas(SMALLEST_POCKET);
}
