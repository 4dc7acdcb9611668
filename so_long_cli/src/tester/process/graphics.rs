//! Tells the graphics library from the student's code, though both are in one file.

/// The functions of the older and the newer `mlx.h`, after `mlx_`.
const MINILIBX: &str = "clear_window destroy_display destroy_image destroy_window \
    do_key_autorepeatoff do_key_autorepeaton do_sync expose_hook get_color_value get_data_addr \
    get_screen_size hook init key_hook loop loop_end loop_hook mouse_get_pos mouse_hide mouse_hook \
    mouse_move mouse_show new_image new_window pixel_put put_image_to_window set_font string_put \
    xpm_file_to_image xpm_to_image loop_exit png_file_to_image release sync";
/// The functions of `MLX42.h`, after `mlx_`.
const MLX42: &str = "close_hook close_window create_cursor create_std_cursor cursor_hook \
    delete_image delete_texture delete_xpm42 destroy_cursor focus get_errno get_font \
    get_monitor_size get_mouse_pos get_texoffset get_time get_window_pos image_to_window init \
    is_key_down is_mouse_down key_hook load_png load_xpm42 loop loop_hook mouse_hook new_image \
    put_pixel put_string resize_hook resize_image scroll_hook set_cursor set_cursor_mode set_icon \
    set_instance_depth set_mouse_pos set_setting set_window_limit set_window_pos set_window_size \
    set_window_title strerror terminate texture_area_to_image texture_to_image";
/// The functions whose result the caller must free.
const LENDERS: &str = "load_png load_xpm42 new_image new_window png_file_to_image put_string texture_area_to_image \
    texture_to_image xpm_file_to_image xpm_to_image";
/// The names of the libraries' inner functions start like this.
const INNER: [&str; 5] = ["mlx_int_", "glfw", "_glfw", "lodepng", "glad"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Graphics {
    MiniLibX,
    Mlx42,
}

/// One call in a stack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Frame {
    /// The function's name is empty if the program has no symbols.
    pub(crate) function: String,
    /// The file and the line, such as `main.c:12`.
    pub(crate) line: Option<String>,
}

impl Graphics {
    /// Returns the frame where the student's code called the library, in a stack from the innermost
    /// call. Hooks run inside `mlx_loop`, so the search ends there.
    pub(crate) fn entry(self, stack: &[Frame]) -> Option<usize> {
        let names = if self == Self::Mlx42 { MLX42 } else { MINILIBX };
        let end =
            stack.iter().position(|frame| frame.function == "mlx_loop").unwrap_or(stack.len());
        stack[..end].iter().rposition(|frame| is_among(names, &frame.function))
    }

    /// Returns whether the innermost call, which is in the program's file, is the student's.
    pub(crate) fn is_own(self, stack: &[Frame]) -> bool {
        let is_inner = |frame: &Frame| INNER.iter().any(|start| frame.function.starts_with(start));
        self.entry(stack).is_none()
            && stack.first().is_some_and(|top| top.function != "mlx_loop" && !is_inner(top))
            // GLFW allocates through a helper with no prefix.
            && !stack.get(1).is_some_and(|caller| caller.function.starts_with("_glfw_"))
    }
}

pub(crate) fn lends(function: &str) -> bool {
    is_among(LENDERS, function)
}

fn is_among(names: &str, function: &str) -> bool {
    function.strip_prefix("mlx_").is_some_and(|rest| names.split(' ').any(|name| name == rest))
}

impl std::fmt::Display for Frame {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(if self.function.is_empty() { "?" } else { &self.function })?;
        self.line.iter().try_for_each(|line| write!(out, " ({line})"))
    }
}

/// Returns the first few calls, in one line.
pub(crate) fn calls(stack: &[Frame]) -> String {
    folded(stack).into_iter().take(4).collect::<Vec<_>>().join(", called by ")
}

/// Returns a line for each function of a stack. One that is there again and again has one line.
pub(crate) fn folded(stack: &[Frame]) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, frame) in stack.iter().enumerate() {
        if !stack[..index].iter().any(|inner| inner.is_in_same_function(frame)) {
            lines.push(match frame.repeats_in(stack) {
                0 | 1 => frame.to_string(),
                repeats => format!("{frame}, at least {repeats} calls deep"),
            });
        }
    }
    lines
}

impl Frame {
    pub(crate) fn is_in_same_function(&self, other: &Self) -> bool {
        !self.function.is_empty() && self.function == other.function
    }

    /// Returns how many frames of a stack are in this frame's function.
    pub(crate) fn repeats_in(&self, stack: &[Self]) -> usize {
        stack.iter().filter(|other| self.is_in_same_function(other)).count()
    }
}
