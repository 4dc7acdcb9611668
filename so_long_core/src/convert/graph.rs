//! The scene graph as a picture. layout-rs places the boxes and the arrows, and `Canvas` draws them.

use std::collections::{HashMap, VecDeque};

use layout::core::base::Orientation;
use layout::core::color::Color;
use layout::core::format::{ClipHandle, RenderBackend};
use layout::core::geometry::{Point, Position};
use layout::core::style::{LineStyleKind, StyleAttr};
use layout::std_shapes::shapes::{Arrow, Element, LineEndKind, ShapeKind};
use layout::topo::layout::VisualGraph;
use quick_xml::escape::escape;
use textwrap::core::display_width;

use super::Error;
use crate::story::Diagram;
use crate::story::diagram::Node;

const MAX_SCENES: usize = 500;
const MAX_LINKS: usize = 1000;
/// A drawing may have this many crossings of an arrow and a row. The layout makes a node for each,
/// and its time grows much faster than their number.
const MAX_CROSSED_ROWS: usize = 10_000;
/// With more crossings than this, the layout is not asked to untangle the arrows.
const MAX_UNTANGLED_ROWS: usize = 750;
const TITLE_SIZE: usize = 14;
const PROMPT_SIZE: usize = 11;
const LINE_HEIGHT: f64 = 1.25;
const MARGIN: f64 = 16.0;

/// The contents of an `.svg` file. Endings are green, faults red, and a wrong password's way dashed.
///
/// # Errors
/// Past 500 scenes or 1,000 links, or if the links cross over 10,000 rows of the picture in all.
pub fn to_svg(diagram: &Diagram) -> Result<String, Error> {
    let too_large = || {
        Error::TooLarge(
            "this graph is too large for an SVG; write a .dot file, for Graphviz".into(),
        )
    };
    if diagram.nodes.len() > MAX_SCENES || diagram.edges.len() > MAX_LINKS {
        return Err(too_large());
    }
    let order = order_from_start(diagram);
    let crossed = crossed_rows(diagram, &order);
    if crossed > MAX_CROSSED_ROWS {
        return Err(too_large());
    }
    let mut graph = VisualGraph::new(Orientation::TopToBottom);
    let boxes: HashMap<_, _> =
        diagram.nodes.iter().map(|node| (&node.id, graph.add_node(boxed(node)))).collect();
    for edge in &diagram.edges {
        // A prompt is a node of its own, since the crate's labels take much room and stray from their arrows.
        let prompt = graph.add_node(element(textwrap::fill(&edge.label, 18), prompt_look(), 4.0));
        let mut line = Arrow::simple("");
        line.end = LineEndKind::None;
        if edge.is_wrong_answer {
            line.line_style = LineStyleKind::Dashed;
        }
        let arrow = Arrow { end: LineEndKind::Arrow, ..line.clone() };
        let (from, to) = (boxes[&edge.from], boxes[&edge.to]);
        if order[&edge.from] < order[&edge.to] {
            graph.add_edge(line, from, prompt);
            graph.add_edge(arrow, prompt, to);
        } else {
            graph.add_edge(arrow.reverse(), to, prompt);
            if from != to {
                graph.add_edge(line, prompt, from);
            }
        }
    }
    let mut canvas = Canvas::default();
    if !boxes.is_empty() {
        graph.do_it(false, crossed > MAX_UNTANGLED_ROWS, false, &mut canvas);
    }
    Ok(canvas.finish())
}

/// Numbers the scenes as a search from the start meets them. A link to an earlier one points upwards.
fn order_from_start(diagram: &Diagram) -> HashMap<&String, usize> {
    let mut order = HashMap::new();
    for root in diagram.start.iter().chain(diagram.nodes.iter().map(|node| &node.id)) {
        let mut waiting = VecDeque::from([root]);
        while let Some(here) = waiting.pop_front() {
            let next = order.len();
            if *order.entry(here).or_insert(next) == next {
                waiting.extend(
                    diagram.edges.iter().filter(|edge| edge.from == *here).map(|edge| &edge.to),
                );
            }
        }
    }
    order
}

