"""Takes over a folder's ONNX files, which OpenVINO reads as they are."""

import shutil
from pathlib import Path

import openvino

from inkmatch.errors import ModelError
from inkmatch.messages import Message
from inkmatch.models.export.checkpoint import Checkpoint


def export(checkpoint: Checkpoint, folder: Path) -> None:
    paths = sorted(checkpoint.folder.glob("*.onnx"))
    if checkpoint.name == "omniglue" and not {"omniglue", "sp_v6"} <= {path.stem for path in paths}:
        raise ModelError(Message("models-omniglue-files"))
    if checkpoint.name == "face" and len(paths) != 1:
        raise ModelError(Message("models-one-onnx"))
    for path in paths:
        openvino.Core().read_model(path)
        shutil.copyfile(path, folder / path.name)
