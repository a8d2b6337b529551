FROM python:3.11-slim

# To read scanned pages.
RUN apt-get update \
    && apt-get install -y --no-install-recommends tesseract-ocr tesseract-ocr-jpn \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /src
COPY . .
RUN pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

RUN useradd --create-home moatcheck && install -d -o moatcheck /data /models
USER moatcheck
WORKDIR /data
ENV MOATCHECK_HOME=/data MOATCHECK_MODEL_CACHE=/models/exports HF_HOME=/models/hub
# The embedding model and research's reranker, so that a container needs no internet. Only their
# converted forms are kept.
RUN python -c "from moatcheck.kb.search.models import embedder, reranker; \
from moatcheck.settings import Settings; \
embedder.shared_embedder(Settings()).load(); reranker.shared_reranker(Settings())" && rm -rf "$HF_HOME"
EXPOSE 8000
# It refuses to start without MOATCHECK_API_KEY.
CMD ["moatcheck", "serve", "--host", "0.0.0.0"]
