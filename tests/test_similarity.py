import json

import numpy as np
import pytest
from graphs import command
from samples import event, mixed, skewed

import kgframes
from kgframes import FrameInstance, Status, relatedness, similarity
from kgframes.comparing import align
from kgframes.measures import matching, matrix

SLICING = "A man is slicing the bread."


def by_the_paper(a, b, **options):
    def one_way(these, those):
        return np.mean([max(relatedness(x, y, weights=False, **options) for y in those) for x in these])

    return (one_way(a, b) + one_way(b, a)) / 2


@pytest.mark.parametrize("options", [{}, {"alpha": 0.1, "role_filter": False}])
def test_the_papers_measure_is_the_two_way_mean_of_best_matches(options):
    a, b = mixed(7, seed=1) + mixed(2, seed=1), mixed(4, seed=2)
    assert similarity(a, b, paper=True, **options) == pytest.approx(by_the_paper(a, b, **options))


@pytest.mark.parametrize("paper", [False, True])
def test_the_score_is_symmetric_and_the_same_in_blocks(paper, monkeypatch):
    a, b = mixed(40, seed=3), mixed(30, seed=4)
    expected = align(a, b, paper=paper)
    assert similarity(b, a, paper=paper) == pytest.approx(expected.score)
    assert similarity(a, a[::-1], paper=paper) == pytest.approx(1)
    monkeypatch.setattr(matrix, "FEW_PAIRS", 0)
    monkeypatch.setattr(matrix, "BLOCK_PAIRS", 100)
    assert align(a, b, paper=paper) == expected


@pytest.mark.parametrize(
    "options", [{}, {"alpha": 0}, {"alpha": 1}, {"concept_measure": "wup", "role_filter": False}]
)
@pytest.mark.parametrize("seed", range(4))
def test_the_index_finds_what_scoring_every_pair_does(options, seed, monkeypatch):
    bare = [FrameInstance("Cutting"), FrameInstance("Sleep"), FrameInstance(None, lemma="eat.v")]
    a = [*skewed(600, seed), *bare, event("Theft", Goods="car")]
    b = [skewed(900, 9) + bare[1:], mixed(30, 1), bare, mixed(1, 2)][seed]
    expected = similarity(a, b, paper=True, **options)
    monkeypatch.setattr(matching, "MANY_PAIRS", 0)
    found = align(a, b, paper=True, **options)
    assert found.score == pytest.approx(expected, abs=1e-12)
    for x, y, score in found.instances:
        assert score == (relatedness(x, y, weights=False, **options) if x and y else 0)


def test_sentences_rank_as_people_would_rank_them():
    others = [SLICING, "A man cuts the bread.", "A woman is eating a cake.", "Stocks fell in Tokyo."]
    scores = [similarity(SLICING, other) for other in others]
    assert scores == sorted(set(scores), reverse=True)
    assert scores[0] == pytest.approx(1)
    assert scores[-1] < 0.3


@pytest.mark.parametrize(
    ("a", "same", "changed"),
    [
        ("The dog ate the fish.", "The dog eats the fish.", "The fish ate the dog."),
        ("She eats meat.", "She ate meat.", "She does not eat meat."),
        ("Two dogs are running.", "2 dogs are running.", "5 dogs are running."),
        ("Mary Smith is singing.", "Mary is singing.", "Susan is singing."),
    ],
)
def test_roles_negation_numbers_and_names_count(a, same, changed):
    assert similarity(a, same) > similarity(a, changed)


def test_words_without_a_frame_take_part_and_nothing_scores_zero():
    assert similarity("A xylophone.", "The xylophone!") == pytest.approx(1)
    for nothing in ("", " \n", "?!", [], [event("Cutting", Item="bread")._replace(status=Status.REJECTED)]):
        assert similarity(SLICING, nothing) == similarity(nothing, nothing) == 0


def test_instances_without_words_are_told_apart_by_their_frames():
    killing, giving = (event(frame, Agent="man") for frame in ("Killing", "Giving"))
    assert similarity([killing], [giving]) < 0.7
    assert similarity([FrameInstance("Killing")], [FrameInstance("Killing")]) == 1


