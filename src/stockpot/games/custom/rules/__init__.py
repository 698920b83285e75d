"""What a system file says, and what follows from it. Pure: dice are passed in."""
