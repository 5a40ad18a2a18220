"""Typography: the many ways to write the same characters, and the keys that tables are searched by."""

import re
import unicodedata

_CHARACTERS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("′’‘", "'")
    | dict.fromkeys("•∙⋅", "·")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff", "")
    | {"{": "[", "}": "]", "【": "[", "】": "]", "α": "alpha", "β": "beta", "γ": "gamma"}
)
_PARENTHESES = str.maketrans("[]", "()")
_RESPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"sulph", "sulf"),
        (r"flouro", "fluoro"),
        (r"(fluor|chlor|brom|cyan)ido", r"\1o"),
        (r"(?<=o)boranuide", "borate"),
        (r"^trifluoro([(\[].+[)\]])borate$", r"\1trifluoroborate"),
        (r"(?<=phosphate) ?\(V\)$", ""),
        (r"^(d?l|d) (?=[a-z]{4})", r"\1-"),
        (r" ?([-,]) ?", r"\1"),
        (r"^(?:(?:dl|[dl]|rac|\((?:\d?[rs],?)+\)|\((?:±|[+-]|\+/-)\))-)+", ""),  # ions carry no chirality
        (r"\(\d[+-]\)$| (?:cat|an)?ion$", ""),
        (r"azanium", "ammonium"),
        (r"(phosph|sulf)anium", r"\1onium"),
        (r"(pyridin|pyrrolidin|piperidin|morpholin|azepan)-[14]-ium$", r"\1ium"),
    )
]
# With "1H" or a locant on the charge, OPSIN may put hydrogens on the ring; chemists mean the aromatic ion.
_AZOLIUM = re.compile(r"(?:-?[123]H-)?((?:benz)?imidazol|pyrazol)(?:-[123]-)?ium", re.IGNORECASE)


def tidy(text: str) -> str:
    """Plain characters and single spaces. A raised charge keeps a caret, so SO₄²⁻ is not SO42-."""
    if not text.isascii():
        text = re.sub("[¹²³⁴][⁺⁻]", r"^\g<0>", re.sub("[®™]", " ", text))
        text = unicodedata.normalize("NFKC", text)
    text = re.sub(r"</?(?:sub|sup|i)>|_\{([\w,]+)\}", lambda match: match[1] or "", text)
    return " ".join(text.translate(_CHARACTERS).split())


def depths(text: str) -> list[int]:
    """How many brackets are open before each character, and at the end."""
    opened = [0]
    for character in text:
        opened.append(opened[-1] + (character in "([") - (character in ")]"))
    return opened


def unbracketed(text: str) -> str:
    if len(text) > 2 and text[0] in "([" and text[-1] in ")]" and all(depths(text)[1:-1]):
        return text[1:-1].strip()
    return text


def abbreviation_key(text: str) -> str:
    """Case, spaces and hyphens do not count, except between digits."""
    return re.sub(r"(?<!\d)[-_ ]|[-_ ](?!\d)", "", text.lower().translate(_PARENTHESES))


def respelled(name: str) -> str:
    for pattern, replacement in _RESPELLINGS:
        name = pattern.sub(replacement, name)
    return name if "hydro-" in name.lower() else _AZOLIUM.sub(r"\1ium", name)


def name_key(name: str) -> str:
    """Keeps brackets and spaces, which tell phenyl acetate from phenylacetate."""
    return respelled(name).lower().translate(_PARENTHESES)


def loose_name_key(name: str) -> str:
    """For the common ions, among which punctuation never matters."""
    key = re.sub(r"[-() ]", "", re.sub(r"(?<=\d-)n-", "", name_key(name)))
    key = re.sub(r"(meth|eth|but)ane(?=sulfon)", r"\1yl", key)
    return re.sub(r"^(bis.*|.+sulfonyl.+)sulfon(?:yl)?(?:[ai]mide|azanide)$", r"\1sulfonylimide", key)
