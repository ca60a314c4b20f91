//! What a picture is made of.

use std::borrow::Cow;

/// As `0xRRGGBB`.
pub type Color = u32;

/// From the left and from the top.
pub type Point = (f32, f32);

pub const PAPER: Color = 0xf7f3ea;
pub const INK: Color = 0x22303a;
pub const FAINT_INK: Color = 0x5d6b74;
pub const ACCENT: Color = 0xffb020;
pub const WHITE: Color = 0xffffff;
pub const BLACK: Color = 0x000000;

pub struct Picture {
    pub(crate) size: Point,
    /// What a screen reader says.
    pub(crate) title: String,
    /// From the back to the front.
    pub(crate) shapes: Vec<Shape>,
}

#[derive(PartialEq)]
pub struct Shape {
    pub form: Form,
    pub fill: Option<Color>,
    /// The colour and the width of a line, whose ends are round.
    pub stroke: Option<(Color, f32)>,
    pub opacity: f32,
    /// The name and the value of an attribute by which a page finds it, such as `data-cell`.
    pub data: Option<(&'static str, Cow<'static, str>)>,
}

#[derive(PartialEq)]
pub enum Form {
    Rect {
        corner: Point,
        size: Point,
        radius: f32,
    },
    Circle {
        center: Point,
        radius: f32,
    },
    /// SVG's path data. Each arc needs its own `A`, or the rasterizer misreads it.
    Path(Cow<'static, str>),
    /// `origin` is on the baseline.
    Text {
        text: String,
        origin: Point,
        size: f32,
        anchor: Anchor,
    },
    Group(Transform, Vec<Shape>),
    /// A group that a page can lift out and show alone.
    Part {
        corner: Point,
        size: Point,
        shapes: Vec<Shape>,
    },
    /// Shown only when the pointer rests on the group that it is in.
    Tooltip(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Transform {
    None,
    Translate(Point),
    /// Clockwise, in degrees.
    Rotate(f32),
    Scale(f32),
}

impl From<Form> for Shape {
    fn from(form: Form) -> Self {
        Self { form, fill: None, stroke: None, opacity: 1.0, data: None }
    }
}

impl Shape {
    pub fn fill(self, color: Color) -> Self {
        Self { fill: Some(color), ..self }
    }

    pub fn stroke(self, color: Color, width: f32) -> Self {
        Self { stroke: Some((color, width)), ..self }
    }

    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    pub fn data(self, name: &'static str, value: impl Into<Cow<'static, str>>) -> Self {
        Self { data: Some((name, value.into())), ..self }
    }
}

pub fn rect(corner: Point, size: Point, radius: f32) -> Shape {
    Form::Rect { corner, size, radius }.into()
}

pub fn square((x, y): Point, half: f32, radius: f32) -> Shape {
    rect((x - half, y - half), (2.0 * half, 2.0 * half), radius)
}

/// Around the origin.
pub fn circle(radius: f32) -> Shape {
    Form::Circle { center: (0.0, 0.0), radius }.into()
}

/// The shadow of a piece at the origin.
pub fn shadow(radius: f32) -> Shape {
    Shape::from(Form::Circle { center: (0.0, 1.8), radius }).fill(BLACK).opacity(0.3)
}

pub fn path(data: impl Into<Cow<'static, str>>) -> Shape {
    Form::Path(data.into()).into()
}

/// Centred on `y`. Viewers disagree on `dominant-baseline`, so it is shifted instead.
pub fn text(text: impl ToString, (x, y): Point, size: f32, anchor: Anchor) -> Shape {
    Form::Text { text: text.to_string(), origin: (x, y + 0.36 * size), size, anchor }.into()
}

pub fn group(transform: Transform, shapes: Vec<Shape>) -> Shape {
    Form::Group(transform, shapes).into()
}

pub fn at(point: Point, shapes: Vec<Shape>) -> Shape {
    group(Transform::Translate(point), shapes)
}
