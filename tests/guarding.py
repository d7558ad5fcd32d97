"""Queries that try to hide SERVICE from the guard. They can only call the URL that they are given."""

from contextlib import suppress

import pyoxigraph as ox

from kgframes.errors import KgframesError
from kgframes.store import sparql

BEFORE = [
    *("", "?s ?p ?o", "?s ?p 1", "?s ?p 1e1", "?s ?p true", "?s ?p 'a'", '?s ?p "a"@en', "?s ?p :a.b."),
    *("?s ?p ?o;", "?s ?p ?o.", "?s ?p _:b.", "?s ?p ()", r"?s ?p :a\#.", r"?s ?p :a\'.", "?s ?p ''''a'''"),
    *("FILTER(1<2)", "FILTER(1<'a>')", "FILTER(1<2#>'''\n)", "BIND(1<2AS?x)", "VALUES?x{'service'}"),
    *("#'\r", '#"""\n', "{}", "?service ?p <a:#service>.", "?s ?p ?o·"),
]
KEYWORDS = ["SERVICE", "service", "SeRvIcE", "SERVICESILENT", "SERVICE SILENT", r"\u0053ERVICE", "SER VICE"]
GAPS = ["", "", "", " ", "\n", "#>\n", "#'\r", "\t"]
NOISE = [*"<>'\"#\\.:;(){}?$@-_1e \n", "'''", '"""', "true", "service", "\u017f", "\x00", "\u2028"]
PREFIXES = ["SERVICE", "trueSERVICE", "trueSERAICE", "service", "SILENT", "seraice"]


def query(random, url):
    """No noise goes into the URL or right after its prefix: what follows it is a path on the same server."""
    prologue = [f"PREFIX {name}:<{url}>" for name in ["", *random.sample(PREFIXES, random.randrange(3))]]
    name = random.choice([f"<{url}>", ":", ":x", ":x#>\n"])
    parts = [*random.sample(BEFORE, random.randrange(3)), random.choice(KEYWORDS), name, "{?remote ?b ?c}"]
    for _ in range(random.choice([0, 0, 1, 2])):
        parts.insert(random.randrange(len(parts) + 1), random.choice(NOISE))
    return f"{''.join(prologue)}SELECT*{{{''.join(part + random.choice(GAPS) for part in parts)}}}"


def calls_out(text, calls, allow_service):
    """Whether running a query makes a request."""
    store, before = ox.Store(), len(calls)
    objects = [ox.NamedNode("a:o"), ox.Literal(1), ox.Literal(True), ox.Literal("a")]
    store.extend(ox.Quad(objects[0], objects[0], each, objects[0]) for each in objects)
    with suppress(KgframesError, OSError, RuntimeError):
        list(sparql.execute(store, text, allow_service=allow_service))
    return len(calls) > before
