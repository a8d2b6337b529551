"""The embedder and the reranker: downloaded, converted to ONNX once, and run."""
