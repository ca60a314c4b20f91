//! Painting a picture into a PNG, a band of rows at a time. So a large picture needs little memory,
//! and its caller can stop between two bands.

use std::collections::HashMap;
use std::io::{self, Write};

use zeno::{Cap, Fill, Mask, Stroke, Style, Transform};

use super::paths::Path;
use crate::shapes::Picture;

/// About how many pixels a band has.
const BAND: usize = 1 << 19;

/// Red, green, blue and alpha, not premultiplied.
type Pixel = [u8; 4];

/// A rectangle of pixels.
#[derive(Clone, Copy, PartialEq)]
struct Area {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

impl Area {
    fn within(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    fn shifted(self, right: i32, down: i32) -> Self {
        Self {
            left: self.left + right,
            top: self.top + down,
            right: self.right + right,
            bottom: self.bottom + down,
        }
    }

    fn width(self) -> usize {
        (self.right - self.left) as usize
    }

    fn height(self) -> usize {
        (self.bottom - self.top) as usize
    }
}

impl Picture {
    fn area(&self, scale: f32) -> Area {
        let [right, bottom] =
            [self.size.0, self.size.1].map(|side| (side.round() * scale).round() as i32);
        Area { left: 0, top: 0, right, bottom }
    }

    /// About the most memory that [`Self::to_png`] takes.
    pub fn png_bytes(&self, scale: f32) -> usize {
        let area = self.area(scale);
        16 * BAND + area.width() * area.height()
    }

    /// With `scale` pixels for each of the SVG's. Before each band, it ends if `is_stopped`.
    pub fn to_png(&self, scale: f32, is_stopped: impl Fn() -> bool) -> io::Result<Vec<u8>> {
        let (whole, mut file) = (self.area(scale), Vec::new());
        let mut encoder = png::Encoder::new(&mut file, whole.right as u32, whole.bottom as u32);
        encoder.set_color(png::ColorType::Rgba);
        // The quickest settings that still find the repeated stones.
        encoder.set_filter(png::Filter::Up);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        let (paths, rows, mut pixels) = (self.paths(), BAND / whole.width(), Vec::new());
        for top in (0..whole.bottom).step_by(rows).take_while(|_| !is_stopped()) {
            let band = Area { top, bottom: whole.bottom.min(top + rows as i32), ..whole };
            pixels.clear();
            pixels.resize(band.width() * band.height(), [0; 4]);
            let mut painter = Painter { band, pixels: &mut pixels, scale, masks: HashMap::new() };
            paths.iter().for_each(|path| painter.paint(path));
            stream.write_all(pixels.as_flattened())?;
        }
        stream.finish()?;
        writer.finish()?;
        Ok(file)
    }
}

/// A mask's cache key: a path, its stroke width, and its transform without whole-pixel shifts.
type MaskKey<'a> = (&'a str, Option<u32>, [u32; 6]);

/// A shape's bounds, and for the area that was last needed, how much of each pixel it covers.
type Coverage = (Area, Option<Area>, Vec<u8>);

struct Painter<'a> {
    band: Area,
    pixels: &'a mut [Pixel],
    scale: f32,
    /// Caches masks, since most shapes repeat a cell or a stone that was painted before.
    masks: HashMap<MaskKey<'a>, Coverage>,
}

impl<'a> Painter<'a> {
    fn paint(&mut self, shape: &'a Path) {
        let placed = shape.transform.then_scale(self.scale, self.scale);
        let [left, top] = [placed.x, placed.y].map(|shift| shift.floor() as i32);
        // Sixteenths of a pixel are fine enough, and let more shapes share a mask.
        let [x, y] =
            [placed.x, placed.y].map(|shift| (shift.rem_euclid(1.0) * 16.0).round() / 16.0);
        let local = Transform { x, y, ..placed };
        let style = shape.stroke.map_or(Style::Fill(Fill::NonZero), |width| {
            Style::Stroke(*Stroke::new(width).cap(Cap::Round))
        });
        let matrix = [local.xx, local.xy, local.yx, local.yy, x, y].map(f32::to_bits);
        let path = &*shape.data;
        let key = (path, shape.stroke.map(f32::to_bits), matrix);
        let (bounds, known, mask) = self.masks.entry(key).or_insert_with(|| {
            let zeno::Bounds { min, max } = zeno::bounds(path, style, Some(local));
            let [left, top] = [min.x, min.y].map(|edge| edge.floor() as i32);
            (
                Area { left, top, right: max.x.ceil() as i32, bottom: max.y.ceil() as i32 },
                None,
                Vec::new(),
            )
        });
        let band = self.band.shifted(-left, -top);
        let Some(area) = bounds.within(band) else { return };
        if known.replace(area) != Some(area) {
            let mut rasterizer = Mask::new(path);
            let corner = local.then_translate(-area.left as f32, -area.top as f32);
            rasterizer.style(style).transform(Some(corner));
            *mask = rasterizer.size(area.width() as u32, area.height() as u32).render().0;
        }
        let rows = self.pixels.chunks_mut(band.width()).skip((area.top - band.top) as usize);
        let opacity = (shape.opacity * 256.0).round() as u32;
        let [_, color @ ..] = shape.color.to_be_bytes();
        for (row, mask) in rows.zip(mask.chunks(area.width())) {
            for (pixel, &covered) in row[(area.left - band.left) as usize..].iter_mut().zip(mask) {
                blend(pixel, color, (u32::from(covered) * opacity) >> 8);
            }
        }
    }
}

/// Lays a colour with an `alpha` from 0 to 255 over a pixel.
#[inline(always)]
fn blend(pixel: &mut Pixel, [red, green, blue]: [u8; 3], alpha: u32) {
    if alpha == 0 {
        return;
    }
    if alpha == 255 || pixel[3] == 0 {
        *pixel = [red, green, blue, alpha as u8];
        return;
    }
    // In 255ths of 255: how much of the new colour shows, and how much of the old.
    let (new, old) = (alpha * 255, u32::from(pixel[3]) * (255 - alpha));
    let is_opaque = pixel[3] == 255;
    for (under, over) in pixel.iter_mut().zip([red, green, blue]) {
        let sum = u32::from(over) * new + u32::from(*under) * old + (new + old) / 2;
        // Nearly all pixels are opaque, and to divide by a constant is much quicker.
        *under = if is_opaque { sum / (255 * 255) } else { sum / (new + old) } as u8;
    }
    pixel[3] = ((new + old + 127) / 255) as u8;
}
