"""What the features stand on. Nothing here knows a feature."""
