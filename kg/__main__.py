"""`python -m kg` is the staygraph command."""

from kg.cli.main import main

if __name__ == "__main__":
    main(prog_name="staygraph")
