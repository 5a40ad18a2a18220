"""An ion, with one identity across its resonance forms."""

from dataclasses import dataclass
from functools import cached_property

from rdkit import Chem, rdBase
from rdkit.Chem import rdMolDescriptors

from ..errors import InputError
from .resonance import chosen_form

MAX_HEAVY_ATOMS = 200
MAX_SMILES_LENGTH = 5000


@dataclass(frozen=True, order=True)
class Ion:
    """`smiles` is the identity: the chosen resonance form, with C=C geometry and without chirality.

    Call `Ion(smiles)` only with the `smiles` of another Ion, as the product's tables hold it.
    Anything else goes through `from_smiles` or `from_mol`.
    """

    smiles: str

    @classmethod
    def from_smiles(cls, smiles: str) -> "Ion":
        return cls.from_mol(parse_smiles(smiles))

    @classmethod
    def from_mol(cls, drawn: Chem.Mol) -> "Ion":
        _require_ion(drawn)
        form = chosen_form(drawn)
        _copy_geometry(drawn, form)
        with rdBase.BlockLogs():
            # Through text, so that the identity is exactly what reading it back gives.
            mol = Chem.MolFromSmiles(Chem.MolToSmiles(form))
        if mol is None:
            raise InputError(f"{Chem.MolToSmiles(drawn)} has bonding that cannot be handled.")
        return cls(Chem.MolToSmiles(mol))

    @property
    def mol(self) -> Chem.Mol:
        """A fresh molecule: RDKit caches results on it, so threads must not share one."""
        return Chem.MolFromSmiles(self.smiles)

    @cached_property
    def charge(self) -> int:
        return int(Chem.GetFormalCharge(self.mol))

    @cached_property
    def molar_mass(self) -> float:
        """g/mol"""
        return float(rdMolDescriptors._CalcMolWt(self.mol))

    @cached_property
    def formula(self) -> str:
        return str(rdMolDescriptors.CalcMolFormula(self.mol))

    @cached_property
    def has_carbon(self) -> bool:
        return any(atom.GetAtomicNum() == 6 for atom in self.mol.GetAtoms())


def parse_smiles(smiles: str) -> Chem.Mol:
    """The molecule, or an InputError that says what is wrong with the text."""
    text = smiles.strip()
    if not text:
        raise InputError("No structure was given.")
    if len(text) > MAX_SMILES_LENGTH:
        raise InputError(f"The structure is longer than {MAX_SMILES_LENGTH:,} characters.")
    # RDKit would read the text up to a space or an odd character, and silently ignore the rest.
    plain = text.isascii() and text.isprintable() and " " not in text
    with rdBase.BlockLogs():
        raw = Chem.MolFromSmiles(text, sanitize=False) if plain else None
        if raw is None:
            raise InputError(f"{text!r} is not a valid SMILES.")
        mol = Chem.MolFromSmiles(text)
        if mol is None:
            raise InputError(f"{text!r} {_chemistry_problem(raw)}")
    return mol


def _chemistry_problem(raw: Chem.Mol) -> str:
    for problem in Chem.DetectChemistryProblems(raw):
        if problem.GetType() == "AtomValenceException":
            atom = raw.GetAtomWithIdx(problem.GetAtomIdx())
            symbol = atom.GetSymbol()
            charged = {"N": "[N+]", "O": "[O+]", "B": "[B-]", "P": "[P-]", "Al": "[Al-]"}.get(symbol)
            hint = f" If it is charged, write it {charged}." if charged and not atom.GetFormalCharge() else ""
            return f"has too many bonds on {symbol}.{hint}"
    return "has an aromatic ring that does not work out: check its charges, as in [n+], and its [nH]."


def _require_ion(mol: Chem.Mol) -> None:
    if mol.GetNumHeavyAtoms() > MAX_HEAVY_ATOMS:
        raise InputError(f"An ion may have {MAX_HEAVY_ATOMS} heavy atoms; this has {mol.GetNumHeavyAtoms()}.")
    if len(Chem.GetMolFrags(mol)) != 1:
        problem = "is not a single ion"
    elif Chem.GetFormalCharge(mol) == 0:
        problem = "is a neutral molecule, not an ion"
    elif any(atom.GetAtomicNum() == 0 for atom in mol.GetAtoms()):
        problem = "has an unspecified atom (*)"
    elif mol.GetNumHeavyAtoms() == 0:
        problem = "is bare hydrogen: put the proton on its base, as in CC[NH3+]"
    elif any(atom.GetNumRadicalElectrons() and atom.GetAtomicNum() <= 17 for atom in mol.GetAtoms()):
        problem = "has an unpaired electron: check its hydrogens and charges"
    else:
        return
    raise InputError(f"{Chem.MolToSmiles(mol)} {problem}.")


def _copy_geometry(drawn: Chem.Mol, form: Chem.Mol) -> None:
    """Carry cis and trans over for C=C bonds, except in enolates, where resonance moves the bond."""
    for bond in drawn.GetBonds():
        if bond.GetStereo() <= Chem.BondStereo.STEREOANY:
            continue
        twin = form.GetBondWithIdx(bond.GetIdx())
        ends = (bond.GetBeginAtom(), bond.GetEndAtom())
        beside_anion = any(n.GetFormalCharge() < 0 for end in ends for n in end.GetNeighbors())
        carbons = all(end.GetAtomicNum() == 6 for end in ends)
        if carbons and not beside_anion and twin.GetBondType() == Chem.BondType.DOUBLE:
            cis = bond.GetStereo() in (Chem.BondStereo.STEREOZ, Chem.BondStereo.STEREOCIS)
            twin.SetStereoAtoms(*bond.GetStereoAtoms())
            twin.SetStereo(Chem.BondStereo.STEREOCIS if cis else Chem.BondStereo.STEREOTRANS)
    Chem.SetDoubleBondNeighborDirections(form)
