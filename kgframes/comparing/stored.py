"""The settings that a knowledge base was built with."""

from kgframes.pipeline.settings import FILES, Settings
from kgframes.store import KnowledgeBase, layout


def settings_of(kb: KnowledgeBase) -> Settings:
    copies = {name: kb.path / layout.READINGS / kb.settings[name] for name in FILES if kb.settings.get(name)}
    return Settings().changed(kb.settings | copies)
