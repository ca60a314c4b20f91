//! A record as HTML that can be stepped through without a script, which notebooks would strip.
//!
//! Each move is a radio button, and all positions are layers of one SVG. The style sheet shows the
//! layers of the checked move. A form scopes the buttons, so there are no ids to clash on a page.
//! Where styles are stripped, the last position and the list of moves remain.

use records::{Record, options};
use words::Language;

use crate::Scene;
use crate::output::push_text;
use crate::shapes::{Form, Picture, Point, Shape, at};

const STYLE: &str = include_str!("notebook.css");
/// Hides an element until the style sheet shows it. A sanitizer may strip either attribute.
const HIDDEN: &str = r#"hidden style="display:none""#;

pub fn notebook_html(record: &Record, caption: &str, language: Language) -> String {
    let last = Scene::of(record, language).with_words();
    let (plies, (width, height)) = (record.actions().len(), last.size);

    // MathJax would typeset a name with dollar signs. Enter would submit a form of another method.
    let mut html = format!(
        "<form class=\"tb-record tex2jax_ignore mathjax_ignore\" method=\"dialog\" \
         autocomplete=\"off\" style=\"max-width:{width}px\"><style>.tb-record:has(>style){{{STYLE}"
    );
    for ply in 0..=plies {
        html +=
            &format!(r#"&:has([value="{ply}"]:checked) [data-plies~="{ply}"]{{display:inline}}"#);
    }
    html += &format!(
        r#"}}</style><img alt="" width="{width}" height="{height}" src="{}"><div {HIDDEN}>{}</div><p>"#,
        data_url(&last.to_svg()),
        all_positions(record, last, language).to_svg(),
    );
    let moves = record.moves().zip(1..).map(|(mv, ply)| format!("{ply}.&nbsp;{mv}"));
    for (ply, label) in ["start".to_owned()].into_iter().chain(moves).enumerate() {
        let checked = if ply == plies { " checked" } else { "" };
        html += &format!(
            r#"<label><input type="radio" name="ply" value="{ply}" {HIDDEN}{checked}>{label}</label> "#
        );
    }
    html += "</p><p>";
    push_text(&mut html, caption);
    html + "</p></form>"
}

/// A shape, and the plies after which it is seen.
struct Layer {
    corner: Point,
    shape: Shape,
    plies: Vec<usize>,
}

/// One layered picture of all positions. They share most shapes, so it is much smaller than
/// separate pictures.
fn all_positions(record: &Record, last: Picture, language: Language) -> Picture {
    let (plies, size) = (record.actions().len(), last.size);
    let before_the_end = (0..plies).map(|ply| {
        let mut earlier = record.clone();
        let count = plies - ply + usize::from(record.ending().is_some());
        earlier.undo(count).expect("the record has these moves");
        Scene::of(&earlier, language).with_words()
    });
    let mut layers = Vec::<Layer>::new();
    for (ply, picture) in before_the_end.chain([last]).enumerate() {
        // A shape reuses only a layer in front of the shape before it, which keeps their order.
        let mut next = 0;
        for (corner, shape) in picture.shapes.into_iter().flat_map(ungrouped) {
            match layers[next..].iter().position(|it| it.corner == corner && it.shape == shape) {
                Some(skipped) => next += skipped,
                None => layers.insert(next, Layer { corner, shape, plies: Vec::new() }),
            }
            layers[next].plies.push(ply);
            next += 1;
        }
    }
    let shapes = layers.into_iter().map(|layer| {
        let placed = at(layer.corner, vec![layer.shape]);
        if layer.plies.len() > plies {
            return placed;
        }
        placed.data("plies", layer.plies.iter().map(usize::to_string).collect::<Vec<_>>().join(" "))
    });
    Picture { size, title: options::title_of(record.game()).to_string(), shapes: shapes.collect() }
}

/// A part's shapes or any other shape itself, each with the point that it is drawn from.
fn ungrouped(shape: Shape) -> Vec<(Point, Shape)> {
    match shape.form {
        Form::Part { corner, shapes, .. } => shapes.into_iter().map(|it| (corner, it)).collect(),
        _ => vec![((0.0, 0.0), shape)],
    }
}

/// The SVG as a data URL that is safe in a double-quoted attribute.
fn data_url(svg: &str) -> String {
    let mut url = String::from("data:image/svg+xml,");
    for byte in svg.bytes() {
        match byte {
            b'"' | b'#' | b'%' | b'&' | b'<' | b'>' | ..b' ' | 0x7f.. => {
                url += &format!("%{byte:02X}");
            }
            _ => url.push(byte.into()),
        }
    }
    url
}
