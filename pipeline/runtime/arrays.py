"""Named NumPy arrays in one `.npz` file."""

import zipfile
from pathlib import Path
from typing import BinaryIO

import numpy as np

Arrays = dict[str, np.ndarray]


def write_arrays(path: Path, arrays: Arrays, compress: bool = False) -> None:
    """Like `np.savez`, without its timestamps, so that equal models are equal files."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, array in arrays.items():
            entry = zipfile.ZipInfo(f"{name}.npy")
            entry.compress_type = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
            with archive.open(entry, "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def read_arrays(file: Path | BinaryIO) -> Arrays:
    """All of a file's arrays. Pickled objects are refused, so reading runs no code."""
    with np.load(file, allow_pickle=False) as arrays:
        return dict(arrays)
