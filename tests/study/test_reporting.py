from bs4 import BeautifulSoup

from engine.evaluation.plots import panels
from engine.reporting import Glossary, Note, Plot, ReportTable, Section, html_page

MARKUP = '<script src="x">&amp;</script>'


def test_all_text_stays_text_and_the_page_asks_for_nothing():
    figure, _ = panels("A plot")
    parts = [MARKUP, Note(MARKUP), ReportTable([MARKUP], [[MARKUP]], MARKUP), Plot(figure, MARKUP)]
    page = html_page(MARKUP, [Section(MARKUP, [Section(MARKUP, parts)])], MARKUP)
    soup = BeautifulSoup(page, "html.parser")
    assert not soup.select("script, link")
    for tag in ("title", "h1", "h2", "h3", "p", ".note", "th", "td", "figcaption"):
        assert soup.select_one(tag).text == MARKUP
    assert [image["src"][:18] for image in soup.select("[src]")] == ["data:image/svg+xml"]


def test_cells_show_numbers_and_gaps_plainly():
    table = ReportTable(list("abcdef"), [[1234, 0.126, -0.001, None, float("nan"), True]])
    soup = BeautifulSoup(html_page("", [Section("", [table])]), "html.parser")
    assert [cell.text for cell in soup.select("td")] == ["1,234", "0.13", "0.00", "–", "–", "yes"]


def test_a_term_is_explained_once_where_it_first_appears():
    parts = [
        "A map of nothing.",
        ReportTable(["n", "Holm's p"], [["ε²", 1]]),
        "Friedman, p = .04, n = 3",
    ]
    soup = BeautifulSoup(
        html_page("", [Section("", parts)], glossary=Glossary("study")), "html.parser"
    )
    explained = [[term.text for term in each.select("dt")] for each in soup.select("dl")]
    assert explained == [["n", "Holm's p", "ε²"], ["Friedman", "p"]]
