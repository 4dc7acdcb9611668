//! The X display that the program opens its window on.

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, getpgid, kill_process};
use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::res::{self, ClientIdMask, ClientIdSpec};
use x11rb::protocol::xproto::{
    self, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, InputFocus, MapState, Window,
};
use x11rb::protocol::xtest;
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

use super::fonts;

/// The private screen is this large because programs refuse a map whose window would not fit, and
/// some have tiles of 128 px.
const SCREEN: &str = "3840x2160x24";

pub(crate) const ESCAPE: u32 = 0xFF1B;

type Fallible<T> = Result<T, Box<dyn Error>>;

pub(crate) struct Display {
    /// The private X server, and its name.
    xvfb: Option<(Child, String)>,
    connection: Option<(RustConnection, Window)>,
    /// The server reads its last fonts from here.
    fonts: Option<TempDir>,
}

impl Display {
    /// Starts a private Xvfb where that is installed, and otherwise takes the user's display.
    pub(crate) fn open(program: &Path) -> Self {
        let xvfb = start_xvfb();
        let connection = x11rb::connect(xvfb.as_ref().map(|(_, name)| name.as_str())).ok().map(
            |(connection, screen)| {
                let root = connection.setup().roots[screen].root;
                (connection, root)
            },
        );
        let mut display = Self { xvfb, connection, fonts: None };
        // A program that needs no font does not miss them.
        display.fonts = display.add_fonts_of(program).ok();
        display
    }

    fn add_fonts_of(&self, program: &Path) -> Fallible<TempDir> {
        let x = self.private()?;
        let folder = tempfile::tempdir()?;
        fonts::write_aliases(&std::fs::read(program)?, folder.path())?;
        let mut path = x.get_font_path()?.reply()?.path;
        path.push(xproto::Str { name: folder.path().as_os_str().as_encoded_bytes().to_vec() });
        x.set_font_path(&path)?.check()?;
        Ok(folder)
    }

    pub(crate) fn is_private(&self) -> bool {
        self.xvfb.is_some() && self.connection.is_some()
    }

    pub(crate) fn exists(&self) -> bool {
        self.connection.is_some() || self.has_other_windows()
    }

    /// Returns whether every window that the program opens will be seen.
    pub(crate) fn shows_windows(&self) -> bool {
        self.connection.is_some() && !self.has_other_windows()
    }

    pub(crate) fn lend_to(&self, command: &mut Command) {
        if let Some((_, name)) = &self.xvfb {
            command
                .env("DISPLAY", name)
                .env("XDG_SESSION_TYPE", "x11")
                .env_remove("WAYLAND_DISPLAY")
                .env_remove("WAYLAND_SOCKET");
        }
    }

    /// Returns once the display has answered a question, or at once if there is none.
    pub(crate) fn wait_for_answer(&self) {
        if let Some((x, _)) = &self.connection
            && let Ok(asked) = x.get_input_focus()
        {
            // A display that has gone away keeps nobody waiting.
            let _ = asked.reply();
        }
    }

    /// Returns a visible window of any process in the group.
    pub(crate) fn window_of(&self, group: Pid) -> Option<Window> {
        let (x, root) = self.connection.as_ref()?;
        let everyone = ClientIdSpec { client: NONE, mask: ClientIdMask::LOCAL_CLIENT_PID };
        let is_member = |pid: &u32| {
            Pid::from_raw(*pid as i32).is_some_and(|pid| getpgid(Some(pid)) == Ok(group))
        };
        let clients = res::query_client_ids(x, &[everyone]).ok()?.reply().ok()?.ids;
        let program_clients: Vec<u32> = clients
            .iter()
            .filter(|client| client.value.iter().any(is_member))
            .map(|client| client.spec.client)
            .collect();
        let children = |window| {
            x.query_tree(window)
                .ok()
                .and_then(|asked| asked.reply().ok())
                .map(|tree| tree.children)
                .unwrap_or_default()
        };
        let is_visible = |window| {
            x.get_window_attributes(window)
                .ok()
                .and_then(|asked| asked.reply().ok())
                .is_some_and(|found| found.map_state == MapState::VIEWABLE)
        };
        // A window manager puts up to two frames around a window, so the search goes that deep.
        let mut level = vec![*root];
        for _ in 0..if program_clients.is_empty() { 0 } else { 3 } {
            level = level.into_iter().flat_map(children).collect();
            if let Some(&found) = level.iter().find(|&&window| {
                program_clients.contains(&(window & !x.setup().resource_id_mask))
                    && is_visible(window)
            }) {
                return Some(found);
            }
        }
        None
    }

    pub(crate) fn focus(&self, window: Window) -> Fallible<()> {
        Ok(self
            .private()?
            .set_input_focus(InputFocus::POINTER_ROOT, window, CURRENT_TIME)?
            .check()?)
    }

    /// Turns key repeat off, so that a held key is one press.
    pub(crate) fn stop_key_repeat(&self) -> Fallible<()> {
        let change =
            xproto::ChangeKeyboardControlAux::new().auto_repeat_mode(xproto::AutoRepeatMode::OFF);
        Ok(self.private()?.change_keyboard_control(&change)?.check()?)
    }

    pub(crate) fn set_visible(&self, window: Window, is_visible: bool) -> Fallible<()> {
        let x = self.private()?;
        Ok(if is_visible { x.map_window(window) } else { x.unmap_window(window) }?.check()?)
    }

