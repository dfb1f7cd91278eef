"""Names of layers, connections, networks and trainers."""

import itertools

_serials = itertools.count()


class Named:
    """Has a name. Unless given one, it is the class and a serial number: `FullConnection-4`."""

    _name: str | None = None

    @property
    def name(self) -> str:
        if self._name is None:
            self._name = self._automatic_name()
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        self._name = name

    def getName(self) -> str:
        return self.name

    def setName(self, newname: str) -> None:
        self.name = newname

    def setArgs(self, **args: object) -> None:
        for name, value in args.items():
            setattr(self, name, value)

    def _automatic_name(self) -> str:
        return f"{type(self).__name__}-{next(_serials)}"

    def __repr__(self) -> str:
        return f"<{type(self).__name__} '{self.name}'>"


def by_name(item: Named) -> tuple[str, int]:
    """A sort key: names in text order, but automatic ones of one class in creation order."""
    stem, dash, serial = str(item.name).rpartition("-")
    if stem == type(item).__name__ and serial.isdecimal() and len(serial) < 20:
        return stem + dash, int(serial)
    return str(item.name), -1