def test_the_alignment_shows_what_matched():
    cutting, alone = event("Cutting", Agent="x:1", Item="bread"), event("Not_in_FrameNet", Sleeper="x:2")
    other = event("Cutting", Item="bread", Place="x:3")
    found = align([cutting, alone], [other], paper=True)
    assert found.instances == [(cutting, other, pytest.approx(0.7)), (alone, None, 0)]
    assert found.elements(found.instances[0]) == [
        (cutting.elements[0], None, 0),
        (cutting.elements[1], other.elements[0], 1),
        (None, other.elements[1], 0),
    ]


def test_the_command_takes_sentences_and_files(tmp_path):
    a, b = [event("Cutting", Agent="chef", Item="bread")], [event("Cutting", Item="cake")]
    kgframes.write(a, tmp_path / "a.ttl")
    kgframes.write(b, tmp_path / "b b.nt")
    shown = command("similarity", tmp_path / "a.ttl", tmp_path / "b b.nt", "--paper").stdout
    assert float(shown.split()[0]) == pytest.approx(by_the_paper(a, b), abs=1e-4)
    assert ["Item", "bread", "Item", "cake"] in [line.split()[:4] for line in shown.splitlines()]

    (tmp_path / "c.txt").write_text("A man cuts the bread.")
    shown = command("similarity", SLICING, tmp_path / "c.txt").stdout
    assert float(shown.split()[0]) == pytest.approx(similarity(SLICING, "A man cuts the bread."), abs=1e-4)
    assert ["bread", "bread", "1.000"] in [line.split() for line in shown.splitlines()]
    assert "no such file" in command("similarity", "missing.ttl", SLICING, fails=True).stderr
    assert "two sentences" in command("similarity", SLICING, fails=True).stderr


def test_every_row_of_a_table_keeps_its_score(tmp_path):
    pairs = [(SLICING, "A man cuts the bread."), ("Oh!", SLICING), (SLICING, ""), ('He said "no', SLICING)]
    (tmp_path / "p.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in [("Sentence1", "sentence2"), *pairs]))
    scores = command("similarity", "--pairs", tmp_path / "p.tsv").stdout.splitlines()
    assert scores == [f"{similarity(a, b):.4f}" for a, b in pairs]


def test_the_evaluation_gives_the_papers_table(tmp_path):
    gold, pairs = [5, 0, 2.5, 1], [(mixed(3, seed), mixed(2, seed + 9)) for seed in range(4)]
    for row, pair in enumerate(pairs, 1):
        for side, instances in enumerate(pair, 1):
            kgframes.write(instances, tmp_path / f"{row}.{side}.nt")
    table = tmp_path / "sts.tsv"
    table.write_text("score\tsentence1\tsentence2\n" + "".join(f"{s}\t{SLICING}\tA man.\n" for s in gold))
    figures = json.loads(command("eval", "sts", table, "--triples", tmp_path, "--json").stdout)

    def pearson(**options):
        return pytest.approx(np.corrcoef([by_the_paper(*p, **options) for p in pairs], gold)[0, 1], abs=1e-4)

    assert len(figures) == 3 + 44
    assert figures["pearson_paper"] == figures["occ_filter_0.4"] == pearson()
    assert figures["dist_no_filter_0.7"] == pearson(alpha=0.7, frame_measure="dist", role_filter=False)
    assert "published" in command("eval", "sts", table).stdout  # from text, where all scores are equal

    (tmp_path / "3.2.nt").unlink()
    assert "no 3.2.nt" in command("eval", "sts", table, "--triples", tmp_path, fails=True).stderr
    table.write_text("score\tsentence1\tsentence2\nhigh\ta\tb\n")
    assert "line 2: the score 'high'" in command("eval", "sts", table, fails=True).stderr


def test_a_row_without_english_keeps_its_place_and_is_reported(tmp_path):
    rows = f"```tsv\nsentence1\tsentence2\nTotal\t\n{SLICING}\t{SLICING}\n猫が好きです\t{SLICING}\n```\n"
    (tmp_path / "pairs.tsv").write_text(rows, encoding="utf-8")
    result = command("similarity", "--pairs", tmp_path / "pairs.tsv")
    assert result.stdout.split() == ["0.0000", "1.0000", "0.0000"]
    assert "2, the first in line 3" in result.stderr
