"""Named NumPy arrays in one `.npz` file."""

import io
import zipfile
from pathlib import Path
from typing import BinaryIO

import numpy as np

Arrays = dict[str, np.ndarray]


def npz_bytes(arrays: Arrays, compress: bool = False) -> bytes:
    """Return an `.npz` file's content. Unlike `np.savez` it has no timestamps, so equal arrays give equal bytes."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, array in arrays.items():
            entry = zipfile.ZipInfo(f"{name}.npy")
            entry.compress_type = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
            with archive.open(entry, "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, allow_pickle=False)
    return content.getvalue()


def read_arrays(file: Path | BinaryIO) -> Arrays:
    """Read all arrays of an `.npz` file. Pickled objects are refused, so reading runs no code."""
    with np.load(file, allow_pickle=False) as arrays:
        return dict(arrays)


def below(arrays: Arrays, prefix: str) -> Arrays:
    """Return the arrays whose dotted names begin with these parts, under the rest of their names."""
    return {name[len(prefix) + 1 :]: array for name, array in arrays.items() if name.startswith(f"{prefix}.")}
