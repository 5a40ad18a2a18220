"""Kinds of misdrawing that have one plain reading, each as reactions that turn it into what was meant."""

from functools import cache

from rdkit import Chem

from ..chem.protomers import PROTON_MOVES, rearranged

# fmt: off
REDRAWINGS = {
    "missing hydrogens": (
        # In a ring the gap may as well be a lost methyl or lost aromaticity, so that is left to be dropped.
        "[N+;!R;X3;v3;H0;!$(NCN):1]>>[NH+:1]",
        "[N+;!R;X2;v2;H0;!$(NCN):1]>>[NH2+:1]",
        "[NH2+;X3;v3;!R:1]>>[NH3+:1]",
        "[P+;X3;v4:1]([O-:2])=[O:3]>>[PH+0:1]([O-:2])=[O:3]",
        "[C-;X2;v2;$(C(C=O)C=O):1]>>[CH-:1]",
        "[C;+0;X3;v3;H0;$(C(C=O)S):1]>>[CH:1]",
    ),
    "extra hydrogens": (
        "[NH+;X4:1]1[C:2]=[C:3][N:4][CH2:5]1>>[NH0+:1]1[C:2]=[C:3][N:4][CH:5]=1",
        "[NH+;X4:1]1[C:2]=[C:3][N:4][CH;X4:5]1>>[NH0+:1]1[C:2]=[C:3][N:4][CH0:5]=1",
        "[NH+;X4:1]1[N:2]=[N:3][N:4][CH;X4:5]1>>[NH0+:1]1[N:2]=[N:3][N:4][CH0:5]=1",
        "[NH+;X4:1]1[C:2]=[C:3][CH;X4:4][N:5]1>>[NH0+0:1]1[C:2]=[C:3][CH0:4]=[N+:5]1",
        "[SH+;D3:1]>>[SH0+:1]",
    ),
    "proton on the wrong atom": (
        *PROTON_MOVES,
        # An enamine takes it on carbon, and a piperazine on its secondary nitrogen.
        "[NH+;X4;R:1]@[CX3:2]=[CH;$(C[CX4]):3]>>[NH0+:1]=[C:2][CH2:3]",
        "[NH+;X4:1]1[CH2:2][CH2:3][NH;+0:4][CH2:5][CH2:6]1>>[NH0+0:1]1[C:2][C:3][NH2+:4][C:5][C:6]1",
        # An azole loses its NH, and an acid its most acidic proton.
        "([C-;r5;X2;H0:1].[NH;r5:2])>>([CH+0:1].[NH0-:2])",
        "([OH:1][S:2](=[O:3])=[O:4].[O-:5][C:6]=[O:7])>>([OH0-:1][S:2](=[O:3])=[O:4].[OH+0:5][C:6]=[O:7])",
        "[O-:1][C:2]~[C;R:3][C:4](=[O:5])[OH:6]>>[OH+0:1][C:2]~[C:3][C:4](=[O:5])[OH0-:6]",
        "([OH:1][C;$(C(=O)[CH][NH2,OH]):2].[O-:3][C;$(C(=O)[CH2]):4])>>([OH0-:1][C:2].[OH+0:3][C:4])",
        "([NH3+;$(NCC(=O)[O-]):1].[O-:3][C;$(C(=O)[CH2][CX4]):4])>>([NH2+0:1].[OH+0:3][C:4])",
        "[O-:1][PX3:2]([OH:3])[O:4]>>[O-:1][PH:2](=[OH0:3])[O:4]",
    ),
    "azolide drawn as a carboxylate": (
        "[O-]C(=O)[CX4:1]1([N+:6])[N:2]=[*:3][N:4]=[N:5]1>>[C:1]1([N+:6])=[N:2][*:3]=[N:4][N-:5]1",
        "[N+:1]OC(=O)[C;r5;$(C(~N)~N):2]>>[N+:1][C:2]",
        "[O-]C(=O)[C:1]1=[N:2][C;$(C[N+]):3]=[C:4][NH:5]1>>[CH:1]1=[N:2][C:3]=[C:4][NH0-:5]1",
    ),
    "hydroxyethyl joined at the wrong end": ("[N+;X4:1][CH:2]([CH3:3])[OH:4]>>[N+:1][CH2:2][CH2:3][O:4]",),
    "metal complex miswritten": ("[Au+;D2:1]>>[Au-:1]",),
}
# fmt: on
_ACID = "[$([OH][S,N,P,C]=O),$([Cl,Br,I;H1;D0]),$([NH](S=O)S=O);+0:1]"
_BASE = "[NX3;+0;!$(N[!CX4]):1]"
_ARMS = {"[Cl-]": "Cl", "[Br-]": "Br", "[N-]=C=S": "N=C=S"}
_pattern = cache(Chem.MolFromSmarts)


def redrawn(fragment: Chem.Mol) -> tuple[Chem.Mol, list[str]]:
    """The fragment as it was meant, and the names of the rules that changed it."""
    applied = []
    for rule, reactions in REDRAWINGS.items():
        for smarts in reactions:
            if (product := rearranged(fragment, smarts)) is not fragment:
                fragment = product
                applied.append(rule)
    return fragment, applied


def deprotonated(acid: Chem.Mol) -> Chem.Mol | None:
    return _with_proton(acid, _ACID, -1)


def protonated(base: Chem.Mol) -> Chem.Mol | None:
    return _with_proton(base, _BASE, +1)


def joined(parts: list[Chem.Mol]) -> list[Chem.Mol]:
    """Assemble a metal anion that is written as its ligands and metal, or as MX₄⁻ beside MX₃."""
    metals = [part for part in parts if part.HasSubstructMatch(_pattern("[Al,Fe,Co;D0;!+0]"))]
    ligands = [part for part in parts if part.HasSubstructMatch(_pattern("[Cl-,Br-,$([N-]=C=S)]"))]
    if len(metals) == 1 and len(ligands) > (charge := Chem.GetFormalCharge(metals[0])):
        arms = "".join(f"({_ARMS[Chem.MolToSmiles(ligand)]})" for ligand in ligands)
        whole = Chem.MolFromSmiles(
            f"[{metals[0].GetAtomWithIdx(0).GetSymbol()}{charge - len(ligands)}]{arms}"
        )
        return [part for part in parts if part not in metals + ligands] + [whole]
    texts = [Chem.MolToSmiles(part) for part in parts]
    for x in ("Cl", "Br"):
        halves = [Chem.CanonSmiles(f"{x}[Al-]({x})({x}){x}"), Chem.CanonSmiles(f"{x}[Al]({x}){x}")]
        if all(texts.count(half) == 1 for half in halves):
            whole = Chem.MolFromSmiles(f"{x}[Al-]({x})({x})[{x}+][Al-]({x})({x}){x}")
            return [part for part, text in zip(parts, texts, strict=True) if text not in halves] + [whole]
    return parts


def _with_proton(mol: Chem.Mol, site: str, change: int) -> Chem.Mol | None:
    match = mol.GetSubstructMatch(_pattern(site))
    if not match:
        return None
    ion = Chem.Mol(mol)
    atom = ion.GetAtomWithIdx(match[0])
    atom.SetNumExplicitHs(atom.GetTotalNumHs() + change)
    atom.SetNoImplicit(True)
    atom.SetFormalCharge(change)
    Chem.SanitizeMol(ion)
    return ion
