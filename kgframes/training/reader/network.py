"""The reader's two networks: one reads a sentence, the other finds the arguments of each target in it."""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from kgframes.lexicon import framenet, wordnet
from kgframes.reading.senses import LEXNAMES
from kgframes.reading.units import MATCH_KINDS
from kgframes.training.reader.inventory import Inventory

WIDTH = 192  # of the layers that see a target
ROLE_WIDTH = 96
SENSE_WIDTH = 48  # of what is learned of a frequent concept, beside its lexicon vector
REACH = 16  # distances beyond it look alike
ABSENT = -1e4


class Layer(nn.Module):
    """A transformer layer, normalized after each part as in BERT, or before it if trained from nothing."""

    def __init__(self, width: int, inner: int, heads: int, norm_first: bool) -> None:
        super().__init__()
        self.heads, self.norm_first = heads, norm_first
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, inner), nn.Linear(inner, width)
        self.norm1, self.norm2 = nn.LayerNorm(width, 1e-12), nn.LayerNorm(width, 1e-12)

    def copy_bert(self, layer: Any) -> None:
        parts = (layer.attention.self.query, layer.attention.self.key, layer.attention.self.value)
        self.qkv.load_state_dict({k: torch.cat([getattr(p, k) for p in parts]) for k in ("weight", "bias")})
        self.out, self.norm1 = layer.attention.output.dense, layer.attention.output.LayerNorm
        self.up, self.down, self.norm2 = layer.intermediate.dense, layer.output.dense, layer.output.LayerNorm

    def attend(self, x: Tensor, bias: Tensor | None) -> Tensor:
        size = self.out.in_features // self.heads
        q, k, v = (
            self.qkv(x).reshape(x.shape[0], -1, 3 * self.heads, size).transpose(1, 2).split(self.heads, 1)
        )
        scores = q @ k.transpose(2, 3) * size**-0.5
        weights = (scores if bias is None else scores + bias).softmax(-1)
        return self.out((weights @ v).transpose(1, 2).flatten(2))

    def forward(self, x: Tensor, bias: Tensor | None) -> Tensor:
        if self.norm_first:
            x = x + drop(self.attend(self.norm1(x), bias), self.training)
            return x + drop(self.down(F.gelu(self.up(self.norm2(x)))), self.training)
        x = self.norm1(x + drop(self.attend(x, bias), self.training))
        return self.norm2(x + drop(self.down(F.gelu(self.up(x))), self.training))


class WordScores(NamedTuple):
    """Each of shape (sentences, words, ...)."""

    states: Tensor
    tags: Tensor
    names: Tensor
    arcs: Tensor  # the root points at itself
    relations: Tensor
    targets: Tensor
    frames: Tensor
    senses: Tensor  # against a concept's lexicon vector, lexicographer file and learned vector


