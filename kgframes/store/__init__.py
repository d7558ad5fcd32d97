"""The knowledge base on disk: publish, query, export."""

from kgframes.store.knowledge_base import KnowledgeBase
from kgframes.store.results import Result

open = KnowledgeBase

__all__ = ["KnowledgeBase", "Result", "open"]
