//! A picture as a flat list of painted paths.

use std::fmt::Write;

use roxmltree::{Document, Error, Node};
use zeno::{Angle, Transform};

use crate::letters::{UNITS, letter};

/// A path that is either filled or stroked, in one colour.
pub struct Shape {
    /// SVG path data.
    pub path: String,
    pub transform: Transform,
    pub color: [u8; 3],
    pub opacity: f32,
    /// The width of the line, whose ends are round. `None` fills the path.
    pub stroke: Option<f32>,
}

pub struct Drawing {
    pub width: f32,
    pub height: f32,
    /// From the back to the front.
    pub shapes: Vec<Shape>,
}

impl Drawing {
    pub fn from_svg(svg: &str) -> Result<Self, Error> {
        let document = Document::parse(svg)?;
        let root = document.root_element();
        let (width, height) = (number(root, "width"), number(root, "height"));
        let mut drawing = Self { width, height, shapes: Vec::new() };
        drawing.add(root, Transform::IDENTITY);
        Ok(drawing)
    }

    pub fn to_flat_svg(&self) -> String {
        let Self { width, height, shapes } = self;
        let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
        let mut svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size}>"#);
        for Shape { path, transform, color: [red, green, blue], opacity, stroke } in shapes {
            let Transform { xx, xy, yx, yy, x, y } = transform;
            let color = format!("#{red:02x}{green:02x}{blue:02x}");
            let paint = match stroke {
                Some(width) => format!(
                    r#"fill="none" stroke="{color}" stroke-width="{width}" stroke-linecap="round""#
                ),
                None => format!(r#"fill="{color}""#),
            };
            let matrix = format!("matrix({xx} {xy} {yx} {yy} {x} {y})");
            let _ = write!(
                svg,
                r#"<path d="{path}" transform="{matrix}" opacity="{opacity}" {paint}/>"#
            );
        }
        svg + "</svg>"
    }

    fn add(&mut self, node: Node, outer: Transform) {
        let transform =
            node.attribute("transform").map_or(outer, |own| parse_transform(own).then(&outer));
        let [x, y] = ["x", "y"].map(|name| number(node, name));
        match node.tag_name().name() {
            "svg" | "g" => {
                let inner = Transform::translation(x, y).then(&transform);
                node.children().for_each(|child| self.add(child, inner));
            }
            "path" => self.paint(node, node.attribute("d").unwrap_or("").to_owned(), transform),
            // Placed by its transform, so that shapes of one size have the same path.
            "rect" => {
                let path =
                    rounded_box(number(node, "width"), number(node, "height"), number(node, "rx"));
                self.paint(node, path, Transform::translation(x, y).then(&transform));
            }
            "circle" => {
                let radius = number(node, "r");
                let corner = Transform::translation(
                    number(node, "cx") - radius,
                    number(node, "cy") - radius,
                );
                self.paint(
                    node,
                    rounded_box(2.0 * radius, 2.0 * radius, radius),
                    corner.then(&transform),
                );
            }
            "text" => self.write(node, Transform::translation(x, y).then(&transform)),
            _ => {}
        }
    }

    fn write(&mut self, node: Node, origin: Transform) {
        let letters: Vec<_> = node.text().unwrap_or("").chars().map(letter).collect();
        let width: f32 = letters.iter().map(|(width, _)| width).sum();
        let mut left = match inherited(node, "text-anchor") {
            Some("middle") => -width / 2.0,
            Some("end") => -width,
            _ => 0.0,
        };
        let scale = number(node, "font-size") / UNITS;
        for (width, outline) in letters {
            let place = Transform::translation(left, 0.0).then_scale(scale, scale).then(&origin);
            self.paint(node, outline.to_owned(), place);
            left += width;
        }
    }

    fn paint(&mut self, node: Node, path: String, transform: Transform) {
        let opacity = node.attribute("opacity").and_then(|text| text.parse().ok()).unwrap_or(1.0);
        let line =
            inherited(node, "stroke-width").and_then(|text| text.parse().ok()).unwrap_or(1.0);
        let fill = inherited(node, "fill").unwrap_or("#000");
        for (color, stroke) in [(Some(fill), None), (inherited(node, "stroke"), Some(line))] {
            if let Some(color) = color.and_then(parse_color).filter(|_| !path.is_empty()) {
                self.shapes.push(Shape { path: path.clone(), transform, color, opacity, stroke });
            }
        }
    }
}

/// 0 if the attribute is missing.
fn number(node: Node, name: &str) -> f32 {
    node.attribute(name).and_then(|text| text.parse().ok()).unwrap_or(0.0)
}

fn inherited<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.ancestors().find_map(|ancestor| ancestor.attribute(name))
}

/// `#rgb` or `#rrggbb`; `None` for `none`.
fn parse_color(text: &str) -> Option<[u8; 3]> {
    let digits = text.strip_prefix('#')?;
    let value = u32::from_str_radix(digits, 16).ok()?;
    Some([2, 1, 0].map(|place| match digits.len() {
        3 => (value >> (4 * place) & 15) as u8 * 17,
        _ => (value >> (8 * place)) as u8,
    }))
}

/// One `translate`, `rotate` or `scale`.
fn parse_transform(text: &str) -> Transform {
    let mut words = text.split(['(', ' ', ')']);
    let kind = words.next();
    let [first, second] =
        [(); 2].map(|()| words.next().and_then(|word| word.parse().ok()).unwrap_or(0.0));
    match kind {
        Some("rotate") => Transform::rotation(Angle::from_degrees(first)),
        Some("scale") => Transform::scale(first, first),
        _ => Transform::translation(first, second),
    }
}

/// Path data for a rectangle whose top left corner is at the origin.
fn rounded_box(width: f32, height: f32, radius: f32) -> String {
    let r = radius.min(width / 2.0).min(height / 2.0);
    let (right, bottom, arc) = (width - r, height - r, format!("A{r} {r} 0 0 1"));
    format!(
        "M{r} 0H{right}{arc} {width} {r}V{bottom}{arc} {right} {height}H{r}{arc} 0 {bottom}V{r}{arc} {r} 0Z"
    )
}
