"""A picture of how one frame's instances cluster."""

from collections import Counter
from difflib import get_close_matches
from pathlib import Path

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from kgframes.clustering import cluster
from kgframes.clustering.linkage import full_tree
from kgframes.clustering.publishing import describe, public_instance
from kgframes.errors import KgframesError, needs_extra
from kgframes.measures.points import points_of
from kgframes.pipeline.settings import Settings
from kgframes.store import KnowledgeBase
from kgframes.table import InstanceTable

with needs_extra("plot"):
    from matplotlib import rc_context
    from matplotlib.figure import Figure

FORMATS = (".png", ".svg", ".pdf")
_LEAVES_PER_CLUSTER = 3
_INSTANCES = 4_000  # in the tree; above that, each content keeps its share of them


def plot(kb: KnowledgeBase, frame: str, path: Path, clusters: int = 20) -> None:
    """The dendrogram of a frame's largest clusters, each shown by its clustroid and commonest members."""
    if path.suffix.lower() not in FORMATS:
        raise KgframesError(f"{path}: a picture's name must end in one of {' '.join(FORMATS)}.")
    settings, (frame, table) = Settings.restored(kb.settings, kb.path), _frame_table(kb, frame)
    result = cluster(table, settings.threshold, settings.linkage, min_size=1, **settings.measure_options)
    rows: Counter[int] = Counter()
    names, clustroids = {}, set()
    instance_iris = {instance.iri for instance in table.instances}
    for prototype in sorted(result.prototypes, key=lambda each: -each.support)[:clusters]:
        members, central = (
            Counter(table.content[prototype.members].tolist()),
            table.content[prototype.clustroid],
        )
        rows.update(members)
        for row in list(dict.fromkeys([central, *dict(members.most_common())]))[:_LEAVES_PER_CLUSTER]:
            shown = describe(public_instance(table.instances[table.representative(row)], instance_iris))
            count = f"{members[row]} of {prototype.support}" if row == central else members[row]
            names[row] = f"{shown.removeprefix(f'{frame}: ')} ({count})"
        clustroids.add(central)
    if len(names) < 2:
        raise KgframesError(f"There is no tree to draw: all that would be shown of {frame} says the same.")

    thinning = min(1, _INSTANCES / rows.total())
    kept = sorted({*names, *dict(rows.most_common(_INSTANCES))})
    leaves = np.repeat(kept, [max(1, round(rows[row] * thinning)) for row in kept])
    heights = squareform(hierarchy.cophenet(full_tree(points_of(table, settings), leaves, settings.linkage)))
    named = leaves.searchsorted(list(names))
    tree = hierarchy.linkage(
        squareform(heights[np.ix_(named, named)])
    )  # the same tree, less the other leaves

    with rc_context({"text.parse_math": False, "svg.fonttype": "none"}):
        figure = Figure(figsize=(7, 1 + 0.2 * len(names)))
        axes = figure.subplots()
        drawn = hierarchy.dendrogram(
            tree,
            ax=axes,
            orientation="right",
            labels=list(names.values()),
            leaf_font_size=9,
            color_threshold=np.nextafter(settings.threshold, 2),
            above_threshold_color="0.6",
        )
        for leaf, text in zip(drawn["leaves"], axes.get_yticklabels(), strict=True):
            text.set(weight="bold") if list(names)[leaf] in clustroids else text.set(color="0.4")
        axes.axvline(settings.threshold, color="0.3", linestyle=":")
        axes.set(title=f"{frame}: clustroids in bold", xlabel=f"1 - relatedness, {settings.linkage} linkage")
        axes.spines[["top", "right", "left"]].set_visible(False)
        figure.savefig(path, dpi=150, bbox_inches="tight")


def _frame_table(kb: KnowledgeBase, name: str) -> tuple[str, InstanceTable]:
    """A frame's proper name, given in any case, and its instances."""
    instances = kb.instances()
    frames = {instance.frame.lower(): instance.frame for instance in instances if instance.frame}
    wanted = name.removeprefix("frame:").replace(" ", "_").lower()
    if wanted not in frames:
        close = " or ".join(frames[found] for found in get_close_matches(wanted, frames))
        raise KgframesError(
            f"{kb.path} has no frame {name!r}." + (f" Did you mean {close}?" if close else "")
        )
    table = InstanceTable([instance for instance in instances if instance.frame == frames[wanted]])
    if not len(table):
        raise KgframesError(f"{kb.path} has no asserted instance of {frames[wanted]} with a filled role.")
    return frames[wanted], table
