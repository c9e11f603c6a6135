"""What shoppers ask about their orders and their bill. Nothing here can change an order."""
