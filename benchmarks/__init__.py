"""Timings, as ratios from one run. docs/performance.md holds the figures."""
