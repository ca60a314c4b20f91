"""The seven ways, besides leaving it, to turn or mirror a square array."""

import numpy as np

SYMMETRIES = {
    "quarter": np.rot90,
    "half": lambda cells: np.rot90(cells, 2),
    "three_quarters": lambda cells: np.rot90(cells, 3),
    "left_right": np.fliplr,
    "top_bottom": np.flipud,
    "diagonal": np.transpose,
    "antidiagonal": lambda cells: np.rot90(cells, 2).T,
}
