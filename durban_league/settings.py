"""One settings file, driven by the environment (docs/deploying.md). With nothing set, it runs on SQLite."""

import contextlib
import os
import sys
from pathlib import Path
from typing import Any

import django_stubs_ext
import platformdirs
from environ import Env

from durban_league import environment as env

django_stubs_ext.monkeypatch()

# Folders. A wheel carries the templates and static files inside this package.
PACKAGE_DIR = Path(__file__).resolve().parent
IN_CHECKOUT = not (PACKAGE_DIR / "templates").is_dir()
BASE_DIR = PACKAGE_DIR.parent if IN_CHECKOUT else PACKAGE_DIR
_usual_data_dir = BASE_DIR / "var" if IN_CHECKOUT else platformdirs.user_data_path("durban-league", False)
DATA_DIR = Path(env.text("DURBAN_DATA_DIR") or _usual_data_dir).expanduser().resolve()
with contextlib.suppress(OSError):
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

_backup_dir = env.text("DURBAN_BACKUP_DIR")
# A relative one starts at the data folder, since commands and the server run in different places.
BACKUP_DIR = DATA_DIR / Path(_backup_dir).expanduser() if _backup_dir else None
DAILY_BACKUPS = True
# How long durban_league.data.daily keeps a copy, for /privacy/.
BACKUP_DAYS = 35

SECRET_KEY_FILE = DATA_DIR / "secret-key"
SECRET_KEY_IS_GIVEN = bool(env.text("DURBAN_SECRET_KEY"))
SECRET_KEY_FILE_IS_NEW = not os.path.exists(SECRET_KEY_FILE)
SECRET_KEY = env.text("DURBAN_SECRET_KEY") or env.kept_secret(SECRET_KEY_FILE)
DEBUG = sys.argv[1:2] == ["runserver"]

# Scales bot delays and the pause between rounds, never turn timers.
PACE = env.number("DURBAN_PACE", 1.0)

# Who runs the site, shown on /privacy/.
HOST_NAME = env.text("DURBAN_HOST_NAME")
HOST_CONTACT = env.text("DURBAN_HOST_CONTACT")

# The public address. Without one the site answers to any name, which is what a home network needs.
_site = env.site("DURBAN_URL")
_https = _site is not None and _site.scheme == "https"
# As a browser writes it in `Origin`: in lower case, and without the usual port.
SITE_URL = (
    f"{_site.scheme}://{_site.netloc.lower()}".removesuffix(":443" if _https else ":80") if _site else ""
)
ALLOWED_HOSTS = [_site.hostname] if _site else ["*"]
_old_site = env.site("DURBAN_OLD_URL")
OLD_HOST = _old_site.hostname if _old_site else None
CSRF_TRUSTED_ORIGINS = [SITE_URL] if _site else []
CSRF_FAILURE_VIEW = "common.address.form_refused"
# How many proxies of our own add to X-Forwarded-For. `serve` has no TLS, so HTTPS means at least one.
PROXY_COUNT = env.number("DURBAN_PROXY_COUNT", int(_https))
_proxy_has_tls = _https if _site else PROXY_COUNT > 0
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _proxy_has_tls else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _https else 0
# These ask for HSTS on subdomains and preloading, which bind names that are not ours and take months to undo.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Browsers ignore this header over plain HTTP, and complain of it in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None

INSTALLED_APPS = [
    "durban_league",
    "durban_league.hosting",
    "games",
    "games.reviews",
    "games.daily",
    "games.ladder",
    "games.learn",
    "games.friends",
    "games.notify",
    "games.league",
    "games.moderation",
    "games.demo",
    "games.bench",
    "accounts",
    "common",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "django_htmx",
    "allauth",
    "allauth.account",
    "django_tasks_db",
    "common.jobs",
]

MIDDLEWARE = [
    "common.middleware.content_security_policy",
    "durban_league.health.healthz",
    "durban_league.old_address.redirect_old_address",
    "common.address.public_host",
    "common.address.report_missing_proxies",
    "common.middleware.no_null_characters",
    "games.moderation.views.host.unlisted_by_default",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "accounts.cookies.mark_browser",
    "accounts.repeats.answer_once",
    "accounts.cookies.Sessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "games.live.messaging.presence.middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "common.deadlocks.RetryDeadlocks",
]

ROOT_URLCONF = "durban_league.urls"
ASGI_APPLICATION = "durban_league.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            # The core's packages are parts of one app, so Django does not find these by itself.
            "libraries": {
                "live": "games.live.templatetags.live",
                "lobby": "games.rooms.templatetags.lobby",
                "standings": "games.standings.templatetags.standings",
                "table": "games.live.templatetags.table",
                "topics": "games.live.templatetags.topics",
            },
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

