//! The tile game in a window: its own, or the editor's.

mod finale;
mod font;
mod hud;
mod stage;
#[cfg(test)]
mod tests;

use std::time::Duration;

use egui::{Align2, Context, Key, Mesh, Rect, Role, Sense, Ui, Vec2, ViewportCommand, WidgetInfo};
use so_long_core::Direction;
use so_long_core::game::{Event, Game, Mode, Status};
use so_long_core::render::Theme;
use so_long_core::route::{DEFAULT_EFFORT, Route};

use crate::job::Job;
use crate::scene::{Atlas, NIGHT, Viewport};
use crate::window::{self, Error};

/// After a stall the game goes on from where it was, and does not leap ahead.
const LONGEST_FRAME: f64 = 0.25;
const LARGEST_WINDOW: Vec2 = Vec2::new(3840.0, 2160.0);

pub(crate) fn open(
    name: &str,
    game: Game,
    theme: Theme,
    tile_size: u32,
    mut on_event: impl FnMut(Event),
) -> Result<(), Error> {
    let size = (stage::size_of(game.map()) * tile_size as f32).min(LARGEST_WINDOW);
    window::run(&format!("so_long - {name}"), size, Vec2::splat(96.0), |context| {
        let atlas =
            Atlas::new(context, theme, (tile_size as f32 * context.pixels_per_point()) as u32);
        let (mut view, mut is_sized) = (GameView::new(game, tile_size, "quit"), false);
        move |ui: &mut Ui| {
            if !std::mem::replace(&mut is_sized, true) {
                view.fit_window(ui.ctx(), size);
            }
            view.show(ui, &atlas).into_iter().for_each(&mut on_event);
            if view.is_closed {
                ui.ctx().send_viewport_cmd(ViewportCommand::Close);
            }
        }
    })
}

pub(crate) struct GameView {
    pub(crate) game: Game,
    tile_size: f32,
    /// What Escape does, in a word.
    escape: &'static str,
    pub(crate) is_closed: bool,
    is_paused: bool,
    last_frame: Option<f64>,
    ended_at: Option<f64>,
    par: Option<Route>,
    solving: Option<Job<Route>>,
}

impl GameView {
    pub(crate) fn new(game: Game, tile_size: u32, escape: &'static str) -> Self {
        let tile_size = tile_size as f32;
        Self {
            game,
            tile_size,
            escape,
            is_closed: false,
            is_paused: false,
            last_frame: None,
            ended_at: None,
            par: None,
            solving: None,
        }
    }

    /// Plays and draws one frame, in all of `ui`.
    pub(crate) fn show(&mut self, ui: &mut Ui, atlas: &Atlas) -> Vec<Event> {
        let (now, inputs) = ui.input(|input| (input.time, input.events.clone()));
        let elapsed = now - self.last_frame.replace(now).unwrap_or(now);
        let mut events = if self.is_paused {
            Vec::new()
        } else {
            self.game.advance(Duration::from_secs_f64(elapsed.clamp(0.0, LONGEST_FRAME)))
        };
        inputs.iter().for_each(|input| events.extend(self.take(input)));
        self.follow_ending(ui.ctx(), now);
        self.draw(ui, atlas, now);
        let is_running = self.game.mode() == Mode::RealTime
            && self.game.status() == Status::Playing
            && !self.is_paused;
        if is_running || self.ended_at.is_some_and(|end| now - end < finale::SECONDS) {
            ui.ctx().request_repaint();
        }
        events
    }

    /// Leaves room for the title bar and the panels of a desktop.
    fn fit_window(&self, context: &Context, size: Vec2) {
        let Some(monitor) = context
            .input(|input| input.viewport().monitor_size)
            .filter(|monitor| size.min(*monitor) != size)
        else {
            return;
        };
        let room = monitor * 0.92;
        let side =
            stage::tile_side(self.game.map(), room, self.tile_size, context.pixels_per_point());
        context.send_viewport_cmd(ViewportCommand::InnerSize(
            (stage::size_of(self.game.map()) * side).min(room),
        ));
    }

