"""The hard bot's network in NumPy, with what it takes to train it."""

import json
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.bots.hard.network import ONE

Floats: TypeAlias = NDArray[np.float32]


class Learner:
    """ReLU layers and outputs that are log-odds. Trained with AdamW."""

    def __init__(self, sizes: tuple[int, ...], rng: np.random.Generator) -> None:
        # Each layer's weights, then its biases.
        self.parameters: list[Floats] = []
        for inputs, outputs in pairwise(sizes):
            self.parameters.append(rng.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32))
            self.parameters.append(np.zeros(outputs, np.float32))
        # A moving average of the parameters is steadier than the latest, so it is what plays.
        self.average = [parameter.copy() for parameter in self.parameters]
        self._mean = [np.zeros_like(parameter) for parameter in self.parameters]
        self._square = [np.full_like(parameter, 1e-4) for parameter in self.parameters]

    def estimate(self, rows: Floats) -> Floats:
        """Each row's outputs, from 0 to 1."""
        return _share(_forward(self.average, rows)[-1])

    def learn(self, rows: Floats, targets: Floats, rate: float) -> None:
        """A NaN target is ignored."""
        *layers, output = _forward(self.parameters, rows)
        error = np.nan_to_num(_share(output) - targets) / len(rows)
        for depth in reversed(range(len(layers))):
            gradients = layers[depth].T @ error, error.sum(axis=0)
            if depth:
                error = error @ self.parameters[2 * depth].T
                error *= layers[depth] > 0
            for index, gradient in enumerate(gradients, 2 * depth):
                self._step(index, gradient, rate)

    def network(self) -> Floats:
        """A copy of the parameters that play, end to end, as the C copy reads them."""
        flat = np.concatenate([parameter.ravel() for parameter in self.average])
        # Vector instructions are much faster on numbers that start at a multiple of 64 bytes.
        spare = np.empty(len(flat) + 16, np.float32)
        aligned = spare[-spare.ctypes.data % 64 // spare.itemsize :][: len(flat)]
        aligned[:] = flat
        return aligned

    def save(self, path: Path) -> None:
        """Write the weights as the hard bot reads them, an input to a line."""
        whole = [np.rint(parameter * ONE).astype(int).tolist() for parameter in self.average]
        layers = [{"weights": whole[at], "biases": whole[at + 1]} for at in range(0, len(whole), 2)]
        path.write_text(json.dumps(layers, separators=(",", ":")).replace("],", "],\n") + "\n")

    def load(self, path: Path) -> None:
        whole = [layer[part] for layer in json.loads(path.read_text()) for part in ("weights", "biases")]
        self.parameters = [(np.array(numbers) / ONE).astype(np.float32) for numbers in whole]
        self.average = [parameter.copy() for parameter in self.parameters]

    def _step(self, index: int, gradient: Floats, rate: float) -> None:
        parameter, mean, square = self.parameters[index], self._mean[index], self._square[index]
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient * gradient + 1e-16 - square)
        mean[np.abs(mean) < 1e-20] = 0  # subnormal numbers are very slow
        parameter -= rate * (mean / np.sqrt(square) + 0.02 * parameter)
        self.average[index] += 0.005 * (parameter - self.average[index])


def _forward(parameters: list[Floats], rows: Floats) -> list[Floats]:
    layers = [rows]
    for index in range(0, len(parameters), 2):
        layer = layers[-1] @ parameters[index]
        layer += parameters[index + 1]
        layers.append(layer if index + 2 == len(parameters) else np.maximum(layer, 0, out=layer))
    return layers


def _share(output: Floats) -> Floats:
    return (0.5 + 0.5 * np.tanh(output / 2)).astype(np.float32)
