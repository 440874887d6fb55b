# A department's SemMed. docs/deployment.md says what to put in .env.
name: semmed

x-semmed: &semmed
  build:
    context: .
    args: [HTTP_PROXY, HTTPS_PROXY, NO_PROXY]
  init: true
  volumes: [home:/data]
  environment:
    SEMMED_DATABASE_URL: postgresql://semmed:${POSTGRES_PASSWORD:?set it in .env}@postgres/semmed
    SEMMED_REDIS_URL: redis://redis:6379/0
    SEMMED_ALLOWED_HOSTS: ${SEMMED_ALLOWED_HOSTS:?set it in .env}
    SEMMED_HTTPS: ${SEMMED_HTTPS:-true}
    SEMMED_NCBI_EMAIL: ${SEMMED_NCBI_EMAIL:-}
    SEMMED_NCBI_API_KEY: ${SEMMED_NCBI_API_KEY:-}
    SEMMED_OPENFDA_URL: ${SEMMED_OPENFDA_URL:-}
    SEMMED_OPENFDA_API_KEY: ${SEMMED_OPENFDA_API_KEY:-}
    HTTP_PROXY: ${HTTP_PROXY:-}
    HTTPS_PROXY: ${HTTPS_PROXY:-}
    # The health check asks localhost.
    NO_PROXY: localhost,${NO_PROXY:-}

x-after-setup: &after-setup
  setup: {condition: service_completed_successfully}
  redis: {condition: service_healthy}

services:
  setup:
    <<: *semmed
    command: setup
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *semmed
    command: serve --workers 0
    restart: unless-stopped
    depends_on: *after-setup
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://localhost:8000/health')"]

  worker:
    <<: *semmed
    command: worker
    restart: unless-stopped
    depends_on: *after-setup

  postgres:
    image: postgres:15
    restart: unless-stopped
    volumes: [database:/var/lib/postgresql/data]
    environment:
      POSTGRES_USER: semmed
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, semmed]
      interval: 3s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s

volumes:
  home:
  database:
