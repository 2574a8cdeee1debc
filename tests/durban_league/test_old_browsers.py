"""The styles and scripts keep to what the README's oldest browsers have, by MDN's compatibility tables."""

import re

import pytest

from tests.support.processes import ROOT

NEEDS_WEBKIT = re.compile(r"(?<![\w-])(mask[\w-]*|user-select|backdrop-filter):")
TOO_NEW = {
    "css": (
        r"(color-mix|light-dark|oklch)\(|@container|@starting-style|@media[^{]*[<>]"
        r"|subgrid|\bsafe \w+;|overflow: clip|&[\s.:]|\d(dvh|svh|cqw|lh)\b"
    ),
    "js": (
        r"\.(toSorted|toReversed|toSpliced|groupBy|withResolvers|checkVisibility|showPopover)\("
        r"|AbortSignal\.|\(\?<[=!]"
    ),
}


def sources(kind):
    return [(path.name, path.read_text()) for path in (ROOT / "static").glob(f"*/*.{kind}")]


def test_what_old_browsers_know_only_with_a_prefix_has_one():
    rules = [(name, rule) for name, text in sources("css") for rule in text.split("}")]
    used = [(name, rule, wanted) for name, rule in rules for wanted in NEEDS_WEBKIT.findall(rule)]
    assert used
    assert [(name, wanted) for name, rule, wanted in used if f"-webkit-{wanted}:" not in rule] == []


@pytest.mark.parametrize("kind", TOO_NEW)
def test_what_they_lack_is_used_only_where_supported(kind):
    unguarded = [(name, re.sub(r"(?ms)^@supports.*?^}", "", text)) for name, text in sources(kind)]
    assert [(name, found[0]) for name, text in unguarded for found in re.finditer(TOO_NEW[kind], text)] == []
