"""US drug labels from openFDA: asking for them, keeping them and showing them."""
