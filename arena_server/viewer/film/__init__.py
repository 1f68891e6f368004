"""A replay written down for the viewer, which only draws it. Its `film/format.d.ts` has the format."""
