//! One game on the screen: its keys, its clock and its picture.

use std::time::Duration;

use egui::{Context, Key, Mesh, Rect, Role, Sense, Ui, Vec2, WidgetInfo};
use so_long_core::Direction;
use so_long_core::game::{Event, Game, Mode, Recording, Replay, Status};
use so_long_core::route::Verdict;

use super::finale::{self, Finale};
use super::hud::{self, Keys, Scores};
use super::touch::{self, Button, Fingers, Touch};
use super::{font, stage};
use crate::platform;
use crate::platform::Job;
use crate::scene::{Atlas, NIGHT, Viewport, rect_of};
use crate::work::{Solve, Solved, Subject};

/// A frame counts as at most this many seconds, so that after a stall the game does not leap ahead.
const LONGEST_FRAME: f64 = 0.25;

/// Who is playing.
pub(crate) enum Driver {
    Person(Game),
    Solver(Replay),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pause {
    ByKey,
    ByLostFocus,
}

/// What the player has asked for, beyond this game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    Leave,
    GoOn,
}

pub(crate) struct GameView {
    driver: Driver,
    tile_size: f32,
    pub(crate) keys: Keys,
    pub(crate) request: Option<Request>,
    /// The fewest moves that the map was won in before this game.
    pub(crate) best: Option<usize>,
    /// The level's title, which is shown until the first move.
    pub(super) title: String,
    /// The game since its last start, if the editor wants it.
    pub(crate) recording: Option<Recording>,
    fingers: Fingers,
    /// The sprint button is on.
    keeps_sprinting: bool,
    pause: Option<Pause>,
    last_frame: Option<f64>,
    ended_at: Option<f64>,
    has_asked_for_par: bool,
    solved: Option<Solved>,
    solving: Option<Job<Option<Solved>>>,
}

impl GameView {
    /// Starts a game's view. `escape` says in a word what that key does.
    pub(crate) fn new(driver: Driver, tile_size: u32, escape: &'static str) -> Self {
        Self {
            keys: Keys {
                escape,
                enter: None,
                is_watching: matches!(driver, Driver::Solver(_)),
                has_buttons: false,
            },
            driver,
            tile_size: tile_size as f32,
            request: None,
            best: None,
            title: String::new(),
            recording: None,
            fingers: Fingers::default(),
            keeps_sprinting: false,
            pause: None,
            last_frame: None,
            ended_at: None,
            has_asked_for_par: false,
            solved: None,
            solving: None,
        }
    }

    pub(crate) fn game(&self) -> &Game {
        match &self.driver {
            Driver::Person(game) => game,
            Driver::Solver(replay) => replay.game(),
        }
    }

    /// Plays and draws one frame, in all of `ui`.
    pub(crate) fn show(&mut self, ui: &mut Ui, atlas: &Atlas) -> Vec<Event> {
        let (now, inputs) = ui.input(|input| (input.time, input.events.clone()));
        let elapsed = now - self.last_frame.replace(now).unwrap_or(now);
        let elapsed = Duration::from_secs_f64(elapsed.clamp(0.0, LONGEST_FRAME));
        let mut events = match &mut self.driver {
            _ if self.pause.is_some() => Vec::new(),
            Driver::Person(game) => game.advance(elapsed),
            Driver::Solver(replay) => replay.advance(elapsed),
        };
        self.record();
        self.keys.has_buttons = touch::is_used(ui);
        let room = ui.available_rect_before_wrap();
        let ignores_pointer = self.fingers.explain_pointer(&inputs);
        for input in inputs.iter() {
            events.extend(self.take(input));
            self.record();
            let layout = self.touch_layout(room, ui.pixels_per_point());
            for touch in self.fingers.take(input, layout.as_ref(), ignores_pointer, now) {
                events.extend(self.take_touch(touch));
                self.record();
            }
        }
        if self.game().mode() == Mode::TurnBased && self.fingers.held_arrow().is_some() {
            if let Some(arrow) = self.fingers.repeat(now) {
                events.extend(self.take_touch(Touch::Press(arrow)));
            }
            ui.ctx().request_repaint();
        }
        let is_playing = self.game().status() == Status::Playing;
        self.ended_at = (!is_playing).then(|| self.ended_at.unwrap_or(now));
        self.find_par(ui.ctx());
        self.draw(ui, atlas, now);
        let has_clock = self.game().mode() == Mode::RealTime || self.keys.is_watching;
        let is_running = has_clock && is_playing && self.pause.is_none();
        if is_running || self.ended_at.is_some_and(|end| now - end < finale::SECONDS) {
            ui.ctx().request_repaint();
        }
        events
    }

    fn record(&mut self) {
        if let Some(recording) = &mut self.recording
            && let Driver::Person(game) = &self.driver
        {
            recording.follow(game);
        }
    }

