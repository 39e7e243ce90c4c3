# dotbox with a Postgres of its own. Put two secrets in .env once, then start it:
#
#     printf 'DOTBOX_API_KEYS=%s\nPOSTGRES_PASSWORD=%s\n' $(openssl rand -hex 32) $(openssl rand -hex 32) > .env
#     docker compose up
services:
  dotbox:
    build: .
    environment:
      DATABASE_URL: postgres://dotbox@postgres/dotbox
      # Apart from the URL, so that it needs no percent-encoding.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env, as the top of compose.yaml shows}
      DOTBOX_API_KEYS: ${DOTBOX_API_KEYS:?set it in .env, as the top of compose.yaml shows}
      DOTBOX_READ_KEYS: ${DOTBOX_READ_KEYS:-}
      DOTBOX_CORS_ORIGINS: ${DOTBOX_CORS_ORIGINS:-}
      DOTBOX_TRUSTED_PROXIES: ${DOTBOX_TRUSTED_PROXIES:-}
      DOTBOX_WEBHOOK_ALLOW: ${DOTBOX_WEBHOOK_ALLOW:-}
      DOTBOX_FAIR_PLAY: ${DOTBOX_FAIR_PLAY:-true}
      DOTBOX_BASE_PATH: ${DOTBOX_BASE_PATH:-}
    ports:
      - 127.0.0.1:8080:8080
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped
    # A shutdown waits for the webhooks that are in flight.
    stop_grace_period: 30s

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: dotbox
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, as the top of compose.yaml shows}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which is closed while a new database is still being set up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=dotbox]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
