//! Drawing the package's own SVG as a PNG, with a built-in font so that it looks the same anywhere.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use resvg::{tiny_skia, usvg};

const FONT: &str = "DejaVu Sans";

#[pyfunction]
pub fn rasterize<'py>(py: Python<'py>, svg: &str, scale: f32) -> PyResult<Bound<'py, PyBytes>> {
    let png = py.detach(|| draw(svg, scale)).map_err(PyValueError::new_err)?;
    Ok(PyBytes::new(py, &png))
}

fn draw(svg: &str, scale: f32) -> Result<Vec<u8>, String> {
    let options = usvg::Options { font_family: FONT.to_owned(), ..usvg::Options::default() };
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_data(dejavu::sans::regular().to_vec());
    fonts.set_serif_family(FONT);
    fonts.set_sans_serif_family(FONT);
    let font = &usvg::FontdbResolver::new(|| fonts);
    let resolvers = usvg::Resolvers { font, ..usvg::Resolvers::default() };
    let tree =
        usvg::Tree::from_str(svg, &options, &resolvers).map_err(|error| error.to_string())?;
    let size = tree.size().to_int_size().scale_by(scale);
    let mut pixels = size
        .and_then(|size| tiny_skia::Pixmap::new(size.width(), size.height()))
        .ok_or("the picture has no valid size")?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| error.to_string())
}