    fn take(&mut self, input: &egui::Event) -> Vec<Event> {
        match *input {
            egui::Event::WindowFocused(true) => {
                self.pause = self.pause.filter(|&pause| pause == Pause::ByKey)
            }
            egui::Event::WindowFocused(false) => {
                if let Driver::Person(game) = &mut self.driver {
                    // Held keys are let go when the focus is lost, because their releases go to
                    // another window.
                    for direction in Direction::ALL {
                        game.release(direction);
                    }
                    game.set_sprinting(false);
                    let is_running = game.mode() == Mode::RealTime && game.moves() > 0;
                    self.pause = self.pause.or(is_running.then_some(Pause::ByLostFocus));
                }
            }
            egui::Event::Key { key, physical_key, pressed, repeat, .. } => {
                let place = physical_key.unwrap_or(key);
                match (&mut self.driver, direction_of(place), pressed) {
                    (Driver::Person(game), Some(direction), true) => {
                        self.pause.take_if(|_| !repeat);
                        return if self.pause.is_none() {
                            game.press(direction)
                        } else {
                            Vec::new()
                        };
                    }
                    (Driver::Person(game), Some(direction), false) => game.release(direction),
                    (Driver::Person(game), ..) if place == Key::ShiftLeft => {
                        game.set_sprinting(pressed)
                    }
                    (.., true) if !repeat => self.command(key),
                    _ => {}
                }
            }
            _ => {}
        }
        Vec::new()
    }

    /// Returns where the pad and the buttons lie in the window, if there is a touch screen.
    fn touch_layout(&self, window: Rect, pixels_per_point: f32) -> Option<touch::Layout> {
        if !self.keys.has_buttons {
            return None;
        }
        let first = match self.game().status() {
            Status::Won if self.keys.enter.is_some() => (Button::Next, "Next", true),
            _ if self.pause.is_some() => (Button::Pause, "Go on", true),
            _ => (Button::Pause, "Pause", false),
        };
        let is_lost = self.game().status() == Status::Lost;
        let mut buttons =
            vec![first, (Button::Restart, "Restart", is_lost), (Button::Back, "Back", false)];
        if self.game().mode() == Mode::RealTime && !self.keys.is_watching {
            buttons.push((Button::Sprint, "Sprint", self.keeps_sprinting));
        }
        let below_bar = window.min.y + hud::bar_height(window.width(), pixels_per_point);
        Some(touch::Layout::new(window.with_min_y(below_bar), &buttons))
    }

    fn take_touch(&mut self, touch: Touch) -> Vec<Event> {
        match (touch, &mut self.driver) {
            (Touch::Press(direction), Driver::Person(game)) => {
                self.pause = None;
                game.set_sprinting(self.keeps_sprinting);
                return game.press(direction);
            }
            (Touch::Release(direction), Driver::Person(game)) => game.release(direction),
            (
                Touch::Press(_) | Touch::Release(_) | Touch::Button(Button::Sprint),
                Driver::Solver(_),
            ) => {}
            (Touch::Button(Button::Sprint), Driver::Person(game)) => {
                self.keeps_sprinting ^= true;
                game.set_sprinting(self.keeps_sprinting);
            }
            (Touch::Button(Button::Pause), _) => self.command(Key::P),
            (Touch::Button(Button::Next), _) => self.command(Key::Enter),
            (Touch::Button(Button::Restart), _) => self.command(Key::R),
            (Touch::Button(Button::Back), _) => self.command(Key::Escape),
        }
        Vec::new()
    }

    fn command(&mut self, key: Key) {
        match (key, self.game().status()) {
            (Key::Escape, _) => self.request = Some(Request::Leave),
            (Key::Enter | Key::Space, Status::Won) if self.keys.enter.is_some() => {
                self.request = Some(Request::GoOn)
            }
            (Key::P | Key::Space, Status::Playing) => {
                self.pause = self.pause.xor(Some(Pause::ByKey))
            }
            (Key::R, _) => {
                self.best = self.best_so_far();
                self.pause = None;
                match &mut self.driver {
                    Driver::Person(game) => {
                        game.restart();
                        if let Some(recording) = &mut self.recording {
                            *recording = Recording::new(game);
                        }
                    }
                    Driver::Solver(replay) => replay.restart(),
                }
            }
            _ => {}
        }
    }

    /// Returns the best score, with this game's if the player has just won it.
    fn best_so_far(&self) -> Option<usize> {
        let is_won = self.game().status() == Status::Won && !self.keys.is_watching;
        self.best.into_iter().chain(is_won.then(|| self.game().moves())).min()
    }

    /// Looks for the par, which is a win of this very game, with its enemies.
    fn find_par(&mut self, context: &Context) {
        if let Some(solved) = Job::take_result(&mut self.solving) {
            self.solved = solved;
        }
        if !std::mem::replace(&mut self.has_asked_for_par, true) {
            let game = self.game();
            let solve = Solve {
                subject: Subject::of_valid(game.map()),
                mode: Some(game.mode()),
                seed: game.seed(),
            };
            self.solving = Some(platform::start_work(context, solve));
        }
    }

