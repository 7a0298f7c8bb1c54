"""This module holds the package's public names for the researcher: planning, dry runs,
results and reports."""

from engine.study.codebook import CODEBOOK_COLUMNS, codebook, columns_of
from engine.study.overview import look_up, overview
from engine.study.power import analyse_power, in_words
from engine.study.preregistration import preregistration, unstated
from engine.study.report import report_page
from engine.study.results import collect
from engine.study.simulation import read_effects, simulate
from engine.study.summary import conclusions, summarise

__all__ = [
    "CODEBOOK_COLUMNS",
    "analyse_power",
    "codebook",
    "collect",
    "columns_of",
    "conclusions",
    "in_words",
    "look_up",
    "overview",
    "preregistration",
    "read_effects",
    "report_page",
    "simulate",
    "summarise",
    "unstated",
]
