import json
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.driving import PATIENCE_S, rest

pytestmark = pytest.mark.browser
expect.set_options(timeout=1000 * PATIENCE_S)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).fill(option)
    page.get_by_role("option", name=option, exact=True).click()


def enter(page, label, number, address):
    box = page.get_by_label(label, exact=True)
    box.fill(number)
    box.press("Enter")
    shows(page, address)


def shows(page, address):
    expect(page).to_have_url(re.compile(address))
    rest(page)


def candidates(page, server):
    page.goto(f"{server}/screen")
    page.get_by_role("radio", name="Candidates").click()
    page.wait_for_selector(".count")
    return page.locator(".candidate a")


def whole_library(page):
    choose(page, "Ions", "Whole library")
    expect(page.locator(".count")).to_contain_text(re.compile(r"of \d,\d{3},\d{3} salts"))
    rest(page)


def exported(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    return pd.read_csv(download.value.path())


def test_hydrophobic_pfas_free_liquids_under_60_mPa_s(page, server):
    names = candidates(page, server)
    for button, term in (("Hydrophobic", "hydrophobic"), ("PFAS-free", "pfas"), ("No PF₆", "hydrolysis")):
        page.get_by_role("button", name=re.compile(f"^{button}")).click()
        shows(page, term)
    choose(page, "Add a property", "Viscosity")
    enter(page, "Viscosity, to", "60", "viscosity%3C60")
    whole_library(page)
    page.get_by_role("radio", name="Varied").click()
    shows(page, "order=varied")
    expect(names.nth(4)).to_be_visible()
    listed = names.all_inner_texts()
    assert len(listed) >= 5 and not re.search("PF6|BF4|NTf2", "".join(listed))
    assert "[FSI]" in "".join(listed) and "[B(CN)4]" in "".join(listed)

    table = exported(page)
    assert (table["viscosity_mPa_s_measured"].fillna(table["viscosity_mPa_s"])[:5] < 60).all()
    assert table["criteria"][0] == "liquid, hydrophobic, pfas-free, no-hydrolysis, viscosity<60"
    assert names.all_inner_texts() == listed  # the export leaves the results where they are

    page.get_by_role("button", name="✕").click()
    expect(page.locator(".funnel")).not_to_contain_text("Viscosity")
    choose(page, "Ions", "Common ions")
    expect(page.locator(".count")).to_contain_text(re.compile(r"of [\d,]{3,5} salts"))
    page.get_by_role("radio", name="Best chance").click()
    shows(page, "order=chance")
    table = exported(page)
    assert ((table["cation"] == "P66614") & (table["anion"] == "Cl")).any()


def test_a_liquid_with_an_index_of_1_515_at_532_nm_and_23_celsius(page, server):
    names = candidates(page, server)
    choose(page, "Add a property", "Refractive index")
    page.get_by_text("Target", exact=True).click()
    enter(page, "Refractive index, target", "1.515", "1.515")
    enter(page, "Refractive index, tolerance", "0.005", "0.005")
    enter(page, "Temperature (°C)", "23", "296.15")
    enter(page, "Wavelength (nm)", "532", "532")
    whole_library(page)
    assert {"[C2mim][N(CN)2]", "[C4mim][N(CN)2]"} <= set(names.all_inner_texts())


def test_the_whole_map_answers_a_zoom_a_hover_and_a_click(page, server):
    page.goto(f"{server}/screen?ions=all")
    canvas = page.locator("canvas[data-view]")
    whole = canvas.get_attribute("data-view")
    rest(page)
    page.get_by_role("button", name="Zoom in").click()
    expect(canvas).not_to_have_attribute("data-view", whole)
    (first, last), _ = json.loads(zoomed := canvas.get_attribute("data-view"))
    assert last - first == json.loads(whole)[0][1] / 2

    canvas.hover(position={"x": 150, "y": 250})
    card = page.locator(".card")
    expect(card).to_contain_text(re.compile(r"°C\s*90% interval"))
    expect(card.locator("img")).to_be_visible()
    label = card.locator(".label").text_content()
    canvas.click(position={"x": 150, "y": 250})
    expect(page.locator(".salt-name")).to_have_text(label)
    expect(card).to_contain_text("90% interval")
    assert canvas.get_attribute("data-view") == zoomed

    with page.expect_download() as picture:
        page.get_by_role("button", name="Picture").click()
    assert picture.value.path().read_bytes().startswith(b"\x89PNG")
    page.get_by_role("button", name="☆ Shortlist").click()
    shows(page, "shortlist=")
    page.get_by_role("radio", name="Shortlist").click()
    expect(page.locator(".compared a")).to_have_text(label)
