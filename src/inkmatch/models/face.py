"""An ArcFace-style ONNX model: an aligned face of 112 x 112 in, a vector out."""

import cv2

from inkmatch.models.adapter import Adapter, resized
from inkmatch.records import Array, Pixels, unit


class FaceModel(Adapter):
    name = "face"

    def embed(self, face: Pixels) -> Array:
        (graph,) = self.graphs.values()
        return unit(graph(cv2.dnn.blobFromImage(resized(face, 112, 112), 1 / 127.5, mean=(127.5,) * 3))[0].ravel())
