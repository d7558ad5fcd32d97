"""The one package that knows every stage: documents in, a knowledge base out."""

from kgframes.pipeline.jobs import add, build, remove
from kgframes.pipeline.settings import Settings

__all__ = ["Settings", "add", "build", "remove"]
