"""Run as a program, with Numba's optimiser off: compiles the kernels to one WebAssembly object.

It uses each agent once, to learn the types that its kernels are called with. It then takes the
LLVM code of their C entry points, and has LLVM optimise and compile that for the browser.
"""

import json
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

import bioenv
from bioenv.cells import CELL_WORLD
from bioenv.errors import BioenvError
from bioenv.jit import BROWSER_KERNELS
from bioenv.jit.webassembly import MANIFEST
from bioenv.tasks import draw_task, make_task
from bioenv.web.kernels import AGENTS, OBJECT, SOURCES, digest
from bioenv.web.kernels.entries import Entry

TRIPLE = "wasm32-unknown-emscripten"
# Numba's own runtime, and Python's, which compiled code calls to allocate or to raise.
RUNTIME = re.compile(r"NRT_|numba_|_?Py")
# The caller owns every array, so references need no counting.
COUNTING = re.compile(r"(?:tail )?call void @NRT_(?:in|de)cref\(.*")
# To report an exception, an entry point first takes the GIL. Here it halts instead.
REPORTING = re.compile(r"(?:tail )?call void @numba_gil_ensure\(.*")
TRAP = "\ndeclare void @llvm.trap()"


def rehearse() -> None:
    """Do what the game does, on the cells and on another world."""
    for world in (CELL_WORLD, bioenv.generate_world()):
        labels = draw_task(0, world=world).labels
        make_task(None, labels, 0, world)  # infers a rule
        for name in AGENTS:
            with suppress(BioenvError):  # not every agent takes every world
                agent: Any = bioenv.make_agent(name, 0, world=world)
                agent.fit(labels.X, labels.y).predict_proba(labels.X)
                if agent.abilities.asks:
                    agent.ask(labels.X)
                if agent.abilities.explains:
                    agent.explain()


def target_machine() -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(TRIPLE)
    return target.create_target_machine(features="+simd128", reloc="pic", codemodel="default")


def retarget(entry: Any, symbol: str, machine: Any) -> Any:
    """A module for the browser in which the entry point, as `symbol`, is all that shows."""
    code = COUNTING.sub("", entry.inspect_llvm())
    module = llvm.parse_assembly(REPORTING.sub("call void @llvm.trap()", code) + TRAP)
    module.triple, module.data_layout = TRIPLE, str(machine.target_data)
    for value in (*module.functions, *module.global_variables):
        if value.name == entry.native_name:
            value.name, value.linkage = symbol, "external"
        elif not value.is_declaration and not value.name.startswith("llvm."):
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = True
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    return module


def translate(kernels: dict[str, Any]) -> tuple[bytes, dict[str, list[dict[str, Any]]]]:
    """The object file, and the manifest of the variants in it."""
    machine = target_machine()
    manifest: dict[str, list[dict[str, Any]]] = {}
    whole = llvm.parse_assembly(f'target triple = "{TRIPLE}"')
    whole.data_layout = str(machine.target_data)
    for name, kernel in sorted(kernels.items()):
        entries = [Entry(kernel, signature) for signature in kernel.nopython_signatures]
        for number, entry in enumerate({tuple(e.arguments): e for e in entries}.values()):
            symbol = f"{name.replace('.', '_')}_{number}"
            module = retarget(entry.compile(), symbol, machine)
            needs = [f.name for f in module.functions if f.is_declaration and RUNTIME.match(f.name)]
            if needs:
                raise TypeError(f"{name} needs Numba's runtime, perhaps to allocate: {needs}")
            whole.link_in(module)
            manifest.setdefault(name, []).append(entry.variant(symbol))
    return machine.emit_object(whole), manifest


def sources() -> dict[str, str]:
    """A hash of each of our files that this process has run."""
    ours = [m for name, m in sys.modules.items() if re.match(r"(bioenv|agents|__main__)\b", name)]
    files = {file for module in ours if (file := vars(module).get("__file__"))}
    return {file: digest(Path(file).read_bytes()) for file in sorted(files)}


def main(folder: Path) -> None:
    rehearse()
    code, manifest = translate(BROWSER_KERNELS)
    (folder / OBJECT).write_bytes(code)
    (folder / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
    (folder / SOURCES).write_text(json.dumps(sources()), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
