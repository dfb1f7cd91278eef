"""Backpropagation on any acyclic graph of layers. Every trainer and agent runs this one.

`layers` and `links` are the tables of `layout`. For each unit, `sums` holds its weighted input,
`values` its output, and `errors` how far that output should rise.

For speed, a layer is computed eight units at a time (see `lanes`), or four at a time if no more are
left. Helpers learn which from their first argument, `zero`: a row of eight zeros, or of four.
Indices are cast to unsigned so that Numba leaves out its check for negative ones.
"""
# Numba infers the types here, and `lanes` gives them their operators.
# mypy: ignore-errors

import math

import numpy as np

from bioenv.jit import IN_BROWSER, compiled

from .layout import HALF, WIDTH, Activation

if not IN_BROWSER:  # where only the compiled kernels run
    from .lanes import (
        exp,
        expm1,
        half,
        item,
        load,
        load_part,
        part,
        store,
        total,
        where_positive,
        whole,
    )

LINEAR, SIGMOID, TANH, SOFTMAX, RELU, BIAS = map(int, Activation)

# Nothing here allocates, so Numba need not count references.
kernel = compiled(browser=True, _nrt=False, no_cfunc_wrapper=True)
inlined = compiled(_nrt=False, no_cfunc_wrapper=True, no_cpython_wrapper=True, forceinline=True)
pasted = compiled(inline="always")  # Numba itself inlines these, which shortens the compilation


@pasted
def forward(layers, links, weights, sums, values, inputs, row):
    """Set every unit's value from one row of `inputs`."""
    for index in range(len(layers)):
        layer = layers[np.uint64(index)]
        if layer.activation == BIAS:
            store(values, layer.start, half() + 1.0)
            continue
        mass, block = 0.0, layer.start
        while block + HALF < layer.end:
            mass += fire(whole(), layer, block, links, weights, sums, values, inputs, row)
            block += WIDTH
        if block < layer.end:
            mass += fire(half(), layer, block, links, weights, sums, values, inputs, row)
        if layer.activation == SOFTMAX:
            for block in range(layer.start, layer.end, HALF):
                store(values, block, load(half(), values, block) / mass)


@inlined
def fire(zero, layer, block, links, weights, sums, values, inputs, row):
    """Set one block's sums and values. Of a softmax layer, return the values' total."""
    even, odd = zero, zero  # two running sums, so that neither waits for the other
    if layer.input >= 0:
        at = row * inputs.shape[1] + layer.input + block - layer.start
        even = load_part(zero, inputs, at, 0, layer.end - block)
    for number in range(layer.first_link, layer.end_link):
        link = links[np.uint64(number)]
        unit, stop = link.source, link.source + link.sources
        if link.weights < 0:
            first = link.start - block
            even += load_part(zero, values, unit - first, first, link.end - block)
            continue
        at = link.weights + (block - layer.start) * link.sources
        while unit + 4 <= stop:
            one = load(zero, weights, at) * item(values, unit)
            two = load(zero, weights, at + WIDTH) * item(values, unit + 1)
            even += one + load(zero, weights, at + 2 * WIDTH) * item(values, unit + 2)
            odd += two + load(zero, weights, at + 3 * WIDTH) * item(values, unit + 3)
            unit, at = unit + 4, at + 4 * WIDTH
        if unit + 2 <= stop:
            even += load(zero, weights, at) * item(values, unit)
            odd += load(zero, weights, at + WIDTH) * item(values, unit + 1)
            unit, at = unit + 2, at + 2 * WIDTH
        if unit < stop:
            odd += load(zero, weights, at) * item(values, unit)
    value, mass = even + odd, 0.0
    store(sums, block, value)
    if layer.activation == SIGMOID:
        value = 1.0 / (1.0 + exp(0.0 - value))
    elif layer.activation == TANH:
        rise = expm1(value + value)
        value = rise / (rise + 2.0)
    elif layer.activation == RELU:
        value = where_positive(value, value)
    elif layer.activation == SOFTMAX:
        value = part(exp(value), 0, layer.end - block)
        mass = total(value)
    store(values, block, value)
    return mass


@pasted
def compare(layers, values, errors, targets, row):
    """Set the output units' errors, clear the others, and return the sum of their squares."""
    squares = 0.0
    for index in range(len(layers)):
        layer = layers[np.uint64(index)]
        if not layer.learns and layer.output < 0:
            continue
        block = layer.start
        while block + HALF < layer.end:
            squares += miss(whole(), layer, block, values, errors, targets, row)
            block += WIDTH
        if block < layer.end:
            squares += miss(half(), layer, block, values, errors, targets, row)
    return squares


@inlined
def miss(zero, layer, block, values, errors, targets, row):
    """`compare` for one block."""
    if layer.output < 0:
        store(errors, block, zero)
        return 0.0
    at = row * targets.shape[1] + layer.output + block - layer.start
    wanted = load_part(zero, targets, at, 0, layer.end - block)
    error = part(wanted - load(zero, values, block), 0, layer.end - block)
    store(errors, block, error)
    return total(error * error)


@pasted
def backward(layers, links, weights, velocity, values, errors, step):
    """Pass the errors back from layer to layer, and give each weight its step: see `Step`."""
    for index in range(len(layers) - 1, -1, -1):
        layer = layers[np.uint64(index)]
        if not layer.learns:
            continue
        block = layer.start
        while block + HALF < layer.end:
            learn(whole(), layer, block, links, weights, velocity, values, errors, step)
            block += WIDTH
        if block < layer.end:
            learn(half(), layer, block, links, weights, velocity, values, errors, step)


