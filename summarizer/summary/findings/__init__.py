"""What an answer's trials found: its trials, their results by outcome, and the best of them."""
