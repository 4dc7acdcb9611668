//! The scene graph as a picture. layout-rs places the boxes and the arrows, and `Canvas` draws them.

use std::collections::{HashMap, VecDeque};

use layout::core::base::Orientation;
use layout::core::color::Color;
use layout::core::format::{ClipHandle, RenderBackend};
use layout::core::geometry::Point;
use layout::core::style::{LineStyleKind, StyleAttr};
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;
use quick_xml::escape::escape;
use textwrap::core::display_width;

use super::Error;
use crate::story::Diagram;
use crate::story::diagram::{Edge, Node};

/// The layout's time grows much faster than the graph.
const MAX_SCENES: usize = 200;
const MAX_LINKS: usize = 400;
const TITLE_SIZE: usize = 14;
const PROMPT_SIZE: usize = 11;
const LINE_HEIGHT: f64 = 1.25;
const MARGIN: f64 = 16.0;

/// The contents of an `.svg` file. Endings are green, faults red, and a wrong password's way dashed.
///
/// # Errors
/// Past 200 scenes or 400 links.
pub fn to_svg(diagram: &Diagram) -> Result<String, Error> {
    if diagram.nodes.len() > MAX_SCENES || diagram.edges.len() > MAX_LINKS {
        return Err(Error::new(format_args!(
            "an SVG takes up to {MAX_SCENES} scenes and {MAX_LINKS} links; for more, write a .dot file for Graphviz"
        )));
    }
    let mut graph = VisualGraph::new(Orientation::TopToBottom);
    let boxes: HashMap<_, _> =
        diagram.nodes.iter().map(|node| (&node.id, graph.add_node(boxed(node)))).collect();
    for edge in outwards(diagram) {
        let mut arrow = Arrow::simple(&wrapped(&edge.label, 16));
        arrow.look.font_size = PROMPT_SIZE;
        if edge.is_wrong_answer {
            arrow.line_style = LineStyleKind::Dashed;
        }
        graph.add_edge(arrow, boxes[&edge.from], boxes[&edge.to]);
    }
    let mut canvas = Canvas::default();
    if !boxes.is_empty() {
        graph.do_it(false, false, false, &mut canvas);
    }
    Ok(canvas.finish())
}

/// The links as a search from the start meets them. The layout turns the last link of a circle
/// upwards, so the start stays on top.
fn outwards(diagram: &Diagram) -> Vec<&Edge> {
    let (mut left, mut ordered) = (Vec::from_iter(&diagram.edges), Vec::new());
    let mut waiting = VecDeque::from_iter(&diagram.start);
    while let Some(here) = waiting.pop_front() {
        for edge in left.extract_if(.., |edge| edge.from == *here) {
            waiting.push_back(&edge.to);
            ordered.push(edge);
        }
    }
    ordered.extend(left);
    ordered
}

fn boxed(node: &Node) -> Element {
    let (line, fill) = match (node.fault, node.is_ending) {
        (Some(_), _) => (0xC62828FF, 0xFFD9D9FF),
        (None, true) => (0x2E7D32FF, 0xD7F5D7FF),
        (None, false) => (0x55596AFF, 0xF4F4F8FF),
    };
    let text = node.lines().map(|line| wrapped(line, 24)).collect::<Vec<_>>().join("\n");
    let size = text_size(&text, TITLE_SIZE).add(Point::new(20.0, 16.0));
    let look = StyleAttr::new(Color::new(line), 1, Some(Color::new(fill)), 8, TITLE_SIZE);
    // The crate names an element's orientation by the way that its own parts are laid out.
    Element::create(ShapeKind::Box(text), look, Orientation::LeftToRight, size)
}

fn wrapped(text: &str, columns: usize) -> String {
    textwrap::fill(&text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}"), columns)
}

/// An estimate, since the viewer picks the font.
fn text_size(text: &str, font_size: usize) -> Point {
    let columns = text.lines().map(display_width).max().unwrap_or(0);
    Point::new(0.62 * columns as f64, LINE_HEIGHT * text.lines().count() as f64)
        .scale(font_size as f64)
}

/// The crate's own SVG has no background, and arrowheads that many viewers leave out.
#[derive(Default)]
struct Canvas {
    shapes: String,
    /// Drawn last, so that no arrow crosses them out.
    labels: String,
    /// The top left and the bottom right of all that is drawn.
    corners: Option<(Point, Point)>,
}