class SentenceNetwork(nn.Module):
    def __init__(self, base: Any, depth: int, frozen: int, inventory: Inventory) -> None:
        super().__init__()
        size, config = base.config.hidden_size, base.config
        self.pieces, self.norm = base.embeddings.word_embeddings, base.embeddings.LayerNorm
        positions = (
            base.embeddings.position_embeddings.weight + base.embeddings.token_type_embeddings.weight[0]
        )
        self.positions = nn.Buffer(positions.detach())
        self.encoder = nn.ModuleList()
        for original in base.encoder.layer[:depth]:
            layer = Layer(size, config.intermediate_size, config.num_attention_heads, norm_first=False)
            layer.copy_bert(original)
            self.encoder.append(layer)
        self.frozen = frozen
        for module in (self.pieces, self.norm, self.encoder[:frozen]):
            module.requires_grad_(False)

        self.cases = embedding(4, size, 0.0)
        self.kinds = embedding(MATCH_KINDS, 64)
        self.sizes = [WIDTH, 128, 128, 128, 64, 256]
        self.project = nn.Linear(size, sum(self.sizes))
        self.tags, self.names = nn.Linear(128, len(inventory.tags)), nn.Linear(128, len(inventory.names))
        self.arc_query, self.distances = nn.Linear(128, 128), embedding(2 * REACH + 1, 1)
        self.relation_hidden, self.relations = nn.Linear(256, 128), nn.Linear(128, len(inventory.relations))
        self.targets = nn.Linear(64, 1)
        self.frames = Family(inventory.frame_families, 256, unit_rows(framenet().vectors))
        self.senses = nn.Linear(size, wordnet().vectors.shape[1] + LEXNAMES + SENSE_WIDTH)
        self.concepts = embedding(len(inventory.frequent_concepts) + 1, SENSE_WIDTH, padding_idx=0)
        self.sense_prior, self.unit_prior = nn.Linear(2, 1, bias=False), nn.Linear(1, 1, bias=False)
        nn.init.constant_(self.sense_prior.weight, 0.6)
        nn.init.constant_(self.unit_prior.weight, 0.7)

    def forward(
        self, pieces: Tensor, cases: Tensor, firsts: Tensor, kinds: Tensor, heads: Tensor | None = None
    ) -> WordScores:
        """`firsts` is each word's first piece, 0 for padding. Training gives the true `heads`."""
        bias = (pieces == 0)[:, None, None] * ABSENT if self.training else None
        x = self.norm(self.pieces(pieces) + self.positions[: pieces.shape[1]])
        for number, layer in enumerate(self.encoder):
            layer.training = self.training and number >= self.frozen
            x = layer(x + self.cases(cases) if number == self.frozen else x, bias)
        words = drop(take(x, firsts), self.training)
        states, tag, dependent, governor, target, frame = self.project(words).split(self.sizes, -1)
        tag, dependent, governor = F.gelu(tag), F.gelu(dependent), F.gelu(governor)
        arcs = self.arc_query(dependent) @ governor.transpose(1, 2) * 0.2
        arcs = arcs + 4 * self.distances(distances(firsts))[..., 0] + (firsts == 0)[:, None] * ABSENT
        pair = torch.cat([dependent, take(governor, arcs.argmax(-1) if heads is None else heads)], -1)
        return WordScores(
            states,
            self.tags(tag),
            self.names(tag),
            arcs,
            self.relations(F.gelu(self.relation_hidden(pair))),
            self.targets(F.gelu(target + 4 * self.kinds(kinds)))[..., 0],
            frame,
            self.senses(words),
        )


class SpanScores(NamedTuple):
    """exp(score) of role r over words i to j is starts[r, i] * spans[i, j] * ends[r, j]; no span is 1."""

    starts: Tensor
    ends: Tensor
    spans: Tensor
    by_role: Tensor  # the total over a role's spans, and none
    by_span: Tensor  # the total over a span's roles
    by_word: Tensor  # the total over all roles and spans that cover a word, and none


