"""Commands for teachers and players, whose help and errors come in the reader's language."""

import inspect
import re

import click

from bioenv.errors import quote
from bioenv.language import (
    LANGUAGES,
    current_language,
    set_language,
    system_language,
    tr,
)

_CAPITALS = re.compile("[A-Z]+")

language_option = click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    expose_value=False,
    help="English or Spanish. By default, the system's language.",
)


class TranslatedCommand(click.Command):
    """Sets the language from `--lang` or the system. Its help texts go into the catalogue."""

    @property
    def paragraphs(self) -> list[str]:
        return [" ".join(text.split()) for text in inspect.cleandoc(self.help or "").split("\n\n")]

    @property
    def messages(self) -> list[str]:
        texts = [text for option in self._options for text in (option.help, option.metavar) if text]
        return [*self.paragraphs, *texts, *_CAPITALS.findall(self._pattern(click.Context(self)))]

    @property
    def _options(self) -> list[click.Option]:
        return [option for option in self.params if isinstance(option, click.Option)]

    def _pattern(self, ctx: click.Context) -> str:
        return " ".join(self.collect_usage_pieces(ctx))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Click would read the option too late for the help, and for mistakes in other options.
        chosen = re.search(rf"--lang[= ]({'|'.join(LANGUAGES)})\b", " ".join(args).lower())
        set_language(chosen[1] if chosen else system_language())
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            if current_language() == "en":
                raise
            advice = tr("For help, run: {command} --help", command=ctx.command_path)
            raise click.UsageError(f"{_mistake(error)}\n{advice}") from error

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        pattern = _CAPITALS.sub(lambda word: tr(word[0]), self._pattern(ctx))
        formatter.write_usage(ctx.command_path, pattern, prefix=f"{tr('Usage')}: ")

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text("\n\n".join(map(tr, self.paragraphs)))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [(f"{o.opts[0]} {tr(o.make_metavar(ctx))}", tr(o.help or "")) for o in self._options]
        with formatter.section(tr("Options")):
            formatter.write_dl([*rows, ("-h, --help", tr("Show this help."))])


def _mistake(error: click.UsageError) -> str:
    match error:
        case click.NoSuchOption():
            return tr("There is no option {option}.", option=quote(error.option_name))
        case click.BadOptionUsage():
            return tr("{option} lacks its value, or takes none.", option=error.option_name)
        case click.MissingParameter(param=click.Parameter() as missing):
            return tr("The command needs {name}.", name=tr(missing.human_readable_name))
        case click.BadParameter(param=click.Option() as wrong):
            problem = tr("{option} cannot take that value.", option=wrong.opts[0])
            return f"{problem} {tr(wrong.help or '')}"
    return tr("There is a word too many. Put quotes around a name that has spaces.")
