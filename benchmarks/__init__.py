"""Speed and safety on real maps. docs/benchmarks.md has the method and the figures."""
