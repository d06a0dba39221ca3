"""Carries converted models to a machine without a network."""

import hashlib
import io
import json
import re
import shutil
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from inkmatch.errors import InputError
from inkmatch.models import library, registry

HASHES = "SHA256.json"
_MEMBER = re.compile(r"([a-z0-9-]+)/\w[\w .-]*")


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def export(path: Path) -> tuple[list[str], str]:
    """Write the core models and any other installed ones. Gives their names and the archive's SHA-256."""
    models = [
        library.require(name) if model.core else library.installed(name)
        for name, model in registry.everything().items()
    ]
    files = {f"{m.name}/{file.name}": file for m in models if m for file in sorted(m.folder.iterdir())}
    listing, member = (
        json.dumps({name: _sha256(file) for name, file in files.items()}).encode(),
        tarfile.TarInfo(HASHES),
    )
    member.size = len(listing)
    with tarfile.open(path, "w") as archive:
        archive.addfile(member, io.BytesIO(listing))
        for name, file in files.items():
            archive.add(file, name)
    return [model.name for model in models if model], _sha256(path)


def install(path: Path) -> list[str]:
    """Nothing is installed unless every file is there with its listed hash."""
    library.home().mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=library.home()) as scratch:
        try:
            with tarfile.open(path) as archive:
                hashes = json.load(archive.extractfile(HASHES) or io.BytesIO())
                for name, digest in hashes.items():
                    found = _MEMBER.fullmatch(name)
                    if not (found and found[1] in registry.everything() and (data := archive.extractfile(name))):
                        raise ValueError(f"{name} is no model's file")
                    Path(scratch, found[1]).mkdir(exist_ok=True)
                    with Path(scratch, name).open("wb") as file:
                        shutil.copyfileobj(data, file)
                    if _sha256(Path(scratch, name)) != digest:
                        raise ValueError(f"{name} does not have its listed hash")
            folders = sorted(Path(scratch).iterdir())
            for folder in folders:
                if json.loads((folder / library.MANIFEST).read_bytes())["recipe"] != library.recipe(
                    registry.everything()[folder.name]
                ):
                    raise ValueError(f"{folder.name} was converted by another release")
        except (tarfile.TarError, KeyError, ValueError, FileNotFoundError, EOFError, AttributeError) as error:
            cause = (
                f"it is not a whole archive of this release's `inkmatch models export` ({str(error).splitlines()[0]})"
            )
            raise InputError(str(path), cause) from error
        for folder in folders:
            with FileLock(library.home() / f"{folder.name}.lock"):
                library.remove(folder.name)
                folder.rename(library.home() / folder.name)
    return [folder.name for folder in folders]
