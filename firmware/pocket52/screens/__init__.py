"""What the player sees, and what each button does there."""
