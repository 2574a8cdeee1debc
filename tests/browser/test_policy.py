from accounts.models import Player


def test_the_admin_works_under_the_content_security_policy(new_page):
    page = new_page(player=Player.objects.create_superuser("boss"))
    response = page.goto("/admin/")
    assert "default-src 'self'" in response.headers["content-security-policy"]
    assert "boss" in page.inner_text("#user-tools").lower()
