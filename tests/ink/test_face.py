import cv2
import numpy as np

from inkmatch import fitted
from inkmatch.ink import face
from inkmatch.models.adapter import resized


def test_an_arcface_model_gets_the_eyes_where_it_expects_them():
    mean_face = resized(fitted.load("faces")["outline.photo"], face.SIDE, face.SIDE)
    given = resized(mean_face[face.FOR_ARCFACE], 112, 112)
    eyes = [np.add(cv2.minMaxLoc(given[30:70, left : left + 30])[2], (left, 30)) for left in (24, 58)]
    assert np.abs(np.subtract(eyes, [(38.3, 51.7), (73.5, 51.5)])).max() < 2.5
