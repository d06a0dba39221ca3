"""Prints the HTTP API's OpenAPI description, from which `make lint` derives the types that the pages are held to."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import inkmatch
from inkmatch.web.app import create

if __name__ == "__main__":
    with TemporaryDirectory() as scratch, inkmatch.Gallery.open(Path(scratch, "gallery"), create=True) as gallery:
        print(json.dumps(create(gallery).openapi()))
