"""The staygraph command and its subcommands."""

import click

from kg.cli import auditing, building, discovery, export, query, serve
from kg.cli.options import say
from kg.version import VERSION
from ontology.errors import StaygraphError

COULD_NOT_RUN = 2


class _Staygraph(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except StaygraphError as error:
            say(f"Error: {error}", err=True)
            raise SystemExit(COULD_NOT_RUN) from None
        except BrokenPipeError:
            raise  # `| head` has seen enough, and click ends quietly
        except OSError as error:
            say(f"Error: {error}; check free space and permissions", err=True)
            raise SystemExit(COULD_NOT_RUN) from None


@click.group(
    cls=_Staygraph, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(VERSION)
def main() -> None:
    """Hotel text in, a reasoned knowledge graph out, with the sentence behind every fact."""


for command in (
    building.extract,
    building.build,
    building.remove,
    building.rebuild,
    query.query,
    query.queries,
    discovery.search,
    discovery.recommend,
    export.export,
    serve.serve,
    auditing.explain,
    auditing.check,
    auditing.pin,
    auditing.reject,
    auditing.decisions,
):
    main.add_command(command)
