"""The kernel's covariance among training salts, and its gradient with respect to the kernel's settings."""

import numpy as np
from scipy import linalg, sparse

from .comparison import Array, Comparison
from .kernel import BASES, BULK, OWN, PAIRED, IonKernel

Settings = dict[str, Array]  # logarithms of positive numbers, for a target of unit variance


class Covariance:
    def __init__(self, settings: Settings, salts: Comparison) -> None:
        self.settings, self.salts, self.rows = settings, salts, salts.known.positions
        self.shares = (salts.known.cation_share, 1 - salts.known.cation_share)
        self.kernels = tuple(
            IonKernel(
                np.exp(settings["mix"][side]),
                np.exp(settings["relevance"][side] + settings["reach"][side]),
                np.exp(settings["trend"][side]) / settings["trend"].shape[1],
            )
            for side in range(2)
        )
        self.bases = [kernel.bases(side) for kernel, side in zip(self.kernels, salts.sides, strict=True)]
        cation_groups, anion_groups = (
            share[:, None] * side.group_densities[rows]
            for share, side, rows in zip(self.shares, salts.sides, self.rows, strict=True)
        )
        self.groups = cation_groups + anion_groups
        self.matrix = (self.groups * np.exp(settings["groups"])) @ self.groups.T
        self.paired = []
        for kernel, (bases, _), rows, share in zip(
            self.kernels, self.bases, self.rows, self.shares, strict=True
        ):
            roles = [role.take(rows, 1).take(rows, 0) for role in np.tensordot(kernel.mix, bases, axes=1)]
            self.matrix += roles[OWN]
            self.matrix += share[:, None] * roles[BULK] * share
            self.paired.append(roles[PAIRED])
        self.matrix += self.paired[0] * self.paired[1]

    def inverse(self, noise: Array) -> Array:
        matrix = self.matrix.copy()
        matrix.flat[:: len(noise) + 1] += noise
        return linalg.inv(matrix, assume_a="pos", overwrite_a=True, check_finite=False)

    def gradient(self, pull: Array) -> Settings:
        """Chain rule from `pull`, the gradient with respect to the matrix."""
        parts = [self._side_gradient(side, pull) for side in range(2)]
        mix, relevance, trend = (np.array(part) for part in zip(*parts, strict=True))
        groups = np.exp(self.settings["groups"]) * ((pull @ self.groups) * self.groups).sum(axis=0)
        reach = relevance.sum(axis=1, keepdims=True)
        return {"mix": mix, "relevance": relevance, "reach": reach, "trend": trend, "groups": groups}

    def _side_gradient(self, side: int, pull: Array) -> tuple[Array, Array, Array]:
        kernel, (bases, decay), rows = self.kernels[side], self.bases[side], self.rows[side]
        scaled = self.salts.sides[side].scaled

        def by_ion(matrix: Array, weights: Array) -> Array:
            gather = sparse.csr_array((weights, (rows, np.arange(len(rows)))))
            return gather @ (gather @ matrix).T

        ones = np.ones(len(rows))
        roles = np.array(
            [by_ion(pull, ones), by_ion(pull, self.shares[side]), by_ion(pull * self.paired[1 - side], ones)]
        )
        mix = kernel.mix * (roles.reshape(3, -1) @ bases.reshape(len(BASES), -1).T)
        matern, linear = np.tensordot(kernel.mix[:, 2:4].T, roles, axes=1)
        matern *= decay
        relevance = ((matern @ scaled) * scaled).sum(axis=0) - matern.sum(axis=1) @ scaled**2
        return mix, kernel.relevance * relevance, kernel.trend * ((linear @ scaled) * scaled).sum(axis=0)
