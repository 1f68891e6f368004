"""What a player reads, and the six tools. The result of each order is worded beside it, in `orders`."""
