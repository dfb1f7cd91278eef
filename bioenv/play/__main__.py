from bioenv.cli import clear_errors
from bioenv.cli.play import command

if __name__ == "__main__":
    with clear_errors():
        command.main(prog_name="python -m bioenv.play")
