from accounts.limits import Limit

DOWNLOADS = Limit(
    "downloads", 120, 600, "Too many downloads have come from your network. Try again in a few minutes."
)
