"""The two networks as one model, and what it is asked to learn from a batch."""

from collections.abc import Sequence
from math import log
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from transformers import AutoModel, AutoTokenizer

from kgframes.lexicon import framenet, wordnet
from kgframes.reading.senses import LEXNAMES, sense_priors
from kgframes.reading.units import match_kind, match_units
from kgframes.reading.words import Pieces
from kgframes.training.reader.examples import Example
from kgframes.training.reader.inventory import Inventory
from kgframes.training.reader.network import (
    ABSENT,
    ArgumentNetwork,
    SentenceNetwork,
    WordScores,
    unit_rows,
)

WEIGHTS = {
    **{"tags": 0.3, "names": 0.3, "arcs": 0.6, "relations": 0.4},
    **{"targets": 1.0, "frames": 0.6, "any frame": 0.15, "senses": 0.8, "arguments": 0.5},
}


class Model(nn.Module):
    def __init__(self, encoder: str, depth: int, frozen: int, inventory: Inventory) -> None:
        super().__init__()
        base, tokenizer = AutoModel.from_pretrained(encoder), AutoTokenizer.from_pretrained(encoder)
        self.inventory = inventory
        self.vocabulary = tokenizer.convert_ids_to_tokens(list(range(tokenizer.vocab_size)))
        self.pieces = Pieces(self.vocabulary)
        self.sentences = SentenceNetwork(base, depth, frozen, inventory)
        name_pieces = (tokenizer(name.replace("_", " ")).input_ids[1:-1] for name in inventory.role_names)
        names = torch.stack([self.sentences.pieces.weight[ids].mean(0) for ids in name_pieces])
        self.arguments = ArgumentNetwork(inventory, F.normalize(names - names.mean(0)))
        learned = torch.zeros(len(wordnet()), dtype=torch.long)
        learned[inventory.frequent_concepts] = torch.arange(1, len(inventory.frequent_concepts) + 1)
        self.learned = nn.Buffer(learned, persistent=False)
        self.vectors = nn.Buffer(unit_rows(wordnet().vectors), persistent=False)
        self.lexnames = nn.Buffer(torch.tensor(wordnet().lexnames).long(), persistent=False)

    def forward(self, source: str, batch: list[Example]) -> dict[str, Tensor]:
        """The losses that the batch has labels for, each a mean."""
        pieces, cases, firsts = map(
            self._pad, zip(*(self.pieces.encode(e.words) for e in batch), strict=True)
        )
        matches = [match_units([word.lower() for word in example.words]) for example in batch]
        kinds = self._pad([[match_kind(found) for found in row] for row in matches])
        heads = self._pad([[row[1] for row in e.syntax] for e in batch], -1, firsts.shape[1])
        scores = self.sentences(pieces, cases, firsts, kinds, heads.clamp(0))
        losses = self._syntax(batch, scores, heads) if heads.max() >= 0 else {}
        if any(example.senses for example in batch):
            losses["senses"] = self._senses(batch, scores)
        if any(example.targets for example in batch):
            losses |= self._frames(batch, scores, source == "full text")
        if any(target.arguments is not None for example in batch for target in example.targets):
            losses["arguments"] = self._arguments(batch, scores, firsts > 0, source == "full text")
        if source == "full text":
            losses["targets"] = self._targets(batch, scores, kinds > 0)
        return losses

    def _syntax(self, batch: list[Example], scores: WordScores, heads: Tensor) -> dict[str, Tensor]:
        labels = {"arcs": heads}
        for name, column in (("tags", 0), ("relations", 2), ("names", 3)):
            numbers = getattr(self.inventory, name)
            rows = [[numbers.get(row[column], -1) for row in example.syntax] for example in batch]
            labels[name] = self._pad(rows, -1, heads.shape[1]).masked_fill(heads < 0, -1)
        return {
            name: F.cross_entropy(getattr(scores, name).flatten(0, 1), gold.flatten(), ignore_index=-1)
            for name, gold in labels.items()
        }

    def _targets(self, batch: list[Example], scores: WordScores, known: Tensor) -> Tensor:
        gold = torch.zeros_like(scores.targets)
        for row, example in enumerate(batch):
            gold[row, [target.words[0] for target in example.targets]] = 1
        # Annotators covered some sentences far less than others: learn which words, not how many.
        marked, others = (gold * known).sum(1, keepdim=True), ((1 - gold) * known).sum(1, keepdim=True)
        logits = scores.targets + ((marked + 2) / (others + 2)).log()
        return F.binary_cross_entropy_with_logits(
            logits, gold, known.float(), reduction="sum"
        ) / known.sum().clamp(1)

    def _frames(self, batch: list[Example], scores: WordScores, full_text: bool) -> dict[str, Tensor]:
        frames, counts = framenet().frames, self.inventory.unit_counts
        targets = [(row, target) for row, example in enumerate(batch) for target in example.targets]
        queries = scores.frames[[row for row, _ in targets], [target.words[0] for _, target in targets]]
        logits = queries @ self.sentences.frames().T
        # The right frame comes first. Its count leaves this very annotation out, as it will be for new text.
        choices = [
            (t.lemma, list(dict.fromkeys([t.frame, *framenet().dictionary.get(t.lemma, ())])))
            for _, t in targets
        ]
        numbers = self._pad([[frames[name].number for name in names] for _, names in choices], -1)
        priors = self._pad(
            [
                [log(max(counts[lemma, name] - (name == names[0]), 0) + 0.5) for name in names]
                for lemma, names in choices
            ]
        )
        among = logits.gather(1, numbers.clamp(0)) + (numbers < 0) * ABSENT
        among = among + full_text * self.sentences.unit_prior(priors[..., None])[..., 0]
        return {
            "frames": -among.log_softmax(1)[:, 0].mean(),
            "any frame": F.cross_entropy(logits, numbers[:, 0]),
        }

    def _senses(self, batch: list[Example], scores: WordScores) -> Tensor:
        rows, places, choices, priors, gold = [], [], [], [], []
        for row, example in enumerate(batch):
            for place, lemma, concept in example.senses:
                concepts, counts = wordnet().senses(lemma), wordnet().sense_counts(lemma)
                right = concepts.index(concept)
                counts[right] = max(0, counts[right] - 1)
                rows.append(row)
                places.append(place)
                choices.append(concepts)
                priors.append(torch.from_numpy(sense_priors(counts)))
                gold.append(right)
        numbers = self._pad(choices, -1)
        lexnames = F.one_hot(self.lexnames[numbers], LEXNAMES)
        keys = torch.cat(
            [self.vectors[numbers], lexnames, self.sentences.concepts(self.learned[numbers])], -1
        )
        prior = self.sentences.sense_prior(nn.utils.rnn.pad_sequence(priors, True).to(keys))
        logits = (keys @ scores.senses[rows, places][..., None] + prior)[..., 0] + (numbers < 0) * ABSENT
        return F.cross_entropy(logits, torch.tensor(gold, device=logits.device))

    def _arguments(self, batch: list[Example], scores: WordScores, real: Tensor, full_text: bool) -> Tensor:
        """Each role picks its span or none, and each word the role and span that cover it or none."""
        targets = [(row, t) for row, e in enumerate(batch) for t in e.targets if t.arguments is not None]
        rows = [row for row, _ in targets]
        frames = [framenet().frames[target.frame] for _, target in targets]
        marks = self._pad([[int(at in t.words) for at in range(real.shape[1])] for _, t in targets])
        numbers = self._pad([[self.inventory.roles[f.name, role] for role in f.roles] for f in frames], -1)
        roles = (
            self.arguments.roles(numbers.flatten()).unflatten(0, numbers.shape) * (numbers >= 0)[..., None]
        )
        frame_vectors = self.arguments.frames(self._pad([[frame.number for frame in frames]])[0])
        source = torch.full_like(numbers[:, 0], not full_text)
        found = self.arguments(scores.states[rows], real[rows].float(), marks, frame_vectors, roles, source)

        by_role, by_word = torch.zeros_like(found.by_role), torch.zeros_like(found.by_word)
        weights = torch.ones_like(by_word)
        gold = [
            (number, list(frame.roles).index(role), first, last)
            for number, (frame, (_, target)) in enumerate(zip(frames, targets, strict=True))
            for role, first, last in target.arguments or ()
        ]
        if gold:
            t, r, i, j = self._pad(gold).T
            right = found.starts[t, r, i] * found.spans[t, i, j] * found.ends[t, r, j]
            place = torch.arange(real.shape[1], device=real.device)
            covers = ((i[:, None] <= place) & (place <= j[:, None])).float()
            by_role = by_role.index_put((t, r), right, accumulate=True)
            by_word = by_word.index_add(0, t, covers * right[:, None])
            weights = (1 / (j - i + 1)[:, None] * covers).float()  # a span counts once, however long
            weights = torch.zeros_like(by_word).index_add(0, t, weights)
        weights = torch.where(by_word > 0, weights, 0.4)
        role_loss = found.by_role.log() - torch.where(by_role > 0, by_role, 1).log()
        word_loss = found.by_word.log() - torch.where(by_word > 0, by_word, 1).log()
        return (role_loss.sum() + (word_loss * weights).sum()) / (2 * len(targets))

    def _pad(self, rows: Sequence[Sequence[Any]], padding: int = 0, width: int = 0) -> Tensor:
        width = max(width, *map(len, rows))
        return torch.tensor(
            [[*row, *[padding] * (width - len(row))] for row in rows], device=self.learned.device
        )
