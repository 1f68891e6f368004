"""The viewer: its routes, the one-file export, videos and the static site."""