impl Canvas {
    fn cover(&mut self, middle: Point, size: Point) {
        let (from, to) = (middle.sub(size.scale(0.5)), middle.add(size.scale(0.5)));
        let (least, most) = self.corners.get_or_insert((from, to));
        *least = Point::new(least.x.min(from.x), least.y.min(from.y));
        *most = Point::new(most.x.max(to.x), most.y.max(to.y));
    }

    fn finish(self) -> String {
        let (least, most) = self.corners.unwrap_or((Point::zero(), Point::zero()));
        let Point { x, y } = least.sub(Point::splat(MARGIN));
        let Point { x: width, y: height } = most.sub(least).add(Point::splat(2.0 * MARGIN));
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="{x:.0} {y:.0} {width:.0} {height:.0}" font-family="sans-serif" text-anchor="middle">
<marker id="end" markerWidth="9" markerHeight="8" refX="8" refY="4" orient="auto"><path d="M0 0L9 4L0 8z" fill="#55596a"/></marker>
<marker id="start" markerWidth="9" markerHeight="8" refX="1" refY="4" orient="auto"><path d="M9 0L0 4L9 8z" fill="#55596a"/></marker>
<rect x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}" fill="#fff"/>
{}{}</svg>
"##,
            self.shapes, self.labels
        )
    }
}

impl RenderBackend for Canvas {
    fn draw_rect(
        &mut self,
        at: Point,
        size: Point,
        look: &StyleAttr,
        _: Option<String>,
        _: Option<ClipHandle>,
    ) {
        self.cover(at.add(size.scale(0.5)), size);
        let opaque = |colour: Color| colour.to_web_color()[..7].to_owned();
        self.shapes += &format!(
            "<rect x=\"{:.0}\" y=\"{:.0}\" width=\"{:.0}\" height=\"{:.0}\" rx=\"{}\" fill=\"{}\" stroke=\"{}\"/>\n",
            at.x,
            at.y,
            size.x,
            size.y,
            look.rounded,
            look.fill_color.map_or("none".into(), opaque),
            opaque(look.line_color)
        );
    }

    fn draw_text(&mut self, middle: Point, text: &str, look: &StyleAttr) {
        let (size, font) = (text_size(text, look.font_size), look.font_size as f64);
        self.cover(middle, size);
        let halo = if look.font_size == PROMPT_SIZE {
            r##" stroke="#fff" stroke-width="4" paint-order="stroke""##
        } else {
            ""
        };
        for (index, line) in text.lines().enumerate() {
            let y = middle.y - size.y / 2.0 + font * (0.95 + LINE_HEIGHT * index as f64);
            self.labels += &format!(
                "<text x=\"{:.0}\" y=\"{y:.0}\" font-size=\"{font}\"{halo}>{}</text>\n",
                middle.x,
                escape(line)
            );
        }
    }

    /// The path is its start with a control point after it, then each further point with one before it.
    fn draw_arrow(
        &mut self,
        path: &[(Point, Point)],
        dashed: bool,
        heads: (bool, bool),
        look: &StyleAttr,
        _: Option<String>,
        text: &str,
    ) {
        let pair = |(a, b): &(Point, Point)| format!("{:.0} {:.0} {:.0} {:.0}", a.x, a.y, b.x, b.y);
        let [(start, control), second, rest @ ..] = path else { return };
        path.iter().flat_map(|&(a, b)| [a, b]).for_each(|point| self.cover(point, Point::zero()));
        let mut data = format!(
            "M{:.0} {:.0}C{:.0} {:.0} {}",
            start.x,
            start.y,
            control.x,
            control.y,
            pair(second)
        );
        data.extend(rest.iter().map(|next| format!("S{}", pair(next))));
        let extras = [
            (dashed, r#" stroke-dasharray="5 4""#),
            (heads.0, r#" marker-start="url(#start)""#),
            (heads.1, r#" marker-end="url(#end)""#),
        ];
        let extras: String =
            extras.iter().filter(|(is_on, _)| *is_on).map(|(_, text)| *text).collect();
        self.shapes += &format!("<path d=\"{data}\" fill=\"none\" stroke=\"#55596a\"{extras}/>\n");
        if !text.is_empty() {
            self.draw_text(path[path.len() / 2].1, text, look);
        }
    }

    // Boxes and arrows need none of these.
    fn draw_line(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}
    fn draw_circle(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}
    fn create_clip(&mut self, _: Point, _: Point, _: usize) -> ClipHandle {
        0
    }
}
