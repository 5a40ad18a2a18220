"""A salt: one kind of cation and one kind of anion, in the ratio that their charges set."""

from collections import Counter
from dataclasses import dataclass
from math import gcd

from rdkit import Chem
from rdkit.Chem import rdMolDescriptors

from ..errors import InputError
from .ion import Ion, parse_smiles


@dataclass(frozen=True, order=True)
class Salt:
    cation: Ion
    anion: Ion

    def __post_init__(self) -> None:
        if self.cation.charge < 0:
            raise InputError(f"{self.cation.smiles} is an anion, where a cation is needed.")
        if self.anion.charge > 0:
            raise InputError(f"{self.anion.smiles} is a cation, where an anion is needed.")
        if not (self.cation.has_carbon or self.anion.has_carbon):
            raise InputError(f"{self.smiles} has no organic ion, and the models know only organic salts.")

    @classmethod
    def from_smiles(cls, smiles: str) -> "Salt":
        return cls.from_mol(parse_smiles(smiles))

    @classmethod
    def from_mol(cls, mol: Chem.Mol) -> "Salt":
        """The ions may come in any order, and their charges must balance."""
        parts = Chem.GetMolFrags(mol, asMols=True)
        if not any(Chem.GetFormalCharge(part) for part in parts):
            raise InputError(f"{Chem.MolToSmiles(mol)} is neutral: a salt needs a cation and an anion.")
        ions = Counter(Ion.from_mol(part) for part in parts)
        cations = [ion for ion in ions if ion.charge > 0]
        anions = [ion for ion in ions if ion.charge < 0]
        for found, kind, others in ((anions, "anion", "cation"), (cations, "cation", "anion")):
            if not found:
                given = f"a lone {others}" if len(parts) == 1 else f"{len(parts)} {others}s"
                raise InputError(f"This is {given} with no {kind}. A salt needs both.")
        if len(ions) > 2:
            raise InputError("This is a mixture: a salt has one kind of cation and one kind of anion.")
        salt = cls(cations[0], anions[0])
        if net := Chem.GetFormalCharge(mol):
            raise InputError(f"The charges add up to {net:+d}, not zero. The balanced salt is {salt.smiles}")
        return salt

    @property
    def n_cation(self) -> int:
        return -self.anion.charge // gcd(self.cation.charge, self.anion.charge)

    @property
    def n_anion(self) -> int:
        return self.cation.charge // gcd(self.cation.charge, self.anion.charge)

    @property
    def smiles(self) -> str:
        return ".".join([self.cation.smiles] * self.n_cation + [self.anion.smiles] * self.n_anion)

    @property
    def molar_mass(self) -> float:
        """g/mol of the formula unit"""
        return self.n_cation * self.cation.molar_mass + self.n_anion * self.anion.molar_mass

    @property
    def formula(self) -> str:
        return str(rdMolDescriptors.CalcMolFormula(Chem.MolFromSmiles(self.smiles)))
