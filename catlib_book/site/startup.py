"""Each kernel's first code. It keeps the names in displays.py out of the page's own namespace."""

import runpy
from pathlib import Path

runpy.run_path(str(Path(__file__).with_name("displays.py")))
del runpy, Path