DATABASES: dict[str, dict[str, Any]]
if env.url("DATABASE_URL", ("postgres", "postgresql"), "postgresql://user:password@host:5432/database"):
    _postgresql = Env.db_url_config(env.text("DATABASE_URL"), engine="durban_league.postgresql")
    _postgresql["OPTIONS"] = {
        # Short waits: it is better to tell a player at once that the database is down.
        "pool": {"min_size": 2, "max_size": 16, "timeout": 2.5, "reconnect_timeout": 2},
        "connect_timeout": 2,
        "tcp_user_timeout": 3000,
        "keepalives_idle": 30,
        **_postgresql.get("OPTIONS", {}),
    }
    DATABASES = {"default": _postgresql}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "db.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # Some builds default to less, and a power cut would then lose the last moves.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
                "transaction_mode": "IMMEDIATE",
                "timeout": 10,
                # Python keeps 128, which a few pages use up.
                "cached_statements": 1024,
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
SERIALIZATION_MODULES = {"jsonl": "durban_league.data.jsonl"}

# One process needs no channel layer.
CHANNEL_LAYERS: dict[str, Any] = {}
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    },
    # For {% cache %}, which cuts the new room page from 46 ms of CPU to 17. Never Redis, where a fragment
    # would outlive its release.
    "template_fragments": {
        "BACKEND": f"django.core.cache.backends.{'dummy.DummyCache' if DEBUG else 'locmem.LocMemCache'}",
        "LOCATION": "fragments",
    },
}
REDIS_URL = env.text("REDIS_URL")
if _redis := env.url("REDIS_URL", ("redis", "rediss", "unix"), "redis://host:6379/0"):
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1}],
            # Redis shares pub/sub among its numbered databases; this keeps two sites apart.
            "prefix": f"durban{_redis.path}:",
        },
    }
    CACHES["default"] = {
        "BACKEND": "durban_league.cache.ForgivingRedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }

TASKS = {
    "default": {
        "BACKEND": "django_tasks_db.DatabaseBackend",
        "QUEUES": [],  # any name: each push service has its own
    }
}

EMAIL_BACKEND = "common.jobs.mail.QueueBackend"
EMAIL_DELIVERY_BACKEND = "django.core.mail.backends.console.EmailBackend"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("DURBAN_EMAIL_FROM") or (
    f"Durban League <noreply@{_site.hostname if _site else 'localhost'}>"
)
if env.url("EMAIL_URL", ("smtp", "smtp+tls", "smtp+ssl"), "smtp+tls://user:password@host:587"):
    if not _site:
        env.refuse("EMAIL_URL needs DURBAN_URL, or a stranger could choose where reset links lead.")
    _smtp = Env.email_url_config(env.text("EMAIL_URL"))
    EMAIL_DELIVERY_BACKEND = _smtp.pop("EMAIL_BACKEND")
    globals().update(_smtp)

# The only hosts that the site pushes to, as patterns: a browser could name any.
PUSH_SERVICES = [
    r"fcm\.googleapis\.com",
    r"jmt17\.google\.com",  # Chromium, as Linux distributions build it
    r"updates\.push\.services\.mozilla\.com",
    r"[\w-]+\.push\.apple\.com",
    r"[\w-]+\.notify\.windows\.com",
]

AUTH_USER_MODEL = "accounts.Player"
# A guest has no password, so losing the session loses the guest.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
_cookies = env.cookie_names(SECRET_KEY)
SESSION_COOKIE_NAME = _cookies["SESSION_COOKIE_NAME"]
CSRF_COOKIE_NAME = _cookies["CSRF_COOKIE_NAME"]
BROWSER_COOKIE_NAME = _cookies["BROWSER_COOKIE_NAME"]
MESSAGE_COOKIE_NAME = _cookies["MESSAGE_COOKIE_NAME"]
MESSAGE_STORAGE = "accounts.cookies.Messages"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "login": "accounts.forms.LoginForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
    "change_password": "accounts.forms.ChangePasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_SESSION_REMEMBER = True
# Guests are logged in, and must reach the sign-up and log-in pages.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
# A whole mobile network can share an address, so the tight limits are on a name (docs/limits.md).
ACCOUNT_RATE_LIMITS = {
    "login": "300/m/ip",
    "login_failed": "100/m/ip,10/5m/key",
    "signup": "100/m/ip",
    "reset_password": "60/m/ip,5/10m/key",
    "reset_password_from_key": "60/m/ip",
    "change_password": "10/m/user",
}

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = env.time_zone("DURBAN_TIME_ZONE", "Africa/Johannesburg")

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"] if IN_CHECKOUT else []
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "common.assets.VersionedStorage"}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "common.logs.OneLine", "tracebacks": DEBUG}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # It reports every attempt to reconnect. Live play logs an outage once.
        "psycopg.pool": {"level": "ERROR"},
        "durban_league": {"level": "INFO"},
        "common": {"level": "INFO"},
        "games": {"level": "INFO"},
        "accounts": {"level": "INFO"},
    },
}
