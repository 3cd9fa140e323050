"""The models, one to a file. Each is a frozen dataclass of parameters with three methods."""

from catlib.models.alcove import ALCOVE
from catlib.models.alcove1992 import ALCOVE1992
from catlib.models.configural import ConfiguralCue
from catlib.models.context import ContextModel
from catlib.models.dalr import DALR
from catlib.models.rational import Rational

__all__ = [
    "ALCOVE",
    "ALCOVE1992",
    "DALR",
    "ConfiguralCue",
    "ContextModel",
    "Rational",
]