class ArgumentNetwork(nn.Module):
    def __init__(self, inventory: Inventory, role_names: Tensor) -> None:
        super().__init__()
        self.frames = Family(inventory.frame_families, ROLE_WIDTH, unit_rows(framenet().vectors))
        names = [inventory.role_names[role] for _, role in inventory.roles]
        core = torch.tensor([[framenet().frames[frame].roles[role].core] for frame, role in inventory.roles])
        self.roles = Family(
            inventory.role_families, ROLE_WIDTH, torch.cat([role_names[names], core], 1), names
        )
        self.offsets, self.source = embedding(2 * REACH + 2, WIDTH, 0.2), embedding(2, WIDTH, 0.05)
        self.context = nn.Linear(WIDTH + ROLE_WIDTH, WIDTH)
        self.layers = nn.ModuleList(Layer(WIDTH, 2 * WIDTH, 6, norm_first=True) for _ in range(3))
        self.distances, self.norm = embedding(2 * REACH + 1, 6), nn.LayerNorm(WIDTH)
        with torch.no_grad():  # heads start out looking at the neighbors, near words or everything
            offset = torch.arange(-REACH, REACH + 1.0)[:, None] - torch.tensor([-1, 1, 0, 0, 0, 0])
            self.distances.weight.copy_(-offset.abs() * torch.tensor([1, 1, 0.4, 0.1, 0, 0]) / 4)
        self.role_input, self.role_context = nn.Linear(ROLE_WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.queries = nn.Linear(WIDTH, 3 * ROLE_WIDTH + 1)
        self.keys, self.lengths = nn.Linear(WIDTH, 3 * ROLE_WIDTH + 128), embedding(2 * REACH + 1, 1)

    def forward(
        self, states: Tensor, real: Tensor, marks: Tensor, frames: Tensor, roles: Tensor, source: Tensor
    ) -> SpanScores:
        """One row per target. `real` and `marks` flag words and target words; padding `roles` are zeros."""
        place = torch.arange(marks.shape[1], device=marks.device)
        first = marks.argmax(1, keepdim=True)
        offsets = torch.where(marks > 0, 2 * REACH + 1, (place - first).clamp(-REACH, REACH) + REACH)
        context = self.context(torch.cat([take(states, first), frames[:, None]], -1))
        x = states + self.offsets(offsets) + context + self.source(source)[:, None]
        apart = distances(marks)
        bias = 4 * self.distances(apart).permute(2, 0, 1) + (1 - real)[:, None, None] * ABSENT
        for layer in self.layers:
            x = layer(x, bias)
        x = self.norm(x)

        hidden = F.gelu(self.role_input(roles) + self.role_context(take(x, first)))
        *queries, presence = self.queries(hidden).split([ROLE_WIDTH] * 3 + [1], -1)
        *keys, left, right = self.keys(x).split([ROLE_WIDTH] * 3 + [64, 64], -1)
        start, end, inside = (
            (q + roles) @ k.transpose(1, 2) * 0.15 for q, k in zip(queries, keys, strict=True)
        )
        # What a span holds counts too: a bounded running sum, so that it splits into a start and an end.
        inside = inside.tanh() * 0.5 * real[:, None]
        total = inside.cumsum(-1)
        total = total - total[..., -1:] / 2
        present = (roles.abs().sum(-1, keepdim=True) > 0) * real[:, None]
        starts = _bounded_exp(start + presence - 4 - total + inside) * present
        ends = _bounded_exp(end + total) * present
        ordered = (place[:, None] <= place).float()
        spans = _bounded_exp(left @ right.transpose(1, 2) * 0.15 + 4 * self.lengths(apart)[..., 0]) * ordered
        by_span = spans * (starts.transpose(1, 2) @ ends)
        by_word = 1 + (by_span @ ordered.T * ordered).sum(1)
        return SpanScores(starts, ends, spans, 1 + (starts @ spans * ends).sum(-1), by_span, by_word)


class Family(nn.Module):
    """Vectors of frames or roles: the sum of their own and their ancestors', and a map of fixed features."""

    def __init__(
        self, families: list[list[int]], width: int, features: Tensor, names: list[int] | None = None
    ) -> None:
        super().__init__()
        if names:
            families = [[*row, len(names) + name] for row, name in zip(families, names, strict=True)]
        padding, longest = max(map(max, families)) + 1, max(map(len, families))
        self.members = nn.Buffer(torch.tensor([row + [padding] * (longest - len(row)) for row in families]))
        self.features = nn.Buffer(features.float())
        self.own = nn.EmbeddingBag(padding + 1, width, mode="sum", padding_idx=padding)
        nn.init.normal_(self.own.weight, std=0.02)
        self.mapped = nn.Linear(features.shape[1], width)

    def forward(self, rows: Tensor | slice = slice(None)) -> Tensor:
        return self.own(self.members[rows]) + self.mapped(self.features[rows])


def _bounded_exp(scores: Tensor) -> Tensor:
    """A product of three stays within float32."""
    return (25 * (scores / 25).tanh()).exp()


def drop(x: Tensor, training: bool) -> Tensor:
    """Dropout with one mask per sentence: drawing one for each word is slow on a CPU."""
    return x * F.dropout(torch.ones_like(x[:, :1]), 0.08) if training else x


def take(states: Tensor, places: Tensor) -> Tensor:
    """states[row, places[row]] for each row."""
    rows = torch.arange(states.shape[0], device=states.device)[:, None]
    return F.embedding(places + rows * states.shape[1], states.flatten(0, 1))


def distances(words: Tensor) -> Tensor:
    place = torch.arange(words.shape[1], device=words.device)
    return (place - place[:, None]).clamp(-REACH, REACH) + REACH


def embedding(
    count: int, width: int, deviation: float = 0.02, padding_idx: int | None = None
) -> nn.Embedding:
    weights = torch.randn(count, width) * deviation
    if padding_idx is not None:
        weights[padding_idx] = 0
    return nn.Embedding.from_pretrained(weights, freeze=False, padding_idx=padding_idx)


def unit_rows(vectors: np.ndarray) -> Tensor:
    return F.normalize(torch.from_numpy(vectors.astype(np.float32)))
