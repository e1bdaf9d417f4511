"""What every game has apart from its rules: seats, the dice chain, disputes and standing orders."""
