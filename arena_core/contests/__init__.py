"""Many battles at once: series, tournaments and balance sweeps."""
