"""Plain, the speed baseline: what a user would script with transformers.

Run as `python plain.py VECTORS.npy PHOTO`, it is Plain's cold search.
"""

import sys

import numpy as np
import torch
from PIL import Image
from transformers import SiglipImageProcessorPil, SiglipVisionModel, logging

NAME = "google/siglip-base-patch16-224"


class Plain:
    def __init__(self, offline=False):
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        self.processor = SiglipImageProcessorPil.from_pretrained(NAME, local_files_only=offline)
        self.model = SiglipVisionModel.from_pretrained(NAME, local_files_only=offline).eval()

    def embed(self, paths):
        inputs = self.processor([Image.open(path).convert("RGB") for path in paths], return_tensors="pt")
        with torch.inference_mode():
            return torch.nn.functional.normalize(self.model(**inputs).pooler_output).numpy()

    def enrol(self, paths):
        return np.concatenate([self.embed(paths[start : start + 8]) for start in range(0, len(paths), 8)])

    def search(self, vectors, path):
        return np.argsort(-(vectors @ self.embed([path])[0]))[:20]


if __name__ == "__main__":
    print(Plain(offline=True).search(np.load(sys.argv[1]), sys.argv[2]))
