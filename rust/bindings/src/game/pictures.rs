//! Pictures, and where things lie in them.

use engine::runtime::memory::has_room;
use pictures::{CELL, Layout, Picture, Scene, Terminal};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use rules::balls::BallsMove;
use rules::{AnyGame, AnyMove, AnyState};

use super::record::PyRecord;
use crate::args::{self, Lang};
use crate::classes::game::PyGame;
use crate::classes::moves::{new_move, read_move};
use crate::engine::watch::run_to_end;
use crate::errors::{out_of_memory, raised, wrong_value};

/// Up to this scale, a picture takes a few hundredths of a second.
const BRIEF_SCALE: f32 = 2.0;

#[pyclass(name = "Scene", module = "tonga_balls._native", frozen)]
pub struct PyScene(Scene);

#[pymethods]
impl PyScene {
    /// A last move or winners that are given replace the record's own.
    #[new]
    #[pyo3(signature = (record, last_move=None, winners=None, pieces=true, lang=Lang::default()))]
    fn new(
        record: &PyRecord,
        last_move: Option<&Bound<'_, PyAny>>,
        winners: Option<Vec<usize>>,
        pieces: bool,
        lang: Lang,
    ) -> PyResult<Self> {
        let mut scene = Scene::of(&record.record, lang.0);
        if let Some(given) = last_move {
            let mv = read_move(record.record.last(), given)?;
            scene.mark(mv).map_err(|refusal| raised(given.py(), refusal))?;
        }
        (scene.winners, scene.has_pieces) = (winners.or(scene.winners), pieces);
        Ok(Self(scene))
    }

    fn svg(&self) -> String {
        self.0.with_words().to_svg()
    }

    fn flat_svg(&self) -> String {
        self.0.without_words().to_flat_svg()
    }

    fn png<'py>(&self, py: Python<'py>, scale: f32) -> PyResult<Bound<'py, PyBytes>> {
        rasterize(py, self.0.without_words(), scale)
    }
}

/// `color` is a letter of the palette, or its name.
#[pyfunction]
pub fn piece<'py>(
    game: &PyGame,
    color: &Bound<'py, PyAny>,
    scale: f32,
) -> PyResult<Bound<'py, PyBytes>> {
    let (game, text) = (game.0, args::text("color", color)?.to_lowercase());
    let is_meant = |&index: &u8| {
        text == game.letter(index).to_string() || text == coach::color_name(game, index)
    };
    let wanted = format!("one of the letters '{}', or its name", game.palette());
    let index = (0..game.palette().len() as u8).find(is_meant);
    let index = index.ok_or_else(|| wrong_value("color", &wanted, color))?;
    rasterize(color.py(), pictures::piece(game, index), scale)
}

/// The board for a terminal, and in Balls each seat's tray.
#[pyfunction]
pub fn board_in_terminal(
    record: &PyRecord,
    is_colored: bool,
    has_unicode: bool,
) -> (String, Vec<String>) {
    let (terminal, record) = (Terminal { is_colored, has_unicode }, &record.record);
    let trays = match record.last() {
        AnyState::Tonga(_) => Vec::new(),
        AnyState::Balls(state) => {
            (0..record.game().players()).map(|seat| terminal.tray(state, seat)).collect()
        }
    };
    (terminal.board(record.last(), record.moves().last()), trays)
}

fn rasterize(py: Python<'_>, picture: Picture, scale: f32) -> PyResult<Bound<'_, PyBytes>> {
    if !has_room(picture.png_bytes(scale)) {
        return Err(out_of_memory("a picture of this scale"));
    }
    let png = run_to_end(py, scale <= BRIEF_SCALE, move |control| {
        picture.to_png(scale, || control.is_stopped())
    })??;
    PyBytes::new_with(py, png.len(), |bytes| {
        bytes.copy_from_slice(&png);
        Ok(())
    })
}

type Point = (f64, f64);
type Push<'py> = PyResult<Option<Bound<'py, PyAny>>>;

#[pyclass(name = "Geometry", module = "tonga_balls._native", frozen)]
pub struct PyLayout(AnyGame, Layout);

#[pymethods]
impl PyLayout {
    #[new]
    fn new(game: &PyGame) -> Self {
        Self(game.0, Layout::of(game.0))
    }

    /// The picture's size, the corner of the cells, and a cell's side.
    fn measures(&self) -> ((u32, u32), (f32, f32), u32) {
        ((self.1.size.0 as u32, self.1.size.1 as u32), self.1.corner(), CELL as u32)
    }

    fn center(&self, cell: &Bound<'_, PyAny>) -> PyResult<(f32, f32)> {
        Ok(self.1.center(args::cell(cell, self.0.size())?))
    }

    fn arrow(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Option<(f32, f32)>> {
        Ok(self.1.arrow(read_move(&self.0.start(0), r#move)?))
    }

    fn cell_at(&self, point: Point) -> Option<String> {
        self.1.cell_at(point).map(|cell| self.0.cell(cell).to_string())
    }

    fn move_at<'py>(&self, py: Python<'py>, point: Point) -> Push<'py> {
        new_push(py, self.1.move_at(point))
    }

    fn swipe<'py>(&self, py: Python<'py>, start: Point, end: Point) -> Push<'py> {
        new_push(py, self.1.swipe(start, end))
    }
}

fn new_push(py: Python<'_>, push: Option<BallsMove>) -> Push<'_> {
    push.map(|push| new_move(py, AnyMove::Balls(push))).transpose()
}
