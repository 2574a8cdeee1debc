# The whole site on one machine. It reads deploy/.env: see docs/deploying.md.
name: durban-league

services:
  app:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: durban-league serve --host 0.0.0.0 --workers 2
    init: true
    environment:
      DURBAN_URL: ${DURBAN_URL:?set DURBAN_URL in deploy/.env}
      DURBAN_OLD_URL: ${DURBAN_OLD_URL:-}
      DATABASE_URL: postgresql://durban:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in deploy/.env}@postgres/durban
      REDIS_URL: redis://redis:6379/0
      DURBAN_SECRET_KEY: ${DURBAN_SECRET_KEY:-}
      # A path in the container, so mount a folder there.
      DURBAN_BACKUP_DIR: ${DURBAN_BACKUP_DIR:-}
      DURBAN_PROXY_COUNT: ${DURBAN_PROXY_COUNT:-}
      DURBAN_TIME_ZONE: ${DURBAN_TIME_ZONE:-}
      EMAIL_URL: ${EMAIL_URL:-}
      DURBAN_EMAIL_FROM: ${DURBAN_EMAIL_FROM:-}
      DURBAN_HOST_NAME: ${DURBAN_HOST_NAME:-}
      DURBAN_HOST_CONTACT: ${DURBAN_HOST_CONTACT:-}
    volumes:
      - app:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: durban
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username durban
      interval: 2s
      retries: 30
    restart: unless-stopped

  redis:
    image: redis:7
    # It holds notices and counters, and nothing that must last.
    command: redis-server --save "" --maxmemory 256mb --maxmemory-policy allkeys-lru
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      DURBAN_URL: ${DURBAN_URL}
      DURBAN_OLD_URL: ${DURBAN_OLD_URL:-}
      DURBAN_UPSTREAMS: app:8000
    ports:
      - 80:80
      - 443:443
      - 443:443/udp
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    restart: unless-stopped

volumes:
  app:
  postgres:
  caddy:
