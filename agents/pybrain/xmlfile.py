"""Networks in PyBrain's XML. Reading evaluates nothing: it knows a few classes, and literals."""

import ast
import re
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import defusedxml.ElementTree
import numpy as np

from bioenv.errors import BioenvError, quote
from bioenv.files import PathLike, atomic_write
from bioenv.world import Floats

from .checks import read_file, unsupported
from .connections import Connection, FullConnection, IdentityConnection
from .layers import (
    BiasUnit,
    LinearLayer,
    NeuronLayer,
    ReluLayer,
    SigmoidLayer,
    SoftmaxLayer,
    TanhLayer,
)
from .network import FeedForwardNetwork, Network, RecurrentNetwork
from .paths import home_of

MAX_BYTES = 128 * 2**20
MAX_TAGS = 20_000  # opening and closing ones, which also bounds the nesting
MAX_UNITS = 1_000_000
MAX_WEIGHTS = 5_000_000  # as if each full connection fed the whole of its layer

NETWORKS = (FeedForwardNetwork, RecurrentNetwork)
LAYERS = (LinearLayer, SigmoidLayer, TanhLayer, SoftmaxLayer, ReluLayer, BiasUnit)
CONNECTIONS = (FullConnection, IdentityConnection)
SLICES = ("inSliceFrom", "inSliceTo", "outSliceFrom", "outSliceTo")


class NetworkWriter:
    @staticmethod
    def writeToFile(net: Network, filename: PathLike) -> None:
        _save(Element("PyBrain"), net, filename)

    @staticmethod
    def appendToFile(net: Network, filename: PathLike) -> None:
        exists = Path(filename).expanduser().exists()
        _save(_parse(filename) if exists else Element("PyBrain"), net, filename)


class NetworkReader:
    @staticmethod
    def readFrom(filename: PathLike, name: str | None = None, index: int = 0) -> Network:
        """The file's network of this name, or else at this index."""
        nodes = _parse(filename).findall("Network")
        try:
            if name is not None:
                nodes, index = [node for node in nodes if node.get("name") == name], 0
            if not -len(nodes) <= index < len(nodes):
                raise BioenvError(f"it holds no network {quote(index if name is None else name)}")
            return _read_network(nodes[index])
        except BioenvError as error:
            raise type(error)(f"{filename}: {error}") from error


def _save(root: Element, net: Network, path: PathLike) -> None:
    root.append(_network_element(net))
    try:
        ElementTree.indent(root, "\t")
        contents = b'<?xml version="1.0" ?>\n' + ElementTree.tostring(root) + b"\n"
    except RecursionError as error:
        raise BioenvError(f"{path}: nested too deeply to be a file of networks") from error
    _require_small(path, contents)
    with atomic_write(path) as file:
        file.write(contents)


def _network_element(net: Network) -> Element:
    if not np.isfinite(net.params).all():
        raise BioenvError("the network has weights that are NaN or infinite")
    layers = list(dict.fromkeys([*net.inmodules, *net.outmodules, *net.modulesSorted]))
    if len({str(layer.name) for layer in layers}) < len(layers):
        raise BioenvError("a network can be saved as XML only if its layers' names differ")
    if [layer for layer in layers if layer in net.outmodules] != net.outmodules:
        raise BioenvError("in XML, a layer that is both input and output must be the first output")
    _require_room(layers, [(type(c), c.indim, c.outmod) for c in net._all_connections()])

    root = _element(net, NETWORKS, name=repr(str(net.name)))
    root.tag = "Network"
    modules, connections = SubElement(root, "Modules"), SubElement(root, "Connections")
    for layer in layers:
        size = {} if isinstance(layer, BiasUnit) else {"dim": layer.dim}
        modules.append(node := _element(layer, LAYERS, name=repr(str(layer.name)), **size))
        for role, members in (("inmodule", net.inmodules), ("outmodule", net.outmodules)):
            if layer in members:
                node.set(role, "True")
    for c in net._all_connections():
        whole = zip(SLICES, (0, c.inmod.outdim, 0, c.outmod.indim), strict=True)
        slices = {name: getattr(c, name) for name, end in whole if getattr(c, name) != end}
        node = _element(c, CONNECTIONS, inmod=c.inmod.name, outmod=c.outmod.name, **slices)
        if isinstance(c, FullConnection):
            SubElement(node, "Parameters").text = str(c.params.tolist())
        connections.append(node)
    return root


def _element(part: Any, known: tuple[type, ...], /, **arguments: object) -> Element:
    kind = next((cls for cls in known if isinstance(part, cls)), known[0]).__name__
    if not str(part.name).isprintable():
        raise BioenvError(f"the name {quote(part.name)} cannot be written as XML")
    node = Element(kind, {"name": str(part.name), "class": f"pybrain.{home_of(kind)}.{kind}"})
    for name, value in arguments.items():
        SubElement(node, name, val=str(value))
    return node


def _require_small(path: PathLike, contents: bytes) -> None:
    too_many = contents.count(b"<") > MAX_TAGS or contents.count(b"=") > 4 * MAX_TAGS
    if too_many or len(contents) > MAX_BYTES:
        raise BioenvError(f"{path}: over the limit of {MAX_TAGS:,} tags or {MAX_BYTES >> 20} MB")


