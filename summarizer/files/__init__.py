"""Opens files and XML safely, whoever made them."""