    fn take(&mut self, input: &egui::Event) -> Vec<Event> {
        match *input {
            egui::Event::WindowFocused(has_focus) => {
                self.is_paused = !has_focus && self.game.mode() == Mode::RealTime;
                // Their releases go to another window.
                Direction::ALL.into_iter().for_each(|direction| self.game.release(direction));
                self.game.set_sprinting(false);
            }
            egui::Event::Key { key, physical_key, pressed, repeat, .. } => {
                let place = physical_key.unwrap_or(key);
                self.is_paused &= !pressed;
                match (direction_of(place), pressed) {
                    (Some(direction), true) => return self.game.press(direction),
                    (Some(direction), false) => self.game.release(direction),
                    _ if place == Key::ShiftLeft => self.game.set_sprinting(pressed),
                    (_, true) if key == Key::R && !repeat => self.game.restart(),
                    (_, true) if key == Key::Escape => self.is_closed = true,
                    _ => {}
                }
            }
            _ => {}
        }
        Vec::new()
    }

    fn follow_ending(&mut self, context: &Context, now: f64) {
        self.ended_at =
            (self.game.status() != Status::Playing).then(|| self.ended_at.unwrap_or(now));
        self.par = Job::take_result(&mut self.solving).or(self.par.take());
        if self.game.status() == Status::Won && self.par.is_none() && self.solving.is_none() {
            let map = self.game.map().clone();
            self.solving =
                Some(Job::spawn(context, move |token| token.solve(&map, DEFAULT_EFFORT / 4)));
        }
    }

    fn draw(&self, ui: &mut Ui, atlas: &Atlas, now: f64) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
        let (screen, density) = (response.rect, ui.pixels_per_point());
        let side = stage::tile_side(self.game.map(), screen.size(), self.tile_size, density);
        let viewport = stage::viewport(&self.game, screen, side, density);
        painter.rect_filled(screen, 0.0, NIGHT);
        painter.add(stage::mesh(&self.game, atlas, &viewport, screen, now));
        let (overlay, words) = self.overlay(&viewport, screen, density, now);
        painter.add(overlay);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, &words));
    }

    /// The finale, the counters and any banner; and their words, for a screen reader.
    fn overlay(&self, viewport: &Viewport, screen: Rect, density: f32, now: f64) -> (Mesh, String) {
        let (mut mesh, player) = (Mesh::default(), stage::rect_of(self.game.player(), viewport));
        if let Some(end) = self.ended_at {
            finale::draw(
                &mut mesh,
                player.expand(viewport.scale()),
                self.game.status() == Status::Won,
                ((now - end) / finale::SECONDS).min(1.0) as f32,
            );
        }
        let counters = [hud::counters(&self.game)];
        let top_wall = Rect::from_min_size(
            viewport.point(0.0, 0.0).max(screen.min),
            Vec2::new(screen.width(), viewport.scale().clamp(22.0, 48.0)),
        );
        hud::draw(
            &mut mesh,
            &counters,
            top_wall.intersect(screen).shrink(2.0),
            Align2::LEFT_CENTER,
            4.0,
            density,
        );
        let banner = hud::banner(
            &self.game,
            self.is_paused && self.game.moves() > 0,
            self.par.as_ref(),
            self.escape,
        );
        // Beside the player, so that it does not hide the finale.
        let stage = screen.with_min_y(top_wall.max.y);
        let (left, right) = stage.split_left_right_at_x(player.center().x);
        let (above, below) = stage.split_top_bottom_at_y(player.center().y);
        let clear_of_player = 1.5 * viewport.scale();
        let rooms = [
            left.with_max_x(left.max.x - clear_of_player),
            right.with_min_x(right.min.x + clear_of_player),
            above.with_max_y(above.max.y - clear_of_player),
            below.with_min_y(below.min.y + clear_of_player),
        ];
        let roominess = |room: &Rect| (room.size() / Vec2::new(110.0, 30.0)).min_elem();
        let room = rooms
            .into_iter()
            .max_by(|a, b| roominess(a).total_cmp(&roominess(b)))
            .filter(|room| roominess(room) >= 1.0 && self.ended_at.is_some());
        hud::draw(
            &mut mesh,
            &banner,
            room.unwrap_or(screen).shrink(2.0),
            Align2::CENTER_CENTER,
            3.0,
            density,
        );
        (
            mesh,
            counters
                .iter()
                .chain(&banner)
                .map(|(text, ..)| text.as_str())
                .collect::<Vec<_>>()
                .join(". "),
        )
    }
}

fn direction_of(key: Key) -> Option<Direction> {
    match key {
        Key::W | Key::ArrowUp => Some(Direction::Up),
        Key::S | Key::ArrowDown => Some(Direction::Down),
        Key::A | Key::ArrowLeft => Some(Direction::Left),
        Key::D | Key::ArrowRight => Some(Direction::Right),
        _ => None,
    }
}
