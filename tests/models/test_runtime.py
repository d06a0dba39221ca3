import locale

from inkmatch.models import runtime
from inkmatch.models.dinov2 import Dinov2
from inkmatch.models.threads import in_parallel


def test_compiling_side_by_side_leaves_the_locale_alone():
    paths, before = [graph._path for graph in Dinov2.load().graphs.values()], locale.setlocale(locale.LC_CTYPE)
    locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
    try:
        for _ in range(6):
            list(in_parallel(lambda path: runtime.Graph(path).compiled(False), paths, 2))
            assert locale.setlocale(locale.LC_CTYPE) == "C.UTF-8"
    finally:
        locale.setlocale(locale.LC_CTYPE, before)
