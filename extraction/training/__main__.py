"""`python -m extraction.training DATA` retrains the shipped model. docs/model-card.md describes the steps."""

import shutil
from pathlib import Path

import click

from extraction.extractor import Extractor
from extraction.training.corpus import load_corpus
from extraction.training.evaluation import compare, score_table
from ontology.errors import MissingExtraError

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("data", type=_FOLDER)
@click.option("--corpus", "own", type=_FOLDER, default="corpus", help="The project's own text and labels.")
@click.option(
    "--work", type=Path, default="build/training", help="Checkpoints; a second run resumes from them."
)
@click.option("-o", "--output", type=Path, default="extraction/model", help="Where the model goes.")
def train(data: Path, own: Path, work: Path, output: Path) -> None:
    """Train the extractor. DATA holds hotels/, labelled/ and text/."""
    try:
        from extraction.training.recipe import LEFT_OUT, Plan, Recipe
        from extraction.training.tuning import tune
    except ImportError as error:
        raise click.ClickException(str(MissingExtraError("Training", "train"))) from error

    corpus = load_corpus(data, own)
    recipe = Recipe(corpus, work, Plan())
    first = Extractor(recipe.first_step())
    click.echo(
        score_table({f"{source}, left out": compare(first, corpus.labelled[source]) for source in LEFT_OUT})
    )
    small = recipe.small_step(teacher=recipe.second_step())
    model = shutil.copytree(recipe.third_step(), output, dirs_exist_ok=True)
    shutil.copy(small, model)
    tune(model, recipe.held_back()).write(model)
    click.echo(f"Wrote {model}; benchmarks/extraction_accuracy.py scores it.", err=True)


if __name__ == "__main__":
    train()