def _require_room(layers: list[NeuronLayer], feeds: list[tuple[type, int, NeuronLayer]]) -> None:
    """A short file must not be able to ask for much memory or time."""
    sizes = (to.dim * (count if issubclass(cls, FullConnection) else 1) for cls, count, to in feeds)
    if sum(layer.dim for layer in layers) > MAX_UNITS or sum(sizes) > MAX_WEIGHTS:
        raise BioenvError(f"over the limit of {MAX_UNITS:,} units or {MAX_WEIGHTS:,} weights")


def _parse(path: PathLike) -> Element:
    contents = read_file(path, MAX_BYTES)
    _require_small(path, contents)
    try:
        root = defusedxml.ElementTree.fromstring(contents, forbid_dtd=True)
    except defusedxml.DefusedXmlException as error:
        raise BioenvError(f"{path}: a network file may not declare a DTD or entities") from error
    except (ElementTree.ParseError, LookupError, ValueError, Warning) as error:  # codecs' too
        raise BioenvError(f"{path}: damaged, or not XML: {error}") from error
    if root.tag != "PyBrain":
        raise BioenvError(f"{path}: not a PyBrain file: it starts with {quote(root.tag)}")
    return root


def _read_network(root: Element) -> Network:
    network: Network = _class_of(root, NETWORKS)(root.get("name"))
    _arguments(root, {"name"}, others={"Modules", "Connections", "MotherConnections"})
    layers: dict[str | None, NeuronLayer] = {}
    for node in root.findall("Modules/*"):
        cls, name = _class_of(node, LAYERS), node.get("name")
        size = _arguments(node, {"name", "dim"}).get("dim")
        if name is None or name in layers:
            raise BioenvError(f"each layer needs a name of its own, not {quote(name)}")
        layer = layers[name] = BiasUnit(name) if cls is BiasUnit else cls(size, name)
        network.addModule(layer)
        if node.get("inmodule") == "True":
            network.addInputModule(layer)
        if node.get("outmodule") == "True":
            network.addOutputModule(layer)
    if not (network.inmodules and network.outmodules and root.find("Connections") is not None):
        raise BioenvError("a network needs an input layer, an output layer and <Connections>")

    # Every size is checked before any weights are made.
    nodes = root.findall("Connections/*")
    plans = [(node, _class_of(node, CONNECTIONS), _plan(node, layers)) for node in nodes]
    _require_room(network.modules, [(cls, plan.indim, plan.outmod) for _, cls, plan in plans])
    for node, cls, plan in plans:
        name = node.get("name")
        if re.fullmatch(rf"{cls.__name__}-\d+", name or ""):
            name = None  # numbered anew, so that `params` keeps the order of the file
        ends = [getattr(plan, end) for end in SLICES]
        connection = cls(plan.inmod, plan.outmod, name, *ends)
        if cls is FullConnection:
            connection._setParameters(_weights(node, connection.paramdim))
        network.addConnection(connection)
    network.sortModules()
    return network


def _plan(node: Element, layers: dict[str | None, NeuronLayer]) -> Connection:
    """Where a connection leads, still without weights."""
    if node.get("recurrent") == "True":
        raise unsupported(f"the recurrent connection {quote(node.get('name'))}")
    slices = _arguments(node, {"name", *SLICES}, others={"inmod", "outmod", "Parameters"})
    ends = []
    for side in ("inmod", "outmod"):
        name = next((end.get("val") for end in node.findall(side)), None)
        if name not in layers:
            raise BioenvError(f"a connection's {side} is {quote(name)}, which names no layer")
        ends.append(layers[name])
    return Connection(ends[0], ends[1], **{**slices, "name": "planned"})


def _class_of(node: Element, known: tuple[type, ...]) -> Any:
    path = node.get("class", "")
    for cls in known:
        if path.startswith(("pybrain.", "pybrain3.")) and path.endswith(f".{cls.__name__}"):
            return cls
    raise unsupported(f"the class {quote(path, 120)}")


def _arguments(
    node: Element, names: set[str], others: frozenset[str] | set[str] = frozenset()
) -> dict[str, Any]:
    for child in node:
        if child.tag not in names | others:
            raise BioenvError(f"unknown element {quote(child.tag)} in {quote(node.tag)}")
    return {child.tag: _literal(child.get("val", "")) for child in node if child.tag in names}


def _literal(text: str) -> str | int | None:
    """A string, a whole number or None, as Python 2 or 3 or NumPy prints it."""
    if number := re.fullmatch(r"(?:np\.int\d\d\()?([0-9]{1,18})[L)]?", text):
        return int(number[1])
    if len(text) <= 1000 and re.fullmatch(r"None|u?('.*'|\".*\")", text):
        with warnings.catch_warnings(action="ignore"), suppress(SyntaxError, ValueError, TypeError):
            if isinstance(value := ast.literal_eval(text), str | None):
                return value
    raise BioenvError(f"{quote(text)} is neither a name in quotes nor a whole number")


def _weights(node: Element, count: int) -> Floats:
    text = node.findtext("Parameters", "").strip()
    if (given := text.count(",") + bool(text)) != count:
        raise BioenvError(f"{quote(node.get('name'))} needs {count} weights, not {given}")
    numbers = text[1:-1].replace("np.float64(", "").replace(")", "")
    try:
        if text[:1] + text[-1:] != "[]":
            raise ValueError
        weights = np.array(numbers.split(","), dtype=float)
    except ValueError:
        raise BioenvError(f"the weights {quote(text[:100])} are no list of numbers") from None
    if not np.isfinite(weights).all():
        raise BioenvError(f"{quote(node.get('name'))} has weights that are NaN or infinite")
    return weights
