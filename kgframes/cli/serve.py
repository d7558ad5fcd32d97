"""`serve`: the SPARQL endpoint and the explorer."""

import signal
from pathlib import Path
from typing import Any

import click

from kgframes.cli.options import graphs_option, kb_argument


@click.command(context_settings={"show_default": True})
@kb_argument
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any that is free.")
@click.option("--host", default="127.0.0.1", help="The address to listen on. There is no login.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 1e6, min_open=True),
    default=30.0,
    metavar="S",
    help="Seconds that a query may take.",
)
@graphs_option
@click.option("--allow-service", is_flag=True, help="Let SERVICE call other servers.")
@click.option("--allow-host", "allow_hosts", multiple=True, metavar="NAME", help="Answer to this name too.")
@click.option(
    "--allow-origin",
    "allow_origins",
    multiple=True,
    metavar="URL",
    help="Let this site's pages send queries.",
)
def serve(kb: Path, **options: Any) -> None:
    """Serve a read-only SPARQL endpoint at /sparql, and an explorer at /."""
    from kgframes.server import app

    def announce(url: str) -> None:
        click.echo(f"Explorer: {url}\nEndpoint: {url}sparql\nPress Ctrl-C to stop.", err=True)

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up, as after Ctrl-C
    app.serve(kb, announce=announce, **options)