@inlined
def learn(zero, layer, block, links, weights, velocity, values, errors, step):
    """`backward` for one block."""
    rate, momentum, shrink, move = step
    delta, value = load(zero, errors, block), load(zero, values, block)
    if layer.activation == SIGMOID:
        delta = value * (1.0 - value) * delta
    elif layer.activation == TANH:
        delta = (1.0 - value * value) * delta
    elif layer.activation == RELU:
        delta = where_positive(value, delta)
    for number in range(layer.first_link, layer.end_link):
        link = links[np.uint64(number)]
        unit, stop, first = link.source, link.source + link.sources, link.start - block
        sliced = first > 0 or link.end < layer.end
        blame = part(delta, first, link.end - block) if sliced else delta
        if link.weights < 0:
            if link.source_learns and first < WIDTH and block < link.end:
                store(errors, unit - first, load(zero, errors, unit - first) + blame)
            continue
        at, push = link.weights + (block - layer.start) * link.sources, rate * blame
        if link.source_learns:
            for n in range(link.sources):
                errors[np.uint64(unit + n)] += total(load(zero, weights, at + n * WIDTH) * blame)
        if momentum and not shrink and move == 1:  # the usual step, with fewer products
            while unit < stop:
                change = momentum * load(zero, velocity, at) + push * item(values, unit)
                store(velocity, at, change)
                store(weights, at, load(zero, weights, at) + change)
                unit, at = unit + 1, at + WIDTH
        elif momentum:
            while unit < stop:
                weight = load(zero, weights, at)
                carried = momentum * load(zero, velocity, at) - shrink * weight
                change = carried + push * item(values, unit)
                store(velocity, at, change)
                store(weights, at, weight + move * change)
                unit, at = unit + 1, at + WIDTH
        else:  # the same step, with half the memory to go through
            while unit < stop:
                weight = load(zero, weights, at)
                store(weights, at, weight + (push * item(values, unit) - shrink * weight))
                unit, at = unit + 1, at + WIDTH


@inlined
def has_turned(history, epoch, patience, precision):
    """Whether the watched error has clearly risen, or stopped changing, in `patience` epochs."""
    if patience == 0 or epoch + 1 < 2 * patience:
        return False
    least_recent, worst_before, drift = math.inf, -math.inf, 0.0
    newest = np.rint(history[epoch, 1] * precision)
    for back in range(patience):
        recent, before = history[epoch - back, 1], history[epoch - patience - back, 1]
        least_recent = recent if recent < least_recent else least_recent
        worst_before = before if before > worst_before else worst_before
        drift += np.rint(recent * precision) - newest
    return least_recent > worst_before or drift == 0


@kernel
def train(
    layers, links, weights, units, inputs, targets, n_training, orders,
    velocity, rate, rate_decay, momentum, decay, move,
    history, best_weights, epoch, best_epoch,
    tolerance, wait, patience, precision, keeps_below,
):  # fmt: skip
    """Run an epoch for each row of `orders`: learn from the samples it lists, and validate.

    The arguments are those of `run`. Returns the epoch reached, the best one, the learning rate,
    and whether training has converged or diverged.
    """
    sums, values, errors = units[0], units[1], units[2]
    n_learnt, n_held, n_outputs = orders.shape[1], len(inputs) - n_training, targets.shape[1]
    for turn in range(len(orders)):
        learnt, held, worst = 0.0, 0.0, 0.0
        for place in range(n_learnt + n_held):
            row = orders[turn, place] if place < n_learnt else n_training + place - n_learnt
            forward(layers, links, weights, sums, values, inputs, row)
            squares = compare(layers, values, errors, targets, row)
            if place < n_learnt:
                learnt += squares
                worst = squares if squares > worst else worst
                step = rate, momentum, rate * decay, move
                backward(layers, links, weights, velocity, values, errors, step)
                rate *= rate_decay
            else:
                held += squares
        epoch += 1
        if n_learnt:
            history[epoch, 0] = 0.5 * learnt / (n_learnt * n_outputs)
        history[epoch, 1] = 0.5 * held / (n_held * n_outputs) if n_held else history[epoch, 0]
        if not (learnt < math.inf and held < math.inf):
            return epoch, best_epoch, rate, True
        if keeps_below and (
            best_epoch == 0 or history[epoch, 1] < keeps_below * history[best_epoch, 1]
        ):
            best_epoch = epoch
            for at in range(0, len(weights), WIDTH):
                store(best_weights, at, load(whole(), weights, at))
        if worst < tolerance:
            return epoch, 0, rate, True
        if 0 < wait <= epoch - best_epoch or has_turned(history, epoch, patience, precision):
            return epoch, best_epoch, rate, True
    return epoch, best_epoch, rate, False


@kernel
def activate(layers, links, weights, units, inputs, outputs):
    """Fill each row of `outputs` with the network's answer to that row of `inputs`."""
    sums, values = units[0], units[1]
    for row in range(len(inputs)):
        forward(layers, links, weights, sums, values, inputs, row)
        for index in range(len(layers)):
            layer = layers[index]
            if layer.output >= 0:
                for unit in range(layer.end - layer.start):
                    outputs[row, layer.output + unit] = values[layer.start + unit]
