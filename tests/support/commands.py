import os
import subprocess
import sys
import urllib.error
import urllib.request

from tests.support.processes import ROOT


def own_data(folder, **more):
    """The environment of a site that shares nothing with the suite."""
    return {"DURBAN_DATA_DIR": str(folder), "DATABASE_URL": "", "REDIS_URL": "", **more}


def manage(*arguments, env=None, check=False):
    command = [sys.executable, ROOT / "manage.py", *map(str, arguments)]
    result = subprocess.run(
        command, env=os.environ | (env or {}), capture_output=True, text=True, timeout=180
    )
    assert not (check and result.returncode), result.stderr
    return result


def fetch(url, data=None, context=None, **headers):
    """The response, whatever its status, with its body as `.content`."""
    request = urllib.request.Request(url, data, {key.replace("_", "-"): headers[key] for key in headers})
    direct = urllib.request.ProxyHandler({})
    try:
        response = urllib.request.build_opener(direct, urllib.request.HTTPSHandler(context=context)).open(
            request, timeout=30
        )
    except urllib.error.HTTPError as error:
        response = error
    with response:
        response.content = response.read()
    return response
