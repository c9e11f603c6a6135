"""What shoppers asked for and could not find, from anonymous counts."""
