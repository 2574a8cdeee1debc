"""The error pages."""

import pytest
from django.template.loader import render_to_string
from django.test import Client
from pytest_django.asserts import assertContains

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("page", ["400", "403", "404", "500"])
def test_an_error_page_needs_neither_a_request_nor_the_database(page):
    assert "Go to the home page" in render_to_string(f"{page}.html")


def test_a_form_with_no_token_is_explained(db):
    assertContains(Client(enforce_csrf_checks=True).post("/play/"), "out of date", status_code=403)
