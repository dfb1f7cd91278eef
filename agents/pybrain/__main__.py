"""`python -m agents.pybrain SCRIPT [ARGS]` is `bioenv pybrain SCRIPT [ARGS]`."""

from bioenv.cli.pybrain import command

if __name__ == "__main__":
    command.main(prog_name="python -m agents.pybrain")
