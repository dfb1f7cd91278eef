"""Tables as the docs hold them, printed a row at a time, since a row can take minutes."""


def print_row(*fields: object) -> None:
    print("|", " | ".join(map(str, fields)), "|", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print_row(*["---"] * len(titles))
