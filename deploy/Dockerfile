# Build from the top of the project: docker build -f deploy/Dockerfile .
FROM python:3.13-slim-trixie AS build
RUN pip install --no-cache-dir uv
WORKDIR /src
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/app uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.13-slim-trixie
# For the daily backups and `restore`. Keep it at the version of the server in compose.yaml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --create-home --home-dir /data durban
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH DURBAN_DATA_DIR=/data PYTHONUNBUFFERED=1
USER durban
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["durban-league", "serve", "--host", "0.0.0.0"]
