"""Several riders on one chair."""
