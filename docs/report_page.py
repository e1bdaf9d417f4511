"""Makes the README's picture of a report: the page of the bundled bot game's PDF with the note on the landing."""

import subprocess
from io import BytesIO
from pathlib import Path

from PIL import Image

from replay.export.formats import export
from service.examples import example_archives

PICTURE = Path(__file__).with_name("images") / "report.png"
PHRASE = "Inchon, as in history."


def poppler(pdf: bytes, *command: str) -> bytes:
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout


def main() -> None:
    pdf = export(max(example_archives(), key=lambda one: len(one.entries)), "pdf").content
    pages = poppler(pdf, "pdftotext", "-", "-").decode().split("\f")
    number = next(number for number, text in enumerate(pages, 1) if PHRASE in text)
    drawn = poppler(pdf, "pdftoppm", "-png", "-r", "110", "-f", str(number), "-singlefile", "-")
    Image.open(BytesIO(drawn)).quantize(256, Image.Quantize.MAXCOVERAGE).save(PICTURE, optimize=True)
    print(f"{PICTURE}: page {number}, {PICTURE.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
