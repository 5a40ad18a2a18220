import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.chem.ion import Ion
from core.chem.salt import Salt
from core.names.common import common_ions
from core.names.opsin import parse_names
from core.names.reader import AmbiguousInput, read_ions, read_salt, read_salts
from core.names.systematic import judged, opsin_name

pytestmark = pytest.mark.java


def bromoacid_salt(position):
    chain = "C" * (19 - position + 1) + "C(Br)" + "C" * (position - 2)
    return f"choline {position}-bromoicosanoate", Salt.from_smiles(f"C[N+](C)(C)CCO.{chain}C(=O)[O-]")


def test_visitors_at_once_each_get_their_own_salt_and_leave_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    names, salts = zip(*map(bromoacid_salt, (3, 5, 7)), strict=True)
    with ThreadPoolExecutor(3) as pool:
        assert tuple(pool.map(read_salt, names)) == salts
    assert not list(tmp_path.iterdir())


def test_a_batch_starts_java_once_and_keeps_its_order(monkeypatch):
    runs, run = [], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda *args, **kwargs: runs.append(1) or run(*args, **kwargs))
    names, salts = zip(*map(bromoacid_salt, range(2, 12)), strict=True)
    first, *rest = read_salts(["choline 4-bromononsensate", *names])
    assert "not a known anion" in str(first)
    assert tuple(rest) == salts and len(runs) == 1


def test_opsins_own_misreadings_are_mended():
    cases = {
        "3-amino-1,2,4-triazolide": "Nc1nc[n-]n1",
        "1-(4-bromobenzyl)-3-methyl-1H-imidazol-1-ium": "Cn1cc[n+](Cc2ccc(Br)cc2)c1",
        "dichloroacetate": "ClC(Cl)C(=O)[O-]",
        "trifluoro(perfluoropropyl)borate": "F[B-](F)(F)C(F)(F)C(F)(F)C(F)(F)F",
        "bis(ethylsulfonyl)imide": "CCS(=O)(=O)[N-]S(=O)(=O)CC",
    }
    assert read_ions(cases) == [Ion.from_smiles(smiles) for smiles in cases.values()]


def test_opsins_guesses_are_only_offered():
    names = [
        "chlorobenzoate",
        "butyldimethylimidazolium",
        "hydroxybutyltrimethylammonium",
        "propargylethyldimethylammonium",
        "1-propylhexahydrothiopyrylium",
        "phosphorylcholine",
        "1-ethyl-3-methyl-2,3-dihydro-1H-imidazol-1-ium",
        "triethylamine",
        "3,5-diazido-1,2,4-triazolium",
        "1-methyl-1,2,3,4,5,6,7,8-octahydropyrimido[1,2-a]pyrimidin-5-ium",
    ]
    assert [type(result) for result in read_ions(names)] == [AmbiguousInput] * len(names)


def test_opsin_confirms_the_table_of_common_ions():
    table = common_ions()
    asked = {
        name: smiles
        for text, smiles in zip(table.name, table.smiles, strict=True)
        if (name := opsin_name(text, 0))
    }
    readings = {name: judged(name, parsed) for name, parsed in parse_names(list(asked)).items()}
    sure = {name: found.ions[0].smiles for name, found in readings.items() if found and not found.doubt}
    assert len(sure) > 250
    # The table holds the singly charged amino acids, and the malate that has lost its more acidic proton.
    assert {name for name in sure if sure[name] != asked[name]} <= {
        "aspartate",
        "glutamate",
        "hydrogen malate",
        "methylphosphonate",
    }
