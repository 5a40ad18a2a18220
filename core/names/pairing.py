"""Make a salt of a text's two halves, minding their counts."""

import re
from dataclasses import dataclass
from itertools import product

from ..chem.ion import Ion
from ..chem.salt import Salt
from ..errors import InputError
from ..quoting import quoted
from .lexicon import Lexicon
from .protons import hydrogen_forms
from .readings import choice
from .splitting import counted, cuts

# In lower case and with these anions, hmim is hexyl by IUPAC's usage for its reference liquid.
_HEXYL = "CCCCCCn1cc[n+](C)c1"
_HEXYL_ANIONS = re.compile(r"\W*(?:ntf2|tf2n|tfsi|pf6|e?fap)\W*", re.IGNORECASE)
_WORD = re.compile(r"(?:ate|ide|ite)\W*(?:\([iv]+\))?$", re.IGNORECASE)
TRIHALIDE = re.compile(r"\W*(?:tri(?:brom|chlor)ide|br3|cl3|Br\[Br-\]Br|Cl\[Cl-\]Cl)\W*", re.IGNORECASE)
NO_TRIHALIDES = (
    "Tribromide and trichloride cannot be predicted: RDKit, which describes the ions, "
    "allows a halide two bonds only if it is iodine."
)


@dataclass(frozen=True)
class Half:
    ion: Ion
    count: int | None
    doubt: str


@dataclass(frozen=True)
class Pair:
    cation: Half
    anion: Half
    anion_text: str

    @property
    def is_counted(self) -> bool:
        return bool(self.cation.count or self.anion.count)

    @property
    def balances(self) -> bool:
        charges = (
            (self.cation.count or 1) * self.cation.ion.charge,
            (self.anion.count or 1) * self.anion.ion.charge,
        )
        return sum(charges) == 0


class Pairer:
    def __init__(self) -> None:
        self.lexicon = Lexicon()
        self._halves: dict[tuple[str, int], list[Half]] = {}

    def salt(self, text: str, ratio: tuple[int, int] | None = None) -> Salt | None:
        """None if no cut gives a cation and an anion. `ratio` is one stated beside the name."""
        places = list(cuts(text))
        pairs = (
            self._pairs(places, False)
            or self._pairs(
                [(right, left) for left, right in places if left + right != text or "[" in text], False
            )
            or self._pairs([(left, right) for left, right in places if _parts_words(text, left, right)], True)
            or self._pairs([(right, left) for left, right in places if ";" in text], True)
        )
        return _settled(text, pairs, ratio) if pairs else None

    def halves(self, text: str, sign: int, systematic: bool = False) -> list[Half]:
        if (text, sign) not in self._halves:
            self._halves[text, sign] = self._read(text, sign, False)
        return self._halves[text, sign] or (self._read(text, sign, True) if systematic else [])

    def _read(self, text: str, sign: int, systematic: bool) -> list[Half]:
        # Diethylammonium is one ion; only failing that is "di" a count. Triiodide may be either.
        halves: list[Half] = []
        for count, name in [(None, text), *counted(text)]:
            found = self.lexicon.find(name, sign, systematic)
            halves += [Half(ion, count, found.doubt) for ion in found.ions]
            if halves and text.lower() not in ("i3", "triiodide"):
                break
        return halves

    def _pairs(self, places: list[tuple[str, str]], systematic: bool) -> list[Pair]:
        pairs = []
        for left, right in places:
            anions = self.halves(right, -1, systematic)
            cations = self.halves(left, 1, systematic) if anions or systematic else []
            if left.strip("[]()") == "hmim" and _HEXYL_ANIONS.fullmatch(right):
                cations = [half for half in cations if half.ion.smiles == _HEXYL]
            pairs += [Pair(*both, right) for both in product(cations, anions)]
        return pairs


def _parts_words(text: str, left: str, right: str) -> bool:
    return text[len(left)] in " ;" or left.endswith(("ium", "]")) or right.startswith("[")


def _settled(text: str, pairs: list[Pair], ratio: tuple[int, int] | None) -> Salt:
    # A stated count decides between readings, and one that does not balance is no reading.
    pairs = (
        [pair for pair in pairs if pair.is_counted and pair.balances]
        or [pair for pair in pairs if not pair.is_counted]
        or pairs
    )
    salts = [Salt(pair.cation.ion, pair.anion.ion) for pair in pairs]
    doubt = next((half.doubt for pair in pairs for half in (pair.cation, pair.anion) if half.doubt), "")
    if len(set(salts)) > 1 or doubt:
        raise choice(doubt or f"{quoted(text)} is ambiguous.", salts)
    pair, salt = pairs[0], salts[0]
    true_ratio = ratio == (salt.n_cation, salt.n_anion)
    if (pair.balances and (true_ratio or not ratio)) or (true_ratio and not pair.is_counted):
        return salt
    if TRIHALIDE.fullmatch(pair.anion_text):  # three bromides balance only a trication
        raise InputError(NO_TRIHALIDES)
    # "Choline citrate" is sold with one, two or three cations.
    acid_salts = [Salt(salt.cation, anion) for anion in hydrogen_forms(salt.anion) if anion != salt.anion]
    if _WORD.search(pair.anion_text) and not (pair.is_counted or ratio):
        if salt.n_anion > 1 and re.search(r"H\d?\+", salt.cation.smiles):
            raise choice(f"{quoted(text)} does not say how many of its bases carry a proton.", [salt])
        if not acid_salts:
            return salt
        raise choice(f"{quoted(text)} does not say how many cations there are.", [salt, *acid_salts])
    raise choice(f"The charges in {quoted(text)} do not balance.", [salt, *acid_salts])
