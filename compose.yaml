# Two replicas on PostgreSQL. .env holds the Slack tokens, POSTGRES_PASSWORD and any CELLBOT_* settings.
services:
  cellbot-2: &cellbot
    build: .
    env_file: .env
    environment:
      CELLBOT_DATABASE_URL: postgresql://cellbot@database/cellbot
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
      CELLBOT_SLACK__REPLICAS: 2
      CELLBOT_AGENTS__HOST: 0.0.0.0
      CELLBOT_AGENTS__PORT: 8766
      CELLBOT_AGENTS__URL: ${CELLBOT_AGENTS__URL:-http://127.0.0.1:8766/mcp}
    volumes:
      - cellbot:/data
    depends_on:
      database:
        condition: service_healthy
    stop_grace_period: 30s
    restart: unless-stopped

  # Two services, because only one container can publish a port. This one takes agents' calls.
  cellbot:
    <<: *cellbot
    ports:
      - 127.0.0.1:8766:8766

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: cellbot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, cellbot]
      interval: 5s
    restart: unless-stopped

volumes:
  cellbot:
  database:
