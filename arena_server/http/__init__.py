"""The server: its app, routes and tokens, and the round loop of a served battle."""
