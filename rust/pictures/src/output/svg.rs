//! A picture as SVG. It has no ids, styles or scripts, so any number of them can share a page.

use crate::shapes::{Anchor, Color, Form, Picture, Point, Shape, Transform};

const FONT: &str = r#" font-family="DejaVu Sans, Verdana, sans-serif""#;

impl Picture {
    pub fn to_svg(&self) -> String {
        let mut svg = Svg::start(self.size);
        svg.put(FONT).put(r#" role="img"><title>"#).text(&self.title).put("</title>");
        svg.shapes(&self.shapes).put("</svg>");
        svg.0
    }

    /// An SVG with paths only, for programs with limited SVG support.
    pub fn to_flat_svg(&self) -> String {
        let mut svg = Svg::start(self.size);
        svg.put(">");
        for path in self.paths() {
            let zeno::Transform { xx, xy, yx, yy, x, y } = path.transform;
            svg.put(r#"<path d=""#).put(&path.data);
            svg.put(&format!(r#"" transform="matrix({xx} {xy} {yx} {yy} {x} {y})""#));
            let stroke = path.stroke.map(|width| (path.color, width));
            svg.paint(stroke.is_none().then_some(path.color), stroke, path.opacity).put("/>");
        }
        svg.put("</svg>");
        svg.0
    }
}

struct Svg(String);

impl Svg {
    /// The root's start tag, still open.
    fn start(size: Point) -> Self {
        let mut svg = Self(String::with_capacity(1 << 15));
        svg.put(r#"<svg xmlns="http://www.w3.org/2000/svg""#).view_box(size);
        svg
    }

    fn shapes(&mut self, shapes: &[Shape]) -> &mut Self {
        shapes.iter().for_each(|shape| self.shape(shape));
        self
    }

    fn shape(&mut self, shape: &Shape) {
        match &shape.form {
            &Form::Rect { corner, size, radius } => {
                self.put("<rect").place(corner).size(size).attribute("rx", radius);
                self.painted(shape).put("/>")
            }
            &Form::Circle { center: (x, y), radius } => {
                self.put("<circle").unless_zero("cx", x).unless_zero("cy", y);
                self.attribute("r", radius).painted(shape).put("/>")
            }
            Form::Path(data) => {
                self.put(r#"<path d=""#).put(data).put("\"").painted(shape).put("/>")
            }
            Form::Text { text, origin, size, anchor } => {
                self.put("<text").place(*origin).attribute("font-size", *size).put(match anchor {
                    Anchor::Start => "",
                    Anchor::Middle => r#" text-anchor="middle""#,
                    Anchor::End => r#" text-anchor="end""#,
                });
                self.painted(shape).put(">").text(text).put("</text>")
            }
            Form::Group(transform, shapes) => {
                self.put("<g").transform(*transform).data(shape);
                self.put(">").shapes(shapes).put("</g>")
            }
            Form::Part { corner, size, shapes } => {
                self.put("<svg").place(*corner).view_box(*size).put(FONT).data(shape);
                self.put(">").shapes(shapes).put("</svg>")
            }
            Form::Tooltip(text) => self.put("<title>").text(text).put("</title>"),
        };
    }

    fn painted(&mut self, shape: &Shape) -> &mut Self {
        self.paint(shape.fill, shape.stroke, shape.opacity).data(shape)
    }

    fn paint(
        &mut self,
        fill: Option<Color>,
        stroke: Option<(Color, f32)>,
        opacity: f32,
    ) -> &mut Self {
        match fill {
            Some(color) => self.color("fill", color),
            None => self.put(r#" fill="none" stroke-linecap="round""#),
        };
        if let Some((color, width)) = stroke {
            self.color("stroke", color).attribute("stroke-width", width);
        }
        if opacity < 1.0 { self.attribute("opacity", opacity) } else { self }
    }

    fn data(&mut self, shape: &Shape) -> &mut Self {
        let Some((name, value)) = &shape.data else { return self };
        self.put(" data-").put(name).put("=\"").put(value).put("\"")
    }

    fn transform(&mut self, transform: Transform) -> &mut Self {
        match transform {
            Transform::None => return self,
            Transform::Translate(by) => self.put(r#" transform="translate("#).point(by),
            Transform::Rotate(degrees) => self.put(r#" transform="rotate("#).number(degrees),
            Transform::Scale(factor) => self.put(r#" transform="scale("#).number(factor),
        };
        self.put(")\"")
    }

    fn view_box(&mut self, size: Point) -> &mut Self {
        self.size(size).put(r#" viewBox="0 0 "#).point(size).put("\"")
    }

    fn place(&mut self, (x, y): Point) -> &mut Self {
        self.attribute("x", x).attribute("y", y)
    }

    fn size(&mut self, (width, height): Point) -> &mut Self {
        self.attribute("width", width).attribute("height", height)
    }

    #[inline(always)]
    fn unless_zero(&mut self, name: &str, value: f32) -> &mut Self {
        if value == 0.0 { self } else { self.attribute(name, value) }
    }

    #[inline(always)]
    fn attribute(&mut self, name: &str, value: f32) -> &mut Self {
        self.put(" ").put(name).put("=\"").number(value).put("\"")
    }

    #[inline(always)]
    fn color(&mut self, name: &str, color: Color) -> &mut Self {
        self.put(" ").put(name).put("=\"#");
        let digits =
            (0..6).rev().filter_map(|place| char::from_digit(color >> (4 * place) & 15, 16));
        self.0.extend(digits);
        self.put("\"")
    }

    fn point(&mut self, (x, y): Point) -> &mut Self {
        self.number(x).put(" ").number(y)
    }

    fn number(&mut self, value: f32) -> &mut Self {
        push_number(&mut self.0, value);
        self
    }

    fn text(&mut self, text: &str) -> &mut Self {
        push_text(&mut self.0, text);
        self
    }

    #[inline(always)]
    fn put(&mut self, markup: &str) -> &mut Self {
        self.0 += markup;
        self
    }
}

/// Writes untrusted text between tags. XML cannot represent most control characters.
pub fn push_text(markup: &mut String, text: &str) {
    for ch in text.chars() {
        match ch {
            '<' => *markup += "&lt;",
            '>' => *markup += "&gt;",
            '&' => *markup += "&amp;",
            '\t' | '\n' | '\r' => markup.push(ch),
            ..' ' | '\u{fffe}' | '\u{ffff}' => markup.push(char::REPLACEMENT_CHARACTER),
            _ => markup.push(ch),
        }
    }
}

/// With up to two decimals. A picture has thousands of numbers, and `write!` would take most of
/// its time.
pub fn push_number(text: &mut String, value: f32) {
    fn push_digits(text: &mut String, number: u32) {
        if number >= 10 {
            push_digits(text, number / 10);
        }
        text.push(char::from(b'0' + (number % 10) as u8));
    }
    let hundredths = (value.abs() * 100.0 + 0.5) as u32;
    if value < 0.0 && hundredths > 0 {
        text.push('-');
    }
    push_digits(text, hundredths / 100);
    let [tenth, hundredth] = [hundredths / 10 % 10, hundredths % 10];
    if tenth + hundredth > 0 {
        text.push('.');
        push_digits(text, tenth);
    }
    if hundredth > 0 {
        push_digits(text, hundredth);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_number_is_written_as_the_standard_library_writes_it() {
        for hundredths in (-2000..70_000).step_by(7) {
            let (value, mut text) = (hundredths as f32 / 100.0, String::new());
            super::push_number(&mut text, value);
            assert_eq!(text, value.to_string());
        }
    }
}
