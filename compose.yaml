# Two replicas on PostgreSQL. .env holds the Slack tokens, POSTGRES_PASSWORD and any CELLBOT_* settings.
services:
  cellbot:
    build: .
    env_file: .env
    environment:
      CELLBOT_DATABASE_URL: postgresql://cellbot@database/cellbot
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
      CELLBOT_SLACK__REPLICAS: 2
    deploy:
      replicas: 2
    volumes:
      - cellbot:/data
    depends_on:
      database:
        condition: service_healthy
    stop_grace_period: 30s
    restart: unless-stopped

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
