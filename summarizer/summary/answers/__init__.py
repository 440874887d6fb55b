"""From the edges that answer a point of view to the ranked list."""
