//! A picture as a flat list of painted paths.

use std::borrow::Cow;

use zeno::{Angle, Transform as Matrix};

use super::letters::{UNITS, letter};
use crate::shapes::{Anchor, Color, Form, Picture, Point, Shape, Transform};

/// A path that is either filled or stroked, in one colour.
pub struct Path<'a> {
    /// SVG's path data.
    pub data: Cow<'a, str>,
    pub transform: Matrix,
    pub color: Color,
    pub opacity: f32,
    /// The width of the line, whose ends are round. `None` fills the path.
    pub stroke: Option<f32>,
}

impl Picture {
    /// From the back to the front. The picture must be one without words.
    pub(super) fn paths(&self) -> Vec<Path<'_>> {
        let mut paths = Vec::new();
        self.shapes.iter().for_each(|shape| add(shape, Matrix::IDENTITY, &mut paths));
        paths
    }
}

fn add<'a>(shape: &'a Shape, outer: Matrix, paths: &mut Vec<Path<'a>>) {
    let moved = |(x, y): Point| inside(Matrix::translation(x, y), outer);
    let mut paint = |data: Cow<'a, str>, transform| {
        let stroke = shape.stroke.map(|(color, width)| (color, Some(width)));
        for (color, stroke) in shape.fill.map(|color| (color, None)).into_iter().chain(stroke) {
            paths.push(Path {
                data: data.clone(),
                transform,
                color,
                opacity: shape.opacity,
                stroke,
            });
        }
    };
    match &shape.form {
        // Placed by its transform, so that shapes of one size have the same path.
        &Form::Rect { corner, size, radius } => {
            paint(rounded_box(size, radius).into(), moved(corner))
        }
        &Form::Circle { center: (x, y), radius } => {
            let data = rounded_box((2.0 * radius, 2.0 * radius), radius);
            paint(data.into(), moved((x - radius, y - radius)));
        }
        Form::Path(data) => paint(Cow::Borrowed(data), outer),
        Form::Text { text, origin, size, anchor } => {
            let width: f32 = text.chars().map(|ch| letter(ch).0).sum();
            let mut left = match anchor {
                Anchor::Start => 0.0,
                Anchor::Middle => -width / 2.0,
                Anchor::End => -width,
            };
            for (width, outline) in text.chars().map(letter) {
                let scaled = Matrix::translation(left, 0.0).then_scale(size / UNITS, size / UNITS);
                paint(outline.into(), inside(scaled, moved(*origin)));
                left += width;
            }
        }
        Form::Group(transform, shapes) => {
            let inner = match *transform {
                Transform::None => outer,
                Transform::Translate(by) => moved(by),
                Transform::Rotate(degrees) => {
                    inside(Matrix::rotation(Angle::from_degrees(degrees)), outer)
                }
                Transform::Scale(factor) => inside(Matrix::scale(factor, factor), outer),
            };
            shapes.iter().for_each(|shape| add(shape, inner, paths));
        }
        Form::Part { corner, shapes, .. } => {
            shapes.iter().for_each(|shape| add(shape, moved(*corner), paths));
        }
        Form::Tooltip(_) => {}
    }
}

/// First `inner`, and then `outer`. zeno's own `then` turns a shift the wrong way.
fn inside(inner: Matrix, outer: Matrix) -> Matrix {
    let [x_axis, y_axis] = [(inner.xx, inner.xy), (inner.yx, inner.yy)]
        .map(|axis| outer.transform_vector(axis.into()));
    let origin = outer.transform_point((inner.x, inner.y).into());
    Matrix { xx: x_axis.x, xy: x_axis.y, yx: y_axis.x, yy: y_axis.y, x: origin.x, y: origin.y }
}

/// Path data for a rectangle whose top left corner is at the origin.
fn rounded_box((width, height): Point, radius: f32) -> String {
    let r = radius.min(width / 2.0).min(height / 2.0);
    let (right, bottom, arc) = (width - r, height - r, format!("A{r} {r} 0 0 1"));
    format!(
        "M{r} 0H{right}{arc} {width} {r}V{bottom}{arc} {right} {height}H{r}{arc} 0 {bottom}V{r}{arc} {r} 0Z"
    )
}
