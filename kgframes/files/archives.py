"""The format of every data file: a NumPy archive of plain arrays, with a kind and a format version."""

import json
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from kgframes import limits
from kgframes.errors import KgframesError
from kgframes.files.outputs import whole


def pack_json(value: Any) -> np.ndarray:
    return np.frombuffer(json.dumps(value, separators=(",", ":")).encode(), np.uint8)


def pack_lines(lines: Iterable[str]) -> np.ndarray:
    """Strings without line breaks as one array; much faster to read back than JSON."""
    return np.frombuffer("".join(line + "\n" for line in lines).encode(), np.uint8)


def save(path: Path, kind: str, version: int, arrays: dict[str, np.ndarray], compress: bool = True) -> None:
    """Write an archive. It appears whole or not at all, and equal arrays give equal bytes."""
    members = {"format": pack_json({"kind": kind, "version": version}), **arrays}
    with whole(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, array in members.items():
            member = zipfile.ZipInfo(f"{name}.npy")
            member.compress_type = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
            with archive.open(member, "w") as stream:
                np.save(stream, array, allow_pickle=False)


class DataFile:
    """An archive written by `save`. Each array is read when it is asked for."""

    def __init__(self, path: Path, kind: str, version: int) -> None:
        self.path, self.kind = path, kind
        header = self.json("format")
        if not isinstance(header, dict) or header.get("kind") != kind:
            raise self.refusal()
        if header.get("version") != version:
            raise KgframesError(
                f"{path} is a {kind} of format {header.get('version')}, and this kgframes reads "
                f"format {version}. Upgrade kgframes to open it."
            )

    def refusal(self) -> KgframesError:
        return KgframesError(f"{self.path} is not a kgframes {self.kind}, or it is damaged.")

    def __getitem__(self, name: str) -> np.ndarray:
        with open(self.path, "rb") as file:
            try:
                with zipfile.ZipFile(file) as archive, archive.open(f"{name}.npy") as stream:
                    if sum(member.file_size for member in archive.infolist()) <= limits.MODEL_BYTES:
                        return np.lib.format.read_array(stream, allow_pickle=False)
            except Exception as error:  # damage shows as a dozen kinds, from BadZipFile to OverflowError
                raise self.refusal() from error
        raise KgframesError(f"{self.path} is damaged, or unpacks to over {limits.MODEL_BYTES:,} bytes.")

    def json(self, name: str) -> Any:
        data = self[name].tobytes()
        try:
            return json.loads(data)
        except (ValueError, RecursionError) as error:
            raise self.refusal() from error

    def lines(self, name: str) -> list[str]:
        try:
            return self[name].tobytes().decode().split("\n")[:-1]
        except UnicodeDecodeError as error:
            raise self.refusal() from error