/// A scene lies two rows below the lowest earlier one that is linked to it, with the prompts between.
fn crossed_rows(diagram: &Diagram, order: &HashMap<&String, usize>) -> usize {
    let ends = diagram.edges.iter().map(|edge| (order[&edge.from], order[&edge.to]));
    let mut links: Vec<_> =
        ends.map(|(a, b)| (a.min(b), a.max(b))).filter(|(a, b)| a != b).collect();
    links.sort_unstable();
    let mut rows = vec![0; order.len()];
    for &(upper, lower) in &links {
        rows[lower] = rows[lower].max(rows[upper] + 2);
    }
    links.iter().map(|&(upper, lower)| rows[lower] - rows[upper]).sum()
}

fn prompt_look() -> StyleAttr {
    StyleAttr::new(Color::fast("white"), 0, Some(Color::fast("white")), 0, PROMPT_SIZE)
}

fn boxed(node: &Node) -> Element {
    let (line, fill) = match (node.fault, node.is_ending) {
        (Some(_), _) => (0xC62828FF, 0xFFD9D9FF),
        (None, true) => (0x2E7D32FF, 0xD7F5D7FF),
        (None, false) => (0x55596AFF, 0xF4F4F8FF),
    };
    let text = node.lines().map(|line| textwrap::fill(line, 24)).collect::<Vec<_>>().join("\n");
    element(text, StyleAttr::new(Color::new(line), 1, Some(Color::new(fill)), 8, TITLE_SIZE), 18.0)
}

fn element(text: String, look: StyleAttr, padding: f64) -> Element {
    let size = text_size(&text, look.font_size).add(Point::splat(padding));
    // The crate names an element's orientation by the way that its own parts are laid out.
    let mut element = Element::create(ShapeKind::Box(text), look, Orientation::LeftToRight, size);
    element.pos = Position::new(Point::zero(), size, Point::zero(), Point::new(24.0, 44.0));
    element
}

/// Estimates a text's size, since the viewer picks the font.
fn text_size(text: &str, font_size: usize) -> Point {
    let columns = text.lines().map(display_width).max().unwrap_or(0);
    Point::new(0.62 * columns as f64, LINE_HEIGHT * text.lines().count() as f64)
        .scale(font_size as f64)
}

/// Writes the SVG. The layout crate's own writer draws no background, and has arrowheads that many
/// viewers leave out.
#[derive(Default)]
struct Canvas {
    arrows: String,
    /// The boxes are drawn last, so that no arrow crosses them out.
    boxes: String,
    /// The top left and the bottom right corner of all that is drawn.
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
            self.arrows, self.boxes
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
        self.boxes += &format!(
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
        let size = text_size(text, look.font_size);
        let font = look.font_size as f64;
        self.cover(middle, size);
        for (index, line) in text.lines().enumerate() {
            let y = middle.y - size.y / 2.0 + font * (0.95 + LINE_HEIGHT * index as f64);
            self.boxes += &format!(
                "<text x=\"{:.0}\" y=\"{y:.0}\" font-size=\"{font}\">{}</text>\n",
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
        _: &StyleAttr,
        _: Option<String>,
        _: &str,
    ) {
        let pair = |(a, b): &(Point, Point)| format!("{:.0} {:.0} {:.0} {:.0}", a.x, a.y, b.x, b.y);
        let [(start, control), second, rest @ ..] = path else { return };
        for point in path.iter().flat_map(|&(a, b)| [a, b]) {
            self.cover(point, Point::zero());
        }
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
        self.arrows += &format!("<path d=\"{data}\" fill=\"none\" stroke=\"#55596a\"{extras}/>\n");
    }

    // Boxes and arrows need none of the methods below.
    fn draw_line(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}
    fn draw_circle(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}
    fn create_clip(&mut self, _: Point, _: Point, _: usize) -> ClipHandle {
        0
    }
}
