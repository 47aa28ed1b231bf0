"""Named NumPy arrays in one `.npz` file."""

import zipfile
from pathlib import Path
from typing import BinaryIO

import numpy as np

Arrays = dict[str, np.ndarray]


def write_arrays(path: Path, arrays: Arrays) -> None:
    """Like `np.savez`, without its timestamps, so that equal models are equal files."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def read_arrays(file: Path | BinaryIO) -> Arrays:
    """All of a file's arrays. Pickled objects are refused, so reading runs no code."""
    with np.load(file, allow_pickle=False) as arrays:
        return dict(arrays)
