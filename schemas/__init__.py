"""The shapes that pass between nodes, their JSON Schemas, and the gates."""
