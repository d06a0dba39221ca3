"""Converts a sentence-transformers encoder that averages its tokens."""

import shutil
from pathlib import Path

import torch
from transformers import AutoModel

from inkmatch.models.export.checkpoint import Checkpoint, save_graph


def export(checkpoint: Checkpoint, folder: Path) -> None:
    model, tokens = checkpoint.load(AutoModel), torch.full((1, 9), 5)
    save_graph(folder / "text.xml", model, lambda ids: model(ids).last_hidden_state.mean(1), tokens, shapes=[[1, -1]])
    shutil.copyfile(checkpoint.folder / "tokenizer.json", folder / "tokenizer.json")
