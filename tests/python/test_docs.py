"""Runs the Python examples of the README and the manual."""

import doctest
import re
from pathlib import Path

import pytest
from brood.cp_model import SatParameters, _parameters

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/cp-model.md"])
def test_examples_print_what_they_show(page):
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, page, page, 0))
    assert failed == 0 < tried


def test_the_manual_lists_every_parameter():
    manual = (ROOT / "docs/cp-model.md").read_text()
    assert [name for name in [*SatParameters.__annotations__, *_parameters.IGNORED] if f"`{name}`" not in manual] == []
