"""Fetching and reading the files that hold the authors' trials, each pinned to one version."""

import csv
import sys
import warnings
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pandas as pd

HOST = "https://raw.githubusercontent.com"
PINS = Path(__file__).with_suffix(".csv").read_text(encoding="utf-8").splitlines()
FILES = {row["file"]: row for row in csv.DictReader(PINS)}


def address(file: str) -> str:
    """Where a file is downloaded from."""
    return HOST + "/{repository}/{commit}/{path}".format_map(FILES[file])


def read(file: str, folder: str | Path | None) -> pd.DataFrame:
    """The table in one of the files, taken from `folder` or else downloaded and cached."""
    pooch, rdata, checksum = _need("pooch"), _need("rdata"), FILES[file]["sha256"]
    path = _download(file, checksum) if folder is None else Path(folder).expanduser() / file
    if not path.is_file():
        raise FileNotFoundError(f"There is no {path}. It comes from {address(file)}")
    if pooch.file_hash(path) != checksum:
        raise ValueError(
            f"{path} is damaged or another version: its checksum is not that of {address(file)}"
        )
    if path.suffix == ".txt":
        return pd.read_csv(path, sep=r"\s+", comment="#", names=FILES[file]["columns"].split())
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Missing constructor")  # a tibble becomes a data frame
        return rdata.read_rda(path)[path.stem].rename(columns=str)


def _need(package: str) -> ModuleType:
    try:
        return import_module(package)
    except ModuleNotFoundError as error:
        if sys.platform == "emscripten":
            raise RuntimeError(
                "The trial files cannot be read in a browser. Download the notebook and run it on "
                "your own computer, or use the group summaries in data.table, which work here."
            ) from None
        raise ModuleNotFoundError(
            "Reading the trial files needs two more packages: pip install pooch rdata"
        ) from error


def _download(file: str, checksum: str) -> Path:
    import pooch
    import requests

    try:
        return Path(pooch.retrieve(address(file), checksum, file, pooch.os_cache("catlib")))
    except requests.RequestException as error:
        raise ConnectionError(
            f"Could not download {address(file)} ({type(error).__name__}). The first use needs a "
            "network. Without one, copy the file into a folder and name that folder, or use the "
            "group summaries in data.table, which come with the library."
        ) from None
