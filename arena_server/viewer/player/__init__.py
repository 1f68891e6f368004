"""What a person who plays is sent. All of it is made from what that side knows."""
