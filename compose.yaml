# The service, two workers, PostgreSQL and Chroma. See docs/service.md.

x-settings: &settings
  # The password is part of an address, so keep it to letters and digits.
  MOATCHECK_DATABASE_URL: postgresql://moatcheck:${POSTGRES_PASSWORD:?Set it}@postgres/moatcheck
  MOATCHECK_CHROMA_URL: http://chroma:8000
  # A name with no value is passed on from your shell or from `.env`, if it is set there.
  MOATCHECK_LLM:
  MOATCHECK_LLM_API_KEY:
  MOATCHECK_LLM_TIMEOUT:
  MOATCHECK_LLM_CONTEXT_TOKENS:
  MOATCHECK_LLM_REPLY_TOKENS:
  MOATCHECK_LLM_PARALLEL:
  OPENAI_BASE_URL:
  OPENAI_API_KEY:
  ANTHROPIC_BASE_URL:
  ANTHROPIC_API_KEY:
  OLLAMA_HOST:
  OLLAMA_API_KEY:
  MOATCHECK_EMBEDDER:
  MOATCHECK_RERANKER:
  MOATCHECK_EDGAR_IDENTITY:
  MOATCHECK_EDGAR_YEARS:
  MOATCHECK_EDGAR_RIVALS:
  MOATCHECK_EDGAR_URL:
  MOATCHECK_WEB_RESEARCH:
  MOATCHECK_SEARXNG_URL:
  MOATCHECK_OPENALEX_API_KEY:
  MOATCHECK_USPTO_API_KEY:
  MOATCHECK_PUBMED_API_KEY:
  MOATCHECK_SPARE_NEAR_MISSES:
  MOATCHECK_MAX_UPLOAD_MB:
  MOATCHECK_WORKER_TIMEOUT:

x-image: &image
  build:
    context: .
  init: true
  restart: unless-stopped

x-moatcheck: &moatcheck
  <<: *image
  stop_grace_period: 30s
  # It starts with the image's two models, and keeps any other. No job's files pass through it.
  volumes: [models:/models]
  depends_on:
    postgres: { condition: service_healthy }
    chroma: { condition: service_started }

services:
  web:
    <<: *moatcheck
    environment:
      <<: *settings
      MOATCHECK_API_KEY: ${MOATCHECK_API_KEY:?Set it to a long random key}
      MOATCHECK_ALLOWED_HOSTS:
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://localhost:8000/health')"]
      start_period: 60s

  worker:
    <<: *moatcheck
    command: [moatcheck, worker]
    environment: *settings
    deploy: { replicas: 2 }

  # From our own image, so that the server's version is the client's.
  chroma:
    <<: *image
    command: [chroma, run, --host, 0.0.0.0, --port, "8000", --path, /data]
    volumes: [vectors:/data]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: moatcheck
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=localhost, --username=moatcheck]
      interval: 2s
      retries: 30

volumes:
  database:
  models:
  vectors:
