//! The text of a progress bar. Python writes it, so that it follows `sys.stderr` into notebooks.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use indicatif::{ProgressDrawTarget, ProgressStyle, TermLike};
use pyo3::prelude::*;

/// A terminal that remembers the last line drawn on it.
#[derive(Clone, Debug, Default)]
struct LastLine(Arc<Mutex<String>>);

impl TermLike for LastLine {
    fn width(&self) -> u16 {
        200
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        if !text.trim().is_empty() {
            text.clone_into(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner));
        }
        Ok(())
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.write_str(text)
    }

    fn move_cursor_up(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_down(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_right(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_left(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn clear_line(&self) -> io::Result<()> {
        Ok(())
    }

    fn flush(&self) -> io::Result<()> {
        Ok(())
    }
}

#[pyclass(module = "tonga_balls._native", frozen)]
pub struct ProgressBar {
    bar: indicatif::ProgressBar,
    line: LastLine,
}

#[pymethods]
impl ProgressBar {
    #[new]
    fn new(total: u64) -> Self {
        let template = "{percent:>3}% [{bar:20}] {human_pos}/{human_len} games, {eta} left";
        let style = ProgressStyle::with_template(template).expect("a valid template");
        let line = LastLine::default();
        let target = ProgressDrawTarget::term_like(Box::new(line.clone()));
        let bar = indicatif::ProgressBar::with_draw_target(Some(total), target);
        Self { bar: bar.with_style(style.progress_chars("=> ")), line }
    }

    fn line(&self, done: u64) -> String {
        self.bar.set_position(done);
        self.bar.force_draw();
        self.line.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
