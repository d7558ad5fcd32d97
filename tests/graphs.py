"""Small inputs, and ways to look at the graphs that come of them."""

import itertools

from click.testing import CliRunner
from samples import noun

from kgframes.cli import main
from kgframes.rdf import vocabulary

FB1 = vocabulary.FRAMEBASE_1
NAMESPACES = vocabulary.PREFIXES | {"": "http://example.org/", "fb": FB1}
PREFIXES = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in NAMESPACES.items())
BREAD, CAR, CHEF, KNIFE = map(noun, ["bread", "car", "chef", "knife"])


def turtle(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(PREFIXES + text)
    return path


def meals(name, eaters=("dog", "cat"), foods=("bread", "meat", "rice"), times=3):
    """Turtle for each eater eating each food a few times."""
    return "".join(
        f":{name}{number} a frame:Ingestion ; fe:Ingestion.has_ingestor <{noun(eater)}> ;"
        f" fe:Ingestion.has_ingestibles <{noun(food)}> .\n"
        for number, (eater, food, _) in enumerate(itertools.product(eaters, foods, range(times)))
    )


def quads(kb, *graphs):
    """As text, without the schema that a graph would take along."""
    wanted = {vocabulary.GRAPHS[name] for name in graphs}
    return {str(quad) for quad in kb.store if not graphs or quad.graph_name.value in wanted}


def command(*arguments, fails=False, input=None):
    result = CliRunner().invoke(main, [str(each) for each in arguments], input, catch_exceptions=False)
    assert (result.exit_code != 0) == fails, result.output
    return result
