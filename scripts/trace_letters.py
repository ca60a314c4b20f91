"""Write the outlines of the pictures' letters, from the DejaVu Sans that Matplotlib ships.

Run it when a label needs a letter that `LETTERS` lacks.
"""

from pathlib import Path

import matplotlib
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

LETTERS = "+0123456789abcdefghijk"
TARGET = Path(__file__).resolve().parent.parent / "rust/pictures/src/output/letters.txt"


def main() -> None:
    font = TTFont(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))
    glyphs, lines = font.getGlyphSet(), []
    for letter in LETTERS:
        glyph, pen = glyphs[font.getBestCmap()[ord(letter)]], SVGPathPen(glyphs, "{:g}".format)
        # A font's y axis points up, and a picture's down.
        glyph.draw(TransformPen(pen, (1, 0, 0, -1, 0, 0)))
        lines.append(f"{letter} {glyph.width} {pen.getCommands()}")
    TARGET.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
