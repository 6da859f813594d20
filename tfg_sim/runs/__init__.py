"""Games in, one row per game out: the loop, seeds, threads, clusters and stored runs."""
