"""Install a local Pyodide for the JupyterLite test: ``make pyodide``.

Readers load Pyodide's full distribution. npm's package has only its core, so the packages that the
kernel needs come from PyPI, which has no browser builds of matplotlib, pandas or SciPy.
"""

import json
import subprocess
import sys
import tarfile
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_LOCK, PYODIDE_VERSION
from packaging.utils import canonicalize_name

FOLDER = Path(sys.prefix, f"pyodide-{PYODIDE_VERSION}")
PURE = ["ipython", "jedi", "micropip", "tqdm"]
NUMPY = "numpy==2.6.0"  # PyPI has no browser build of the version that Pyodide lists


def with_dependencies(names: list[str], packages: dict[str, Any]) -> set[str]:
    found: set[str] = set(map(canonicalize_name, names))
    return found.union(*(with_dependencies(packages[n]["depends"], packages) for n in found))


def add_packages(folder: Path) -> None:
    """Download the wheels into Pyodide's folder, and point its lock file at them."""
    lock = json.loads((folder / PYODIDE_LOCK).read_text(encoding="utf-8"))
    info, packages = lock["info"], lock["packages"]
    pins = [f"{name}=={packages[name]['version']}" for name in with_dependencies(PURE, packages)]
    options = [
        *("--quiet", "--no-deps", "--only-binary=:all:", f"--dest={folder}"),
        f"--platform=pyemscripten_{info['abi_version']}_wasm32",
        f"--python-version={info['python']}",
    ]
    subprocess.run([sys.executable, "-m", "pip", "download", *options, NUMPY, *pins], check=True)
    for wheel in folder.glob("*.whl"):
        entry = packages[canonicalize_name(wheel.name.split("-")[0])]
        entry.update(file_name=wheel.name, sha256=sha256(wheel.read_bytes()).hexdigest())
    (folder / PYODIDE_LOCK).write_text(json.dumps(lock), encoding="utf-8")


def main() -> None:
    if not FOLDER.exists():
        with TemporaryDirectory(dir=FOLDER.parent) as work:  # so that no half-made copy is left
            command = ["npm", "pack", "--silent", f"pyodide@{PYODIDE_VERSION}"]
            subprocess.run(command, cwd=work, check=True)
            with tarfile.open(next(Path(work).glob("*.tgz"))) as archive:
                archive.extractall(work, filter="data")
            add_packages(Path(work, "package"))
            Path(work, "package").rename(FOLDER)
    print(f"Pyodide is in {FOLDER}")


if __name__ == "__main__":
    main()
