//! The map of the places visited: a tree, with a row for each.

use egui::{Color32, CursorIcon, Label, Pos2, RichText, Sense, Stroke, Ui, WidgetInfo, pos2};
use so_long_core::adventure::{Choice, Game};
use so_long_core::text::printable;

use super::passage::GREEN;
use super::{GOLD, INK};

const INDENT: f32 = 16.0;
const FAINT: Color32 = Color32::from_rgb(0x6B, 0x76, 0xA0);

/// Draws the known places. One that has been seen from next door, but not visited, is hollow.
pub(super) fn show(ui: &mut Ui, game: &Game) -> Option<Choice> {
    let places = game.places();
    let mut onward = vec![Vec::new(); places.len()];
    for (index, place) in places.iter().enumerate() {
        place
            .parent()
            .filter(|&parent| places[parent].is_visited())
            .inspect(|&parent| onward[parent].push(index));
    }
    // The places are sorted by name, since their own order would give the right way away.
    for list in onward.iter_mut() {
        list.sort_by_key(|&index| std::cmp::Reverse(places[index].name()));
    }
    let (mut stack, mut chosen): (Vec<(usize, f32, Option<Pos2>)>, _) =
        (vec![(0, 0.0, None)], None);
    while let Some((index, depth, parent)) = stack.pop() {
        let place = &places[index];
        let is_here = index == game.here();
        let colour = if is_here {
            GOLD
        } else if place.way_there().is_some() {
            GREEN
        } else if place.is_visited() {
            INK
        } else {
            FAINT
        };
        let text = RichText::new(printable(place.name())).size(14.0).color(colour);
        let label =
            Label::new(if place.way_there().is_some() { text.underline() } else { text }).extend();
        let row = ui.horizontal(|ui| {
            ui.add_space((depth + 1.0) * INDENT);
            ui.add(label.sense(if place.way_there().is_some() {
                Sense::click()
            } else {
                Sense::hover()
            }))
        });
        let label = row.inner;
        let painter = ui.painter();
        let dot = pos2(label.rect.left() - INDENT / 2.0 - 1.0, label.rect.center().y);
        if let Some(parent) = parent {
            painter.line(
                vec![
                    pos2(parent.x, parent.y + 5.0),
                    pos2(parent.x, dot.y),
                    pos2(dot.x - 5.0, dot.y),
                ],
                Stroke::new(1.0, FAINT),
            );
        }
        painter.circle(
            dot,
            if is_here { 5.0 } else { 3.5 },
            if place.is_visited() { colour } else { Color32::TRANSPARENT },
            Stroke::new(1.2, colour),
        );
        label.widget_info(|| {
            WidgetInfo::labeled(egui::Role::TreeItem, true, format!("{} on the map", place.name()))
        });
        if place.way_there().is_some() && label.on_hover_cursor(CursorIcon::PointingHand).clicked()
        {
            chosen = place.way_there();
        }
        stack.extend(onward[index].iter().map(|&next| (next, depth + 1.0, Some(dot))));
    }
    chosen
}