    /// Lays another window over the left half of this one, and takes it away again.
    pub(crate) fn cover_left_half(&self, window: Window) -> Fallible<()> {
        let x = self.private()?;
        let place = x.get_geometry(window)?.reply()?;
        let cover = x.generate_id()?;
        let width = place.width.div_ceil(2);
        let class = xproto::WindowClass::INPUT_OUTPUT;
        let look = xproto::CreateWindowAux::new().background_pixel(0).override_redirect(1);
        x.create_window(
            0,
            cover,
            place.root,
            place.x,
            place.y,
            width,
            place.height,
            0,
            class,
            0,
            &look,
        )?
        .check()?;
        x.map_window(cover)?.check()?;
        Ok(x.destroy_window(cover)?.check()?)
    }

    pub(crate) fn size_of(&self, window: Window) -> Fallible<(usize, usize)> {
        let size = self.private()?.get_geometry(window)?.reply()?;
        Ok((size.width.into(), size.height.into()))
    }

    /// Returns the pixels in these columns and rows of the window, row by row.
    pub(crate) fn pixels(
        &self,
        window: Window,
        [columns, rows]: [Range<usize>; 2],
    ) -> Fallible<Vec<u32>> {
        let (left, top) = (columns.start.try_into()?, rows.start.try_into()?);
        let (width, height) = (columns.len().try_into()?, rows.len().try_into()?);
        let format = xproto::ImageFormat::Z_PIXMAP;
        let image = self
            .private()?
            .get_image(format, window, left, top, width, height, 0xFF_FFFF)?
            .reply()?;
        Ok(image.data.as_chunks().0.iter().map(|&pixel| u32::from_ne_bytes(pixel)).collect())
    }

    pub(crate) fn set_key(&self, keysym: u32, is_down: bool) -> Fallible<()> {
        let x = self.private()?;
        let (first, last) = (x.setup().min_keycode, x.setup().max_keycode);
        let mapping = x.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let index = mapping
            .keysyms
            .chunks(mapping.keysyms_per_keycode.into())
            .position(|keysyms| keysyms[0] == keysym)
            .ok_or("the keyboard lacks a key")?;
        let event = if is_down { xproto::KEY_PRESS_EVENT } else { xproto::KEY_RELEASE_EVENT };
        Ok(xtest::fake_input(x, event, first + index as u8, CURRENT_TIME, NONE, 0, 0, 0)?
            .check()?)
    }

    /// Does what a window manager does when its close button is clicked. Returns `false` if
    /// the window has not asked to be told.
    pub(crate) fn click_close(&self, window: Window) -> Fallible<bool> {
        let x = self.private()?;
        let protocols = x.intern_atom(false, b"WM_PROTOCOLS")?.reply()?.atom;
        let delete = x.intern_atom(false, b"WM_DELETE_WINDOW")?.reply()?.atom;
        let listed = x.get_property(false, window, protocols, AtomEnum::ATOM, 0, 64)?.reply()?;
        let listens = listed.value32().is_some_and(|mut atoms| atoms.any(|atom| atom == delete));
        x.send_event(
            false,
            window,
            EventMask::NO_EVENT,
            ClientMessageEvent::new(32, window, protocols, [delete, CURRENT_TIME, 0, 0, 0]),
        )?
        .check()?;
        Ok(listens)
    }

    /// Returns the connection only if the display is private, so that nothing is ever typed on the
    /// user's own.
    fn private(&self) -> Fallible<&RustConnection> {
        match &self.connection {
            Some((connection, _)) if self.is_private() => Ok(connection),
            _ => Err("the display is not private".into()),
        }
    }

    fn has_other_windows(&self) -> bool {
        cfg!(target_os = "macos")
            || self.xvfb.is_none()
                && std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty())
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        if let Some((server, _)) = &mut self.xvfb {
            // The server is asked to end and is not killed, so that it removes its socket.
            let _ = kill_process(Pid::from_child(server), Signal::TERM);
            let _ = server.wait();
        }
    }
}

/// Starts Xvfb on a free display.
///
/// Left to find one itself, Xvfb insists on a socket in `/tmp/.X11-unix`, which is read-only under
/// WSL. Given a number, it makes do with an abstract socket.
fn start_xvfb() -> Option<(Child, String)> {
    /// The user's own displays have low numbers.
    const NUMBERS: Range<u32> = 100..50_000;
    const ATTEMPTS: usize = 8;
    let first = NUMBERS.start + std::process::id() % (NUMBERS.end - NUMBERS.start);
    let is_free = |number: &u32| !Path::new(&format!("/tmp/.X11-unix/X{number}")).exists();
    for number in (first..).filter(is_free).take(ATTEMPTS) {
        let name = format!(":{number}");
        // Without `-noreset` the server restarts whenever its last client leaves, and refuses the next.
        let mut server = Command::new("Xvfb")
            .args([
                &name,
                "-displayfd",
                "1",
                "-screen",
                "0",
                SCREEN,
                "-noreset",
                "-nolisten",
                "tcp",
            ])
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .ok()?;
        // It prints its number once it is ready, and ends without a word if that is taken.
        if server.stdout.take().is_some_and(|pipe| BufReader::new(pipe).lines().next().is_some()) {
            return Some((server, name));
        }
        let _ = server.kill().and_then(|()| server.wait());
    }
    crate::output::warn("Xvfb is installed, but does not start; run `Xvfb :99` to see why");
    None
}
