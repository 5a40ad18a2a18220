"""One chosen resonance form for each skeleton of atoms, hydrogens, connections and net charge.

The form is solved from the skeleton alone, never from the bonds and charges that were drawn, so all
resonance forms of an ion give the same answer. The costs favour the form that chemists draw.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rdkit import Chem

from ..errors import InputError


class State(NamedTuple):
    pi_bonds: int
    charge: int
    cost: float


_PNICTOGEN = [(3, 0, 0), (5, 0, 1), (4, 1, 10), (6, -1, 10), (2, -1, 12), (4, -1, 16)]
_CHALCOGEN = [(2, 0, 0), (4, 0, 1), (6, 0, 2), (1, -1, 11), (3, 1, 12), (5, 1, 15), (3, -1, 18), (5, -1, 18)]
_HALOGEN = [(1, 0, 0), (0, -1, 10), (2, -1, 14), (2, 1, 13), (3, 0, 1), (5, 0, 2), (7, 0, 3), (4, -1, 14)]
_TRIEL = [(3, 0, 0), (4, -1, 10), (5, -2, 20), (6, -3, 30), (2, 1, 20)]
# Element: (valence, charge, cost). Any other element is a metal, which may take any charge.
_VALENCES: dict[str, Sequence[tuple[int, int, float]]] = {
    "H": [(1, 0, 0), (0, 1, 10), (2, -1, 10)],
    "C": [(4, 0, 0), (3, -1, 13), (3, 1, 15)],
    "N": [(3, 0, 0), (4, 1, 10), (2, -1, 10)],
    "O": [(2, 0, 0), (1, -1, 10.5), (3, 1, 13)],
    "F": [(1, 0, 0), (0, -1, 10), (2, 1, 20)],
    "Si": [(4, 0, 0), (5, -1, 10), (6, -2, 20)],
    **dict.fromkeys(("B", "Al", "Ga", "In"), _TRIEL),
    **dict.fromkeys(("P", "As", "Sb"), _PNICTOGEN),
    **dict.fromkeys(("S", "Se", "Te"), _CHALCOGEN),
    **dict.fromkeys(("Cl", "Br", "I"), _HALOGEN),
}
_AZIDE = Chem.MolFromSmarts("[NX1][NX2][NX1,NX2]")
_ORDERS = {1: Chem.BondType.SINGLE, 2: Chem.BondType.DOUBLE, 3: Chem.BondType.TRIPLE}


def chosen_form(drawn: Chem.Mol) -> Chem.Mol:
    """The chosen form of a connected ion, unsanitised, with the atom and bond numbers of `drawn`."""
    mol = _skeleton(drawn)
    states = {atom.GetIdx(): _states(atom) for atom in mol.GetAtoms()}
    for end, middle, _ in mol.GetSubstructMatches(_AZIDE, uniquify=False):
        states[end], states[middle] = (State(1, -1, 0),), (State(2, 1, 0),)
    unsaturated = {index for index, options in states.items() if any(state.pi_bonds for state in options)}
    bonds = [b for b in mol.GetBonds() if {b.GetBeginAtomIdx(), b.GetEndAtomIdx()} <= unsaturated]
    conjugated = {index for bond in bonds for index in (bond.GetBeginAtomIdx(), bond.GetEndAtomIdx())}
    for index in unsaturated - conjugated:
        states[index] = tuple(state for state in states[index] if not state.pi_bonds)

    # Only atoms with a choice enter the problem, so a whole family of ions shares one solution.
    open_atoms = _least_crowded_first(mol, [i for i in states if len(states[i]) != 1 or i in conjugated])
    place = {index: position for position, index in enumerate(open_atoms)}
    charges = {index: options[0].charge for index, options in states.items() if index not in place}
    links = {
        (min(ends := (place[b.GetBeginAtomIdx()], place[b.GetEndAtomIdx()])), max(ends), _pi_cost(b)): b
        for b in bonds
    }
    solution = _cheapest(
        tuple(states[index] for index in open_atoms),
        tuple(sorted(links)),
        Chem.GetFormalCharge(drawn) - sum(charges.values()),
    )
    if solution is None:
        raise InputError("Its atoms, hydrogens and charge fit no ordinary Lewis structure.")
    for index, charge in (charges | dict(zip(open_atoms, solution[0], strict=True))).items():
        mol.GetAtomWithIdx(index).SetFormalCharge(charge)
    for link, pi_bonds in zip(sorted(links), solution[1], strict=True):
        links[link].SetBondType(_ORDERS[1 + pi_bonds])
    return mol


def _skeleton(drawn: Chem.Mol) -> Chem.Mol:
    mol = Chem.RWMol()
    for source in drawn.GetAtoms():
        atom = Chem.Atom(source.GetAtomicNum())
        atom.SetIsotope(source.GetIsotope())
        atom.SetNumExplicitHs(source.GetTotalNumHs())
        atom.SetNoImplicit(True)
        mol.AddAtom(atom)
    for bond in drawn.GetBonds():
        mol.AddBond(bond.GetBeginAtomIdx(), bond.GetEndAtomIdx(), Chem.BondType.SINGLE)
    mol.UpdatePropertyCache(strict=False)
    Chem.FastFindRings(mol)
    return mol


def _states(atom: Chem.Atom) -> tuple[State, ...]:
    symbol, degree = atom.GetSymbol(), atom.GetTotalDegree()
    if symbol not in _VALENCES:
        oxo = sum(n.GetSymbol() in ("O", "S") and n.GetTotalDegree() == 1 for n in atom.GetNeighbors())
        return tuple(State(pi, q, abs(q) * (12 if oxo else 1)) for pi in range(oxo + 1) for q in range(-5, 5))
    states = []
    for valence, charge, cost in _VALENCES[symbol]:
        pi_bonds = valence - degree
        if pi_bonds < 0 or (symbol in ("H", "F") and pi_bonds):
            continue
        if symbol in ("Cl", "Br", "I") and pi_bonds and not _has_neighbour(atom, "O"):
            continue
        if symbol == "N":
            cost += _nitrogen_cost(atom, pi_bonds, charge)
        if atom.GetAtomicNum() > 10 and charge < 0 and pi_bonds:
            cost += 5  # a phosphate's charge sits on oxygen
        if symbol not in ("C", "N") and degree <= 2 and valence > 3:
            cost += 25  # a thioether or thiolate does not expand its shell
        states.append(State(pi_bonds, charge, cost))
    return tuple(states)


def _nitrogen_cost(atom: Chem.Atom, pi_bonds: int, charge: int) -> float:
    if charge < 0 and atom.GetTotalDegree() == 1:
        return 4  # keeps nitriles as C≡N
    if charge > 0:
        return 10 * (pi_bonds > 1) if atom.IsInRing() else 1  # keeps rings aromatic
    oxygens = sum(n.GetSymbol() == "O" and n.GetTotalDegree() == 1 for n in atom.GetNeighbors())
    return 5 * (oxygens > 1 and not pi_bonds)  # keeps nitro groups


def _has_neighbour(atom: Chem.Atom, symbol: str) -> bool:
    return any(neighbour.GetSymbol() == symbol for neighbour in atom.GetNeighbors())


def _pi_cost(bond: Chem.Bond) -> float:
    """Sulfonyl and phosphoryl groups keep their double bonds on oxygen, and phenolates in their ring."""
    light, heavy = sorted((bond.GetBeginAtom(), bond.GetEndAtom()), key=lambda atom: atom.GetAtomicNum())
    ylide = heavy.GetAtomicNum() > 10 and heavy.GetTotalDegree() > 2 and light.GetAtomicNum() < 8
    return 4.0 * ylide - 0.25 * bond.IsInRing()


def _least_crowded_first(mol: Chem.Mol, atoms: list[int]) -> list[int]:
    """The order that breaks ties, so that the charge of every [Cnmim] sits on the same nitrogen."""
    crowding = (1 / (1 + Chem.GetDistanceMatrix(mol))).sum(axis=1).round(9)
    ranks = list(Chem.CanonicalRankAtoms(mol))
    return sorted(atoms, key=lambda index: (crowding[index], ranks[index]))


@lru_cache(maxsize=4096)
def _cheapest(
    atoms: tuple[tuple[State, ...], ...], links: tuple[tuple[int, int, float], ...], charge: int
) -> tuple[list[int], list[int]] | None:
    """Each atom's charge and each link's π bonds, as an integer programme; None if nothing fits."""
    if not atoms or not all(atoms):
        return None if atoms or charge else ([], [])
    from scipy.optimize import Bounds, LinearConstraint, milp

    choices = [(atom, state) for atom, options in enumerate(atoms) for state in options]
    count = len(atoms)
    # Rows: one state an atom; its π bonds equal those of its links; the net charge.
    matrix = np.zeros((2 * count + 1, len(choices) + len(links)))
    for column, (atom, state) in enumerate(choices):
        matrix[[atom, count + atom, -1], column] = 1, state.pi_bonds, state.charge
    for column, (first, second, _) in enumerate(links, start=len(choices)):
        matrix[[count + first, count + second], column] = -1
    totals = [1] * count + [0] * count + [charge]
    costs = [state.cost + 0.2 * abs(state.charge) * atom / count for atom, state in choices]
    result = milp(
        costs + [link[2] for link in links],
        constraints=LinearConstraint(matrix, totals, totals),
        integrality=1,
        bounds=Bounds(0, 2),
        options={"mip_rel_gap": 0},
    )
    if not result.success:
        return None
    taken = result.x.round().astype(int).tolist()
    charges = [state.charge for (_, state), used in zip(choices, taken, strict=False) if used]
    return charges, taken[len(choices) :]
