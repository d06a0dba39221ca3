"""Carries converted models to a machine without a network."""

import io
import json
import re
import shutil
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from inkmatch.errors import InputError
from inkmatch.messages import Message
from inkmatch.models import library, registry

HASHES = "SHA256.json"
_MEMBER = re.compile(r"([a-z0-9-]+)/\w[\w .-]*")


def export(path: Path) -> tuple[list[str], str]:
    """Write the core models and any other installed ones. Gives their names and the archive's SHA-256."""
    models = [
        library.require(name) if model.core else library.installed(name)
        for name, model in registry.everything().items()
    ]
    files = {
        f"{m.name}/{file.name}": file for m in models if m for file in sorted(m.folder.iterdir()) if file.is_file()
    }
    listing, member = (
        json.dumps({name: library.sha256(file) for name, file in files.items()}).encode(),
        tarfile.TarInfo(HASHES),
    )
    member.size = len(listing)
    with tarfile.open(path, "w") as archive:
        archive.addfile(member, io.BytesIO(listing))
        for name, file in files.items():
            archive.add(file, name)
    return [model.name for model in models if model], library.sha256(path)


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
                        raise ValueError(Message("models-stray-file", name=name))
                    Path(scratch, found[1]).mkdir(exist_ok=True)
                    with Path(scratch, name).open("wb") as file:
                        shutil.copyfileobj(data, file)
                    if library.sha256(Path(scratch, name)) != digest:
                        raise ValueError(Message("models-wrong-hash", name=name))
            folders = sorted(Path(scratch).iterdir())
            for folder in folders:
                if json.loads((folder / library.MANIFEST).read_bytes())["recipe"] != library.recipe(
                    registry.everything()[folder.name]
                ):
                    raise ValueError(Message("models-other-release", name=folder.name))
        except (tarfile.TarError, KeyError, ValueError, FileNotFoundError, EOFError, AttributeError) as error:
            cause = Message("models-bad-archive", cause=str(error).splitlines()[0])
            raise InputError(str(path), cause) from error
        for folder in folders:
            with FileLock(library.home() / f"{folder.name}.lock"):
                library.remove(folder.name)
                folder.rename(library.home() / folder.name)
    return [folder.name for folder in folders]