    fn draw(&self, ui: &mut Ui, atlas: &Atlas, now: f64) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
        let game = self.game();
        let density = ui.pixels_per_point();
        let bar_end = response.rect.min.y + hud::bar_height(response.rect.width(), density);
        let (bar, below_bar) = response.rect.split_top_bottom_at_y(bar_end);
        let layout = self.touch_layout(response.rect, density);
        let screen = layout.as_ref().map_or(below_bar, |layout| layout.stage);
        let side = stage::tile_side(game.map(), screen.size(), self.tile_size, density);
        let viewport = stage::viewport(game, screen, side, density);
        painter.rect_filled(response.rect, 0.0, NIGHT);
        painter.with_clip_rect(screen).add(stage::mesh(game, atlas, &viewport, screen, now));
        if let Some(layout) = &layout {
            self.fingers.draw(ui, layout);
        }
        if game.moves() == 0
            && game.status() == Status::Playing
            && self.pause.is_none()
            && !self.keys.is_watching
        {
            self.draw_introduction(ui, screen);
        }

        let par = self.solved.as_ref().and_then(|solved| solved.verdict.route());
        let scores = Scores {
            par,
            is_impossible: self.proof_of_no_win().is_some(),
            best: self.best_so_far(),
            earlier_best: self.best,
        };
        let banner = hud::banner(game, self.pause.is_some(), &scores, self.keys);
        let mut mesh = Mesh::default();
        if !banner.is_empty() {
            mesh.add_colored_rect(screen, NIGHT.gamma_multiply(0.6));
        }
        if let Some((end, finale)) = self.ended_at.zip(Finale::of(game)) {
            let around = rect_of(game.player(), &viewport).expand(viewport.scale());
            finale.draw(&mut mesh, around, ((now - end) / finale::SECONDS).min(1.0) as f32);
        }
        hud::draw(&mut mesh, &banner, self.room_for_banner(&viewport, screen).shrink(2.0), density);
        let counters = hud::draw_bar(&mut mesh, game, &scores, bar, density);
        painter.add(mesh);
        // For screen readers.
        let words: Vec<_> =
            [counters].into_iter().chain(banner.into_iter().map(|(text, ..)| text)).collect();
        let words = words.join(". ");
        platform::announce(format!("{words}. {}", self.title).trim_end_matches([' ', '.']));
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, &words));
    }

    /// Returns the solver's answer, if it has proved that the level cannot be won.
    fn proof_of_no_win(&self) -> Option<&Solved> {
        self.solved.as_ref().filter(|solved| matches!(solved.verdict, Verdict::Impossible(_)))
    }

    /// Draws the level's title, its keys and its mode along the bottom of the stage.
    fn draw_introduction(&self, ui: &Ui, screen: Rect) {
        let words = hud::introduction(self.game().mode(), self.keys);
        let density = ui.pixels_per_point();
        let dot =
            ((screen.width() / (font::width(&words) + 4.0)).min(2.0) * density).floor().max(1.0)
                / density;
        let (title, colour) = match self.proof_of_no_win() {
            Some(solved) => {
                (format!("Cannot be won, if {}.", solved.assumed.replace('`', "")), hud::BLOOD)
            }
            None => (self.title.clone(), hud::GOLD),
        };
        let title =
            ui.painter().layout(title, egui::FontId::proportional(15.0), colour, screen.width());
        let title_height = if title.text().is_empty() { 0.0 } else { title.size().y + 3.0 };
        let strip = screen.with_min_y(screen.max.y - (font::HEIGHT + 4.0) * dot - title_height);
        let mut mesh = Mesh::default();
        mesh.add_colored_rect(strip, NIGHT.gamma_multiply(0.8));
        let corner =
            strip.center_bottom() - Vec2::new(font::width(&words) / 2.0, font::HEIGHT + 2.0) * dot;
        font::write(&mut mesh, &words, corner.round(), dot, hud::INK);
        let painter = ui.painter().with_clip_rect(strip);
        painter.add(mesh);
        painter.galley(strip.center_top() + Vec2::new(-title.size().x / 2.0, 2.0), title, colour);
        let response = ui.interact(strip, ui.scope_id().with("introduction"), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &words));
    }

    /// Returns where the banner goes: beside the player if there is room, so that it does not hide
    /// the finale.
    fn room_for_banner(&self, viewport: &Viewport, screen: Rect) -> Rect {
        let player = rect_of(self.game().player(), viewport);
        let (left, right) = screen.split_left_right_at_x(player.center().x);
        let (above, below) = screen.split_top_bottom_at_y(player.center().y);
        let clear_of_player = 1.5 * viewport.scale();
        let rooms = [
            left.with_max_x(left.max.x - clear_of_player),
            right.with_min_x(right.min.x + clear_of_player),
            above.with_max_y(above.max.y - clear_of_player),
            below.with_min_y(below.min.y + clear_of_player),
        ];
        let roominess = |room: &Rect| (room.size() / Vec2::new(150.0, 40.0)).min_elem();
        rooms
            .into_iter()
            .max_by(|a, b| roominess(a).total_cmp(&roominess(b)))
            .filter(|room| roominess(room) >= 1.0 && self.ended_at.is_some())
            .unwrap_or(screen)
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
