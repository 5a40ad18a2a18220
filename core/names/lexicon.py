"""Look one ion up. A Lexicon lives for one call, so what a visitor typed is never kept."""

import re
from collections.abc import Iterable
from contextlib import suppress

from rdkit import Chem

from ..chem.ion import Ion, parse_smiles
from ..errors import InputError
from ..quoting import quoted
from .common import abbreviations, common_names, common_rows, ilthermo_ions, ilthermo_names
from .family_names import members_named
from .opsin import Parsed, parse_names
from .readings import Readings
from .shorthand import expand
from .structures import CHARGED_ATOM, looks_like_smiles
from .systematic import judged, opsin_name
from .text import abbreviation_key, loose_name_key, name_key, unbracketed

MAX_STRUCTURES = 20_000
_CHARGE_MARKS = [re.compile(r"(.+?) ?\^?()([+-])"), re.compile(r"(.+?) ?\^?([1-4])([+-])")]


class Lexicon:
    def __init__(self) -> None:
        self.java_problem = ""
        self._structures: dict[str, Ion] = {}
        self._local: dict[str, Readings] = {}
        self._parsed: dict[str, Parsed | None] = {}
        self._judged: dict[str, Readings] = {}
        self._waiting: set[str] = set()

    def structure(self, smiles: str) -> Ion:
        if smiles not in self._structures:
            if len(self._structures) >= MAX_STRUCTURES:
                raise InputError(f"More than {MAX_STRUCTURES:,} different ions were given at once.")
            mol = parse_smiles(smiles)
            written = Chem.MolToSmiles(mol)
            # A known identity needs no resonance form solved, nor the solver imported.
            known = written in common_rows() or written in ilthermo_names()
            self._structures[smiles] = Ion(written) if known else Ion.from_mol(mol)
        return self._structures[smiles]

    def find(self, text: str, sign: int, systematic: bool = False) -> Readings:
        """With `systematic`, a name that only OPSIN can read is empty until `ask_opsin` has run."""
        if text not in self._local:
            self._local[text] = self._marked(text)
        found = self._local[text]
        if not found and systematic and (name := opsin_name(unbracketed(text), sign)):
            found = self._systematic(name)
        if not found and (both := re.fullmatch(r"(.{4,}) [(\[](\S+)[)\]]", text)):
            # A name and its abbreviation, as in "methylimidazolium (Hmim)", must agree.
            name_means, abbreviation_means = (self.find(part, sign, systematic) for part in both.groups())
            found = Readings(tuple(ion for ion in name_means.ions if ion in abbreviation_means.ions))
        return Readings(tuple(ion for ion in found.ions if ion.charge * sign >= 0), found.doubt)

    def ask_opsin(self) -> bool:
        """Read all waiting names in one batch; False if there were none."""
        names, self._waiting = sorted(self._waiting), set()
        parsed: dict[str, Parsed] = {}
        try:
            parsed = parse_names(names[:MAX_STRUCTURES]) if names else {}
        except InputError as error:
            self.java_problem = str(error)
        self._parsed |= {name: parsed.get(name) for name in names}
        return bool(names)

    def _systematic(self, name: str) -> Readings:
        """Judged only when asked for, since a long list may be refused before its end."""
        if name not in self._parsed:
            self._waiting.add(name)
        elif name not in self._judged and (parsed := self._parsed[name]):
            self._judged[name] = Readings()
            with suppress(InputError):
                self._judged[name] = judged(name, parsed)
        return self._judged.get(name, Readings())

    def _marked(self, text: str) -> Readings:
        """Brackets and a charge, as in [BF4]- or [SO4 2-], come off; the charge must be right."""
        if CHARGED_ATOM.search(text) and looks_like_smiles(text):
            with suppress(InputError):
                return Readings((self.structure(text),))
        if (inner := unbracketed(text)) != text:
            return self.find(inner, 0)
        if not text.endswith(("+", "-")):
            return self._bare(text)
        for match in filter(None, (mark.fullmatch(text) for mark in _CHARGE_MARKS)):
            charge = int(match[3] + (match[2] or "1"))
            found = Readings() if match[1].endswith(("+", "-")) else self.find(match[1], 0)
            if ions := tuple(ion for ion in found.ions if ion.charge == charge):
                return Readings(ions, found.doubt)
        return Readings()

    def _bare(self, text: str) -> Readings:
        if ions := abbreviations().get(abbreviation_key(text)):
            return Readings(tuple(ions))
        if re.search("[a-z]{4}", text, re.IGNORECASE):
            if ions := common_names().get(loose_name_key(text)):
                return Readings(tuple(ions))
            key = name_key(text)
            found, sure = members_named(key)
            if found:
                return self._built(text, (member.smiles for member in found), sure)
            if key in ilthermo_ions():
                return Readings((Ion(ilthermo_ions()[key]),))
        return self._built(text, *expand(text))

    def _built(self, text: str, structures: Iterable[str], sure: bool) -> Readings:
        ions = []
        for smiles in structures:
            with suppress(InputError):
                ions.append(self.structure(smiles))
        return Readings(
            tuple(dict.fromkeys(ions)), "" if sure else f"{quoted(text)} can be read in several ways."
        )
